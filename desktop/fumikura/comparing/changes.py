"""One difference between two files, as a person is shown it."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any

from fumikura.base.i18n import tr
from fumikura.japanese.sentences import Span
from fumikura.retrieval.changes.alignment import ChangeKind, Step
from fumikura.retrieval.changes.units import Unit

Piece = tuple[str, bool]
"""Some text, and whether it is marked."""


@dataclass(frozen=True)
class Excerpt:
    """A sentence, a heading or a table row of one version."""

    text: str
    """Verbatim. Tabs part a row's cells."""
    marks: tuple[Span, ...]
    """The parts of the text that differ."""
    heading: str
    location: str
    columns: tuple[str, ...]
    """For a row, the headings of the cells that differ."""

    def pieces(self) -> Iterator[Piece]:
        """The text in marked and unmarked parts, with a bar between two cells."""
        edges = [0, *(edge for mark in self.marks for edge in mark), len(self.text)]
        for number, (start, end) in enumerate(pairwise(edges)):
            if start < end:
                yield self.text[start:end].replace("\t", " | "), number % 2 == 1


@dataclass(frozen=True)
class Change:
    kind: ChangeKind
    old: Excerpt | None
    new: Excerpt | None
    moved: bool
    """It stands in another order than before, whether or not it also changed."""

    @property
    def remark(self) -> str:
        """Its kind in words, and for a row the columns that differ."""
        kind = {
            "changed": tr("Changed and moved") if self.moved else tr("Changed"),
            "added": tr("Newly added"),
            "removed": tr("Deleted"),
            "moved": tr("Moved"),
            "renumbered": tr("Renumbered"),
            "respelt": tr("Spelling only"),
        }[self.kind]
        columns = dict.fromkeys((*self.new.columns, *self.old.columns)) if self.old and self.new else {}
        return f"{kind} ({', '.join(columns)})" if columns else kind

    @property
    def heading(self) -> str:
        return next(side.heading for side in (self.new, self.old) if side)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def change_of(step: Step) -> Change:
    assert step.kind
    old_marks, new_marks = step.marks()
    old = _excerpt(step.old, old_marks) if step.old else None
    new = _excerpt(step.new, new_marks) if step.new else None
    return Change(step.kind, old, new, step.is_moved)


def _excerpt(unit: Unit, marks: tuple[Span, ...]) -> Excerpt:
    passage = unit.passage
    names = (passage.columns_of(unit.start + start, unit.start + end) for start, end in marks)
    columns = () if passage.columns == unit.text else dict.fromkeys(filter(None, "\t".join(names).split("\t")))
    return Excerpt(unit.text, marks, "".join(passage.headings[-1:]), unit.location, tuple(columns))
