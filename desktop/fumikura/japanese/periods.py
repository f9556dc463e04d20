"""The stretches of time that a question, a heading or a title names. A fiscal year begins in April."""

import calendar
import re
from dataclasses import dataclass, replace
from datetime import date, timedelta

NO_YEAR = 2000
"""Stands for a year that is not said. It has a 29 February."""
_FIRST_MONTH = 4
_YEARS = {"一昨年": -2, "おととし": -2, "今年": 0, "本年": 0, "去年": -1, "昨年": -1, "前年": -1, "来年": 1}
_TERMS = {"今期": 0, "昨期": -1, "来期": 1}
_MONTHS = {"先々月": -2, "先月": -1, "前月": -1, "今月": 0, "当月": 0, "来月": 1, "再来月": 2}
_WEEKS = {"先週": -1, "今週": 0, "来週": 1}
_DAYS = {"一昨日": -2, "昨日": -1, "きのう": -1, "今日": 0, "本日": 0, "明日": 1}
_THIRDS = {"上旬": (1, 10), "中旬": (11, 20), "下旬": (21, 31), "前半": (1, 15), "後半": (16, 31)}
_POINT = re.compile(
    r"(?:(?:(?:令和|平成|昭和) ?|[rh][0-9]{1,2} )?(?<![0-9a-z.-])(?P<year>(?:19|20)[0-9]{2})"
    r"(?:年(?P<fiscal>度)?|[-/._]?(?P<short>0[1-9]|1[0-2])(?![0-9a-z-])|(?=[\sの_)]|$))"
    rf"|(?P<years>{'|'.join(_YEARS)})(?P<fiscal_too>度)?(?!比)|(?P<terms>{'|'.join(_TERMS)}))?"
    rf"(?:[の ]?(?:(?<![0-9])(?P<month>1[0-2]|0?[1-9])(?:月|(?=(?:~|-|から)[0-9]{{1,2}}月))|(?P<months>{'|'.join(_MONTHS)}))"
    rf"(?:(?P<day>[0-9]{{1,2}})日|の?(?P<third>{'|'.join(_THIRDS)})|[分度期中末])?"
    r"|[の ]?(?P<half>[上下])半?期|[の ]?(?<![a-z0-9])q(?P<quarter>[1-4])(?![0-9a-z-])"
    r"|(?<![0-9/])(?P<slashed>1[0-2]|0?[1-9])/(?P<slashed_day>[0-9]{1,2})(?![0-9/])"
    rf"|(?P<weeks>{'|'.join(_WEEKS)})|(?P<days>{'|'.join(_DAYS)}))?"
)
_BETWEEN = re.compile(r" ?(?:から|~|-|より|至) ?")
_OPEN = re.compile(r"(?P<since>以降|以後|から)|(?P<after>より(?:後|あと))|(?P<until>以前|まで)|(?P<before>より前)")


@dataclass(frozen=True)
class Period:
    first: date
    last: date
    has_year: bool
    year: int | None = None
    """Its number, if it is a whole year or a whole fiscal one."""
    start: int = 0
    end: int = 0
    """In the text."""

    def in_year(self, year: int) -> "Period":
        """One that had none, as it begins in this year."""
        first, last = (
            day if day in (date.min, date.max) else _day(day.year - self._own_year + year, day.month, day.day)
            for day in (self.first, self.last)
        )
        return replace(self, first=first, last=last, has_year=True)

    def holds(self, other: "Period") -> bool:
        """2026年 and 2026年度 pass for one another. Where either lacks its year, any will do."""
        if self.year and other.year:
            return self.year == other.year
        if self.has_year == other.has_year and self.has_year:
            return self.first <= other.first and other.last <= self.last
        if other.has_year:
            return any(self.in_year(other.first.year - back).holds(other) for back in (0, 1))
        return any(self.in_year(self._own_year).holds(other.in_year(self._own_year + on)) for on in (0, 1))

    def is_as_long_as(self, other: "Period") -> bool:
        return abs((self.last - self.first) - (other.last - other.first)) <= timedelta(1)

    @property
    def _own_year(self) -> int:
        return (self.last if self.first == date.min else self.first).year


def periods_in(text: str, today: date | None = None) -> list[Period]:
    """Of canonical text, in which 第1四半期 is q1. Without `today`, such words as 先月 name none."""
    periods: list[Period] = []
    for match in _POINT.finditer(text):
        if not match[0] or not (period := _point(match, today)):
            continue
        before = periods[-1] if periods else None
        if before and _BETWEEN.fullmatch(text, before.end, period.start):
            periods[-1] = _from_to(before, period, period.end + 2 * text.startswith("まで", period.end))
        elif before and before.has_year and not period.has_year and period.start - before.end < 2:
            periods.append(_following(before, period))  # 2025年7月と8月
        else:
            periods.append(period)
    return [_opened(period, text) for period in periods] if today else periods


def of_days(first: int, last: int) -> Period:
    """From a cell's, such as 20260401 or 401."""
    days = [_day(day // 10_000 or NO_YEAR, day // 100 % 100, day % 100) for day in (first, last)]
    is_a_year = first > 10_000 and (days[1] - days[0]).days in (364, 365) and first % 10_000 in (101, 401)
    return Period(days[0], days[1], first > 10_000, days[0].year if is_a_year else None)


def _point(match: re.Match[str], today: date | None) -> Period | None:
    said = {name: value for name, value in match.groupdict().items() if value}
    if not today and said.keys() & {"years", "terms", "months", "weeks", "days"}:
        return None
    now, start = today or date.min, match.start() + (match[0][0] in "の ")

    def period(first: date, last: date, has_year: bool, year: int | None = None) -> Period:
        return Period(first, last, has_year, year, start, match.end())

    if "days" in said:
        return period(day := now + timedelta(_DAYS[said["days"]]), day, True)
    if "weeks" in said:
        monday = now + timedelta(7 * _WEEKS[said["weeks"]] - now.weekday())
        return period(monday, monday + timedelta(6), True)
    is_fiscal = bool(said.keys() & {"fiscal", "fiscal_too", "terms", "half", "quarter"})
    year = int(said.get("year", 0))
    if relative := said.get("years") or said.get("terms"):
        year = now.year + (_YEARS | _TERMS)[relative] - (is_fiscal and now.month < _FIRST_MONTH)
    month, length = int(said.get("month") or said.get("short") or said.get("slashed") or 0), 1
    if "months" in said:
        year, month = now.year, now.month + _MONTHS[said["months"]]
    elif month:
        month += 12 * (is_fiscal and month < _FIRST_MONTH)
    elif "half" in said:
        month, length = _FIRST_MONTH + 6 * (said["half"] == "下"), 6
    elif "quarter" in said:
        month, length = _FIRST_MONTH + 3 * (int(said["quarter"]) - 1), 3
    else:
        month, length = _FIRST_MONTH if is_fiscal else 1, 12
    day_number = int(said.get("day") or said.get("slashed_day") or 0)
    first, last = (day_number, day_number) if day_number else _THIRDS.get(said.get("third", ""), (1, 31))
    days = _day(year or NO_YEAR, month, first), _day(year or NO_YEAR, month + length - 1, last)
    return period(*days, bool(year), year if length == 12 else None) if days[0].day == first else None


def _from_to(first: Period, last: Period, end: int) -> Period:
    if last.has_year and not first.has_year:
        first = first.in_year(last.last.year - (first.first.month > last.last.month))
    elif not last.has_year:
        last = _following(first, last)
    return Period(first.first, last.last, first.has_year, None, first.start, end)


def _following(before: Period, period: Period) -> Period:
    return period.in_year(before.first.year + (period.first.month < before.first.month))


def _opened(period: Period, text: str) -> Period:
    if not (found := _OPEN.match(text, period.end)):
        return period
    first, last = {
        "since": (period.first, date.max),
        "after": (period.last + timedelta(1), date.max),
        "until": (date.min, period.last),
        "before": (date.min, period.first - timedelta(1)),
    }[found.lastgroup or ""]
    return replace(period, first=first, last=last, year=None, end=found.end())


def _day(year: int, month: int, day: int) -> date:
    """The month may run over into another year, and the day past the month's end."""
    year, month = divmod(year * 12 + month - 1, 12)
    return date(year, month + 1, max(1, min(day, calendar.monthrange(year, month + 1)[1])))
