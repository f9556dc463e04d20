"""What every build step shares: the cache, running tools, and copying trees."""

import hashlib
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
CACHE = Path(os.environ.get("FUMIKURA_BUILD_CACHE") or Path.home() / ".cache" / "fumikura-build").resolve()


def cached(name: str, inputs: list[str | Path], make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills. It is made again only when one of the texts or files in `inputs` changes."""
    digest = hashlib.sha256()
    for part in inputs:
        digest.update(part.read_bytes() if isinstance(part, Path) else part.encode())
    folder, stamp = CACHE / name, CACHE / f"{name}.made-from"
    if not (folder.is_dir() and stamp.exists() and stamp.read_text(encoding="ascii") == digest.hexdigest()):
        stamp.unlink(missing_ok=True)
        say(f"Making {name}")
        make(emptied(folder))
        stamp.write_text(digest.hexdigest(), encoding="ascii")
    return folder


def made_from(folder: Path) -> Path:
    """Stands for a cached folder among the inputs of a later step."""
    return folder.with_name(f"{folder.name}.made-from")


def run(*command: str | Path, cwd: Path | None = None, env: Mapping[str, str] | None = None) -> None:
    if not shutil.which(command[0]):
        sys.exit(f"{command[0]} is not installed. docs/release.md lists what a build needs.")
    if code := subprocess.call(command, cwd=cwd, env={**os.environ, **(env or {})}):
        sys.exit(f"Failed with code {code}: {' '.join(map(str, command))}")


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, encoding="utf-8").strip()


def say(text: str) -> None:
    print(f"[{time.strftime('%H:%M:%S')}] {text}", file=sys.stderr, flush=True)


def emptied(folder: Path) -> Path:
    remove(folder)
    folder.mkdir(parents=True)
    return folder


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def link_tree(source: Path, target: Path) -> None:
    """A copy that costs no space. Its files are shared with `source`, so replace them and never write into them."""
    shutil.copytree(source, target, symlinks=True, copy_function=os.link, dirs_exist_ok=True)


def files_under(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())


def bytes_under(folder: Path) -> int:
    return sum(path.stat().st_size for path in files_under(folder))


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def pip(*arguments: str | Path) -> list[str | Path]:
    return [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments, "--no-deps"]
