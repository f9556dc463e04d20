"""The text around a quote, so that a person can check it."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from fumikura.library.passages.cutting import Passage
from fumikura.library.passages.store import StoredPassage
from fumikura.library.view import LibraryView
from fumikura.readers.document import Box, Place, place_at
from fumikura.retrieval.locations import describe_location
from fumikura.retrieval.refinding import change_warning, find_again
from fumikura.retrieval.results import Quote

_MAX_MARKED_ROWS = 1500
"""A grid shows no more."""


@dataclass(frozen=True)
class Paragraph:
    text: str
    kind: Literal["text", "heading", "row", "header", "part"] = "text"
    """A row's cells are parted by tabs. A part names the attachment, sheet or slide that follows."""
    level: int = 0
    """Of a heading, from 1."""
    marked: tuple[int, int] | None = None
    """Where the quote stands in it."""


@dataclass(frozen=True)
class QuotedLine:
    """A printed line that a quote touches, and about which part of its length, as fractions."""

    page: int
    box: Box
    start: float = 0
    end: float = 1


@dataclass(frozen=True)
class Surroundings:
    quote: Quote
    """As the library has it now; one from the history may have moved."""
    places: tuple[Place, ...]
    """Those of the lines or rows that it touches."""
    stamp: str
    """Of the file that these places lie in."""
    warning: str | None
    """Set when the file is no longer as it was read."""
    paragraphs: tuple[Paragraph, ...] = ()
    lines: tuple[QuotedLine, ...] = ()
    is_excerpt: bool = False
    """The file has more text than `paragraphs`."""
    other_rows: tuple[Place, ...] = ()
    """Those that were worked out together with the quoted one."""

    @property
    def place(self) -> Place:
        return self.places[0]


def find_surroundings(view: LibraryView, quote: Quote, reach: int) -> Surroundings:
    """`reach` counts passages on either side. A quote with no text stands for the start of its file."""
    file, own, start = find_again(view, quote)
    end = start + len(quote.text)
    near = [stored for stored in view.passages(range(own.id - reach, own.id + reach + 1)) if stored.file_id == file.id]
    now = Quote.of(own, start, end)
    return Surroundings(
        replace(now, copies=quote.copies, older=quote.older, newer=quote.newer) if quote.text else quote,
        (place_at(own.passage.marks, start), *(place for at, place in own.passage.marks if start < at < end)),
        file.stamp,
        change_warning(file),
        tuple(_paragraphs(near, own.id, start, end)),
        tuple(_quoted_lines(near, own.id, start, end)),
        file.passage_count > len(near),
        tuple(_other_rows(view, quote)),
    )


def _other_rows(view: LibraryView, quote: Quote) -> Iterator[Place]:
    if quote.among and view.tables.load([quote.among.table.id]) == [quote.among.table]:
        table, where, kinds = quote.among
        rows = view.tables.select(table, where, kinds=kinds, at_most=_MAX_MARKED_ROWS)
        passages = {stored.id: stored.passage for stored in view.passages({row.passage_id for row in rows})}
        others = (row for row in rows if (row.passage_id, row.start) != (quote.passage_id, quote.start))
        yield from (place_at(passages[row.passage_id].marks, row.start) for row in others)


def _paragraphs(near: list[StoredPassage], own: int, start: int, end: int) -> Iterator[Paragraph]:
    part = Place()
    for stored in near:
        passage, offset = stored.passage, 0
        first = passage.marks[0][1]
        if part != (part := Place(member=first.member, sheet=first.sheet, slide=first.slide, aside=first.aside)):
            yield Paragraph(describe_location([part], ()), "part")
        for text in passage.text.split("\n"):
            left, right = max(start - offset, 0), min(end - offset, len(text))
            marked = (left, right) if stored.id == own and left < right else None
            yield replace(_paragraph(passage, text, offset), marked=marked)
            offset += len(text) + 1


def _paragraph(passage: Passage, text: str, offset: int) -> Paragraph:
    if offset < passage.body_start:
        levels = (level for level, heading in enumerate(passage.headings, start=1) if text.startswith(heading))
        return Paragraph(text, "heading", next(levels, max(1, len(passage.headings))))
    if "\t" in text and passage.columns:
        return Paragraph(text, "header" if text == passage.columns else "row")
    return Paragraph(text)


def _quoted_lines(near: list[StoredPassage], own: int, start: int, end: int) -> Iterator[QuotedLine]:
    """A line may begin in the passage before and end in the next, so it is measured through all of them."""
    lengths: dict[tuple[int, Box], int] = {}
    spans: dict[tuple[int, Box], tuple[int, int]] = {}
    rows = set()
    for stored in near:
        text = stored.passage.text
        for (at, place), (until, _) in pairwise([*stored.passage.marks, (len(text), Place())]):
            if place.box:
                before = lengths.get(line := (place.page or 1, place.box), 0)
                lengths[line] = before + _printed_length(text[at:until])
                if stored.id == own and max(at, start) < min(until, end):
                    left, right = (before + _printed_length(text[at:edge]) for edge in (start, min(until, end)))
                    spans[line] = (left, right)
                if "\t" in text[at:until]:
                    rows.add(line)
    for line, (left, right) in spans.items():
        length = max(1, lengths[line])
        yield QuotedLine(*line) if line in rows else QuotedLine(*line, left / length, right / length)


def _printed_length(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WFA" else 1 for c in text if c != "\n")
