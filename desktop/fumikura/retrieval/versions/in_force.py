"""Which of two versions of a document is more likely in force."""

import json
import sqlite3
from dataclasses import dataclass
from datetime import date

from fumikura.japanese.effect import Day
from fumikura.japanese.file_names import Name, name_of
from fumikura.japanese.normalize import fold


@dataclass(frozen=True)
class Version:
    name: Name
    opening: str
    """Its first line, which is mostly its title."""
    effective: Day
    """The latest date of effect in its text that has come, or else the first still to come."""
    announces: bool
    """Some date of effect in it is still to come."""
    modified: float

    @property
    def since(self) -> Day:
        return self.effective or self.name.day

    def is_newer_than(self, other: "Version") -> bool:
        """Drafts, retired versions and those not yet in force lose. Then dates in the text, the name, the file's time."""
        ours, theirs = ((v.name.standing >= 0, v.since <= _today()) for v in (self, other))
        if ours != theirs:
            return ours > theirs
        if self.effective == other.effective and self.announces != other.announces:
            return other.announces
        for one, another in (
            (self.effective, other.effective),
            (self.name.day, other.name.day),
            (self.since, other.since),
        ):
            known = min(len(one), len(another))
            if one[:known] != another[:known]:
                return one > another
        return (self.name.standing, self.name.edition, self.modified) > (
            other.name.standing,
            other.name.edition,
            other.modified,
        )


def version_of(db: sqlite3.Connection, file_id: int) -> Version:
    path, modified, stored = db.execute(
        "SELECT path, modified, effect_days FROM files WHERE id = ?", (file_id,)
    ).fetchone()
    days: list[Day] = list(map(tuple, json.loads(stored)))
    coming = [day for day in days if day > _today()]
    effective = max((day for day in days if day <= _today()), default=min(coming, default=()))
    opening = db.execute("SELECT text FROM passages WHERE file_id = ? ORDER BY id", (file_id,)).fetchone()[0]
    return Version(name_of(path), fold(opening.partition("\n")[0]), effective, bool(coming), modified)


def _today() -> Day:
    return date.today().timetuple()[:3]
