"""A cell that is a date, a month, a year or a span of them. All text is folded."""

import calendar
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from fumikura.japanese.figures import parse_number

Order = Literal["ymd", "mdy", "dmy", ""]
"""Of the three numbers of a date that does not begin with a whole year; empty where it cannot be told."""

_ERAS = {"明": 1867, "大": 1911, "昭": 1925, "平": 1988, "令": 2018, "t": 1911, "s": 1925, "h": 1988, "r": 2018}
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_YEAR = r"(?:(?P<era>明治|大正|昭和?|平成?|令和?|[tshr])\.?(?P<reign>[0-9]{1,2}|元)|(?:西暦)?(?P<year>(?:1[89]|2[01])[0-9]{2}))"
_MONTH, _DAY = "(?P<month>[0-9]{1,2})", "(?P<day>[0-9]{1,2})"
_NAMED = rf"(?P<name>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_SPELLINGS = [
    re.compile(pattern)
    for pattern in (
        rf"{_YEAR}(?P<mark>[/.-]){_MONTH}(?P=mark){_DAY}\.?",
        rf"(?:{_YEAR}年)?{_MONTH}月(?:{_DAY}日|(?P<end>末日?)|[期分度])?",
        rf"{_YEAR}年(?P<fiscal>度)?",
        rf"(?=[0-9]{{4}}[/-]|[^0-9]+[0-9]+[/.]){_YEAR}[/.-]{_MONTH}",
        rf"{_MONTH}/{_DAY}",
        rf"{_DAY}[-/]?{_NAMED}[-/,]?(?P<year>[0-9]{{4}}|[0-9]{{2}})?",
        rf"{_NAMED}-?(?:{_DAY},)?(?P<year>[0-9]{{4}})",
    )
]
_THREE_NUMBERS = re.compile(r"([0-9]{1,2})([/.-])([0-9]{1,2})\2([0-9]{4}|[0-9]{1,2})")
_TRIMMINGS = re.compile(
    r"\([月火水木金土日](?:曜日?)?(?:・?祝)?\)|[月火水木金土日]曜日?|(?:現在|時点|付け?)$|\((?:mon|tue|wed|thu|fri|sat|sun)\)"
    r"|(?:(?<=[0-9])t|(?<=[\s日)]))[0-9]{1,2}(?::[0-9]{2}(?::[0-9.]+)?(?:\s?[ap]m|z|[+-][0-9:]{4,5})?|時(?:[0-9]{1,2}分)?)$"
)
_KANJI_NUMBER = re.compile("[〇一二三四五六七八九十]+(?=[年月日])")
_SPAN = re.compile(r"自?(.+?)(?:~|から|より|至)(.+?)(?:まで)?")


class Days(NamedTuple):
    """The first and the last, such as 20260401. Where no year is stated, that is 401."""

    first: int
    last: int


def read_days(folded: str, order: Order = "") -> Days | None:
    text = _trimmed(folded)
    if days := _one(text, order):
        return days
    if not (span := _SPAN.fullmatch(text)) or not (start := _one(span[1], order)) or not (end := _one(span[2], order)):
        return None
    last = end.last
    if last < 10_000 <= start.first:  # The year is said once.
        last += start.first // 10_000 * 10_000
        last += 10_000 * (last < start.first)
    return Days(start.first, last)


def order_of(column: Iterable[str]) -> Order:
    """The one order in which all of a column's dates are dates. 26/4/1 begins with its year, as Japanese dates do."""
    dates = [text for text in map(_trimmed, filter(_THREE_NUMBERS.match, column)) if _THREE_NUMBERS.fullmatch(text)]
    orders: tuple[Order, ...] = ("ymd", "mdy", "dmy")
    possible = [order for order in orders if dates and all(_one(text, order) for text in dates)]
    return possible[0] if len(possible) == 1 or possible == ["ymd", "dmy"] else ""


def has_no_order(folded: str) -> bool:
    """Is it such as 01/02/2024, which only its column can explain?"""
    return bool(_THREE_NUMBERS.fullmatch(_trimmed(folded)))


def _trimmed(folded: str) -> str:
    text = "".join(_TRIMMINGS.sub("", folded).split())
    return _KANJI_NUMBER.sub(lambda number: str(parse_number(number[0])), text)


def _one(text: str, order: Order) -> Days | None:
    if numbers := _THREE_NUMBERS.fullmatch(text):
        parts = dict(zip(order, numbers.group(1, 3, 4), strict=False))
        if not order or len(parts["y"]) < 2 or not int(parts["d"]) or not int(parts["m"]):
            return None
        return _days(_whole_year(parts["y"]), int(parts["m"]), int(parts["d"]))
    if not (found := next(filter(None, (spelling.fullmatch(text) for spelling in _SPELLINGS)), None)):
        return None
    said = {name: value for name, value in found.groupdict().items() if value}
    year = _whole_year(said["year"]) if "year" in said else 0
    if "era" in said:
        year = _ERAS[said["era"][0]] + int(said["reign"].replace("元", "1"))
    if "fiscal" in said:
        return Days(year * 10_000 + 401, (year + 1) * 10_000 + 331)
    if not said.keys() & {"month", "name"}:
        return Days(year * 10_000 + 101, year * 10_000 + 1231)
    month = int(said["month"]) if "month" in said else _MONTHS.index(said["name"]) + 1
    days = _days(year, month, int(said["day"]) if "day" in said else None)
    return Days(days.last, days.last) if days and "end" in said else days


def _whole_year(digits: str) -> int:
    """As Excel does it."""
    year = int(digits)
    return year if len(digits) > 2 else year + (2000 if year < 50 else 1900)


def _days(year: int, month: int, day: int | None) -> Days | None:
    if not 1 <= month <= 12:
        return None
    length, start = calendar.monthrange(year or 2000, month)[1], year * 10_000 + month * 100
    if day is None:
        return Days(start + 1, start + length)
    return Days(start + day, start + day) if 1 <= day <= length else None
