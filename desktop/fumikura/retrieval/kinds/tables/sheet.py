"""One table as a question meets it: its titles, its values and what kind of table it is."""

import re
from collections.abc import Iterable
from functools import cached_property

from fumikura.japanese.cells.values import match_key
from fumikura.japanese.periods import Period, periods_in
from fumikura.library.facts.facts import Facts
from fumikura.library.facts.kinds import FORMS
from fumikura.library.passages.index_terms import named_for
from fumikura.library.tables.records import Column, StoredCell, StoredRow, StoredTable
from fumikura.library.view import LibraryView
from fumikura.retrieval.kinds.tables.columns import NO, YES, holds_events, holds_people, holds_remarks
from fumikura.retrieval.kinds.tables.labels import spelt

READ_WHOLE = 400
"""A column of more values than this is searched in SQL."""
_FEWEST_RECORDS = 8
_NAME_CHARS = 30


class Sheet:
    def __init__(self, view: LibraryView, table: StoredTable) -> None:
        self.view, self.table, self.columns = view, table, list(table.columns)
        self.kin = [self]
        """It and the sheets that continue it. They share their values, so that a question is read alike on each."""
        self._values: dict[tuple[int, str], list[tuple[StoredCell, int]]] = {}

    def values(self, column: Column, containing: str = "") -> list[tuple[StoredCell, int]]:
        """Each with its number of rows of data, which is 0 for the label of a total."""
        return [value for sheet in self.kin for value in sheet.own_values(column.position, containing)]

    def own_values(self, position: int, containing: str = "") -> list[tuple[StoredCell, int]]:
        if (position, containing) not in self._values:
            self._values[position, containing] = self.view.tables.distinct(
                self.columns[position], containing, with_totals=True, at_most=READ_WHOLE if containing else None
            )
        return self._values[position, containing]

    def is_vast(self, column: Column) -> bool:
        return max(sheet.columns[column.position].value_count for sheet in self.kin) > READ_WHOLE

    @cached_property
    def titles(self) -> list[str]:
        """From the nearest: its caption, its headings, its file's name, and what the document says of itself."""
        folder, stem = named_for(str(self.table.path))
        facts = self._facts
        said = (facts.title, facts.subject, facts.issuer, facts.addressee) if facts else ()
        return list(dict.fromkeys(filter(None, (self.table.caption, *self.table.headings[::-1], stem, folder, *said))))

    @cached_property
    def periods(self) -> list[Period]:
        """That its titles name, and the date of an invoice or the like."""
        dated = [self._facts.date[:7]] if self._facts and self.is_form else []
        return [period for title in (*self.titles, *dated) for period in periods_in(spelt(title))]

    @cached_property
    def heading_periods(self) -> dict[Column, Period]:
        found = ((column, periods_in(spelt(column.name))) for column in self.columns if column.type != "date")
        return {column: periods[-1] for column, periods in found if periods}

    @cached_property
    def name(self) -> str:
        stem, own = self.table.path.stem, re.sub(r"^Sheet\d+$", "", "".join(self.table.headings[-1:]))
        parts = dict.fromkeys((stem, own[:_NAME_CHARS], " ".join(self.table.caption.split())[:_NAME_CHARS]))
        return " › ".join(part for part in parts if part == stem or part not in stem)

    @property
    def shape(self) -> list[tuple[str, ...]]:
        return [column.headings for column in self.columns]

    @property
    def is_form(self) -> bool:
        """An invoice's total is not that of its lines."""
        return bool(self._facts and self._facts.kind in FORMS and self.table.row_count < 5 * _FEWEST_RECORDS)

    @property
    def is_rule(self) -> bool:
        """Its rows are cases, of which one applies."""
        return (
            any(c.type == "band" and not holds_remarks(c) for c in self.columns)
            and self.table.row_count < 3 * _FEWEST_RECORDS
        )

    @property
    def is_log(self) -> bool:
        """Its rows are things that happened, so that one name has many."""
        return (
            self.table.is_ledger
            or len(self.kin) > 1
            or (any(map(holds_events, self.columns)) and self.table.row_count > 1)
        )

    @property
    def is_small(self) -> bool:
        return self.table.row_count < _FEWEST_RECORDS

    @property
    def is_of_people(self) -> bool:
        """Each row is a person."""
        return any(holds_people(column) and not self.repeats(column) for column in self.columns[:3])

    def holds_marks(self, column: Column) -> bool:
        """Such as ○ and ×, or 済 and 未."""
        if column.type != "text" or self.is_vast(column):
            return False
        keys = (match_key(cell.text) for cell, _ in self.values(column) if cell.value.kind != "nil")
        return all(NO.fullmatch(key) or YES.fullmatch(key) for key in keys)

    def repeats(self, column: Column) -> bool:
        return column.value_count < 0.9 * self.table.row_count

    def row_name(self, row: StoredRow, but: Iterable[Column] = ()) -> str:
        """Its code and its name, or whatever tells it from other rows."""
        left = [column for column in self._naming if column not in but and row.cells[column.position]]
        words = [column for column in left if column.type != "code"][:1]
        codes = [column for column in left if column.type == "code" and not any(map(holds_people, words))][:1]
        first, *second = self.columns[:2]
        if first.type == "text" and not self.is_log and second and second[0] in left and second[0].type == "code":
            words, codes = [first] * (first in left), second  # A building and a room.
        elif self.is_log and not codes:
            codes = list(filter(holds_events, left))[:1]
        cells = (row.cells[column.position] for column in sorted(codes + words, key=lambda column: column.position))
        return " ".join(" ".join(cell.text.split())[:_NAME_CHARS] for cell in cells if cell)

    @cached_property
    def _naming(self) -> list[Column]:
        def is_code(column: Column) -> bool:
            return column.type == "code" and column.position < 2 and not re.match("no|#|項番|連番", spelt(column.name))

        columns = [c for c in self.columns if c.type in ("text", "prose", "band", "date") or is_code(c)]
        return sorted(
            columns,
            key=lambda c: (
                c.type == "date",
                holds_remarks(c),
                holds_people(c) and c.position > 2,
                self.repeats(c),
                c.position,
            ),
        )

    @cached_property
    def _facts(self) -> Facts | None:
        own = self.view.facts_of(self.table.file_id)
        return own[0] if len(own) == 1 else None
