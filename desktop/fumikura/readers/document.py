"""What every reader yields."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from fumikura.readers.problems import ReadError

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, as fractions of the page as it is displayed."""

Aside = Literal["notes", "footnote", "shape", "comment"]


@dataclass(frozen=True, slots=True)
class Place:
    """Where in a file some text stands. A format fills in what it has; all count from 1."""

    page: int | None = None
    line: int | None = None
    paragraph: int | None = None
    slide: int | None = None
    sheet: str | None = None
    cells: str | None = None
    """Such as B2 or B2:E2."""
    aside: Aside | None = None
    """Set for text that stands beside the main flow."""
    clause: int | None = None
    """The 項 of an article, where it is numbered."""
    member: str | None = None
    """The attachment or archive member; " > " parts nested ones."""
    mail: str | None = None
    """The sender and date of the message."""
    box: Box | None = None
    ocr: bool | None = None


Marks = tuple[tuple[int, Place], ...]
"""(offset, place) pairs in order: the text from that offset on stands at that place."""


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, a heading or a table row, whose cells are parted by tabs."""

    text: str
    marks: Marks
    heading_level: int = 0
    """0 for body text; a smaller number is a higher heading."""
    headings: tuple[str, ...] = ()
    """The headings it stands under, outermost first. Filled in by `outline`."""
    columns: str = ""
    """For a table row, the heading of each of its cells."""


@dataclass(frozen=True)
class Member:
    """A file within a file. Its name is only ever shown, never used as a path."""

    name: str
    load: Callable[[], "bytes | Document"]
    """A message within a message has no bytes of its own."""


@dataclass(frozen=True)
class Document:
    blocks: list[Block]
    warnings: tuple[ReadError, ...] = ()
    """Why some of the file is missing from the blocks."""
    members: Iterable[Member] = ()
    """Files within it, which `parsing` reads in their turn."""

    @property
    def text(self) -> str:
        return "\n".join(block.text for block in self.blocks)


def block_at(place: Place, text: str, heading_level: int = 0, columns: str = "") -> Block:
    return Block(text, ((0, place),), heading_level, columns=columns)


def place_at(marks: Marks, offset: int) -> Place:
    return next((place for start, place in reversed(marks) if start <= offset), marks[0][1])


def struck(text: str) -> str:
    """Struck text is no longer in force, so it must not look current."""
    return f"~~{text}~~" if text.strip() else text
