"""The systems that installers are built for."""

import sys
from dataclasses import dataclass
from pathlib import Path

from steps import HERE

PYTHON = "3.11"


@dataclass(frozen=True)
class Target:
    name: str
    conda_platform: str
    uv_platform: str
    standard_library: str
    """Relative to the private Python's folder, as is `interpreter`."""
    interpreter: str

    @property
    def site_packages(self) -> str:
        return f"{self.standard_library}/site-packages"

    @property
    def python_lock(self) -> Path:
        return HERE / "locks" / f"{self.name}-python.txt"

    @property
    def wheel_lock(self) -> Path:
        return HERE / "locks" / f"{self.name}-wheels.txt"


WINDOWS = Target("windows", "win-64", "x86_64-pc-windows-msvc", "Lib", "python.exe")
LINUX = Target("linux", "linux-64", "x86_64-manylinux_2_28", f"lib/python{PYTHON}", f"bin/python{PYTHON}")
MACOS = Target("macos", "osx-arm64", "aarch64-apple-darwin", f"lib/python{PYTHON}", f"bin/python{PYTHON}")
TARGETS = {target.name: target for target in (WINDOWS, LINUX, MACOS)}
HOST = {"win32": WINDOWS, "darwin": MACOS}.get(sys.platform, LINUX)

OLDEST_MACOS = "15.0"
"""As old as OpenCV's wheel allows."""
SOURCE_LOCK = HERE / "locks" / "sources.txt"
"""The packages that PyPI has no wheels of."""


def mingw(tool: str) -> str:
    """Debian has two MinGW compilers, and only the POSIX one has std::thread."""
    if HOST is WINDOWS:
        return tool
    return f"x86_64-w64-mingw32-{tool}" + ("-posix" if tool in ("gcc", "g++") else "")


def pins(lock: Path) -> list[list[str]]:
    """The words of each line: what is pinned, then its hashes."""
    return [line.split() for line in lock.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
