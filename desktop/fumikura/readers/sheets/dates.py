"""Dates and times as Excel's formats display them, 和暦 included."""

import re
from collections.abc import Callable
from datetime import date, datetime, timedelta

DATE_TOKEN = re.compile(r"\[(?:h+|m+|s+)\]|am/pm|a/p|y+|m+|d+|h+|s+|g+|e+|r+|a{3,4}", re.IGNORECASE)
_ERAS = (
    (date(2019, 5, 1), "R", "令和"),
    (date(1989, 1, 8), "H", "平成"),
    (date(1926, 12, 25), "S", "昭和"),
    (date(1912, 7, 30), "T", "大正"),
    (date(1868, 1, 1), "M", "明治"),
)
_MONTHS = "January February March April May June July August September October November December".split()
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}
LAST_SERIAL = 2_957_000


def epoch_of(serial: float, from_1904: bool) -> datetime:
    """Excel counts a 29 February 1900 that never was."""
    return datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 31 if serial < 61 else 30)


def show_date(serial: float, tokens: list[str], from_1904: bool, first_year: bool, spell: Callable[[str], str]) -> str:
    """Literal tokens begin with a quotation mark. With `first_year`, an era's year 1 is 元."""
    decimals = min(3, tokens.count("0"))
    seconds = round(serial * 86400, decimals)
    moment = epoch_of(serial, from_1904) + timedelta(seconds=seconds)
    codes = [token.lower() for token in tokens if DATE_TOKEN.fullmatch(token)]
    fraction = iter(f"{moment.microsecond:06}")
    text, index = "", 0
    for token in tokens:
        if not DATE_TOKEN.fullmatch(token):
            text += next(fraction, "0") if token == "0" else token.removeprefix('"')
            continue
        code, before, after = codes[index], "".join(codes[index - 1 : index]), "".join(codes[index + 1 : index + 2])
        index += 1
        if code[0] == "[":
            text += spell(f"{int(seconds // _SECONDS_IN[code[1]]):0{len(code) - 2}}")
        elif code in ("m", "mm") and (before.lstrip("[").startswith("h") or after.startswith("s")):
            text += spell(f"{moment.minute:0{len(code)}}")
        else:
            shown = _part(code, moment, twelve_hours="am/pm" in codes or "a/p" in codes)
            text += "元" if first_year and code[0] == "e" and int(shown) == 1 else spell(shown)
    return text


def _part(code: str, moment: datetime, twelve_hours: bool) -> str:
    began, letter, era = next(era for era in _ERAS if moment.date() >= era[0])
    length, width = len(code), min(2, len(code))
    match code[0]:
        case "y":
            return str(moment.year) if length > 2 else f"{moment.year % 100:02}"
        case "g":
            return letter if length == 1 else era[0] if length == 2 else era
        case "e":
            return f"{moment.year - began.year + 1:0{width}}"
        case "r":
            return f"{era if length > 1 else ''}{moment.year - began.year + 1:02}"
        case "m" if length > 2:
            return _MONTHS[moment.month - 1][: {3: 3, 5: 1}.get(length)]
        case "d" if length > 2:
            return _DAYS[moment.weekday()][: 3 if length == 3 else None]
        case "a" if "/" in code:
            return ("PM" if moment.hour >= 12 else "AM")[: 2 if length > 3 else 1]
        case "a":
            return "月火水木金土日"[moment.weekday()] + ("曜日" if length > 3 else "")
    hour = (moment.hour + 11) % 12 + 1 if twelve_hours else moment.hour
    return str({"m": moment.month, "d": moment.day, "h": hour, "s": moment.second}[code[0]]).zfill(width)
