"""Telling the header of a table from a row of data, and from a form, whose labels stand beside their values."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from fumikura.japanese.normalize import fold, squeeze

_MAX_LABEL_CHARS = 60
_MAX_HEADER_ROWS = 4
_FIGURE = re.compile(r"[¥\\$△▲(約+-]*(?:令和|平成|昭和|[rhs])?\d[\d,./:~年月日時分-]*[^\d]{0,5}")
_PERIOD = re.compile(
    r"(?:令和|平成|[rh])?(?:\d+年度?)?(?:\d+[かヶカケ箇]?月期?)?|\d+(?:歳|級|等級|年目|回目|q)|.*(?:以上|以下|未満|以内)"
)
_BLANK_TO_FILL = re.compile(r"^[□☐☑■〒]$|年\s{2,}月\s{2,}日|[（(]\s{2,}[）)]|\s{2,}・\s{2,}")
_FIELD_NAME = re.compile(
    r".*(?:[名称額日費数率先者所容目分類別考号価量限間時位職署齢由的法件要明義態果料当等格]|タイトル|コード|メール|電話|フリガナ|ふりがな)"
    r"|no\.?|id|tel|fax|name|date|item|value|description"
)


@dataclass(slots=True)
class Cell:
    """Columns may be counted in any unit, so long as cells that stand under one another agree."""

    text: str
    column: int = 0
    width: int = 1
    height: int = 1
    """In rows. 0 says that it only continues the cell above."""
    stands_out: bool = False
    """Declared as a heading, or set in bold or on a colour."""
    is_repeat: bool = False

    @property
    def end(self) -> int:
        return self.column + self.width


def fits(cells: list[Cell], header: list[Cell]) -> bool:
    """Does this row stand in those columns? The first column of a table often has no heading."""
    starts = {cell.column for cell in header}
    hits = sum(cell.column in starts for cell in cells) + (cells[0].column < header[0].column)
    return 2 * hits > len(cells) or (starts <= {cell.column for cell in cells} and cells[-1].end <= header[-1].end)


def combined(rows: list[list[Cell]]) -> list[Cell]:
    """A header of several rows as one: 宿泊費 over 国内 becomes 「宿泊費 国内」."""
    lowest = {cell.column: cell for cells in rows for cell in cells}
    header = []
    for column, leaf in sorted(lowest.items()):
        names = (_unspaced(cell.text) for cells in rows if (cell := _cell_at(column, cells)))
        header.append(replace(leaf, text=" ".join(dict.fromkeys(names))))
    return header


def header_depth(rows: list[list[Cell]], present: list[Cell], after_title: bool) -> int:
    """How many of these rows, from the first, are a header. `present` is the header of the rows before them.

    A wrong heading would mislabel a figure, so a doubtful row is not taken for one.
    """
    top = rows[0]
    if not _are_labels(top):
        return 0
    depth = 1
    while depth < min(_MAX_HEADER_ROWS, len(rows) - 1) and _subdivides(rows[depth], rows[depth - 1]):
        depth += 1
    header = combined(rows[:depth])
    body = [cells for cells in rows[depth:] if len(cells) > 1]
    # A heading never reaches down into the data, as the label of a form does.
    if (
        not body
        or not fits(body[0], header)
        or any(cell.is_repeat for cell in rows[depth] if not _is_beside(cell, top))
    ):
        return 0
    if all(cell.stands_out for cell in top) and not all(cell.stands_out for cell in body[0][1:]):
        return depth
    named = [_is_field_name(cell) for cell in top]
    if not _is_regular(header, body) or (not named[1] and depth == 1 and _is_form(top, body)):
        return 0
    over_figures = any(_holds_figures(cell.column, body) for cell in header[1:])
    if top[0].is_repeat and not over_figures:
        return 0
    if present:  # It may be one more row of data, after a blank one.
        is_new = top[0].text == present[0].text and named[0]
        return depth if is_new or all(named) or (after_title and over_figures) else 0
    return depth if over_figures or named[1] or len(header) > 2 or top[0].column > body[0][0].column else 0


def _is_beside(cell: Cell, top: list[Cell]) -> bool:
    """Is it a label that began above the table, and runs down its side?"""
    return top[0].is_repeat and cell.column == top[0].column


def _is_regular(header: list[Cell], body: list[list[Cell]]) -> bool:
    """The rows of a table keep to its columns. Those of a form are each cut in their own way."""
    starts = {cell.column for cell in header}
    keeps_to = [2 * sum(cell.column in starts for cell in cells[1:]) > len(cells) - 1 for cells in body]
    return keeps_to[0] and 3 * sum(keeps_to) > len(body)


def _are_labels(cells: list[Cell]) -> bool:
    texts = [_plain(cell) for cell in cells]
    if any(len(text) > _MAX_LABEL_CHARS or text.endswith("。") for text in texts):
        return False
    if any(_BLANK_TO_FILL.search(cell.text) for cell in cells):
        return False
    figures = [text for text in texts if _FIGURE.fullmatch(text) or re.search(r"\d{5}", text)]
    if not figures or all(cell.stands_out for cell in cells):
        return True
    # Years, months or days across the top.
    counts_up = all(a.isdecimal() and b.isdecimal() and int(b) == int(a) + 1 for a, b in pairwise(figures))
    return len(figures) > 1 and (all(map(_PERIOD.fullmatch, figures)) or (counts_up and len(figures) > 2))


def _subdivides(cells: list[Cell], above: list[Cell]) -> bool:
    own = [cell for cell in cells if not cell.is_repeat]
    children = Counter(parent.column for cell in own if (parent := _cell_at(cell.column, above)))
    parents = {column for column, count in children.items() if count > 1}
    # A first row of data begins with a cell of its own under the first heading.
    begins_anew = own[0].column == above[0].column and above[0].column not in parents
    # Where the first heading reaches down beside them, even figures are headings.
    return bool(parents) and not begins_anew and (cells[0].is_repeat or _are_labels(own))


def _is_form(top: list[Cell], body: list[list[Cell]]) -> bool:
    if top[0].stands_out and not top[1].stands_out:
        return True
    labels = sum(_is_field_name(cells[0]) for cells in body)
    return len(top) % 2 == 0 and all(map(_is_field_name, top[::2])) and 2 * labels > len(body)


def _holds_figures(column: int, body: list[list[Cell]]) -> bool:
    texts = [_plain(cell) for cells in body if (cell := _cell_at(column, cells)) and cell.column == column]
    return 2 * sum(bool(_FIGURE.fullmatch(text)) for text in texts) > len(texts)


def _cell_at(column: int, cells: list[Cell]) -> Cell | None:
    index = bisect_right(cells, column, key=lambda cell: cell.column) - 1
    return cells[index] if index >= 0 and column < cells[index].end else None


def _is_field_name(cell: Cell) -> bool:
    text = re.sub(r"\(.*\)|:$", "", _plain(cell))
    return len(text) <= 10 and bool(_FIELD_NAME.fullmatch(text)) and not re.search(r"\d", text)


def _unspaced(text: str) -> str:
    """「氏　名」 is spaced out to fill its cell."""
    return squeeze(text) if all(len(word) == 1 for word in text.split()) else text


def _plain(cell: Cell) -> str:
    return squeeze(fold(cell.text[: 4 * _MAX_LABEL_CHARS]))
