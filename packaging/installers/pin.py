"""Write locks/: each installer's Python and wheels, with hashes. Versions follow ../requirements.txt.

python packaging/installers/pin.py        needs uv and micromamba
"""

import json
import os
import re
import tomllib
from pathlib import Path
from typing import Any

from private_python import micromamba_create
from steps import CACHE, ROOT, output_of, sha256_of
from targets import LINUX, OLDEST_MACOS, PYTHON, SOURCE_LOCK, TARGETS, Target
from wheels import fetch_cpu_torch

HEADER = "# Written by packaging/installers/pin.py.\n"
_CUDA = re.compile(r"nvidia-|cuda-|triton$")
# What Chroma needs only as a server or as a server's client, and other libraries only for their own command lines.
UNUSED_WHEELS = """
aiohappyeyeballs aiohttp aiohttp-retry aiosignal annotated-doc bcrypt build durationpy frozenlist httptools kubernetes
multidict oauthlib propcache pyproject-hooks requests-oauthlib shellingham typer uvicorn uvloop websocket-client
websockets yarl
""".split()
# readline and the linker are under the GPL; Windows 10 has its own ucrt.
_UNUSED_BY_PYTHON = """
ld_impl_linux-64 libnsl libpython libxcrypt ncurses packaging pip readline setuptools tk ucrt wheel zstd
""".split()
# Qt needs these, and a desktop that has no network cannot fetch them.
_X11_HELPERS = [f"xcb-util{part}" for part in ("", "-cursor", "-image", "-keysyms", "-renderutil", "-wm")]


def main() -> None:
    os.environ.update(MACOSX_DEPLOYMENT_TARGET=OLDEST_MACOS, CONDA_OVERRIDE_OSX=OLDEST_MACOS)
    sources: set[str] = set()
    for target in TARGETS.values():
        _write(target.python_lock, _python_pins(target))
        packages = [p for p in _resolved(target) if p["name"] not in UNUSED_WHEELS and not _CUDA.match(p["name"])]
        _write(target.wheel_lock, [_wheel_pin(target, package) for package in packages if "wheels" in package])
        sources |= {_pin(package, [package["sdist"]]) for package in packages if "wheels" not in package}
    _write(SOURCE_LOCK, list(sources))


def _python_pins(target: Target) -> list[str]:
    def solved(*wanted: str) -> Any:
        command = micromamba_create(target, CACHE / "never-made", "--dry-run", "--json", *wanted)
        return json.loads(output_of(*command))["actions"]["LINK"]

    packages = [package for package in solved(f"python={PYTHON}") if package["name"] not in _UNUSED_BY_PYTHON]
    if target is LINUX:
        packages += [package for package in solved(*_X11_HELPERS) if package["name"] in _X11_HELPERS]
    return [f"{p['name']}={p['version']}={p['build']} sha256:{p['sha256']}" for p in packages]


def _resolved(target: Target) -> Any:
    wanted = (ROOT / "pyproject.toml", "--constraints", ROOT / "packaging" / "requirements.txt")
    system = ("--python-version", PYTHON, "--python-platform", target.uv_platform)
    return tomllib.loads(output_of("uv", "pip", "compile", *wanted, *system, "--format", "pylock.toml"))["packages"]


def _wheel_pin(target: Target, package: dict[str, Any]) -> str:
    if target is LINUX and package["name"] == "torch":
        pin = f"torch=={package['version']}+cpu"
        return f"{pin} --hash=sha256:{sha256_of(fetch_cpu_torch(pin))}"
    return _pin(package, package["wheels"])


def _pin(package: dict[str, Any], files: list[dict[str, Any]]) -> str:
    hashes = sorted(f"--hash=sha256:{file['hashes']['sha256']}" for file in files)
    return " ".join([f"{package['name']}=={package['version']}", *hashes])


def _write(lock: Path, lines: list[str]) -> None:
    lock.write_text(HEADER + "".join(f"{line}\n" for line in sorted(lines)), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
