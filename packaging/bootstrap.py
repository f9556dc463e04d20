"""Set up .venv/ in this checkout, then run Fumikura or its checks.

python packaging/bootstrap.py run [arguments]     the window, or the command line
python packaging/bootstrap.py test [arguments]    ruff, mypy and pytest, which gets the arguments
"""

import hashlib
import os
import re
import signal
import subprocess
import sys
import venv
from pathlib import Path

if not (3, 11) <= sys.version_info < (3, 14):
    sys.exit("Fumikura needs Python 3.11, 3.12 or 3.13. Get one from https://www.python.org/downloads/")

import prerequisites

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = PROGRAMS / ("python.exe" if sys.platform == "win32" else "python")
LOCK = ROOT / "packaging" / "requirements.txt"
STAMP = VENV / "set-up-from"
TORCH_CPU_INDEX = "https://download.pytorch.org/whl/cpu"


def main(arguments: list[str]) -> int:
    if not arguments or arguments[0] not in ("run", "test"):
        print(__doc__, file=sys.stderr)
        return 0 if arguments[:1] in (["-h"], ["--help"]) else 2
    verb, rest = arguments[0], arguments[1:]
    ready = PYTHON.exists() and STAMP.exists() and STAMP.read_text(encoding="ascii") == fingerprint()
    window = verb == "run" and opens_window(rest)
    if advice := prerequisites.advice(building=not ready, qt=window or verb == "test", on_screen=window):
        sys.exit(advice)
    if not ready:
        set_up()
    if verb == "test":
        return check(rest)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is the program's to answer.
    return subprocess.call([str(PROGRAMS / "fumikura"), *rest])


def opens_window(arguments: list[str]) -> bool:
    if arguments[:1] == ["--library"]:
        return len(arguments) == 2
    return all(argument.startswith("--library=") for argument in arguments)


def fingerprint() -> str:
    """Changes when the environment must: new pins, new entry points, or a checkout that has moved."""
    return hashlib.sha256(LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()


def set_up() -> None:
    step(1, "Creating .venv")
    venv.create(VENV, with_pip=True, symlinks=sys.platform != "win32")

    step(2, "Installing PyTorch, CPU build")
    torch = pinned("torch")
    if sys.platform != "linux":
        require(pip(torch))
    # PyPI's Linux build brings gigabytes of CUDA. A mirror that has the CPU build is tried before PyTorch's own.
    elif not pip(f"{torch}+cpu", quiet=True):
        require(pip(f"{torch}+cpu", "--index-url", TORCH_CPU_INDEX))

    step(3, "Building llama.cpp. This takes about 10 minutes on two cores, once")
    os.environ.setdefault("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count() or 1))
    os.environ["CMAKE_ARGS"] = f"-DLLAVA_BUILD=OFF {os.environ.get('CMAKE_ARGS', '')}"
    require(pip(pinned("llama-cpp-python")))

    step(4, "Installing the other libraries")
    require(pip("--requirement", str(LOCK)))

    step(5, "Installing Fumikura")
    require(pip("--no-build-isolation", "--editable", str(ROOT)))
    # Python reads a .pth file in the system's encoding, which garbles a path under a Japanese user name.
    for link in VENV.glob("**/site-packages/*fumikura*.pth"):
        link.write_text(os.path.relpath(ROOT / "desktop", link.parent.resolve()) + "\n", encoding="ascii")
    STAMP.write_text(fingerprint(), encoding="ascii")


def check(pytest_arguments: list[str]) -> int:
    """Every check runs even after one has failed, so that one run shows everything."""
    checks = (["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"], ["pytest", *pytest_arguments])
    failed = [" ".join(check) for check in checks if subprocess.call([str(PYTHON), "-m", *check], cwd=ROOT)]
    if failed:
        print(f"Failed: {'; '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


def pinned(package: str) -> str:
    return str(re.findall(rf"^{package}==[^\s;]+", LOCK.read_text(encoding="utf-8"), re.MULTILINE)[0])


def pip(*arguments: str, quiet: bool = False) -> bool:
    """Its output goes to standard error, which leaves standard output to the program."""
    command = [str(PYTHON), "-m", "pip", "install", "--no-deps", "--disable-pip-version-check", *arguments]
    output = subprocess.DEVNULL if quiet else sys.stderr
    return subprocess.call(command, stdout=output, stderr=output) == 0


def step(number: int, text: str) -> None:
    print(f"[{number}/5] {text}", file=sys.stderr, flush=True)


def require(succeeded: bool) -> None:
    if not succeeded:
        sys.exit("Set-up failed; pip's message above says why. Run the same command again to go on from here.")


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command again to go on from here.")
