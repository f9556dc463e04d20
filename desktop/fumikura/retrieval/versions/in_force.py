"""Which of two versions of a document is more likely in force."""

from dataclasses import dataclass
from datetime import date
from functools import reduce

from fumikura.japanese.effect import Day
from fumikura.japanese.file_names import Name, name_of
from fumikura.japanese.normalize import fold
from fumikura.library.view import LibraryView
from fumikura.readers.problems import Problem, ReadError

_COPIED_TOGETHER_SECONDS = 3600
"""Times as close as this show only the order in which a folder was copied."""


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
        marks = [(v.name.is_revision, v.name.edition) for v in (self, other)]
        if marks[0] != marks[1]:
            return marks[0] > marks[1]
        if abs(self.modified - other.modified) > _COPIED_TOGETHER_SECONDS:
            return self.modified > other.modified
        return (self.name.standing, self.modified) > (other.name.standing, other.modified)


def version_of(view: LibraryView, file_id: int) -> Version:
    file, first = view.file(file_id), view.passages(view.passage_ids(file_id)[:1])
    if file is None or not first:
        raise ReadError(Problem.DENIED)
    days = file.effect_days
    coming = [day for day in days if day > _today()]
    effective = max((day for day in days if day <= _today()), default=min(coming, default=()))
    opening = fold(first[0].passage.text.partition("\n")[0])
    return Version(name_of(file.path), opening, effective, bool(coming), file.modified)


def newest(view: LibraryView, file_ids: list[int]) -> int | None:
    versions = {key: version_of(view, key) for key in file_ids}
    return (
        reduce(lambda best, key: key if versions[key].is_newer_than(versions[best]) else best, file_ids)
        if file_ids
        else None
    )


def _today() -> Day:
    return date.today().timetuple()[:3]
