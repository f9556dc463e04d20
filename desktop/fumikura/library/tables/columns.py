"""A column's cells as typed values, each of which is read once however often it is repeated."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from typing import TypeVar

from fumikura.japanese.cells.dates import read_days
from fumikura.japanese.cells.units import converted, is_money, kindred, unit_alone, unit_for, unit_in_label
from fumikura.japanese.cells.values import PLACEHOLDERS, TEXT, Habits, Value, match_key, read_value
from fumikura.japanese.normalize import printable
from fumikura.library.tables.records import ColumnType
from fumikura.readers.document import Cell

_DITTO = frozenset(("〃", "同上", "″", '"', "”", "々", "同"))
_CODE_NAME = re.compile(
    r"(?:番号|コード|内線|電話|携帯|〒|#|(?<![a-z])(?:no\.?|id|tel|fax|code|cd))$"
    "|^(?:項番|[品型連車室棚図席枝]番|号[室車機]|部屋)$"
)
_DATE_NAME = re.compile(r"(?:日付|年月日?|日時|期日|期限|納期|date|[^0-9]{2}(?<![平休祝半曜毎])日)$")
_ORDINAL = re.compile(r"号.?|[限階級期位番条]|等級|丁目|年[生目]|[回日]目")
_SCALED = re.compile(r"[0-9]((?:千|百万|億)円|(?:千|百万)株)$")
_SHOWN_AS = tuple(map(Decimal, ("1", "100", "0.001", "0.000001")))
"""A format shows a number as it is, as a percentage, in thousands or in millions."""
_EXCEL_EPOCH = date(1899, 12, 30)
_MAX_DECIMALS = 9
_PROSE_CHARS = 18

Key = TypeVar("Key", bound=Hashable)


@dataclass
class TypedColumn:
    headings: tuple[str, ...]
    ids: list[int]
    """For each row, its value's index. Values are numbered as they first appear, and 0 is a blank."""
    texts: list[str]
    values: list[Value]
    type: ColumnType = "text"
    unit: str = ""
    has_row_units: bool = False
    habits: Habits = field(default_factory=Habits)
    counts: Counter[int] = field(default_factory=Counter)
    """How many rows have each value."""

    @property
    def name(self) -> str:
        return " ".join(self.headings)

    @property
    def is_numeric(self) -> bool:
        return self.type in ("number", "time")

    @property
    def decimals(self) -> int:
        fractions = (value.number for value in self.values if value.number and value.number != int(value.number))
        return min(_MAX_DECIMALS, max((-int(n.normalize().as_tuple().exponent) for n in fractions), default=0))

    def count(self, is_data: Iterable[bool]) -> None:
        """And take its type from those rows."""
        self.counts = Counter(at for at, counts in zip(self.ids, is_data, strict=True) if counts and at)
        if self.type != "group":
            self.type = _type_of(self, self.counts or Counter(filter(None, self.ids)))


def typed_column(
    headings: tuple[str, ...], cells: Sequence[Cell | None], beside_decimal_commas: bool = False
) -> TypedColumn:
    keys: list[tuple[str, float | date | None, bool] | None] = []
    above = None
    for cell in cells:
        if cell and not (above and cell.text in _DITTO):
            above = cell.text, cell.value, cell.is_repeat
        keys.append(above if cell else None)
    ids, distinct = numbered(keys)
    texts = [printable(text) for text, _, _ in distinct]
    habits = Habits.of(texts, beside_decimal_commas)
    values = [
        _value(read_value(text, habits), held, is_repeat, text.startswith("~~"))
        for text, (_, held, is_repeat) in zip(texts, distinct, strict=True)
    ]
    column = TypedColumn(tuple(map(printable, headings)), ids, ["", *texts], [TEXT, *values], habits=habits)
    if _DATE_NAME.search(match_key(column.name)):
        _read_bare_dates(column)
    column.count(True for _ in ids)
    return column


def numbered(keys: Iterable[Key | None]) -> tuple[list[int], list[Key]]:
    """Each key's number from 1, with 0 for None; and the different keys in that order."""
    numbers: dict[Key, int] = {}
    return [0 if key is None else numbers.setdefault(key, len(numbers) + 1) for key in keys], list(numbers)


def heading_unit(column: TypedColumn) -> str:
    above, last = column.headings[-2:-1], column.headings[-1:]
    # Under a date, 日 is Sunday.
    if above and read_value(above[0]).kind not in ("number", "date") and (unit := unit_alone(last[0])):
        return unit
    return next(filter(None, map(unit_in_label, reversed(column.headings))), "")


def settle_units(column: TypedColumn, table_unit: str, row_units: Sequence[str] = ()) -> None:
    """Gives every number a unit, and the column's own wherever it converts: 5万円 under 千円 is 50."""
    stated = heading_unit(column) or unit_for(column.name, table_unit)
    # The cells of a form have nothing to do with one another.
    is_of_a_kind = column.headings and not heading_unit(column) and (column.is_numeric or column.type == "band")
    column.unit = _usual_unit(column, stated) if is_of_a_kind else stated
    if any(row_units):
        column.has_row_units = True
        column.ids, pairs = numbered((at, unit) if at else None for at, unit in zip(column.ids, row_units, strict=True))
        column.texts = ["", *(column.texts[at] for at, _ in pairs)]
        column.values = [TEXT, *(_in_unit(column.values[at], unit or column.unit) for at, unit in pairs)]
    elif column.unit:
        # Beside 月額6,350円, 3,000円 is paid once.
        unit = column.unit if column.unit == stated else column.unit.partition("/")[0]
        column.values = [_in_unit(value, unit) for value in column.values]


def _value(shown: Value, held: float | date | None, is_repeat: bool, is_struck: bool) -> Value:
    if isinstance(held, date) and not is_struck:
        is_a_period = shown.day and shown.day > 10_000 and shown.day != shown.last_day
        return shown if is_a_period else _day(held)
    if isinstance(held, float) and shown.number != held and not is_struck:
        exact = Decimal(f"{held:.15g}")
        if shown.kind in ("unclear", "nil"):
            shown = Value("number", exact)
        elif shown.kind == "number" and shown.number is not None:
            half = Decimal(5).scaleb(int(shown.number.as_tuple().exponent) - 1)
            near = (exact * scale for scale in _SHOWN_AS if abs(abs(exact * scale) - abs(shown.number)) <= half)
            shown = shown._replace(number=next(near, shown.number))
    return shown._replace(kind="repeat") if is_repeat and shown.kind in ("number", "time") else shown


def _day(day: date) -> Value:
    number = day.year * 10_000 + day.month * 100 + day.day
    return Value("date", day=number, last_day=number)


def _read_bare_dates(column: TypedColumn) -> None:
    """20260401, 202604, or Excel's 46113 where the format was lost. Only if all of the column's numbers are such."""
    dates = {at: _bare_date(column.texts[at]) for at, value in enumerate(column.values) if value.kind == "number"}
    if all(dates.values()):
        column.values = [dates.get(at) or value for at, value in enumerate(column.values)]


def _bare_date(text: str) -> Value | None:
    if not text.isdecimal() or len(text) > 8:
        return None
    digits = str(int(text))
    if len(digits) in (6, 8):
        days = read_days("/".join(filter(None, (digits[:4], digits[4:6], digits[6:]))))
        return days and Value("date", day=days.first, last_day=days.last)
    return _day(_EXCEL_EPOCH + timedelta(int(digits))) if 20_000 < int(digits) < 60_000 else None


def _type_of(column: TypedColumn, counts: Counter[int]) -> ColumnType:
    if _CODE_NAME.search(match_key(column.name)):
        return "code"
    kinds: Counter[str] = Counter()
    length = 0
    for at, rows in counts.items():
        value, text = column.values[at], column.texts[at]
        if value.kind == "text":
            kinds["text"] += rows
            length += rows * len(text)
        elif value.kind == "number" and ((text[0] == "0" and text[1:].isdecimal()) or _ORDINAL.fullmatch(value.unit)):
            kinds["code"] += rows
        elif value.kind not in (*PLACEHOLDERS, "unclear"):
            kinds["number" if value.kind == "repeat" else value.kind] += rows
    if not kinds:
        return "text"
    if 2 * kinds["band"] >= max(1, kinds["number"], kinds["text"]):
        return "band"
    if 10 * kinds["code"] > max(kinds["number"], 10 * kinds["text"]):
        return "code"
    figures: tuple[ColumnType, ...] = ("number", "date", "time")
    commonest = max(figures, key=kinds.__getitem__)
    if kinds[commonest] >= kinds["text"]:
        return commonest
    if (
        column.name == "単位"
        or 2 * sum(rows for at, rows in counts.items() if unit_alone(column.texts[at])) > kinds["text"]
    ):
        return "unit"
    return "prose" if length > _PROSE_CHARS * kinds["text"] else "text"


def _usual_unit(column: TypedColumn, stated: str) -> str:
    """What its bare numbers are in."""
    written = Counter(value.unit for value in column.values if value.number is not None or value.kind == "band")
    bare = written.pop("", 0)
    if not written:
        return stated
    commonest, count = written.most_common(1)[0]
    if stated and (bare >= count or stated.partition("/")[0] in kindred(commonest)):
        return stated
    # A statement writes 百万円 after its first figure only.
    first = next((text for text, value in zip(column.texts, column.values, strict=True) if value.number), "")
    if bare and (scaled := _SCALED.search(match_key(first))):
        return scaled[1]
    is_usual = count >= bare or is_money(commonest)
    return next(unit for unit in kindred(commonest) if unit in written) if is_usual else ""


def _in_unit(value: Value, unit: str) -> Value:
    if value.unit == unit or (value.number is None and value.kind != "band"):
        return value
    if not value.unit:
        return value._replace(unit=unit)
    number = None if value.number is None else converted(value.number, value.unit, unit.partition("/")[0])
    return value if number is None else value._replace(number=number, unit=unit)
