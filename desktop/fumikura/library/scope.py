"""Which files a search looks in."""

import os
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from fumikura.base.errors import BadRequest
from fumikura.base.i18n import tr
from fumikura.base.places import absolute
from fumikura.library.folders.paths import Places


@dataclass(frozen=True)
class Scope:
    """A file must meet every condition that is given."""

    paths: Sequence[str | os.PathLike[str]] = ()
    """Folders or files; any one of them will do."""
    types: Sequence[str] = ()
    """Extensions, such as "pdf"."""
    since: date | None = None
    until: date | None = None
    """The first and last day on which the file was last changed."""

    def __post_init__(self) -> None:
        for name in ("paths", "types"):
            if isinstance(value := getattr(self, name), str | os.PathLike):
                object.__setattr__(self, name, (value,))

    def __bool__(self) -> bool:
        return bool(self.paths or self.types or self.since or self.until)


def files_within(db: sqlite3.Connection, scope: Scope | None) -> set[int] | None:
    """File ids; None for the whole library."""
    if not scope:
        return None
    places = Places(map(absolute, scope.paths))
    endings = tuple(f".{kind.lower().lstrip('*.')}" for kind in scope.types) or ("",)
    earliest = _seconds(scope.since) if scope.since else float("-inf")
    latest = _seconds(scope.until) + timedelta(days=1).total_seconds() if scope.until else float("inf")
    ids = {
        file_id
        for file_id, path in db.execute(
            "SELECT id, path FROM files WHERE modified >= ? AND modified < ?", (earliest, latest)
        )
        if path.lower().endswith(endings) and (not places or places.cover(path))
    }
    if not ids:
        raise BadRequest(tr("No file of the library is within the chosen folders, types and dates. Widen the search."))
    return ids


def _seconds(day: date) -> float:
    # Windows has no timestamps before 1970 or after 3000.
    return datetime.combine(min(max(day, date(1970, 1, 3)), date(2999, 1, 1)), time()).timestamp()
