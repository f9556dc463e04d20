"""From a reading to its outcomes: the operation that it asks for, or that its rows imply."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from fumikura.base.i18n import tr
from fumikura.japanese.cells.units import converted
from fumikura.library.tables.records import Column
from fumikura.retrieval.kinds.tables.binding.reading import Reading
from fumikura.retrieval.kinds.tables.columns import adds_up, holds_money, holds_quantity, is_figure
from fumikura.retrieval.kinds.tables.working.extremes import best_columns, best_groups, best_rows
from fumikura.retrieval.kinds.tables.working.lookups import cells, cells_or_rows, listed
from fumikura.retrieval.kinds.tables.working.outcome import Outcome, figure, joined, rounded
from fumikura.retrieval.kinds.tables.working.totals import totalled

_AGAINST_A_SUM = 0.06
"""部長の日当 is the rule's cell sooner than the sum of what 部長 have claimed."""
_EACH_ROW = re.compile("1(?:回|件|度)|単発")
_FROM = "(?:より|から|に対|[にと]比べ)"
_CHANGE = re.compile("増え|多い|高い|(?P<fall>減っ|少ない|安い)")
_OF_EITHER = re.compile("[高安大小低長短重軽広狭]")
"""The dearest customer may have the largest order, or the largest sum."""


def outcomes_of(parts: Sequence[Reading]) -> list[Outcome]:
    """Two, where 「一番高い得意先」 may be by one row or by all of its rows."""
    reading = parts[0]
    if reading.request.comparison and not _is_in_the_table(reading):
        found = [_compared(parts)]
    elif reading.operation in ("greatest", "least"):
        found = [] if reading.sheet.is_rule or reading.sheet.is_form else _extremes(parts)
    elif reading.operation == "list":
        found = [listed(parts)]
    else:
        found = [_each_side(parts) or _figure(parts)]
    doubts = [tr("The name fits several rows.")] * _is_torn(reading)
    return [replace(outcome, doubts=list(dict.fromkeys(outcome.doubts + doubts))) for outcome in found if outcome]


def _is_torn(reading: Reading) -> bool:
    """Parts of one name have picked different rows, where と would have asked for two."""
    picks = [clause for clause in reading.clauses if clause.kind == "value"]
    return any(
        one.column == other.column and not re.search("[とや]", reading.request.words({*one.terms, *other.terms}))
        for one, other in combinations(picks, 2)
        if not (one.grade and other.grade)
    )


def _figure(parts: Sequence[Reading]) -> Outcome | None:
    reading, sheet = parts[0], parts[0].sheet
    may_add = not (sheet.is_rule or sheet.is_form)
    if reading.operation == "value":
        if not (may_add and _is_sum_implied(parts)):
            return cells_or_rows(parts)
        summed = totalled([replace(part, operation="sum") for part in parts])
        if summed and summed.row_count == len(reading.targets) == len(parts) == 1:
            return cells(reading)
        return summed and replace(summed, is_implied=True, bonus=summed.bonus - _AGAINST_A_SUM)
    if reading.operation == "count":
        # One row that is named by its own name is not counted: 「消火器は何本」 asks for something else.
        is_one_thing = any(c.kind == "value" and c.grade and not sheet.repeats(c.column) for c in reading.clauses)
        return totalled(parts) if may_add and not (is_one_thing and not sheet.is_log) else None
    if reading.operation == "sum" and len(parts) == len(reading.targets) == 1 and not (reading.group or sheet.is_log):
        cell = cells(reading)
        if cell and cell.row_count == 1:
            return cell
    is_one_row = len(reading.targets) > 1 and (found := cells(reading)) is not None and found.row_count == 1
    return totalled(parts) if may_add or is_one_row else None


def _is_sum_implied(parts: Sequence[Reading]) -> bool:
    """「見本電機の7月の売上」 is a sum in a ledger, and 「4月から6月の売上」 one of columns."""
    reading, sheet, targets = parts[0], parts[0].sheet, parts[0].targets
    if not targets or not all(
        adds_up(c) and (holds_money(c) or holds_quantity(c) or reading.is_named) for c in targets
    ):
        return False
    if len(targets) > 1:
        periods = {own.first for column in targets if (own := sheet.heading_periods.get(column))}
        return len(periods) == len(targets) and len(reading.request.periods) == 1 and bool(reading.clauses)
    is_of_things = reading.request.operation == "count" and holds_quantity(targets[0]) and not sheet.is_small
    return (sheet.is_log or is_of_things or len(parts) > 1) and bool(reading.clauses or reading.request.periods)


def _extremes(parts: Sequence[Reading]) -> list[Outcome | None]:
    reading, request, group = parts[0], parts[0].request, parts[0].group
    if not reading.targets:
        return [best_groups(parts)]
    if len(reading.targets) > 1:
        return [best_columns(parts)]
    if not group or _EACH_ROW.search(request.text) or (isinstance(group, Column) and not reading.sheet.repeats(group)):
        return [best_rows(parts)]
    if request.says_mean or request.says_sum or not isinstance(group, Column):
        return [best_groups(parts)]
    if not adds_up(reading.targets[0]):
        return [best_rows(parts)]
    if not _OF_EITHER.search(request.manner):
        return [best_groups(parts)]
    by_total, by_row = best_groups(parts), best_rows(parts)
    agree = by_total and by_row and by_total.value.rpartition("（")[0] == by_row.value.rpartition("（")[0]
    if not reading.sheet.is_log and group.type == "code":  # Each building has its 101.
        return [by_row]
    return [by_total] if agree else [by_total, by_row]


def _sides(parts: Sequence[Reading]) -> list[tuple[str, Outcome]]:
    sides: dict[str, list[Reading]] = {}
    for part in parts:
        for name, side in part.sides():
            sides.setdefault(name, []).append(side)
    found = [(name, outcome) for name, some in sides.items() if (outcome := _figure(some))]
    return found if len(found) == len(sides) and all(outcome.number is not None for _, outcome in found) else []


def _each_side(parts: Sequence[Reading]) -> Outcome | None:
    """「7月と8月の売上」 asks for each, unless it asks for their sum."""
    reading, request = parts[0], parts[0].request
    if reading.group or not reading.sheet.is_log or (request.says_sum and request.each is None):
        return None
    if len(sides := _sides(parts)) < 2:
        return None
    return _of_sides(parts, sides, joined([f"{name} {outcome.value}" for name, outcome in sides]), sides[0][1].method)


def _compared(parts: Sequence[Reading]) -> Outcome | None:
    reading, sides = parts[0], _sides(parts)
    request = reading.request
    if not sides and request.comparison == "ratio" and (picked := [c for c in reading.clauses if c.kind != "period"]):
        # A share: the last condition's rows, among those of the others.
        last = max(picked, key=lambda clause: max(clause.terms, default=-1))
        some = [replace(part, operation="sum" if part.targets else "count") for part in parts]
        every = [replace(part, clauses=tuple(c for c in part.clauses if c.terms != last.terms)) for part in some]
        own, whole = totalled(some), totalled(every)
        if own and whole and all(map(adds_up, reading.targets)) and not reading.sheet.is_rule:
            sides = [(request.words(last.terms), own), (tr("all"), replace(whole, rows=[], row_count=0))]
    if len(sides) != 2:
        return None
    is_directed = re.search(f"{re.escape(sides[0][0])}[^と]*{_FROM}.*{re.escape(sides[1][0])}", request.text)
    (first_name, first), (second_name, second) = sides[::-1] if is_directed else sides
    unit, number = first.unit or second.unit, first.number
    if (
        number is None
        or second.number is None
        or (other := converted(second.number, second.unit or unit, unit)) is None
    ):
        return None
    if request.comparison == "difference":
        # Asked how much it rose, a fall is negative.
        change = _CHANGE.search(request.text) if is_directed else None
        if change["fall"] if change else number < other:
            first_name, first, number, second_name, second, other = (
                second_name,
                second,
                other,
                first_name,
                first,
                number,
            )
        value, sign = figure(number - other, unit, reading.targets[0] if reading.targets else None), "－"
    elif not other:
        return None
    else:
        ratio, sign = number / other, "÷"
        value = rounded(ratio, "倍", decimals=2) if "倍" in request.text else rounded(100 * ratio, "%")
    sum_shown = f"{first_name} {first.value} {sign} {second_name} {second.value}"
    return replace(_of_sides(parts, sides, value, first.method), point=f"{value}（{sum_shown}）")


def _of_sides(parts: Sequence[Reading], sides: list[tuple[str, Outcome]], value: str, method: str) -> Outcome:
    outcomes = [outcome for _, outcome in sides]
    rows = list(dict.fromkeys(row for outcome in outcomes for row in outcome.rows))
    count = max(len(rows), sum(outcome.row_count for outcome in outcomes) * (len(parts[0].targets) < 2))
    doubts = list(dict.fromkeys(doubt for outcome in outcomes for doubt in outcome.doubts))
    return Outcome(parts, "total", value, method, rows, count, doubts=doubts, row_kinds=outcomes[0].row_kinds)


def _is_in_the_table(reading: Reading) -> bool:
    """差額 may be a column, and 何パーセント a rate that a cell holds."""
    is_rate = any("%" in column.unit or not is_figure(column) for column in reading.targets)
    is_ratio = reading.request.comparison == "ratio" and "倍" not in reading.request.text
    return reading.request.cue <= reading.found.keys() or (is_ratio and is_rate)
