"""The text around a quote, so that a person can check it."""

import os
import re
import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Literal

from fumikura.base.errors import FumikuraError
from fumikura.base.i18n import tr
from fumikura.base.opening import system_path
from fumikura.library.folders.listing import stamp_of
from fumikura.library.passages.cutting import Passage
from fumikura.library.passages.store import StoredPassage, load_passages
from fumikura.readers.document import Box, Place, place_at
from fumikura.retrieval.locations import describe_location
from fumikura.retrieval.results import Quote

_MAX_LOOKALIKES = 200
_NUMBERING = re.compile(
    r"^(?:第[\d一二三四五六七八九十百]+[編章節款条](?:の[\d一二三四五六七八九十]+)?|\d+[.．](?=\D))"
)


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

    @property
    def place(self) -> Place:
        return self.places[0]


def find_surroundings(db: sqlite3.Connection, quote: Quote, reach: int = 4) -> Surroundings:
    """`reach` counts passages on either side. A quote with no text stands for the start of its file."""
    own, start = _find(db, quote)
    end = start + len(quote.text)
    near = [
        stored
        for stored in load_passages(db, range(own.id - reach, own.id + reach + 1))
        if stored.file_id == own.file_id
    ]
    count, stamp = db.execute("SELECT passage_count, stamp FROM files WHERE id = ?", (own.file_id,)).fetchone()
    now = Quote.of(own, start, end)
    return Surroundings(
        replace(now, copies=quote.copies, older=quote.older, newer=quote.newer) if quote.text else quote,
        (place_at(own.passage.marks, start), *(place for at, place in own.passage.marks if start < at < end)),
        stamp,
        change_warning(db, str(quote.path)),
        tuple(_paragraphs(near, own.id, start, end)),
        tuple(_quoted_lines(near, own.id, start, end)),
        count > len(near),
    )


def changed_sources(db: sqlite3.Connection, quotes: Iterable[Quote]) -> dict[Path, str]:
    """The files that are no longer as they were when these were quoted, with words for a person."""
    changed = {}
    for quote in quotes:
        try:
            _find(db, quote)
            if warning := change_warning(db, str(quote.path)):
                changed[quote.path] = warning
        except FumikuraError as error:
            changed[quote.path] = str(error)
    return changed


def describe_change() -> str:
    return tr("The file has changed since it was read. Update the library to see its present text.")


def change_warning(db: sqlite3.Connection, path: str) -> str | None:
    missing = tr("The file cannot be found now. This is its text as it was last read.")
    is_offline = db.execute("SELECT 1 FROM files WHERE path = ? AND offline", (path,)).fetchone()
    if is_offline:  # Asking its drive may take long.
        return missing
    try:
        stamp = stamp_of(os.stat(system_path(path)))
    except OSError:
        return missing
    if db.execute("SELECT 1 FROM files WHERE path = ? AND stamp = ?", (path, stamp)).fetchone():
        return None
    return describe_change()


def _find(db: sqlite3.Connection, quote: Quote) -> tuple[StoredPassage, int]:
    """Passages get new ids whenever their file is read again, so an old quote is found by its text."""
    for stored in load_passages(db, [quote.passage_id]):
        if stored.path == quote.path and stored.passage.text.startswith(quote.text, quote.start):
            return stored, quote.start
    query = """SELECT p.id FROM passages p JOIN files f ON f.id = p.file_id
               WHERE f.path = ? AND instr(p.text, ?) ORDER BY p.id LIMIT ?"""
    ids = [row[0] for row in db.execute(query, (str(quote.path), quote.text, _MAX_LOOKALIKES if quote.text else 1))]
    found = [(stored, stored.passage.text.index(quote.text)) for stored in load_passages(db, ids)]
    now = {Quote.of(stored, start, start + len(quote.text)): (stored, start) for stored, start in found}
    # The same words under another heading, on another sheet or in another column are another rule.
    renumbered = [one for one in now if not quote.text or _unnumbered_context(one) == _unnumbered_context(quote)]
    same = [one for one in renumbered if one.headings == quote.headings]
    if not same and len(renumbered) != 1:
        raise FumikuraError(
            tr("{name} has been changed or removed since this was found. Ask again.", name=quote.path.name)
        )
    return now[max(same or renumbered, key=lambda one: (one.location == quote.location, one.page == quote.page))]


def _unnumbered_context(quote: Quote) -> tuple[object, ...]:
    """An article keeps its caption when those before it are renumbered."""
    return quote.member, quote.columns, [_NUMBERING.sub("", heading) for heading in quote.headings]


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
