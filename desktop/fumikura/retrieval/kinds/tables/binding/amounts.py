"""A question's figures: the band that one falls in, or a comparison with a column."""

import math
from collections.abc import Collection, Sequence
from datetime import date, timedelta
from decimal import Decimal
from typing import TypeVar

from fumikura.japanese.cells.units import converted, is_money
from fumikura.japanese.cells.values import Value
from fumikura.japanese.periods import Period, months_before
from fumikura.library.tables.conditions import Against, AnyOf, Compares, Condition, During, Equals, Filled, Not
from fumikura.library.tables.records import Column
from fumikura.retrieval.kinds.tables.binding.naming import Names, merged
from fumikura.retrieval.kinds.tables.binding.reading import Clause, stated
from fumikura.retrieval.kinds.tables.binding.times import written
from fumikura.retrieval.kinds.tables.columns import JOINING, adds_up, core, holds_money, main_amounts, unit_within
from fumikura.retrieval.kinds.tables.request import Amount
from fumikura.retrieval.kinds.tables.sheet import READ_WHOLE, Sheet

_SIGNS = {"<": "＜", "<=": "≦", "=": "＝", ">=": "≧", ">": "＞"}
_FEW_CLASSES = 8
_NEAR = 4
"""Words between a column's name and the figure that it is compared with."""
Holder = TypeVar("Holder")


def headed_by(names: Names, amount: Amount) -> list[Column]:
    """The columns whose headings are bands that hold it."""
    headed = [(c, v) for c in names.sheet.columns for v in c.heading_values if v.kind in ("band", "number")]
    return _holding(headed, amount) if amount.unit else []


def amount_clauses(names: Names, amount: Amount, taken: Collection[int]) -> list[Clause]:
    """Each is a way of reading it."""
    sheet, terms = names.sheet, dict.fromkeys(amount.terms, 1.0)
    figures = [column for column in sheet.columns if column.type in ("band", "number", "code")]
    figures = [column for column in figures if _measures(sheet, column, amount)]
    distances = {
        c: min(abs(min(amount.terms) - at) for at in own) for c in figures if (own := names.of(c, {*taken, *terms}))
    }
    near = [c for c, distance in distances.items() if distance == min(distances.values()) and distance <= _NEAR]
    near = [column for column in near if len(names.of(column)) == max(len(names.of(c)) for c in near)]
    clauses = []
    for column in [c for c in near if _has_bands(names, c)] or [c for c in figures if _has_bands(names, c)]:
        if texts := _holding([(cell.text, cell.value) for cell, _ in sheet.values(column)], amount):
            clauses.append(Clause("band", column, Equals(column, texts), stated(column, "＝", *texts), terms, 3))
    if clauses or any(_has_bands(names, column) for column in figures):
        return clauses
    figures = [column for column in figures if column.type == "number"]
    if names.request.tenure and amount.unit == "年" and amount.operator != "=" and not near:
        return [_served(names, c, amount) for c in sheet.columns if c.type == "date" and JOINING.search(c.name)]
    if amount.operator == "=":
        # Only a figure that stands beside its column's name, as in レベル2, or has the unit of the rows' own labels.
        labels = [c for c in figures if amount.unit and c.unit and (c.position == 0 or _is_a_class(names, c, amount))]
        chosen = [c for c in near if c in figures and distances[c] <= 2 and names.own(c)] or labels
    else:
        is_yen = is_money(amount.unit) or (not amount.unit and any(map(holds_money, figures)))
        chosen = [c for c in near if c in figures] or (main_amounts(figures) if is_yen else []) or figures
    return [_comparison(column, amount) for column in chosen]


def against_clauses(names: Names) -> list[Clause]:
    """「予算を超えた科目」: the column that is named just before, against another of its kind."""
    if not names.request.against:
        return []
    operator, terms = names.request.against
    figures = [column for column in names.sheet.columns if column.type == "number"]
    clauses = []
    for other in (column for column in figures if min(terms) - 1 in names.of(column)):
        alike = [c for c in figures if min(terms) - 1 not in names.of(c) and c.headings[:-1] == other.headings[:-1]]
        alike = [c for c in alike if c.unit == other.unit and (other.unit or holds_money(c) == holds_money(other))]
        alike = [column for column in alike if names.own(column)] or [c for c in alike if adds_up(c) == adds_up(other)]
        for column in alike:
            found = merged(dict.fromkeys(terms, 1), names.of(column), names.of(other))
            words = stated(column, _SIGNS[operator], other.name)
            clauses.append(Clause("comparison", column, Against(column, operator, other), words, found, 3))
    return clauses


def _served(names: Names, column: Column, amount: Amount) -> Clause:
    """勤続10年以上 is to have joined ten years ago today, or before."""
    edge = months_before(date.today(), min(int(12 * amount.number), 1200))
    days = Period(date.min, edge, True) if ">" in amount.operator else Period(edge + timedelta(1), date.max, True)
    terms = dict.fromkeys(amount.terms | names.request.tenure, 1.0)
    return Clause(
        "comparison", column, During(column, days.first, days.last), stated(column, "＝", written(days)), terms, 3
    )


def _is_a_class(names: Names, column: Column, amount: Amount) -> bool:
    """As 4t is among 2t, 4t and 10t."""
    if column.value_count > _FEW_CLASSES or not names.sheet.repeats(column) or holds_money(column):
        return False
    return bool(_holding([(cell, cell.value) for cell, _ in names.sheet.values(column)], amount))


def _comparison(column: Column, amount: Amount) -> Clause:
    # 20万以上 means yen, though the column is in 千円.
    unit = amount.unit or ("円" if column.unit.endswith("円") else "")
    compared: Condition = Compares(column, amount.operator, amount.number, unit_within(unit, column.unit) or "")
    # A blank is no match, where 未定 may be one.
    condition = Not(AnyOf([Not(Filled(column)), Not(compared)]))
    words = stated(column, _SIGNS[amount.operator], f"{amount.number:,}{unit}")
    terms = dict.fromkeys(amount.terms, 1.0)
    return Clause("band" if amount.operator == "=" else "comparison", column, condition, words, terms, 3)


def _measures(sheet: Sheet, column: Column, amount: Amount) -> bool:
    if column.type == "band" and amount.unit:  # Its cells may differ in their units, as 5万円未満 and 5％以内 do.
        return any(unit_within(amount.unit, cell.value.unit) is not None for cell, _ in sheet.values(column))
    if column.unit or not amount.unit:
        return unit_within(amount.unit, column.unit) is not None
    if is_money(amount.unit) or holds_money(column):
        return is_money(amount.unit) and holds_money(column)
    return amount.unit != "歳" or "齢" in core(column)


def _has_bands(names: Names, column: Column) -> bool:
    if column.type == "code" or column.value_count > READ_WHOLE:
        return False
    # One band among prices is a range of prices; among the rows' labels, it ends a ladder.
    is_label = column.type == "band" or column.position == 0
    return is_label and any(cell.value.kind == "band" for cell, _ in names.sheet.values(column))


def _holding(values: Sequence[tuple[Holder, Value]], amount: Amount) -> list[Holder]:
    """In a ladder such as 6か月, 1年6か月, 2年6か月以上, or 50kmまで, 100kmまで, each step runs to the next."""
    spans = [(holder, *span) for holder, value in values if (span := _span(value, amount))]
    steps, tops = sorted(low for _, low, _ in spans), sorted(high for _, _, high in spans)
    is_ladder = {high for _, low, high in spans if low != high} == {math.inf}
    is_by_tops = len({low for _, low, high in spans if high != math.inf}) == 1
    number = float(amount.number)
    least = {">": math.nextafter(number, math.inf), "<": -math.inf, "<=": -math.inf}.get(amount.operator, number)
    most = {"<": math.nextafter(number, -math.inf), ">": math.inf, ">=": math.inf}.get(amount.operator, number)
    held = []
    for holder, low, high in spans:
        if is_ladder and (later := [step for step in steps if step > low]):
            high = math.nextafter(later[0], -math.inf)
        if is_by_tops and high != math.inf and (earlier := [top for top in tops if top < high]):
            low = math.nextafter(earlier[-1], math.inf)
        if low <= most and least <= high:
            held.append(holder)
    return held


def _span(value: Value, amount: Amount) -> tuple[float, float] | None:
    """Its ends, in the amount's unit."""
    unit = unit_within(amount.unit, value.unit)
    if unit is None or value.kind not in ("band", "number"):
        return None
    if not amount.unit and is_money(value.unit):
        unit = "円"

    def scaled(end: float) -> float:
        # An open end is the float beside a round number, and stays so.
        exact = Decimal(f"{end:.12g}")
        if math.isinf(end) or not (unit and value.unit) or (into := converted(exact, value.unit, unit)) is None:
            return end
        return float(into) if end == float(exact) else math.nextafter(into, math.inf * (end - float(exact)))

    if value.low is not None and value.high is not None:
        return scaled(value.low), scaled(value.high)
    return None if value.number is None else (scaled(float(value.number)),) * 2
