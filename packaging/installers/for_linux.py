"""The Linux installers: a .deb, and a tarball that runs from any folder."""

import re
import shutil
from pathlib import Path

from program import VERSION, add_shell_launcher
from steps import CACHE, HERE, ROOT, bytes_under, emptied, link_tree, output_of, remove, run

# Every desktop has these. They are not Depends, as the command line runs without them, and an office may be offline.
DESKTOP_PACKAGES = """
libegl1 libgl1 libfontconfig1 libdbus-1-3 libglib2.0-0 libx11-xcb1 libxcb-randr0 libxcb-render0 libxcb-shape0
libxcb-shm0 libxcb-sync1 libxcb-xfixes0 libxkbcommon-x11-0 libgssapi-krb5-2 fonts-noto-cjk
""".split()
_CONTROL = """\
Package: fumikura
Version: {version}
Architecture: amd64
Maintainer: The Fumikura project
Section: text
Priority: optional
Installed-Size: {kilobytes}
Depends: libc6 (>= {glibc}), libstdc++6 (>= {gcc})
Recommends: {desktop}
Description: answers questions about your own Japanese documents, offline
 Fumikura reads PDF, Office files, mail and scans, and shows the sentences that
 answer a question, with their source. It brings its own Python and libraries.
"""


def wrap(program: Path, output: Path, quick: bool) -> list[Path]:
    add_shell_launcher(program)
    root = emptied(CACHE / "linux-package")
    link_tree(program, root / "opt" / "fumikura")
    _add_system_files(root)
    (root / "DEBIAN").mkdir()
    (root / "DEBIAN" / "control").write_text(_control(program), encoding="utf-8")
    run("chmod", "-R", "u=rwX,go=rX", root)

    deb, tarball = output / f"fumikura_{VERSION}_amd64.deb", output / f"fumikura-{VERSION}-linux-x86_64.tar.gz"
    compression = ["-Zzstd", "-z1"] if quick else ["-Zxz", "-z6"]
    run("dpkg-deb", "--root-owner-group", *compression, "--build", root, deb)
    packing = ["--owner=0", "--group=0", "--sort=name", f"--use-compress-program=gzip -{1 if quick else 6}"]
    run("tar", "--create", *packing, "--file", tarball, "--directory", root / "opt", "fumikura")
    remove(root)
    return [deb, tarball]


def _add_system_files(root: Path) -> None:
    files = {
        "applications/fumikura.desktop": HERE / "unix" / "fumikura.desktop",
        "icons/hicolor/scalable/apps/fumikura.svg": ROOT / "resources" / "icon.svg",
        "doc/fumikura/copyright": ROOT / "LICENSE",
    }
    for place, source in files.items():
        (root / "usr" / "share" / place).parent.mkdir(parents=True)
        shutil.copyfile(source, root / "usr" / "share" / place)
    (root / "usr" / "bin").mkdir()
    (root / "usr" / "bin" / "fumikura").symlink_to("/opt/fumikura/bin/fumikura")


def _control(program: Path) -> str:
    """llama.cpp is the one part built here, so it is what needs the newest system."""
    symbols = output_of("objdump", "--dynamic-syms", *program.glob("python/lib/*/site-packages/llama_cpp/lib/*"))
    return _CONTROL.format(
        version=VERSION,
        kilobytes=bytes_under(program) // 1024,
        glibc=f"2.{max(28, *map(int, re.findall(r'GLIBC_2[.]([0-9]+)', symbols)))}",
        gcc=output_of("c++", "-dumpversion"),
        desktop=", ".join(DESKTOP_PACKAGES),
    )
