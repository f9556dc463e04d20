"""From a table as it was read to typed columns, and rows that are known as data or as totals."""

from dataclasses import dataclass
from itertools import pairwise

from fumikura.japanese.cells.units import names_money, unit_alone, unit_for, unit_in_label
from fumikura.japanese.cells.values import TEXT
from fumikura.japanese.normalize import printable
from fumikura.library.tables.columns import TypedColumn, heading_unit, numbered, settle_units, typed_column
from fumikura.library.tables.records import RowKind
from fumikura.library.tables.row_kinds import row_kinds
from fumikura.readers.document import Table


@dataclass
class TypedTable:
    columns: list[TypedColumn]
    kinds: list[RowKind]
    units: list[str]
    """Each row's own."""


def typed_table(table: Table) -> TypedTable:
    columns = _columns(table, decimal_commas=False)
    if any(column.habits.decimal_comma and column.is_numeric for column in columns):  # Then 1.500 is 1500 in all.
        columns = _columns(table, decimal_commas=True)
    if any(row.group for row in table.rows):
        ids, names = numbered(printable(" > ".join(row.group)) or None for row in table.rows)
        columns.append(TypedColumn((), ids, ["", *names], [TEXT] * (len(names) + 1), "group"))
    kinds = row_kinds(columns, len(table.rows))
    is_data = [kind == "data" for kind in kinds]
    for column in columns:
        column.count(is_data)
    if table.is_headed:
        _fill_down(columns, is_data)
    units = _settle_all_units(columns, table.unit) or [""] * len(kinds)
    for column in columns:
        if column.has_row_units:
            column.count(is_data)
    return TypedTable(columns, kinds, units)


def _columns(table: Table, decimal_commas: bool) -> list[TypedColumn]:
    cells = zip(*(row.cells for row in table.rows), strict=True)
    return [typed_column(*column, decimal_commas) for column in zip(table.header, cells, strict=True)]


def _fill_down(columns: list[TypedColumn], is_data: list[bool]) -> None:
    """A group's name or a day is often written on its first row only. A column that repeats itself is not such."""
    rows = [row for row, counts in enumerate(is_data) if counts]
    for column, following in pairwise(columns):
        said = [column.ids[row] for row in rows if column.ids[row]]
        has_blanks = 1 < len(said) <= 0.75 * len(rows) and column.ids[rows[0]]
        if column.type not in ("text", "date") or not has_blanks or any(a == b for a, b in pairwise(said)):
            return
        if following.is_numeric or not all(
            any(later.ids[row] for later in columns[1:] if not later.is_numeric) for row in rows
        ):
            return
        for above, row in pairwise(rows):
            column.ids[row] = column.ids[row] or column.ids[above]
        column.count(is_data)


def _settle_all_units(columns: list[TypedColumn], stated: str) -> list[str]:
    """Returns the rows' own units, if they have any."""
    beside = {at - 1 for at in range(1, len(columns)) if _is_beside(columns[at], columns[at - 1])}
    shared = next((c for at, c in enumerate(columns) if c.type == "unit" and at - 1 not in beside), None)
    units = _units_in(shared) if shared else _label_units(columns)
    for at, column in enumerate(columns):
        if at in beside:
            own = _units_in(columns[at + 1])
            settle_units(column, next(filter(None, own), stated), own if len(set(own) - {""}) > 1 else ())
        elif column.is_numeric and not heading_unit(column) and not names_money(column.name):
            # 数量 is in the 単位 column's unit, but not in that of 軽油（円／L）.
            settle_units(column, stated, units if shared or unit_for(column.name, "円") else ())
        elif column.type not in ("code", "date") and any(
            v.number is not None or v.kind == "band" for v in column.values
        ):
            settle_units(column, stated)
    return units


def _is_beside(column: TypedColumn, left: TypedColumn) -> bool:
    """A cell for the unit after each figure, under the figure's heading."""
    return column.type == "unit" and left.is_numeric and column.headings == left.headings


def _units_in(column: TypedColumn) -> list[str]:
    units = [
        unit_alone(text) or unit_alone(text.partition(" ")[0]) or (text if text.isalpha() else "")
        for text in column.texts
    ]
    return [units[at] for at in column.ids]


def _label_units(columns: list[TypedColumn]) -> list[str]:
    """従業員数（人）. 手袋（M） is a size."""
    label = next((column for column in columns if column.type in ("text", "prose")), None)
    if not label or not any(column.is_numeric for column in columns):
        return []
    found = (unit_in_label(text) if text.endswith((")", "）")) else "" for text in label.texts)
    units = ["" if len(unit) == 1 and unit.isascii() and unit != "%" else unit for unit in found]
    return [units[at] for at in label.ids]
