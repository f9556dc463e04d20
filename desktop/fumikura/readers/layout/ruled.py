"""The text of ruled tables, as rows."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Protocol, TypeVar

from fumikura.readers.layout.grids import Area, Grid
from fumikura.readers.layout.lines import Line
from fumikura.readers.structure.tables import Cell
from fumikura.readers.structure.wrapping import may_run_on

_MAX_CELL_CHARS = 400
"""A longer cell is a frame round running text."""
_AMOUNT = re.compile(r"[¥￥△▲－−-]?\s*[\d,，.．]*\s*[千万]?[円%％]?")


class Positioned(Protocol):
    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...


Item = TypeVar("Item", bound=Positioned)


def take_tables(
    items: list[Item], grids: list[Grid], to_lines: Callable[[list[Item]], list[Line]]
) -> tuple[list[Item], list[list[Line]]]:
    """The characters or pieces of text that are in no table, and each table's lines."""
    tables = []
    for grid in grids:
        within: defaultdict[Area | None, list[Item]] = defaultdict(list)
        for item in items:
            within[grid.area_at(item.x, item.y)].append(item)
        cells = {area: lines for area, found in within.items() if area and (lines := to_lines(found))}
        if any(sum(area[0] <= row < area[2] for area in cells) > 1 for row in range(len(grid.ys))):
            tables.append(list(_rows(grid, cells)))
            items = within[None]
    return items, tables


def _rows(grid: Grid, cells: dict[Area, list[Line]]) -> Iterator[Line]:
    for row in sorted({area[0] for area in cells}):
        own = {area: cells[area] for area in sorted(cells) if area[0] == row}
        if any(sum(len(line.text) for line in lines) > _MAX_CELL_CHARS for lines in own.values()):
            yield from (line for lines in own.values() for line in lines)
            continue
        continued = [Cell("", left, right - left, 0) for top, left, bottom, right in cells if top < row < bottom]
        for part in _unruled_rows(own):
            lines = [line for found in part.values() for line in found]
            filled = [Cell(_text(part[a], grid.xs[a[3]] - grid.xs[a[1]]), a[1], a[3] - a[1]) for a in part]
            top, bottom = grid.ys[row], grid.ys[min(area[2] for area in part)]
            if part is not own:
                top, bottom = min(line.corners[1] for line in lines), max(line.corners[3] for line in lines)
            text = "\t".join(cell.text for cell in filled)
            yield Line(
                text,
                grid.xs[0],
                grid.xs[-1],
                (top + bottom) / 2,
                lines[0].size,
                cells=filled + continued,
                height=bottom - top,
                table=tuple(grid.xs),
            )


def _text(lines: list[Line], width: float) -> str:
    """A line that fills the cell was wrapped."""
    text = lines[0].text
    for line, following in pairwise(lines):
        is_full = line.vertical or line.end - line.start > width - 3.5 * line.size
        is_latin = line.text[-1].isascii() and following.text[0].isascii()
        text += ("" if is_full and not is_latin and may_run_on(line.text, following.text) else "\n") + following.text
    return text


def _unruled_rows(row: dict[Area, list[Line]]) -> list[dict[Area, list[Line]]]:
    """Accounts rule their columns but not their rows: one tall cell holds the items, and the next their amounts."""
    items, *others = row.values()
    amounts = [lines for lines in others if len(lines) > 1 and all(_AMOUNT.fullmatch(line.text) for line in lines)]
    if not amounts or len(items) < max(map(len, amounts)) or any(line.vertical for line in items):
        return [row]
    parts: list[dict[Area, list[Line]]] = [{} for _ in items]
    for area, lines in row.items():
        for line in lines:
            distances = [abs(item.across - line.across) for item in items]
            parts[distances.index(min(distances))].setdefault(area, []).append(line)
    return [part for part in parts if part]
