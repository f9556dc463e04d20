"""Units: which convert into which, and where a table, a column or a row states its own."""

import re
from decimal import Decimal

from fumikura.japanese.normalize import fold, squeeze

_FAMILIES: tuple[dict[str, int], ...] = (
    {"円": 1, "千円": 10**3, "万円": 10**4, "百万円": 10**6, "千万円": 10**7, "億円": 10**8, "十億円": 10**9},
    {"ドル": 1, "千ドル": 10**3, "百万ドル": 10**6},
    {"株": 1, "百株": 100, "千株": 10**3, "百万株": 10**6},
    {"人": 1, "千人": 10**3, "万人": 10**4},
    {"か月": 1, "年": 12},
    {"日": 1, "週": 7},
    {"秒": 1, "分": 60, "時間": 3600},
    {"mm": 1, "cm": 10, "m": 10**3, "km": 10**6},
    {"mg": 1, "g": 10**3, "kg": 10**6, "t": 10**9},
    {"ml": 1, "l": 10**3},
    {"%": 1, "割": 10},
)
_FAMILY_OF = {unit: family for family in _FAMILIES for unit in family}
_SPELLINGS = {
    spelling: unit
    for unit, spellings in {
        "円": "yen jpy",
        "ドル": "米ドル usd",
        "千ドル": "千米ドル",
        "百万ドル": "百万米ドル",
        "ユーロ": "eur",
        "人": "名",
        "歳": "才",
        "年": "年間",
        "か月": "ヶ月 ケ月 カ月 ヵ月 箇月 か月間 ヶ月間 カ月間",
        "週": "週間",
        "日": "日間",
        "時間": "h",
        "分": "分間 min",
        "km": "キロメートル",
        "m": "メートル",
        "cm": "センチ",
        "kg": "キログラム",
        "g": "グラム",
        "t": "トン",
        "l": "リットル",
        "ml": "cc",
        "m2": "平米 平方メートル",
        "m3": "立米 立方メートル",
        "%": "パーセント",
        "箇所": "か所 ヶ所 カ所",
    }.items()
    for spelling in spellings.split()
}
_COUNTERS = (
    "個 件 回 台 枚 本 冊 部 点 箱 袋 缶 式 組 社 店 室 戸 棟 泊 食 口 倍 坪 度 営業日 単元 "
    "ケース セット ポイント キロ ha kw kwh kcal gb mb"
)
_KNOWN = {*_FAMILY_OF, *_SPELLINGS, *_SPELLINGS.values(), *_COUNTERS.split()}
UNIT = "|".join(sorted(_KNOWN, key=lambda unit: (-len(unit), unit)))
"""A pattern for folded text."""

_RATE = re.compile(rf"({UNIT})(/[^/]{{1,6}})?")
_AFTER_A_WORD = re.compile(r"[^\da-z]+([a-z%]+[23]?|[千万億百]*円)")
_BRACKETED = re.compile(r"[(\[〔【<]([^()\[\]〔〕【】<>]{1,40})[)\]〕】>]")
_PARTING = re.compile(r"[・、,:;\s]+")
_STATED = re.compile(r"単\s*位\s*(?:[:=は・…]+|\s)\s*([^)\]〕】。]{1,30})|金額は\s*([千万億百]*円)")
_IN_THOUSANDS = re.compile(r"(?<![\d,])([千万億百]+円)単位")
_TAX = re.compile("税[抜込別]")
_WEEKDAY = re.compile(r"\d日?\([日月]\)")
_MONEY_NAME = re.compile(
    r"(?:[額価費料金賃税給代]|価格|売上高?|残高|利益|収益|収入|支出|予算|手当|費用|報酬|price|amount|cost)$"
)
_COUNT_NAME = re.compile(r"(?:[数量]|人員|定員|年齢|(?<!\d)時間|期間|距離|面積|在庫|qty|quantity)$")
_RANK_NAME = re.compile(r"(?:学年|年次|レベル|等級|順位|ランク)$|^(?:[年月日階]|年度)$")
_RATE_NAME = re.compile(r"(?:[率比%]|割合|シェア)$")


def unit_named(folded: str) -> str:
    """One spelling of each: 名 is 人, and ㎡ is 平米."""
    return _SPELLINGS.get(folded, folded)


def converted(number: Decimal, unit: str, into: str) -> Decimal | None:
    """None where the two measure different things."""
    if unit == into:
        return number
    family = _FAMILY_OF.get(unit, {})
    return number * family[unit] / family[into] if into in family else None


def kindred(unit: str) -> list[str]:
    """Those that it converts into, itself among them, from the smallest."""
    return list(_FAMILY_OF.get(unit, [unit]))


def is_money(unit: str) -> bool:
    return unit.partition("/")[0].endswith(("円", "ドル", "ユーロ"))


def unit_alone(text: str) -> str:
    """Of a cell that holds nothing else, such as （百万円） or 円／平米."""
    found = _RATE.fullmatch(squeeze(fold(text[:30])).strip("()[]〔〕"))
    return unit_named(found[1]) + (found[2] or "") if found else ""


def unit_in_label(label: str) -> str:
    """送料（円）, 請負金額(円・税込), 通勤距離（片道km）."""
    folded = fold(label)
    if _WEEKDAY.search(folded):
        return ""
    unit = next(iter(_bracketed_units(folded)), "")
    # 家賃（月） is by the month, not in months.
    return "" if unit in ("年", "日", "時間") and names_money(label) else unit


def stated_unit(line: str, is_title: bool) -> str:
    """Of a whole table, such as 千円 or 円、人（税抜）. Only a title gives one by brackets alone."""
    folded = fold(line[:400])
    units: list[str] = []
    if stated := _STATED.search(folded):
        units = _units_among(stated[1] or stated[2])
    if is_title and not units:
        units = _IN_THOUSANDS.findall(folded) or [u for u in _bracketed_units(folded) if is_money(u) or u == "%"]
    tax = _TAX.search(folded)
    return "、".join(dict.fromkeys(units)) + (f"（{tax[0]}）" if tax and units else "")


def unit_for(heading: str, stated: str) -> str:
    """Which of a table's units a column is in. 単位：千円 says nothing of a column of 数量 or 前年比."""
    units = [unit for unit in stated.partition("（")[0].split("、") if unit]
    name = _bare(heading)
    if _RANK_NAME.search(name):
        return ""
    if _RATE_NAME.search(name):
        return "%" if "%" in units else ""
    if _COUNT_NAME.search(name):
        units = [unit for unit in units if not is_money(unit) and unit != "%"]
    elif names_money(heading) or any(map(is_money, units)):
        units = [unit for unit in units if is_money(unit)]
    return units[0] if len(units) == 1 else ""


def names_money(heading: str) -> bool:
    return bool(_MONEY_NAME.search(_bare(heading)))


def _bare(heading: str) -> str:
    return squeeze(_BRACKETED.sub("", fold(heading)))


def _bracketed_units(folded: str) -> list[str]:
    return [unit for within in reversed(_BRACKETED.findall(folded)) for unit in _units_among(within)]


def _units_among(text: str) -> list[str]:
    words = (word.partition("(")[0] for word in _PARTING.split(text))
    endings = (
        found[1] if not unit_alone(word) and (found := _AFTER_A_WORD.fullmatch(word)) else word for word in words
    )
    return list(filter(None, map(unit_alone, endings)))
