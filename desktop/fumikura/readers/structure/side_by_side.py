"""Tables that stand beside one another on a sheet, parted by an empty column."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise

from fumikura.readers.document import Cell
from fumikura.readers.structure.table_extent import LOOKAHEAD_ROWS, Numbered
from fumikura.readers.structure.table_headings import Header, cell_at, find_header

_MAX_ABREAST = 20


def regions(rows: Numbered, abreast: int = 1) -> Iterator[Numbered]:
    """The rows in reading order: all that is on the left of such a column, then all on its right."""
    done = at = 0
    tried: dict[int, int] = {}
    while at < len(rows) and abreast < _MAX_ABREAST:
        cells = rows[at][1]
        for gap in _gaps(cells) if cells[-1].column - cells[0].column >= len(cells) else ():
            if tried.get(gap, 0) > at:
                continue
            start, end = _clear_of(gap, rows, at, done)
            tried[gap] = end
            left, right = _parted(rows[start:end], gap)
            if _are_two(left, right, rows[start - 1] if start else None):
                yield rows[done:start]
                yield from regions(left, abreast + 1)
                yield from regions(right, abreast + 1)
                done, at = end, end - 1
                break
        at += 1
    yield rows[done:]


def _gaps(cells: list[Cell]) -> Iterator[int]:
    """Empty columns with a cell on their left, and two together on their right."""
    for (left, right), following in zip(pairwise(cells), cells[2:], strict=False):
        if left.end < right.column and right.end == following.column:
            yield right.column - 1


def _clear_of(gap: int, rows: Numbered, at: int, floor: int) -> tuple[int, int]:
    start, end = at, at + 1
    while start > floor and not cell_at(gap, rows[start - 1][1]):
        start -= 1
    while end < len(rows) and not cell_at(gap, rows[end][1]):
        end += 1
    return start, end


def _parted(rows: Numbered, gap: int) -> tuple[Numbered, Numbered]:
    cuts = [(number, cells, bisect_right(cells, gap, key=lambda cell: cell.column)) for number, cells in rows]
    left = _saying_something((number, cells[:cut]) for number, cells, cut in cuts)
    return left, _saying_something((number, cells[cut:]) for number, cells, cut in cuts)


def _saying_something(rows: Iterable[tuple[int, list[Cell]]]) -> Numbered:
    return [(number, cells) for number, cells in rows if not all(cell.is_repeat for cell in cells)]


def _are_two(left: Numbered, right: Numbered, above: tuple[int, list[Cell]] | None) -> bool:
    """One table may leave a column empty for looks, or have no cells in a column that its header names."""
    if not (ours := _first_header(left)) or not (theirs := _first_header(right)):
        return False
    if above and len(above[1]) > 1:
        is_apart = min(left[0][0], right[0][0]) > above[0] + 1 or len(left[0][1]) == 1
        if not (is_apart and ours.figures and theirs.figures):
            return False
    names = {cell.text for cell in ours.leaves}
    first = theirs.leaves[0]
    has_labels = theirs.figures.get(first.column) != "number" and theirs.body[0][0].column <= first.column
    if first.text in names:
        return True
    is_level = [number for number, cells in left if len(cells) > 1] == [n for n, cells in right if len(cells) > 1]
    # Level tables each need figures of their own: 氏名, 所属 beside 住所, 備考 is one table.
    return has_labels and (not is_level or bool(ours.figures and theirs.figures))


def _first_header(rows: Numbered) -> Header | None:
    for at, (_, cells) in enumerate(rows[:LOOKAHEAD_ROWS]):
        if len(cells) > 1 and (at == 0 or len(rows[at - 1][1]) < len(cells)):
            ahead = [cells for _, cells in rows[at : at + LOOKAHEAD_ROWS]]
            if header := find_header(ahead, None, after_title=True):
                return header
    return None
