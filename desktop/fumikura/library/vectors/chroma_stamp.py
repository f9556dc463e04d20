"""How far the Chroma folder has followed SQLite. Anyone may read this without opening Chroma."""

import sqlite3
from dataclasses import astuple, dataclass
from pathlib import Path

from fumikura.library.storage.database import CHROMA_FOLDER
from fumikura.library.storage.meta import get_meta

_NAME = "in-step-with"


@dataclass(frozen=True)
class Stamp:
    generation: str
    last_added: int = 0
    """Ids only grow."""
    last_dropped: int = 0
    count: int = 0

    def write(self, library: Path) -> None:
        (library / CHROMA_FOLDER / _NAME).write_text(" ".join(map(str, astuple(self))) + " .", encoding="ascii")


def read_stamp(library: Path, db: sqlite3.Connection) -> Stamp | None:
    """None when the folder is missing, was left half written, or has been disowned."""
    try:
        generation, *numbers, _ = (library / CHROMA_FOLDER / _NAME).read_text(encoding="ascii").split(" ")
        added, dropped, count = map(int, numbers)
    except (OSError, ValueError):
        return None
    # An older copy of the database, put back by hand, would give out the same ids again.
    issued = dict(map(tuple, db.execute("SELECT name, seq FROM sqlite_sequence")))
    is_ahead = added > issued.get("vectors", 0) or dropped > issued.get("dropped_vectors", 0)
    is_ours = generation == get_meta(db, "vector_generation") and not is_ahead
    return Stamp(generation, added, dropped, count) if is_ours else None


def remove_stamp(library: Path) -> None:
    (library / CHROMA_FOLDER / _NAME).unlink(missing_ok=True)


def steps_behind(db: sqlite3.Connection, stamp: Stamp | None, at_most: int) -> int:
    """Vectors still to add or drop."""
    count = "SELECT count(*) FROM (SELECT 1 FROM {} > ? LIMIT ?)"
    added = db.execute(count.format("vectors WHERE id"), (stamp.last_added if stamp else 0, at_most)).fetchone()[0]
    if stamp:
        added += db.execute(count.format("dropped_vectors WHERE serial"), (stamp.last_dropped, at_most)).fetchone()[0]
    return min(at_most, int(added))
