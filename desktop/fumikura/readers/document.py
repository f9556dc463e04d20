"""What every reader yields."""

from dataclasses import dataclass

from fumikura.readers.problems import ReadError


@dataclass(frozen=True)
class Place:
    """Where in a file some text stands. A format fills in what it has; all count from 1."""

    page: int | None = None
    line: int | None = None
    paragraph: int | None = None


Marks = tuple[tuple[int, Place], ...]
"""(offset, place) pairs in order: the text from that offset on stands at that place."""


@dataclass(frozen=True)
class Block:
    """A paragraph, a heading or a table row, whose cells are parted by tabs."""

    text: str
    marks: Marks
    heading_level: int = 0
    """0 for body text; a smaller number is a higher heading."""
    headings: tuple[str, ...] = ()
    """The headings it stands under, outermost first. Filled in by `outline`."""
    columns: str = ""
    """For a table row, the table's first row."""


@dataclass(frozen=True)
class Document:
    blocks: list[Block]
    warning: ReadError | None = None
    """Why some of the file is missing from the blocks."""

    @property
    def text(self) -> str:
        return "\n".join(block.text for block in self.blocks)


def place_at(marks: Marks, offset: int) -> Place:
    return next((place for start, place in reversed(marks) if start <= offset), marks[0][1])
