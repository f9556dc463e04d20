"""A cell's value as Japanese Excel displays it. No Python library knows its eras and kanji numerals."""

import math
import operator
import re
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from fumikura.readers.sheets.dates import DATE_TOKEN, LAST_SERIAL, epoch_of, show_date

BUILT_IN = {
    **{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?", 13: "# ??/??"},
    **dict.fromkeys((5, 6, 42), "¥#,##0;¥-#,##0"),
    **dict.fromkeys((7, 8, 44), "¥#,##0.00;¥-#,##0.00"),
    **{14: "yyyy/m/d", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm"},
    **{21: "h:mm:ss", 22: "yyyy/m/d h:mm", 30: "m/d/yy", 31: "yyyy年m月d日", 32: "h時mm分", 33: "h時mm分ss秒"},
    **dict.fromkeys((27, 36, 50, 57), "ge.m.d"),
    **dict.fromkeys((28, 29, 51, 54, 58), "ggge年m月d日"),
    **dict.fromkeys((34, 52, 55), "yyyy年m月"),
    **dict.fromkeys((35, 53, 56), "m月d日"),
    **dict.fromkeys((37, 38, 41), "#,##0"),
    **dict.fromkeys((39, 40, 43), "#,##0.00"),
    **{45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0", 49: "@"},
}
_GENERAL = "General"
_TOKEN = re.compile(rf'"[^"]*"?|[\\_*!].|general|g/標準|e[+-]|{DATE_TOKEN.pattern}|\[[^\]]*\]|.', re.I | re.S)
_CONDITION = re.compile(r"\[(<=|>=|<>|[<>=])(-?\d+(?:\.\d+)?)\]")
_COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_SYSTEM_FORMATS = {"F800": "yyyy年m月d日", "X-SYSDATE": "yyyy年m月d日", "F400": "h:mm:ss", "X-SYSTIME": "h:mm:ss"}
_NUMERALS = {
    1: ("〇一二三四五六七八九", "十百千万"),
    2: ("〇壱弐参四伍六七八九", "拾百阡萬"),
    3: ("０１２３４５６７８９", "十百千万"),
}
_DIGITS = ("0", "#", "?")
_MAX_CODE_CHARS = 255
_EXACT = Context(prec=1200, rounding=ROUND_HALF_UP)


@dataclass
class _Section:
    tokens: list[str] = field(default_factory=list)
    """Literal text begins with a quotation mark."""
    condition: tuple[str, float] | None = None
    numerals: int = 0
    first_year: bool = False
    is_date: bool = False


@lru_cache(maxsize=4096)  # Dates and rates repeat down a column.
def show_number(value: float, code: str, from_1904: bool = False) -> str:
    if not math.isfinite(value):
        return "#NUM!"
    if code in ("", _GENERAL):
        return _general(value)
    section, keeps_sign = _section_for(value, _sections(code))
    if section.is_date:
        if not 0 <= value < LAST_SERIAL:
            return _general(value)
        return show_date(value, section.tokens, from_1904, section.first_year, lambda t: _spelt(t, section, len(t) < 3))
    text = _digits(abs(value), section)
    return f"-{text}" if value < 0 and keeps_sign and re.search(r"[^\W0]", text) else text


@lru_cache(maxsize=4096)
def held_value(value: float, code: str, from_1904: bool = False) -> float | date | None:
    """For `Cell.value`. None for a time, which is whole as it is shown."""
    if not math.isfinite(value):
        return None
    section = _section_for(value, _sections(code))[0]
    if not section.is_date:
        return value
    is_time = any(token.lower().lstrip("[")[:1] in ("h", "s") for token in section.tokens)
    is_day = 1 <= value < LAST_SERIAL and not (is_time and "d" not in code.lower())
    return (epoch_of(value, from_1904) + timedelta(seconds=round(value * 86400))).date() if is_day else None


def show_text(text: str, code: str) -> str:
    """A format such as @" 様" adds to text too."""
    tokens = _sections(code)[-1].tokens if "@" in code else []
    return "".join(text if token == "@" else token.removeprefix('"') for token in tokens) if "@" in tokens else text


@lru_cache(maxsize=1024)
def _sections(code: str) -> list[_Section]:
    sections = [_Section()]
    for token in _TOKEN.findall(code[:_MAX_CODE_CHARS] or _GENERAL):
        section = sections[-1]
        if token == ";":
            sections.append(_Section())
        elif token.lower() in ("general", "g/標準"):
            section.tokens.append(_GENERAL)
        elif DATE_TOKEN.fullmatch(token) and token.isascii():
            section.tokens.append(token)
            section.is_date = True
        elif condition := _CONDITION.fullmatch(token):
            section.condition = condition[1], float(condition[2])
        elif numerals := re.fullmatch(r"\[dbnum([1-3])\]", token.lower()):
            section.numerals = int(numerals[1])
        elif token.startswith("[$"):
            currency, _, locale = token[2:-1].partition("-")
            if locale.upper() in _SYSTEM_FORMATS:
                return _sections(_SYSTEM_FORMATS[locale.upper()])
            section.tokens.append(f'"{currency}')
            section.first_year = "gannen" in locale
        elif token[0] in '"\\!':
            section.tokens.append('"' + (token[1:].removesuffix('"') if token[0] == '"' else token[1:] or token))
        elif token[0] not in "[_*":  # Colours and padding.
            section.tokens.append(token if token[0] in "0123456789#?.,%/@Ee" else f'"{token}')
    return sections


def _section_for(value: float, sections: list[_Section]) -> tuple[_Section, bool]:
    """And whether a minus is to be added, as the section does not show it in a way of its own."""
    sections = [section for section in sections[:3] if "@" not in section.tokens] or _sections(_GENERAL)
    if any(section.condition for section in sections):
        for index, section in enumerate(sections):
            if section.condition is None:
                if index == 1 and len(sections) == 3 and value >= 0:
                    continue
                return section, not (index == 1 and len(sections) == 3)
            sign, bound = section.condition
            if _COMPARE[sign](value, bound):
                return section, not (sign in ("<", "<=", "=") and bound <= 0)
        return _sections(_GENERAL)[0], True
    if value < 0 and len(sections) > 1:
        return sections[1], False
    return sections[2 if value == 0 and len(sections) > 2 else 0], True


def _general(value: float) -> str:
    return str(int(value)) if value == int(value) and abs(value) < 1e15 else f"{value:.10G}"


def _digits(value: float, section: _Section) -> str:
    tokens = section.tokens
    if _GENERAL in tokens:
        shown = _spelt(_general(value), section, with_units=True)
        return "".join(shown if token == _GENERAL else token.removeprefix('"') for token in tokens)
    places = [index for index, token in enumerate(tokens) if token in _DIGITS]
    if not places:
        return _literal(tokens)
    if "/" in tokens[places[0] : places[-1] + 2] and "?" in tokens:
        return _fraction(value, tokens, places)
    amount = Decimal(f"{value:.15g}").scaleb(2 * tokens.count("%"))
    if at := next((index for index, token in enumerate(tokens) if token.upper() in ("E+", "E-")), 0):
        step = max(1, sum(token in _DIGITS for token in tokens[: tokens.index(".") if "." in tokens else at]))
        power = amount.adjusted() // step * step if amount else 0
        sign = "-" if power < 0 else tokens[at][1].strip("-")
        return f"{_fixed(amount.scaleb(-power), tokens[:at])}E{sign}{_fixed(Decimal(abs(power)), tokens[at + 1 :])}"
    return _spelt(_fixed(amount, tokens), section, with_units=False)


def _fixed(amount: Decimal, tokens: list[str]) -> str:
    point = tokens.index(".") if "." in tokens else len(tokens)
    shape = "".join("0" if token in _DIGITS else token if token in ",." else "x" for token in tokens)
    thousands = sum(len(commas) for commas in re.findall(r"(?<=0),++(?!0)", shape))
    decimals = shape[point:].count("0")
    rounded = amount.scaleb(-3 * thousands).quantize(Decimal(1).scaleb(-decimals), context=_EXACT)
    whole, _, fraction = f"{rounded:f}".partition(".")
    before = [token for token in tokens[:point] if token != ","]
    slots = [token for token in before if token in _DIGITS]
    whole = whole.lstrip("0").zfill(len(slots) - slots.index("0") if "0" in slots else 0)
    digits = [d + ("," if "0,0" in shape and i and i % 3 == 0 else "") for i, d in enumerate(reversed(whole))][::-1]
    # Digits fill the places from the right, between whatever text stands there; the first place takes the rest.
    text, left = "", len(slots)
    for token in reversed(before):
        if token in _DIGITS:
            left -= 1
            taken, digits = (digits[-1:], digits[:-1]) if left else (digits, [])
            text = "".join(taken) + text
        else:
            text = token.removeprefix('"') + text
    text += "".join(digits)
    for token in tokens[point:]:
        if token in _DIGITS:
            text += fraction[0] if token == "0" or fraction.strip("0") else ""
            fraction = fraction[1:]
        elif token != ",":
            text += token.removeprefix('"')
    return text


def _fraction(value: float, tokens: list[str], places: list[int]) -> str:
    slash = tokens.index("/", places[0])
    below = re.match(r"[0-9#?]{0,6}", "".join(tokens[slash + 1 :]))
    pattern = below[0] if below else ""
    whole = int(value) if any(token not in _DIGITS for token in tokens[places[0] : slash]) else 0
    if pattern.isdecimal() and int(pattern):
        above, under = int((value - whole) * int(pattern) + 0.5), int(pattern)
    else:
        above, under = Fraction(value - whole).limit_denominator(max(1, 10 ** len(pattern) - 1)).as_integer_ratio()
    shown = f"{whole or ''} {above}/{under}".strip() if above % under else str(whole + above // under)
    return _literal(tokens[: places[0]]) + shown + _literal(tokens[slash + 1 + len(pattern) :])


def _literal(tokens: list[str]) -> str:
    return "".join(token.removeprefix('"') for token in tokens)


def _spelt(text: str, section: _Section, with_units: bool) -> str:
    """[DBNum1] to [DBNum3] write 千二百, 壱阡弐百 and 千２百."""
    if not section.numerals:
        return text
    digits, units = _NUMERALS[section.numerals]
    whole, point, fraction = text.partition(".")
    if with_units and whole.isdecimal() and whole[0] != "0" and not (section.is_date and section.numerals == 3):
        groups = [whole[max(0, end - 4) : end] for end in range(len(whole), 0, -4)]
        whole = ""
        for group, myriad in zip(groups, ("", units[3], "億", "兆"), strict=False):
            pairs = zip(reversed(group), ("", *units[:3]), strict=False)
            spelt = [("" if d == "1" and unit and section.numerals != 2 else d) + unit for d, unit in pairs if d != "0"]
            whole = "".join(reversed(spelt)) + (myriad if spelt else "") + whole
    return (whole + point + fraction).translate(str.maketrans("0123456789", digits))
