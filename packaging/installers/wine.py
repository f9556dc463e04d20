"""A Windows 10 under Wine, in Japanese, whose user has a Japanese name."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from private_python import micromamba_create
from smoke_steps import USER
from steps import CACHE, cached, output_of, remove, run
from targets import WINDOWS

PREFIX = CACHE / "wine"


def fresh_windows() -> Path:
    """Returns its drive C."""
    if int(re.findall(r"\d+", output_of("wine", "--version"))[0]) < 10:
        sys.exit("This needs Wine 10 or later. Under Wine 8 the window does not open.")
    locales = cached(
        "locales", [], lambda folder: run("localedef", "-i", "ja_JP", "-f", "UTF-8", folder / "ja_JP.UTF-8")
    )
    os.environ.update(WINEPREFIX=str(PREFIX), WINEDEBUG="-all", USER=USER, LC_ALL="ja_JP.UTF-8", LOCPATH=str(locales))
    os.environ["WINEDLLOVERRIDES"] = "mscoree,mshtml,winemenubuilder.exe="
    os.environ["KMP_AFFINITY"] = "disabled"  # torch's OpenMP would ask Wine about NUMA, which it cannot answer.
    if PREFIX.exists():
        stop()
    remove(PREFIX)
    run("wine", "winecfg", "/v", "win10")
    # numpy needs more of the C library than Wine's has, so our programs get Microsoft's.
    for program, order in (("", "builtin"), (r"AppDefaults\fumikura.exe", "native,builtin")):
        key = "\\".join(filter(None, (r"HKCU\Software\Wine", program, "DllOverrides")))
        run("wine", "reg", "add", key, "/v", "ucrtbase", "/d", order, "/f")
    for font in ("Yu Gothic UI", "MS UI Gothic", "MS PGothic", "ＭＳ Ｐゴシック"):
        run("wine", "reg", "add", r"HKCU\Software\Wine\Fonts\Replacements", "/v", font, "/d", "Noto Sans CJK JP", "/f")
    run("wineserver", "--wait")
    system = PREFIX / "drive_c" / "windows" / "system32"
    shutil.copyfile(cached("ucrt", [], _fetch_ucrt) / "ucrtbase.dll", system / "ucrtbase.dll")
    return PREFIX / "drive_c"


def windows_path(path: Path) -> str:
    drive = PREFIX / "drive_c"
    spelt = f"C:/{path.relative_to(drive)}" if path.is_relative_to(drive) else f"Z:{path}"
    return spelt.replace("/", "\\")


def stop() -> None:
    subprocess.run(["wineserver", "--kill"], check=False)
    run("wineserver", "--wait")


def _fetch_ucrt(folder: Path) -> None:
    remove(folder)
    run(*micromamba_create(WINDOWS, folder, "ucrt"))
