"""Dates that have a year, and lengths of time, with where they stand. The text must be `narrowed`."""

import calendar
import re
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal, NamedTuple

from fumikura.japanese.effect import Day
from fumikura.japanese.figures import parse_number
from fumikura.japanese.normalize import fold, translator

_ERAS = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018, "S": 1925, "H": 1988, "R": 2018}
_MONTHS = "january february march april may june july august september october november december".split()
_LONGEST = 1200
_SMALL = "(?:[0-9]{1,2}|[一二三四五六七八九十〇]{1,3})"
_YEAR = (
    rf"(?:(?P<era>明治|大正|昭和|平成|令和|(?<![A-Za-z0-9])[SHR]) ?(?P<reign>元|{_SMALL})"
    r"|(?<![0-9.,])(?<![A-Za-z0-9]-)(?P<year>(?:19|20)[0-9]{2}|二〇[〇一二三四五六七八九]{2}))"
)
_ENGLISH = "|".join(f"{name[:3]}(?:{name[3:]}|\\.)?" for name in _MONTHS)
DATE = re.compile(
    rf"{_YEAR}(?: ?(?:\([^()]{{2,7}}\))? ?年 ?(?:\([^()]{{2,7}}\) ?)?(?P<month>{_SMALL}) ?月(?: {{0,2}}(?P<day>{_SMALL}|末) ?日)?"
    r"|(?P<mark>[/.-])(?P<short_month>[0-9]{1,2})(?:(?P=mark)(?P<short_day>[0-9]{1,2}))?(?![0-9%]|[/.-][0-9]))"
    rf"|\b(?:(?P<day_before>[0-9]{{1,2}}) )?(?P<name>(?i:{_ENGLISH})) (?:(?P<day_after>[0-9]{{1,2}}), ?)?(?P<year_after>(?:19|20)[0-9]{{2}})\b"
)
PERIOD = (
    r"(?<![0-9一二三四五六七八九十百.])(?:[0-9]{1,3}|[一二三四五六七八九十百壱弐参]{1,4}|半(?=年)) ?"
    r"(?:[かカヵヶケ箇]?年(?: ?[0-9]{1,2}[かカヵヶケ箇]月)?|[かカヵヶケ箇]月|月(?=間|前|以)|週|日)(?![半度])間?"
)
"""A pattern without groups, for `period_of`."""

narrowed = translator(
    {
        code: plain
        for code in (*range(0x2E80, 0x2FD6), *range(0x2010, 0x2016), 0x2212, 0x301C, 0x3000, 0xA0, 0xFFE5)
        if len(plain := fold(chr(code))) == 1 and plain != chr(code)
    }
    | {code: chr(code - 0xFEE0) for code in range(ord("！"), ord("～") + 1)}
)
"""Without full-width letters and look-alike radicals. One character for one, so that offsets hold."""


class Dated(NamedTuple):
    day: Day
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Period:
    count: int
    unit: Literal["days", "months"]

    def __str__(self) -> str:
        """As ISO 8601 writes it."""
        return f"P{self.count}{self.unit[0].upper()}"

    def before(self, day: date) -> date:
        """In a month that lacks the day, its last."""
        return day - timedelta(self.count) if self.unit == "days" else _months_on(day, -self.count)

    def last_day(self, first: date) -> date:
        """Of a term of this length, as article 143 of the Civil Code counts it."""
        after = first + timedelta(self.count) if self.unit == "days" else _months_on(first, self.count)
        return after if self.unit == "months" and after.day < first.day else after - timedelta(1)


def find_dates(text: str, start: int = 0) -> list[Dated]:
    """Those that the calendar has, to the month at least."""
    return [Dated(day, *match.span()) for match in DATE.finditer(text, start) if (day := _day(match))]


def period_of(written: str) -> Period | None:
    """None for a length of nothing, or of more than any term."""
    parts = re.findall(r"([^年月週日かカヵヶケ箇間 ]+) ?[かカヵヶケ箇]?([年月週日])", written)
    factors = {"年": 12, "月": 1, "週": 7, "日": 1}
    count = sum(6 if number == "半" else int(parse_number(number)) * factors[unit] for number, unit in parts)
    return Period(count, "months" if parts[0][1] in "年月" else "days") if 0 < count <= _LONGEST else None


def iso(day: Day) -> str:
    """2026-04-01, 2026-04 or 2026."""
    return "-".join(f"{part:02}" for part in day)


def is_day(day: Day) -> bool:
    year, month, number = (*day, 1, 1)[:3]
    return 1 <= month <= 12 and 1 <= number <= calendar.monthrange(year, month)[1]


def _day(match: re.Match[str]) -> Day:
    if match["name"]:
        year, month = int(match["year_after"]), [name[:3] for name in _MONTHS].index(match["name"][:3].lower()) + 1
        written = match["day_before"] or match["day_after"]
    else:
        reign = match["reign"]
        year = _ERAS[match["era"]] + (1 if reign == "元" else _number(reign)) if reign else _number(match["year"])
        month, written = _number(match["month"] or match["short_month"]), match["day"] or match["short_day"]
        if match["mark"] == "-" and not written:  # 2026-12 and R6-1 are as often numbers.
            return ()
    if not 1 <= month <= 12:
        return ()
    if written == "末":
        return year, month, calendar.monthrange(year, month)[1]
    day = (year, month, _number(written)) if written else (year, month)
    return day if is_day(day) else ()


def _number(written: str) -> int:
    return int(written) if written.isascii() else int(parse_number(written))


def _months_on(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))
