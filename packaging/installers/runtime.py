"""The private Python with every library in it: all that does not change with Fumikura's own code."""

import shutil
import subprocess
import sys
from pathlib import Path

from licences import licence_file, only_under_gpl
from private_python import private_python
from pruning import prune_libraries, prune_python
from steps import HERE, cached, link_tree, made_from
from targets import WINDOWS, Target
from wheels import libraries, source_of


def runtime(target: Target) -> Path:
    python, site = private_python(target), libraries(target)

    def make(folder: Path) -> None:
        link_tree(python, folder)
        prune_python(folder, target)
        link_tree(site, folder / target.site_packages)
        prune_libraries(folder / target.site_packages)
        for helper in python.glob("lib/libxcb-*.so.?"):  # Qt looks beside itself, and not in Python's lib.
            shutil.copyfile(helper, folder / target.site_packages / "PySide6" / "Qt" / "lib" / helper.name)
        if target is WINDOWS:  # With this file, Python heeds no variable and no other Python's registry keys.
            (folder / "python311._pth").write_text("Lib\nDLLs\nimport site\n", encoding="ascii")
        if found := only_under_gpl(python, folder):
            sys.exit(f"These are only under the GPL, and must not ship: {', '.join(found)}")
        compile_python(folder / target.standard_library, folder)

    recipe = [Path(__file__), HERE / "pruning.py"]
    return cached(f"{target.name}-runtime", [made_from(python), made_from(site), *recipe], make)


def third_party_licences(target: Target) -> str:
    llama_cpp = source_of("llama_cpp_python") / "vendor" / "llama.cpp"
    return licence_file(private_python(target), libraries(target), llama_cpp)


def compile_python(folder: Path, root: Path) -> None:
    """Users cannot write here, and installers do not keep exact times. Templates that do not compile are let be."""
    options = ["-qq", "-j", "0", "--invalidation-mode", "unchecked-hash", "-s", str(root)]
    subprocess.run([sys.executable, "-W", "ignore", "-m", "compileall", *options, folder], check=False)
