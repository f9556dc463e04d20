"""Numbers, amounts and dates by value: 3万円 is 30,000円, and 令和6年 is 2024年."""

import re
from dataclasses import dataclass
from decimal import Decimal

from fumikura.japanese.normalize import translator

_DIGITS = str.maketrans("〇零一二三四五六七八九壱弐参", "00123456789123")
# One character for one, so that offsets hold.
_to_narrow = translator({code: code - 0xFEE0 for code in range(ord("！"), ord("～") + 1)} | str.maketrans("￥　", "¥ "))
_SMALL = {"十": 10, "拾": 10, "百": 100, "千": 1000}
_LARGE = {"万": 10**4, "萬": 10**4, "億": 10**8, "兆": 10**12}
_ERAS = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018, "S": 1925, "H": 1988, "R": 2018}
_UNITS = {
    **{
        unit: unit
        for unit in [
            "円",
            "ドル",
            "年",
            "月",
            "日",
            "時間",
            "時",
            "分",
            "秒",
            "週",
            "歳",
            "人",
            "回",
            "件",
            "個",
            "枚",
            "泊",
            "割",
            "倍",
            "条",
            "項",
            "号",
            "章",
            "%",
            "km",
            "kg",
        ]
    },
    **dict.fromkeys(("か月", "ヶ月", "カ月", "ヵ月", "ケ月", "箇月"), "か月"),
    **{"名": "人", "才": "歳", "パーセント": "%", "営業日": "日", "労働日": "日"},
}
_FOLLOWED_BY = {"年": "月", "月": "日", "時": "分", "時間": "分"}

_ERA = "(?:明治|大正|昭和|平成|令和|(?<![A-Za-z])[SHRshr])"
_ARABIC = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?"
_NUMBER = (
    rf"(?:{_ARABIC}|[〇零一二三四五六七八九壱弐参十拾百千])(?:{_ARABIC}|[〇一二三四五六七八九壱弐参十拾百千万萬億兆])*"
)
_FIGURE = re.compile(
    rf"(?:(?P<date_era>{_ERA})(?P<era_year>[0-9]{{1,2}})|(?P<year>[12][0-9]{{3}}))"
    r"(?P<mark>[/.-])(?P<month>[0-9]{1,2})(?P=mark)(?P<day>[0-9]{1,2})(?![0-9])"
    r"|(?P<hour>[0-9]{1,2}):(?P<minute>[0-9]{2})(?![0-9])"
    rf"|(?P<era>{_ERA}) ?(?P<reign>元|{_NUMBER}) ?年"
    rf"|(?P<yen>[¥\\] ?)?(?P<number>{_NUMBER})(?: ?(?P<unit>{'|'.join(sorted(_UNITS, key=len, reverse=True))}))?"
    r"(?P<half>(?<=時)半|(?<=時間)半|(?<=[年月])半(?![ばかヶ期]))?"
)
# Words that only look like a count.
_IDIOMS = re.compile("十分(?![間後前以])|一時(?=[的金停帰保])|一人(?=ひとり|一人)|一日中|百人一首")

Part = tuple[str, Decimal]


@dataclass(frozen=True)
class Figure:
    start: int
    end: int
    parts: tuple[Part, ...]
    """(unit, value): one for an amount, several for a date or a time. The unit is empty when none is written."""

    def is_stated_by(self, other: "Figure") -> bool:
        """4月1日 is stated by 2024年4月1日. A bare number, as in a table's cell, may have any unit."""
        return all(
            any(
                value == theirs and (unit == their_unit or not unit or not their_unit)
                for their_unit, theirs in other.parts
            )
            for unit, value in self.parts
        )


def find_figures(text: str) -> list[Figure]:
    narrow = _to_narrow(text)
    figures: list[Figure] = []
    for match in _FIGURE.finditer(narrow):
        if not (parts := _parts(match)):
            continue
        start = match.start()
        if figures and narrow[figures[-1].end : start] in ("", " "):
            previous = figures[-1]
            if _FOLLOWED_BY.get(previous.parts[-1][0]) == parts[0][0]:
                start, parts = previous.start, figures.pop().parts + parts
        figures.append(Figure(start, match.end(), parts))
    return figures


def parse_number(text: str) -> Decimal:
    """The value of 1,200, 3万5千, 1.5億, 二十三 or 二〇二四."""
    total = group = Decimal(0)
    digits: Decimal | None = None
    for token in re.findall(r"[0-9]+(?:\.[0-9]+)?|[^.]", text.translate(_DIGITS).replace(",", "")):
        if token in _SMALL:
            group, digits = group + (1 if digits is None else digits) * _SMALL[token], None
        elif token in _LARGE:
            total, group, digits = total + ((group + (digits or 0)) or 1) * _LARGE[token], Decimal(0), None
        else:
            digits = Decimal(token)
    return total + group + (digits or 0)


def _parts(match: re.Match[str]) -> tuple[Part, ...]:
    if match["month"]:
        year = int(match["year"]) if match["year"] else _ERAS[match["date_era"].upper()] + int(match["era_year"])
        return ("年", Decimal(year)), ("月", Decimal(match["month"])), ("日", Decimal(match["day"]))
    if match["hour"]:
        return ("時", Decimal(match["hour"])), ("分", Decimal(match["minute"]))
    if match["era"]:
        return (
            (
                "年",
                _ERAS[match["era"].upper()] + (Decimal(1) if match["reign"] == "元" else parse_number(match["reign"])),
            ),
        )
    unit = "円" if match["yen"] else _UNITS.get(match["unit"], "")
    # Without a counter, kanji numerals are mostly parts of words: 一般, 千葉, 参加.
    in_kanji = not match["number"][0].isascii()
    if in_kanji and (not unit or _IDIOMS.match(match.string, match.start())):
        return ()
    whole = (unit, parse_number(match["number"]))
    if match["half"] and unit in ("年", "か月"):
        return ((unit, whole[1] + Decimal("0.5")),)
    return (whole, ("分", Decimal(30))) if match["half"] else (whole,)
