"""The units of a passage: the things that compete to be the answer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from fumikura.library.passages.store import StoredPassage
from fumikura.retrieval.results import labelled_rows
from fumikura.retrieval.units.lines import Kind, Line
from fumikura.retrieval.units.lists import Entries, entries_around, headed_steps, lead_in
from fumikura.retrieval.units.reading import Reading

_ASKS = re.compile(r"^(?:[QＱ][0-9０-９-]*|問[0-9０-９]+)[.．:：\s]|(?:[?？]|ですか|ますか|ませんか)。?$")
_MAX_TABLE_ROWS = 15
"""A longer table is nobody's answer as a whole."""
_MAX_ANSWER_CHARS = 400


class Form(Enum):
    SENTENCE = auto()
    ITEM = auto()
    ROW = auto()
    LIST = auto()
    TABLE = auto()
    FAQ = auto()


@dataclass(frozen=True, eq=False)
class Unit:
    form: Form
    lines: list[Line]
    lead: list[Line] = field(default_factory=list)
    entries: Entries = field(default_factory=list)
    """Of the list or table that it is, or is part of."""

    @property
    def text(self) -> str:
        if self.form is Form.ROW:
            return labelled_rows(self.lines[0].text, self.lines[0].stored.passage.columns)
        columns = [self.lines[0].stored.passage.columns] * (self.form is Form.TABLE)
        return "\n".join([*columns, *(line.text for line in self.lines)])

    @property
    def key(self) -> tuple[Form, tuple[int, int]]:
        return self.form, self.lines[0].place


def units_of(reading: Reading, stored: StoredPassage) -> Iterator[Unit]:
    """A list that runs on into other passages comes whole, and so comes again with them."""
    lines = [line for line in reading.lines(stored) if line.says_something]
    if not lines:
        return
    is_faq = bool(stored.passage.headings and _ASKS.search(stored.passage.headings[-1]))
    if is_faq:
        answer = [line for line in reading.section(stored) if line.says_something]
        if sum(len(line.text) for line in answer) <= _MAX_ANSWER_CHARS and not any(
            line.kind is Kind.ROW for line in answer
        ):
            items = [line for line in answer if line.kind is Kind.ITEM]
            yield Unit(Form.FAQ, answer, entries=entries_around(reading.section(stored), items[0]) if items else [])
            return
    if steps := headed_steps(reading, stored):
        yield Unit(Form.LIST, [line for step in steps for line in step], entries=steps)
    lists: dict[Line, tuple[list[Line], Entries]] = {}
    for line in lines:
        if line.kind is Kind.SENTENCE:
            yield Unit(Form.SENTENCE, [line], entries=steps)
            continue
        if line not in lists:
            section = reading.section(stored, reach=2) if line.kind is Kind.ROW else reading.section(stored)
            entries = entries_around(section, line)
            lead = lead_in(section, entries[0][0])
            lists |= {entry[0]: (lead, entries) for entry in entries}
            if len(entries) > 1 and (line.kind is Kind.ITEM or len(entries) <= _MAX_TABLE_ROWS):
                form = Form.LIST if line.kind is Kind.ITEM else Form.TABLE
                yield Unit(form, [part for entry in entries for part in entry], lead, entries)
        yield Unit(Form.ITEM if line.kind is Kind.ITEM else Form.ROW, [line], *lists[line])
