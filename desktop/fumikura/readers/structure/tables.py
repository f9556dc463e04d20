"""From the cells of any format to rows that carry their column headings."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from fumikura.readers.document import Block, Place, block_at
from fumikura.readers.structure.table_headings import Cell as Cell
from fumikura.readers.structure.table_headings import combined, fits, header_depth
from fumikura.readers.structure.wrapping import unwrapped

_MAX_REPEATED_CHARS = 80
_MAX_TALL_CELLS = 200
_LOOKAHEAD_ROWS = 10
_DIGIT_BOX = re.compile(r"[0-9０-９A-Zァ-ヶ-]")


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    text: str
    columns: str
    """Empty for a title, a note or the row of a form, whose labels stand beside their values."""
    first_column: int
    last_column: int


def table_blocks(rows: Iterable[list[Cell]], place: Place) -> Iterator[Block]:
    return (block_at(place, row.text, columns=row.columns) for row in table_rows(enumerate(rows)))


def table_rows(numbered: Iterable[tuple[int, list[Cell]]]) -> Iterator[Row]:
    """One sheet may hold titles, forms and several tables. Rows are numbered in order, and may be left out."""
    rows = list(_filled(numbered))
    header: list[Cell] = []
    starts: list[int] = []
    until = 0
    for index, (number, cells) in enumerate(rows):
        if index >= until and len(cells) > 1:
            if header and not fits(cells, header):
                header = []
            before_number, before = rows[index - 1] if index else (number, [])
            after_title = len(before) < 2
            if after_title or number - before_number > 1 or (not header and len(cells) > len(before)):
                ahead = [cells for _, cells in rows[index : index + _LOOKAHEAD_ROWS]]
                if depth := header_depth(ahead, header, after_title):
                    header, until = combined(ahead[:depth]), index + depth
                    starts = [cell.column for cell in header]
        if index < until:
            text = columns = "\t".join(cell.text for cell in cells if not cell.is_repeat)
        elif header and (len(cells) > 1 or cells[0].column in starts[1:]):
            text, columns = _under(header, starts, cells)
        else:
            text, columns = _side_by_side(cells), ""
        yield Row(number, text, columns, cells[0].column, cells[-1].end - 1)


def placed(rows: Iterable[list[Cell]]) -> Iterator[list[Cell]]:
    """Gives columns to cells that only follow one another, as in HTML."""
    reaching: list[tuple[int, int, int]] = []  # First column, next column and next row of each tall cell.
    for number, cells in enumerate(rows):
        reaching = sorted((tall for tall in reaching if tall[2] > number), reverse=True)
        ahead, column = reaching.copy(), 0
        for cell in cells:
            while ahead and ahead[-1][0] <= column:
                column = max(column, ahead.pop()[1])
            cell.column, column = column, column + cell.width
            if cell.height > 1:
                reaching.append((cell.column, column, number + cell.height))
        yield cells


def _filled(numbered: Iterable[tuple[int, list[Cell]]]) -> Iterator[tuple[int, list[Cell]]]:
    """The rows that say something, with a cell that is merged downwards repeated in each row that it covers."""
    reaching: list[tuple[int, Cell]] = []
    above: list[Cell] = []
    for number, cells in numbered:
        reaching = [(until, cell) for until, cell in reaching[:_MAX_TALL_CELLS] if until > number]
        repeated = [cell for _, cell in reaching]
        if continued := {cell.column for cell in cells if cell.height == 0}:
            repeated += (cell for cell in above if cell.column in continued)
        own = [cell for cell in cells if cell.text.strip() and cell.height]
        for cell in own:
            cell.text = unwrapped(cell.text)
        reaching += ((number + cell.height, cell) for cell in own if cell.height > 1)
        above = own
        if repeated:
            taken = {cell.column for cell in own}
            short = (c for c in repeated if len(c.text) <= _MAX_REPEATED_CHARS and c.column not in taken)
            above = sorted([*own, *(replace(cell, is_repeat=True) for cell in short)], key=lambda cell: cell.column)
        if own:
            yield number, above


def _under(header: list[Cell], starts: list[int], cells: list[Cell]) -> tuple[str, str]:
    """A row's text and columns, cell for cell. A cell that is merged across columns takes all their headings."""
    pairs: list[tuple[str, str]] = []
    done = 0
    for cell in cells:
        first, end = bisect_right(starts, cell.column) - 1, bisect_right(starts, cell.end - 1)
        if first < 0 or (cell.column >= header[-1].end):
            pairs.append((cell.text, ""))
            continue
        if first > done:
            pairs += (("", skipped.text) for skipped in header[done:first])
        pairs.append(
            (cell.text, header[first].text if end == first + 1 else "・".join(c.text for c in header[first:end]))
        )
        done = end
    texts, names = zip(*pairs, strict=True)
    return "\t".join(texts), "\t".join((*names, *(cell.text for cell in header[done:])))


def _side_by_side(cells: list[Cell]) -> str:
    """Forms give each digit of a number a box of its own."""
    texts = []
    for is_digit, group in groupby((cell.text for cell in cells), lambda text: bool(_DIGIT_BOX.fullmatch(text))):
        run = list(group)
        texts += ["".join(run)] if is_digit and len(run) > 3 and len(run) < len(cells) <= len(run) + 2 else run
    return "\t".join(texts)
