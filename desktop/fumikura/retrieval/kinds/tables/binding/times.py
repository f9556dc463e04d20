"""A question's periods, as a table has them: in its headings, in a column of days, or in its title."""

import re
from collections.abc import Collection
from datetime import date

from fumikura.base.i18n import tr
from fumikura.japanese.periods import Period, of_days, periods_in
from fumikura.library.tables.conditions import AnyOf, Condition, During, Equals, Filled, Not
from fumikura.library.tables.records import Column
from fumikura.retrieval.kinds.tables.binding.naming import Names
from fumikura.retrieval.kinds.tables.binding.reading import Clause, stated
from fumikura.retrieval.kinds.tables.columns import holds_events
from fumikura.retrieval.kinds.tables.labels import spelt
from fumikura.retrieval.kinds.tables.sheet import READ_WHOLE, Sheet

_MOST_OF_A_YEAR = 300
_A_MONTH = 31
_MAX_YEARS = 3
_PERIOD_LABEL = re.compile("[年月期]|[qQＱ]")


def headed_by(sheet: Sheet, asked: Period) -> list[Column]:
    """Under 上期, the column of that name, or else those of its months."""
    if not _is_of_its_year(sheet, asked) and not any(own.has_year for own in sheet.heading_periods.values()):
        return []
    if asked.first == asked.last and any(own.holds(asked) for own in sheet.periods):  # A rota's 1日, 2日…
        days = [c for c in sheet.columns if re.match(f"{asked.first.day}日?(?![0-9年月])", spelt(c.name))]
        if days:
            return days
    within = {column: own for column, own in sheet.heading_periods.items() if suits(asked, own)}
    shortest = min(within.values(), key=lambda own: own.last - own.first, default=asked)
    exact = [column for column, own in within.items() if own.is_as_long_as(asked)]
    return exact or [column for column, own in within.items() if _days(own) <= _days(shortest) + 3]


def is_a_year(sheet: Sheet, targets: Collection[Column]) -> bool:
    """These columns together span one, or the table is that of one."""
    periods = [own for column in targets if (own := sheet.heading_periods.get(column))]
    return _MOST_OF_A_YEAR < sum(map(_days, periods or sheet.periods[:1] * sheet.is_log)) <= 366


def is_titled(sheet: Sheet, asked: Period) -> bool:
    """A table that names no year holds this year."""
    if own := title_period(sheet, asked):  # A sheet named 4月 leaves the year to its days.
        return own.has_year or not asked.has_year or not any(map(holds_events, sheet.columns))
    is_undated = not any(own.has_year for own in (*sheet.periods, *sheet.heading_periods.values()))
    return bool(asked.year and asked.first <= date.today() <= asked.last and is_undated and not sheet.is_log)


def title_period(sheet: Sheet, asked: Period) -> Period | None:
    suiting = (own for own in sheet.periods if suits(asked, own))
    return next(suiting, None) if _is_of_its_year(sheet, asked) else None


def period_clauses(names: Names, asked: Period, taken: Collection[int]) -> list[Clause]:
    """Each is a way of reading it: 7月 is that of each year that the table has, the latest first."""
    sheet, terms = names.sheet, dict.fromkeys(names.request.within(asked.start, asked.end), 1.0)
    dates = [column for column in sheet.columns if column.type == "date"]
    named = [column for column in dates if names.own(column, taken)] or [c for c in dates if names.of(c, taken)]
    clauses = [
        clause
        for column in named or list(filter(holds_events, dates))
        for clause in _by_days(sheet, column, asked, terms)
    ]
    if clauses or dates:
        return clauses
    for column in sheet.columns:
        if column.type in ("text", "group") and column.position in (0, 1, len(sheet.columns) - 1):
            cells = sheet.values(column) if column.value_count <= READ_WHOLE else []
            labelled = ((c.text, periods_in(spelt(c.text))) for c, _ in cells if _PERIOD_LABEL.search(c.text))
            if texts := [text for text, own in labelled if own and suits(asked, own[-1])]:
                return [Clause("period", column, Equals(column, texts), stated(column, "＝", *texts), terms, 3)]
    return []


def suits(asked: Period, own: Period) -> bool:
    """A business year is called by the year or the month that it ends in, or as a 年度 by the year that it begins in."""
    if asked.holds(own):
        return True
    if not (asked.has_year and own.has_year and _days(own) > _MOST_OF_A_YEAR) or own.year:
        return False
    if asked.year and asked.first.month > 1:
        return asked.year == own.first.year
    return asked.first <= own.last <= asked.last


def written(period: Period) -> str:
    days = ("" if day in (date.min, date.max) else day.isoformat() for day in (period.first, period.last))
    return "～".join(dict.fromkeys(day if period.has_year else day[5:] for day in days))


def _by_days(sheet: Sheet, column: Column, asked: Period, terms: dict[int, float]) -> list[Clause]:
    cells = ((cell.text, cell.value.day, cell.value.last_day) for cell, rows in sheet.values(column) if rows)
    days = {text: of_days(first, last) for text, first, last in cells if first and last}
    dated = [own for own in days.values() if own.has_year]
    if 2 * len(dated) <= len(days):
        texts = [text for text, own in days.items() if asked.holds(own)] if _is_of_its_year(sheet, asked) else []
        words = stated(column, "＝", written(asked))
        return [Clause("period", column, Equals(column, texts), words, terms, 3)] if texts else []
    first, last = min(own.first for own in dated), max(own.last for own in dated)
    periods = [asked]
    if not asked.has_year:
        is_open = asked.first == date.min or asked.last == date.max
        periods = [asked.in_year(year) for year in range(last.year, first.year - 2, -1)]
        edges = [(p, p.last if p.first == date.min else p.first) for p in periods]
        periods = [p for p, edge in edges if not is_open or first.replace(day=1) <= edge <= last]
        periods = [p for p in periods if any(p.first <= own.first <= p.last for own in dated)] or periods[::-1]
        periods.sort(key=lambda period: period.first > date.today())
    clauses = []
    for period in [p for p in periods if p.first <= last and first <= p.last][:_MAX_YEARS]:
        condition: Condition = During(column, period.first, period.last)
        if not holds_events(column):  # Then a blank is a thing that has not happened.
            condition = Not(AnyOf([Not(Filled(column)), Not(condition)]))
        is_closed = date.min != period.first and period.last != date.max
        beyond = max((first - period.first).days, (min(period.last, date.today()) - last).days)
        remark = tr("The table's days run only over {days}.", days=written(Period(first, last, True)))
        words = stated(column, "＝", written(period))
        clauses.append(Clause("period", column, condition, words, terms, 3, remark * (is_closed and beyond > _A_MONTH)))
    return clauses


def _is_of_its_year(sheet: Sheet, asked: Period) -> bool:
    """The nearest title that names a year does not name another. R8 may be the year or the fiscal one."""
    own = next((own for own in sheet.periods if own.has_year), None)
    if not (asked.has_year and own):
        return True
    if own.year and not asked.year:
        return asked.first <= date(own.year + 1, 3, 31) and own.first <= asked.last
    return suits(asked, own) or own.holds(asked)


def _days(period: Period) -> int:
    return (period.last - period.first).days + 1
