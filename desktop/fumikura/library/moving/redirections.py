"""Old paths and new. Each move is noted with the change itself, until the history has followed it too."""

import re
import sqlite3
from collections.abc import Callable
from pathlib import Path, PurePosixPath, PureWindowsPath

from fumikura.base.places import absolute

NewPath = Callable[[str], str | None]
"""Where a stored path lies now; None for one that has not moved."""

_WINDOWS_PATH = re.compile(r"[A-Za-z]:|\\\\")


def absolute_on_any_system(path: str) -> str:
    return path if _WINDOWS_PATH.match(path) or path.startswith("/") else str(absolute(path))


def redirection(old: str, new: Path) -> NewPath:
    base = PurePosixPath(old) if old.startswith("/") else PureWindowsPath(old + "\\")

    def new_path(stored: str) -> str | None:
        path = type(base)(stored)
        return str(new.joinpath(*path.relative_to(base).parts)) if path.is_relative_to(base) else None

    return new_path


def note_move(db: sqlite3.Connection, old: str, new: str, is_folder: bool = False) -> None:
    db.execute("INSERT INTO moves VALUES (?, ?, ?)", (old, new, is_folder))


def pass_on_moves(db: sqlite3.Connection, follow: Callable[[NewPath], object]) -> None:
    """Before any further move, so that those noted are all of one step."""
    if rows := db.execute("SELECT old, new, is_folder FROM moves").fetchall():
        files = {old: new for old, new, is_folder in rows if not is_folder}
        folders = [redirection(old, Path(new)) for old, new, is_folder in rows if is_folder]
        follow(lambda path: files.get(path) or next(filter(None, (new_path(path) for new_path in folders)), None))
        with db:
            db.execute("DELETE FROM moves")
