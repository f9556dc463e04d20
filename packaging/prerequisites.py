"""What the system must provide, and the line that installs whatever is missing."""

import ctypes
import importlib.util
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Need:
    what: str
    apt: str
    dnf: str


_COMPILER = Need("a C++ compiler, to build llama.cpp", "build-essential", "gcc-c++ make")
_VENV = Need("Python's venv module", f"python3.{sys.version_info.minor}-venv", "python3-pip")
_FONT = Need("a Japanese font", "fonts-noto-cjk", "google-noto-sans-cjk-fonts")
_QT = (
    Need("libEGL.so.1", "libegl1", "libglvnd-egl"),
    Need("libGL.so.1", "libgl1", "libglvnd-glx"),
    Need("libfontconfig.so.1", "libfontconfig1", "fontconfig"),
    Need("libdbus-1.so.3", "libdbus-1-3", "dbus-libs"),
    Need("libglib-2.0.so.0", "libglib2.0-0", "glib2"),
    Need("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon"),
    Need("libgssapi_krb5.so.2", "libgssapi-krb5-2", "krb5-libs"),
)
_X11 = (
    Need("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor"),
    Need("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm"),
    Need("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms"),
    Need("libxcb-shape.so.0", "libxcb-shape0", "libxcb"),
    Need("libxcb-randr.so.0", "libxcb-randr0", "libxcb"),
    Need("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11"),
)


def advice(building: bool, qt: bool, on_screen: bool) -> str:
    """Empty when nothing is missing."""
    missing = [_COMPILER] if building and not _has_compiler() else []
    if building and importlib.util.find_spec("ensurepip") is None:
        missing.append(_VENV)
    if sys.platform == "linux":
        x11 = on_screen and os.environ.get("DISPLAY") and os.environ.get("QT_QPA_PLATFORM", "xcb") == "xcb"
        missing += [need for need in (_QT if qt else ()) + (_X11 if x11 else ()) if not _loads(need.what)]
        if on_screen and not _has_japanese_font():
            missing.append(_FONT)
    if not missing:
        return ""
    return f"Missing: {', '.join(need.what for need in missing)}.\nInstall with:\n    {_install_line(missing)}"


def _install_line(missing: list[Need]) -> str:
    if sys.platform == "win32":
        workload = "--passive --add Microsoft.VisualStudio.Workload.VCTools --includeRecommended"
        return f'winget install Microsoft.VisualStudio.2022.BuildTools --override "{workload}"'
    if sys.platform == "darwin":
        return "xcode-select --install"
    if shutil.which("dnf"):
        return f"sudo dnf install {' '.join(dict.fromkeys(need.dnf for need in missing))}"
    return f"sudo apt-get install {' '.join(need.apt for need in missing)}"


def _has_compiler() -> bool:
    if sys.platform == "win32":
        finder = Path(os.environ.get("PROGRAMFILES(X86)", ""), "Microsoft Visual Studio", "Installer", "vswhere.exe")
        tools = "Microsoft.VisualStudio.Component.VC.Tools.x86.x64"
        return bool(shutil.which("cl") or _output(str(finder), "-products", "*", "-requires", tools, "-nologo"))
    if sys.platform == "darwin":  # `c++` is always there, as a stub that offers to install the tools.
        return bool(_output("xcode-select", "-p"))
    return any(map(shutil.which, (os.environ.get("CXX", "c++"), "g++", "clang++")))


def _has_japanese_font() -> bool:
    return not shutil.which("fc-list") or bool(_output("fc-list", ":lang=ja"))


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _output(*command: str) -> bytes:
    try:
        return subprocess.run(command, capture_output=True, check=False).stdout.strip()
    except OSError:
        return b""
