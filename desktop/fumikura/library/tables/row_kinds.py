"""Which rows are totals, or are otherwise not data, so that nothing is counted twice."""

import re
from collections.abc import Sequence
from typing import Literal

from fumikura.japanese.cells.values import match_key
from fumikura.japanese.terms import segment
from fumikura.library.tables.columns import TypedColumn
from fumikura.library.tables.records import RowKind

Label = Literal["bare", "sum", "perhaps", "extra", "part", "tax"]
"""合計 alone; 4月 小計; 人件費計, which may be 温度計; 平均; うち…; 消費税."""

_MAX_LABEL_CHARS = 40
_MAX_CHECKED_COLUMNS = 6
_HINT = re.compile(r"計|総|全|平均|繰|うち|内|税|比|差引|最[大小高低]|total|average", re.IGNORECASE)
_TRIMMINGS = re.compile(r"(?<=.)\([^()]*\)|^[【\[(<《*※■◆●-]+|[】\])>》*:-]+$")
_LABELS: tuple[tuple[Label, re.Pattern[str]], ...] = (
    ("part", re.compile(r"\(?うち[^ぁ-ん].*|\(内[、,]?[^ぁ-ん].*\)")),
    ("bare", re.compile(r"(?:総?合|総|小|中)?計|合計金?額|総額|(?:grand|sub-?)?total")),
    (
        "sum",
        re.compile(
            r".+(?:[合小総累]計|合計金?額|total)|(?:[合小総]計|total).+|累計|.*(?:[0-9]月分?|期|年度?|[0-9]q)計"
        ),
    ),
    (
        "extra",
        re.compile(
            r".{0,6}平均値?|.{0,4}繰り?越し?[金高額]?|前[年月期].{0,3}比|構成比|差引.{0,4}|最[大小高低]値?|average"
        ),
    ),
    ("tax", re.compile(r"(?:うち|内)?消費税.{0,8}|[0-9]+%対象.{0,6}")),
    ("perhaps", re.compile(r".+計|全[社体国店校]|全部門|総[数量].?|.+総額")),
)


def row_kinds(columns: Sequence[TypedColumn], rows: int) -> list[RowKind]:
    """A label says so, or the arithmetic does. A label amid a full row of data needs the arithmetic too."""
    figures = [column for column in columns if column.is_numeric]
    words = [column for column in columns if not column.is_numeric and column.type not in ("group", "unit")]
    # In a short table, the labels of its totals may outnumber the figures of their column.
    labels = _labels([column for column in columns if column.type != "group"])
    struck = _struck(columns)
    worded = set().union(*({row for row, at in enumerate(column.ids) if at} for column in words))
    sums = _Sums(figures[-_MAX_CHECKED_COLUMNS:])
    kinds: list[RowKind] = []
    last_sum, is_grand = -1, False
    for row in range(rows):
        kind: RowKind = "data"
        if row in struck:
            kind = "struck"
        elif row in labels:
            kind = _labelled(row, *labels[row], words, sums, after_sum=last_sum >= 0 and kinds[-1] != "data")
        elif words and row not in worded:
            is_last = row == rows - 1 and len(words) > 1 and rows > 2
            kind = "subtotal" if sums.adds_up(row) or is_last else "data"
        if kind == "data" and _is_unused(row, columns):
            kind = "extra"
        if kind == "subtotal":
            name = labels[row][1].texts[labels[row][1].ids[row]] if row in labels else ""
            last_sum, is_grand = (
                row,
                not re.search(r"小\s*計|sub", name, re.I) and (_is_grand(name) or sums.is_all(row)),
            )
            sums.start_group()
        elif kind == "data":
            sums.add(row)
        kinds.append(kind)
    if is_grand and ("data" not in kinds[last_sum:] or "data" not in kinds[:last_sum]):
        kinds[last_sum] = "total"
    elif labels.get(0, ("",))[0] == "perhaps" and kinds[0] == "data" and sums.is_the_rest(0):
        kinds[0] = "total"
    return kinds


class _Sums:
    """Of the rows of data so far, and of those since the last subtotal."""

    def __init__(self, columns: Sequence[TypedColumn]) -> None:
        self._columns = [
            (column.ids, [float(value.number or 0) if value.kind != "repeat" else 0 for value in column.values])
            for column in columns
        ]
        self._all, self._before = [0.0] * len(columns), [0.0] * len(columns)
        self._rows = self._rows_before = 0

    def add(self, row: int) -> None:
        self._rows += 1
        for at, (ids, numbers) in enumerate(self._columns):
            self._all[at] += numbers[ids[row]]

    def start_group(self) -> None:
        self._before, self._rows_before = self._all.copy(), self._rows

    def adds_up(self, row: int) -> bool:
        group = [total - before for total, before in zip(self._all, self._before, strict=True)]
        return self.is_all(row) or self._agree(row, group, self._rows - self._rows_before)

    def is_all(self, row: int) -> bool:
        return self._agree(row, self._all, self._rows)

    def is_the_rest(self, row: int) -> bool:
        return self._agree(
            row, [total - own for total, own in zip(self._all, self._of(row), strict=True)], self._rows - 1
        )

    def _of(self, row: int) -> list[float]:
        return [numbers[ids[row]] for ids, numbers in self._columns]

    def _agree(self, row: int, totals: list[float], rows: int) -> bool:
        """In at least half of its figures, as a rate or a price is not added up. Each row may have been rounded."""
        pairs = [(own, total) for own, total in zip(self._of(row), totals, strict=True) if own]
        same = sum(abs(own - total) <= min(rows, abs(own) / 1000) for own, total in pairs)
        return rows > 1 and 2 * same >= len(pairs) > 0


def _labelled(
    row: int, label: Label, column: TypedColumn, words: list[TypedColumn], sums: _Sums, after_sum: bool
) -> RowKind:
    others = [other for other in words if other is not column]
    # A group's name is carried into the row of its subtotal.
    own = sum(bool(at := other.ids[row]) and (not row or not _same(other, at, other.ids[row - 1])) for other in others)
    is_full = len(others) > 1 and all(other.ids[row] for other in others if 2 * other.counts.total() > len(other.ids))
    is_sparse = not (is_full and own) and 2 * own <= len(others) - (len(others) == 1 and bool(own))
    match label:
        case "bare":
            is_sum = True
        case "sum":
            is_sum = is_sparse or sums.adds_up(row)
        case "perhaps":
            stem = match_key(column.texts[column.ids[row]]).removesuffix("計")
            named = (match_key(other.texts[other.ids[row - 1]]) for other in words if row)
            is_sum = is_sparse and (stem in named or sums.adds_up(row))
        case "tax":
            return "extra" if after_sum or (others and not any(other.ids[row] for other in others)) else "data"
        case _:
            return "extra" if is_sparse or label == "part" else "data"
    return "subtotal" if is_sum else "data"


def _same(column: TypedColumn, one: int, other: int) -> bool:
    return column.texts[one] == column.texts[other]


def _labels(columns: Sequence[TypedColumn]) -> dict[int, tuple[Label, TypedColumn]]:
    """By row, from the leftmost cell that has one."""
    found: dict[int, tuple[Label, TypedColumn]] = {}
    for column in reversed(columns):
        labels = {at: label for at, text in enumerate(column.texts) if _HINT.search(text) and (label := _label(text))}
        if labels:
            found |= {row: (labels[at], column) for row, at in enumerate(column.ids) if at in labels}
    return found


def _label(text: str) -> Label | None:
    if len(text) > _MAX_LABEL_CHARS:
        return None
    key = match_key(text)
    bare = _TRIMMINGS.sub("", key)
    label = next((label for label, pattern in _LABELS if pattern.fullmatch(key if label == "part" else bare)), None)
    if label == "perhaps" and bare.endswith("計"):
        # The dictionary knows 設計 and 時計 as words.
        return "sum" if re.search(r"\s計", text) else label if segment(bare)[-1].surface == "計" else None
    return label


def _is_grand(name: str) -> bool:
    return _label(name) == "bare" or bool(re.search(r"合\s*計|総", name))


def _struck(columns: Sequence[TypedColumn]) -> set[int]:
    """Rows of which most is struck out."""
    marked = [{at for at, text in enumerate(c.texts) if text.startswith("~~") and text.endswith("~~")} for c in columns]
    rows = {row for c, ids in zip(columns, marked, strict=True) if ids for row, at in enumerate(c.ids) if at in ids}
    return {
        row
        for row in rows
        if 2 * sum(c.ids[row] in ids for c, ids in zip(columns, marked, strict=True))
        > sum(bool(c.ids[row]) for c in columns)
    }


def _is_unused(row: int, columns: Sequence[TypedColumn]) -> bool:
    """A line that was numbered and given its formulas, but never filled in."""
    if len(columns) < 3 or columns[1].ids[row] or columns[1].is_numeric:
        return False
    first, *rest = (column.values[column.ids[row]] if column.ids[row] else None for column in columns)
    return (not first or first.kind == "number") and all(
        not v or v.number == 0 or v.kind in ("nil", "error") for v in rest
    )
