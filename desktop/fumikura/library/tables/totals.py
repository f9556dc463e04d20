"""Adding up a column, and saying what could not be added."""

import sqlite3
from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

from fumikura.japanese.cells.values import Kind
from fumikura.library.tables.conditions import Sql, cell_in
from fumikura.library.tables.records import Column

_EXACT_BELOW = 2**53
_PERIODS = {
    "month": "CASE WHEN g.day / 100 = g.last_day / 100 THEN g.day / 100 END",
    "year": "CASE WHEN g.day / 10000 = g.last_day / 10000 THEN nullif(g.day / 10000, 0) END",
    "fiscal year": "CASE WHEN g.day > 10000 AND (g.day - 400) / 10000 = (g.last_day - 400) / 10000 THEN (g.day - 400) / 10000 END",
}


@dataclass(frozen=True)
class Period:
    """Groups rows by a column of dates. A month is named as 202604, or 4 with no year. A fiscal year begins in April."""

    column: Column
    length: Literal["month", "year", "fiscal year"]


class LeftOut(NamedTuple):
    text: str
    """Of one such cell."""
    kind: Kind | Literal["blank"]
    """A number is left out for being in another unit."""
    rows: int


@dataclass(frozen=True)
class Total:
    group: str | None
    """None without grouping, and for the rows that have nothing to be grouped by."""
    rows: int
    """That meet the conditions."""
    counted: int
    """Those of them whose numbers are in the figures below, which are None if there are none."""
    sum: Decimal | None
    least: Decimal | None
    greatest: Decimal | None
    unit: str
    left_out: tuple[LeftOut, ...]
    ocr_rows: int

    @property
    def mean(self) -> Decimal | None:
        return None if self.sum is None else self.sum / self.counted


def add_up(db: sqlite3.Connection, rows: Sql, column: Column | None, by: Column | Period | None) -> list[Total]:
    """Groups come in the order of their first rows. Numbers are added as whole ones, so 0.1 and 0.2 make 0.3."""
    grouped = by.column if isinstance(by, Period) else by
    cell, group = cell_in(column, "v"), cell_in(grouped, "g")
    key, name = (
        (_PERIODS[by.length],) * 2 if isinstance(by, Period) else ("coalesce(g.day || g.last_day, g.key)", "g.text")
    )
    decimals = column.decimals if column else 0
    found = db.execute(
        f"""SELECT {key} AS group_key, max({name}) AS name, v.kind AS kind, v.unit AS unit, max(v.text) AS text,
                   count(*) AS rows, total(round(v.number * ?)) AS scaled, min(v.number) AS least, max(v.number) AS greatest,
                   sum(r.ocr) AS ocr, min(r.position) AS first
            FROM table_rows r LEFT JOIN table_values v ON {cell.text}
                              LEFT JOIN table_values g ON {group.text}
            WHERE {rows.text} GROUP BY 1, 3, 4, CASE WHEN v.number IS NULL THEN v.key END ORDER BY first""",
        (10**decimals, *cell.values, *group.values, *rows.values),
    )
    groups = defaultdict(list)
    for part in found:
        groups[part["group_key"]].append(part)
    return [_total(parts, column) for parts in groups.values()]


def _total(parts: list[sqlite3.Row], column: Column | None) -> Total:
    numbers = [part for part in parts if part["kind"] in ("number", "time")]
    units: Counter[str] = Counter()
    for part in numbers:
        units[part["unit"]] += part["rows"]
    usual = column.unit if column else ""
    unit = usual if usual in units or not units else units.most_common(1)[0][0]
    counted = [part for part in numbers if part["unit"] == unit]
    others = (part for part in parts if column and part not in counted)
    scaled = sum(part["scaled"] for part in counted)
    whole = Decimal(int(scaled)) if abs(scaled) < _EXACT_BELOW else Decimal(f"{scaled:.14g}")
    return Total(
        None if parts[0]["name"] is None else str(parts[0]["name"]),
        sum(part["rows"] for part in parts),
        sum(part["rows"] for part in counted),
        whole / 10**column.decimals if column and counted else None,
        as_decimal(min((part["least"] for part in counted), default=None)),
        as_decimal(max((part["greatest"] for part in counted), default=None)),
        unit,
        tuple(LeftOut(part["text"] or "", part["kind"] or "blank", part["rows"]) for part in others),
        sum(part["ocr"] for part in parts),
    )


def as_decimal(number: float | None) -> Decimal | None:
    if number is None:
        return None
    return Decimal(int(number)) if number.is_integer() else Decimal(repr(number))
