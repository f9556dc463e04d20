"""Patterns for files and folders that are left out. Only * and ? are special: [旧] is an ordinary name here."""

import fnmatch
import re
import sqlite3
import unicodedata
from collections.abc import Iterable

from fumikura.base.errors import BadRequest
from fumikura.base.i18n import tr
from fumikura.library.folders.paths import storable_path


class Exclusions:
    """A pattern is matched with a name or, if it has a slash, with the end of a path. Case and width do not count."""

    def __init__(self, patterns: Iterable[str]) -> None:
        plain = [_plain(pattern).rstrip("/") for pattern in patterns]
        self._names = _any_of(pattern for pattern in plain if "/" not in pattern)
        self._paths = _any_of(start + pattern for pattern in plain if "/" in pattern for start in ("", "*/"))
        self._is_empty = not plain

    def match(self, path: str) -> bool:
        if self._is_empty:
            return False
        plain = _plain(path)
        return bool(self._names.match(plain.rpartition("/")[2]) or self._paths.match(plain))


def list_exclusions(db: sqlite3.Connection) -> list[str]:
    return [row[0] for row in db.execute("SELECT pattern FROM exclusions ORDER BY rowid")]


def store_exclusions(db: sqlite3.Connection, patterns: Iterable[str]) -> None:
    kept = [storable_path(pattern.strip()) for pattern in patterns if pattern.strip()]
    for pattern in kept:
        if not _plain(pattern).strip("*/."):
            raise BadRequest(tr("{pattern} would leave out everything. Give a name, such as *.tmp.", pattern=pattern))
    with db:
        db.execute("DELETE FROM exclusions")
        db.executemany("INSERT OR IGNORE INTO exclusions VALUES (?)", zip(kept))


def _plain(text: str) -> str:
    # A Japanese keyboard's backslash is the yen sign.
    return re.sub(r"[\\¥]", "/", unicodedata.normalize("NFKC", text).casefold())


def _any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(fnmatch.translate(pattern.replace("[", "[[]")) for pattern in patterns) or "(?!)")
