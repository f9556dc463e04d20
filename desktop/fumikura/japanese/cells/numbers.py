"""A cell that is one number, with its sign and unit, or a band of numbers. All text is folded and without spaces."""

import math
import re
from decimal import Decimal
from typing import NamedTuple

from fumikura.japanese.cells.units import UNIT, converted, kindred, unit_named
from fumikura.japanese.figures import parse_number
from fumikura.japanese.normalize import KANJI

_DIGITS = r"(?:[0-9]{1,3}(?:[,'][0-9]{3}){1,6}|[0-9]{1,20})(?:\.[0-9]{1,20})?|\.[0-9]{1,20}"
_ARABIC = rf"(?:(?:{_DIGITS})[十百千万億兆]{{1,3}}){{0,4}}(?:{_DIGITS})?(?<=[0-9十百千万億兆])"
_IN_KANJI = r"[〇一二三四五六七八九十百千壱弐参拾][〇一二三四五六七八九十百千万億壱弐参拾]{0,20}(?=円|年|[かヶ箇]月|日$|日[以未])"
_MINUS = "[-△▲]"
_NUMBER = re.compile(
    rf"(?:(?P<period>[年月日])額:?)?金?(?P<minus>{_MINUS})?\+?(?P<currency>[¥\\$€])?(?P<minus_within>{_MINUS})?"
    rf"(?P<number>{_ARABIC}|{_IN_KANJI})(?P<power>e[+-][0-9]{{2}})?"
    rf"(?P<unit>{UNIT}|[{KANJI}]{{1,2}})?(?P<per>/[^/0-9]{{1,4}})?(?:也|(?P<dash>\.?-))?(?:\(税[抜込別]\))?"
)
_CURRENCIES = {"¥": "円", "\\": "円", "$": "ドル", "€": "ユーロ"}
_QUALIFIER = re.compile("以[上下内降前後]|未満|超過?|前後|程度|[弱強余迄頃]")
_TWO_PARTS = re.compile(r"([0-9]{1,3})(年|時間)(?:([0-9]{1,2})(?:[かヶケカヵ箇]?月|分)|(半))")
_TIME = re.compile(r"(午前|午後)?([0-9]{1,4})(?::([0-5][0-9])(?::([0-5][0-9]))?|時(?:([0-9]{1,2})分|(半))?)([ap]m)?")
_BAND = re.compile(
    r"(?P<label>[^0-9~¥\\△▲〇一二三四五六七八九十百千-]{0,8})"
    r"(?:(?P<low>[^~]+?)(?P<from>以上|を超えて?|を超える|超え?|より|から|(?=~)))?[、,~]?"
    r"(?:(?P<high>[^~]+?)(?P<until>未満|以下|以内|まで|迄)?)?(?:の(?:場合|とき|者|もの))?"
)
_BAND_SIGN = re.compile("以[上下内]|未満|超|まで|迄|~")


class Quantity(NamedTuple):
    number: Decimal
    unit: str


class Band(NamedTuple):
    """Both ends are within it: that of 10年未満 is the last number below 10."""

    low: float
    high: float
    unit: str


def read_number(text: str) -> Quantity | None:
    """▲1,200, ¥3,000-, 2,350万円, 月額6,350円, 8.5%, 1年6か月."""
    if parts := _TWO_PARTS.fullmatch(text):
        size, unit = (12, "か月") if parts[2] == "年" else (60, "分")
        return Quantity(Decimal(int(parts[1]) * size + (size // 2 if parts[4] else int(parts[3]))), unit)
    found = _NUMBER.fullmatch(text)
    if not found or not found["number"] or _QUALIFIER.search(found["unit"] or ""):
        return None
    digits = found["number"].replace(",", "").replace("'", "")
    number = Decimal(digits + (found["power"] or "")) if digits.isascii() else parse_number(digits)
    unit = _CURRENCIES.get(found["currency"]) or unit_named(found["unit"] or "")
    # A dash closes a sum of yen on a receipt. After a bare number, it is an accounting system's minus.
    is_negative = found["minus"] or found["minus_within"] or (found["dash"] == "-" and not unit)
    per = found["per"] or (f"/{found['period']}" if found["period"] else "")
    return Quantity(-number if is_negative else number, unit + per)


def read_time(text: str) -> Quantity | None:
    """A time of day, or hours worked, in minutes."""
    if not (found := _TIME.fullmatch(text)):
        return None
    half_day, hours = found[1] or found[7], int(found[2])
    if half_day:
        hours = hours % 12 + 12 * (half_day in ("午後", "pm"))
    minutes = 30 if found[6] else int(found[3] or found[5] or 0)
    return Quantity(hours * 60 + minutes + Decimal(found[4] or 0) / 60, "分")


def read_band(text: str) -> Band | None:
    """3年以上10年未満, 15%超, 1～99個, ～5万円, 勤続5年以上."""
    found = _BAND.fullmatch(text) if _BAND_SIGN.search(text) else None
    if not found or not (found["low"] or found["until"] or "~" in text):
        return None
    ends = {side: read_time(found[side]) or read_number(found[side]) for side in ("low", "high") if found[side]}
    if not ends or not all(ends.values()):
        return None
    low, high = ends.get("low"), ends.get("high")
    if low and high and not low.unit:  # 3～5万円 says 万円 once.
        in_full = read_number(found["low"] + re.sub(r"^.*[0-9]", "", found["high"]))
        low = in_full if in_full and in_full.number <= high.number else Quantity(low.number, high.unit)
    units = [end.unit for end in (low, high) if end and end.unit]
    unit = next((unit for unit in kindred(units[0]) if unit in units), "") if units else ""
    first = converted(low.number, low.unit or unit, unit) if low else -math.inf
    last = converted(high.number, high.unit or unit, unit) if high else math.inf
    if first is None or last is None or first > last:
        return None
    return Band(
        math.nextafter(first, math.inf) if "超" in (found["from"] or "") else float(first),
        math.nextafter(last, -math.inf) if found["until"] == "未満" else float(last),
        unit,
    )
