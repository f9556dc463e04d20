"""What rows can be chosen by. Each is true, false, or undecided for a cell that cannot be compared, such as 未定."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Literal, NamedTuple

from fumikura.japanese.cells.units import converted, kindred, unit_named
from fumikura.japanese.cells.values import match_key
from fumikura.japanese.normalize import fold
from fumikura.library.tables.records import Column

Number = Decimal | float
_OPERATORS = {"<": "<", "<=": "<=", "=": "=", ">=": ">=", ">": ">"}
_LISTED = "(SELECT value FROM json_each(?))"


class Sql(NamedTuple):
    """About the row `r` of table_rows. The text is ours alone: all that comes from a question or a file is bound."""

    text: str
    values: tuple[object, ...] = ()


@dataclass(frozen=True)
class Equals:
    """Any of these texts, whatever their width, case and spaces."""

    column: Column
    texts: Collection[str]


@dataclass(frozen=True)
class Contains:
    column: Column
    text: str


@dataclass(frozen=True)
class Filled:
    """Neither blank nor nil, as a column of ○ is for those who hold a licence."""

    column: Column


@dataclass(frozen=True)
class Compares:
    column: Column
    operator: Literal["<", "<=", "=", ">=", ">"]
    number: Number
    unit: str = ""
    """It is converted into each cell's. With none, the number is taken as it stands."""


@dataclass(frozen=True)
class Against:
    """Two figures of one row, as stock is against the level at which it is ordered."""

    column: Column
    operator: Literal["<", "<=", "=", ">=", ">"]
    other: Column


@dataclass(frozen=True)
class InBand:
    """The cell is a band that holds this number, or is the number itself."""

    column: Column
    number: Number
    unit: str = ""


@dataclass(frozen=True)
class During:
    """Undecided for a date with no year, and for a month that lies only partly within."""

    column: Column
    first: date = date.min
    last: date = date.max


@dataclass(frozen=True)
class InMonths:
    """Of any year."""

    column: Column
    months: Collection[int]


@dataclass(frozen=True)
class Not:
    condition: "Condition"


@dataclass(frozen=True)
class AnyOf:
    conditions: Sequence["Condition"]


Condition = Equals | Contains | Filled | Compares | Against | InBand | During | InMonths | Not | AnyOf


def all_of(conditions: Sequence[Condition], table_id: int) -> Sql:
    return _joined(" AND ", [Sql("1"), *(_sql(condition, table_id) for condition in conditions)])


def cell_in(column: Column | None, alias: str) -> Sql:
    """Joins the row to its value in this column, or to none."""
    return Sql(
        f"{alias}.table_id = ? AND {alias}.position = ? AND {alias}.id = json_extract(r.cells, ?)",
        (column.table_id, column.position, f"$[{column.position}]") if column else (None, None, "$[0]"),
    )


def require_own(column: Column, table_id: int) -> None:
    if column.table_id != table_id:
        raise ValueError(f"a column of table {column.table_id} was used on table {table_id}")


def _sql(condition: Condition, table_id: int) -> Sql:
    if isinstance(condition, Not):
        inner = _sql(condition.condition, table_id)
        return Sql(f"NOT {inner.text}", inner.values)
    if isinstance(condition, AnyOf):
        return _joined(" OR ", [Sql("0"), *(_sql(inner, table_id) for inner in condition.conditions)])
    require_own(condition.column, table_id)
    test, cell = _test(condition), cell_in(condition.column, "c")
    text = f"(SELECT {test.text} FROM table_values c WHERE {cell.text})"
    # A blank has no text, but may stand for any number or day.
    is_of_text = isinstance(condition, Equals | Contains | Filled)
    return Sql(f"coalesce({text}, 0)" if is_of_text else text, (*test.values, *cell.values))


def _test(condition: Equals | Contains | Filled | Compares | Against | InBand | During | InMonths) -> Sql:
    """Of the value `c`."""
    match condition:
        case Equals(_, texts):
            keys = [match_key(text) for text in ([texts] if isinstance(texts, str) else texts)]
            return Sql(f"c.key IN {_LISTED}", (json.dumps(keys),))
        case Contains(_, text):
            return Sql("instr(c.key, ?) > 0", (match_key(text),))
        case Filled():
            return Sql("c.kind != 'nil'")
        case Compares(_, operator, number, unit):
            bound = _in_cells_unit(number, unit)
            return _unless_nil(Sql(f"c.number {_OPERATORS[operator]} {bound.text}", bound.values))
        case Against(column, operator, other):
            require_own(other, column.table_id)
            cell = cell_in(other, "o")
            beside = f"SELECT o.number FROM table_values o WHERE {cell.text} AND o.unit = c.unit"
            return Sql(f"c.number {_OPERATORS[operator]} ({beside})", cell.values)
        case InBand(_, number, unit):
            bound = _in_cells_unit(number, unit)
            text = f"{bound.text} BETWEEN coalesce(c.low, c.number) AND coalesce(c.high, c.number)"
            return _unless_nil(Sql(text, bound.values))
        case During(_, first, last):
            text = """CASE WHEN c.day < 10000 THEN NULL WHEN c.day >= ? AND c.last_day <= ? THEN 1
                      WHEN c.last_day < ? OR c.day > ? THEN 0 END"""
            return _unless_nil(Sql(text, (_day_number(first), _day_number(last)) * 2))
        case InMonths(_, months):
            text = f"CASE WHEN c.day / 100 = c.last_day / 100 THEN c.day / 100 % 100 IN {_LISTED} END"
            return _unless_nil(Sql(text, (json.dumps(list(months)),)))


def _in_cells_unit(number: Number, unit: str) -> Sql:
    """NULL for a cell whose unit measures something else. 円/月 is compared as 円."""
    exact, unit = Decimal(str(number)), unit_named(fold(unit))
    if not unit:
        return Sql("?", (float(exact),))
    amounts = {"": exact} | {other: converted(exact, unit, other) or 0 for other in kindred(unit)}
    pairs = tuple(part for other, amount in amounts.items() for part in (other, float(amount)))
    return Sql(f"CASE substr(c.unit, 1, instr(c.unit || '/', '/') - 1){' WHEN ? THEN ?' * len(amounts)} END", pairs)


def _unless_nil(test: Sql) -> Sql:
    return Sql(f"CASE WHEN c.kind = 'nil' THEN 0 ELSE {test.text} END", test.values)


def _joined(word: str, parts: list[Sql]) -> Sql:
    return Sql(f"({word.join(part.text for part in parts)})", tuple(value for part in parts for value in part.values))


def _day_number(day: date) -> int:
    return day.year * 10_000 + day.month * 100 + day.day
