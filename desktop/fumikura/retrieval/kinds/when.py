"""A question's period against documents' dates, which may be only a month or a year."""

from collections.abc import Iterable
from datetime import date

from fumikura.base.i18n import tr
from fumikura.japanese.periods import Period


def is_within(day: str, period: Period) -> bool:
    """A month or a year is within any period that it overlaps. A period without its year is that of any year."""
    if not day:
        return False
    if not period.has_year:
        return len(day) > 4 and any(is_within(day, period.in_year(int(day[:4]) - back)) for back in (0, 1))
    return period.first.isoformat()[: len(day)] <= day <= period.last.isoformat()


def in_likeliest_year(period: Period, days: Iterable[str], *, ahead: bool = False) -> Period:
    """The latest that has begun and holds any of the days; with `ahead`, as for a due date, the nearest."""
    if period.has_year:
        return period
    today, known = date.today(), {day for day in days if len(day) > 4}
    years = {today.year, today.year - 1, *(int(day[:4]) - back for day in known for back in (0, 1))}

    def distance(one: Period) -> tuple[bool, int]:
        edge = one.last if one.first == date.min else one.first
        return not ahead and one.first > today, abs((edge - today).days)

    readings = sorted(map(period.in_year, sorted(years)), key=distance)
    is_open = period.first == date.min or period.last == date.max
    return next((one for one in readings if is_open or any(is_within(day, one) for day in known)), readings[0])


def spoken(day: str) -> str:
    """Of 2026-04-01, 2026-04 or 2026."""
    parts = [int(part) for part in day.split("-") if part]
    if len(parts) == 3:
        return tr("{year}-{month:02}-{day:02}", year=parts[0], month=parts[1], day=parts[2])
    return tr("{year}-{month:02}", year=parts[0], month=parts[1]) if len(parts) == 2 else day


def spoken_period(period: Period) -> str:
    ends = ("" if day in (date.min, date.max) else spoken(str(day)) for day in (period.first, period.last))
    return "〜".join(dict.fromkeys(ends))
