"""Where Fumikura keeps its own files."""

import os
import sys
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """Local, not roaming: libraries and models are too large to follow a Windows profile."""
    if moved := os.environ.get("FUMIKURA_HOME"):
        return absolute(moved)
    return platformdirs.user_data_path("Fumikura", appauthor=False, roaming=False)


def default_library_folder() -> Path:
    return data_folder() / "library"


def models_folder() -> Path:
    moved = os.environ.get("FUMIKURA_MODELS")
    return absolute(moved) if moved else data_folder() / "models"


def samples_copy() -> Path:
    return data_folder() / "サンプル"


def program_folder() -> Path | None:
    """Where an installer put Fumikura; None in a checkout or a wheel."""
    folder = Path(sys.prefix).parent
    return folder if (folder / "fumikura-version.txt").is_file() else None


def resource(*parts: str) -> Path:
    """A file from resources/, which lies inside the package in a wheel and beside desktop/ in a checkout."""
    package = Path(__file__).parent.parent
    root = package / "resources"
    return (root if root.is_dir() else package.parent.parent / "resources").joinpath(*parts)


def absolute(path: str | os.PathLike[str]) -> Path:
    """Absolute without following links, so that a mapped drive keeps the letter its user knows."""
    return Path(os.path.abspath(os.path.expanduser(path)))
