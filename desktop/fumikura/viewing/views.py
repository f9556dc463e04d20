"""What a viewer gives its caller."""

from dataclasses import dataclass, field
from typing import NamedTuple

from fumikura.readers.document import Box


@dataclass(frozen=True)
class Pages:
    """A PDF or a scan."""

    sizes: list[tuple[float, float]]
    """Each page's width and height, in any unit."""
    marks: list[tuple[int, Box]]
    """The quote: a page, from 1, and the left, top, right and bottom as fractions of it."""
    lines: list[tuple[int, Box]]
    """The whole of each line that the quote touches."""


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    pixels: bytes = field(repr=False)
    """Red, green and blue, row after row with no padding."""


class GridCell(NamedTuple):
    text: str
    width: int
    height: int
    stands_out: bool


@dataclass(frozen=True)
class Grid:
    """One sheet, or of a very large one the rows around the quote. Rows and columns count from 0."""

    name: str
    sheets: list[str]
    rows: range
    columns: range
    is_excerpt: bool
    cells: dict[tuple[int, int], GridCell] = field(repr=False)
    covered: set[tuple[int, int]] = field(repr=False)
    """Places that a cell merged downwards takes up."""
    marked: list[tuple[int, int]]
    column_names: dict[int, str]
    """The headings of the marked cells, which may stand far above them."""
