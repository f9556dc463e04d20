"""A cell, a few cells, or all the rows that meet the conditions."""

import re
from collections.abc import Sequence
from dataclasses import replace

from fumikura.base.i18n import tr
from fumikura.library.tables.records import DATA, Column, RowKind
from fumikura.retrieval.kinds.tables.binding.reading import Reading
from fumikura.retrieval.kinds.tables.columns import adds_up, holds_people, is_figure, is_worded
from fumikura.retrieval.kinds.tables.labels import SURE
from fumikura.retrieval.kinds.tables.working.outcome import (
    KEPT_ROWS,
    Outcome,
    Row,
    cell_text,
    chosen_rows,
    joined,
    undecided,
)
from fumikura.retrieval.kinds.tables.working.totals import groups_of

_WITH_TOTALS: tuple[RowKind, ...] = ("data", "subtotal", "total", "extra")
_MAX_CELLS = 6
_AGAINST_SEVERAL, _AGAINST_A_LIST = 0.03, 0.04
_ASKS_WHICH = re.compile("(?:人|方|者|やつ|もの)(?:は|って|を|\\?|$)|の(?:は|って|を)|誰|だれ|どれ")


def cells(reading: Reading) -> Outcome | None:
    """None where the conditions leave no row, or too many."""
    sheet, targets = reading.sheet, reading.targets
    is_a_column = len(targets) == 1 and bool(reading.unbound) and not sheet.is_form
    if not targets or not (reading.clauses or (reading.is_named and (sheet.table.row_count == 1 or is_a_column))):
        return None
    kinds = DATA if sheet.is_log or not reading.clauses else _WITH_TOTALS
    rows = chosen_rows([reading], kinds, KEPT_ROWS if is_figure(targets[0]) and not sheet.is_log else _MAX_CELLS + 1)
    rows = [row for row in rows if any(row.stored.cells[column.position] for column in targets)]
    totals = [row for row in rows if row.stored.kind in ("subtotal", "total")]
    if totals and is_figure(targets[0]) and len({clause.column for clause in reading.clauses}) == len(reading.clauses):
        rows, kinds = totals[-1:], (totals[-1].stored.kind,)  # 人件費 stands for its own 小計.
    found = [(row, column, text) for row in rows for column in targets if (text := cell_text(row.stored, column))]
    if not 0 < len(found) <= _MAX_CELLS:
        return None
    method = joined([column.name for column in targets if column.headings])
    if len(found) > 1:
        value = joined([" ".join(filter(None, (*_told_apart(reading, rows, row, c), text))) for row, c, text in found])
        picks = [clause for clause in reading.clauses if clause.kind == "value"]
        is_loose = len(rows) > 1 and any(not clause.grade or holds_people(clause.column) for clause in picks)
        doubts = [tr("The name fits several rows.")] * is_loose
        return Outcome(
            [reading], "cell", value, method, rows, len(rows), doubts=doubts, row_kinds=kinds, bonus=-_AGAINST_SEVERAL
        )
    row, column, text = found[0]
    cell = row.stored.cells[column.position]
    assert cell
    doubts = [tr("The cell holds an error of the spreadsheet's.")] * (cell.value.kind == "error")
    number, unit = cell.value.number, cell.value.unit
    return Outcome([reading], "cell", text, method, [row], 1, number=number, unit=unit, doubts=doubts, row_kinds=kinds)


def listed(parts: Sequence[Reading]) -> Outcome | None:
    reading = parts[0]
    request, sheet = reading.request, reading.sheet
    is_implied = request.operation != "list"
    if not reading.clauses or (is_implied and not _asks_for_rows(reading)):
        return None
    count = sum(part.sheet.view.tables.count(part.sheet.table, part.where) for part in parts)
    if not count or (count == 1 and not any(sheet.repeats(c.column) or c.kind != "value" for c in reading.clauses)):
        return None
    rows = chosen_rows(parts)
    shown = next((column for column in (*reading.targets, reading.group) if isinstance(column, Column)), None)
    if any(clause.column == shown for clause in reading.clauses):
        shown = None
    names = list(dict.fromkeys(_name(reading, row, shown) for row in rows))
    total = count
    if shown and len(names) < len(rows) and names[0] == cell_text(rows[0].stored, shown):  # A ledger repeats its names.
        by = [replace(part, targets=(), group=part.sheet.columns[shown.position]) for part in parts]
        total = len(names := [group.group for group in groups_of(by) if group.group])
    value = joined(names[:KEPT_ROWS] + ["…"] * (total > KEPT_ROWS))
    return Outcome(
        parts,
        "rows",
        value,
        "",
        rows,
        count,
        point=tr("{count:,} in all: {names}", count=total, names=value) if total > 1 else value,
        doubts=undecided(parts),
        is_implied=is_implied,
        bonus=-_AGAINST_A_LIST * is_implied,
    )


def cells_or_rows(parts: Sequence[Reading]) -> Outcome | None:
    """「評価Aの業者」 names a column, but asks for rows."""
    reading = parts[0]
    found = cells(reading)
    if not (found and found.row_count == 1) and (agreed := _the_same_in_all(parts)):
        return agreed
    is_of_names = len(reading.targets) == 1 and is_worded(reading.targets[0])
    is_labelled = reading.sheet.is_small and not any(map(holds_people, reading.targets))
    if found and (found.row_count == 1 or not is_of_names or is_labelled):
        return found
    return (listed(parts) if is_of_names or not reading.sheet.is_small else None) or found


def _the_same_in_all(parts: Sequence[Reading]) -> Outcome | None:
    """A ledger gives a thing's price, or a customer's salesman, in every row."""
    reading = parts[0]
    if len(reading.targets) != 1 or not (reading.is_named and reading.clauses) or adds_up(reading.targets[0]):
        return None
    groups = groups_of([replace(part, targets=(), group=part.targets[0]) for part in parts])
    if len(groups) != 1 or not groups[0].group or groups[0].rows < 2:
        return None
    rows, column = chosen_rows(parts), reading.targets[0]
    return Outcome(
        parts, "cell", cell_text(rows[0].stored, column), column.name, rows, groups[0].rows, bonus=-_AGAINST_SEVERAL
    )


def _asks_for_rows(reading: Reading) -> bool:
    """With no word such as 一覧, it must say what the rows are, as 「修理中の備品」 does. A name alone is a search."""
    request = reading.request
    if request.wanted not in ("", "person", "thing") and not reading.is_named:
        return False
    if request.wanted == "person" and reading.sheet.is_rule:
        return False
    picked = {at for clause in reading.clauses for at in clause.terms}
    picked = picked.union(*(run for run in request.compounds if not picked.isdisjoint(run)))
    named = {at for at, strength in reading.found.items() if strength >= SURE}
    said = any(at > min(picked, default=0) and not request.terms[at].is_affix for at in named - picked)
    is_compared = any(clause.kind in ("comparison", "filled") for clause in reading.clauses)
    has_people = any(map(holds_people, reading.sheet.columns))
    asking = (found for found in _ASKS_WHICH.finditer(request.text) if has_people or found[0][0] != "者")
    which = (request.within(found.start(), found.start() + 1) for found in asking)
    return said or is_compared or any(terms.isdisjoint(picked) for terms in which)


def _name(reading: Reading, row: Row, shown: Column | None) -> str:
    fixed = [clause.column for clause in reading.clauses if clause.kind == "value" and clause.grade > 1]
    name = row.sheet.row_name(row.stored, fixed)
    own = cell_text(row.stored, replace(shown, table_id=row.sheet.table.id)) if shown else ""
    if shown and own and (holds_people(shown) or (is_worded(shown) and reading.sheet.is_log and shown.type != "code")):
        return own
    return name if own in name else f"{name} {own}".strip()


def _told_apart(reading: Reading, rows: list[Row], row: Row, column: Column) -> tuple[str, str]:
    """By the first label in which the rows differ, and by the column where there are several."""
    labels = (c for c in reading.sheet.columns if c not in reading.targets and not (is_figure(c) and c.position))
    differing = next((c for c in labels if len({cell_text(other.stored, c) for other in rows}) > 1), None)
    return cell_text(row.stored, differing) if differing else "", column.name * (len(reading.targets) > 1)
