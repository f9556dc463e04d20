"""How a person describes a document: 「3月にミホン製菓に出した見積書」, 「古いほうの就業規則」."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Literal

from fumikura.japanese.periods import Period, periods_in
from fumikura.library.facts.kinds import FORMS, WORDS, Kind

# A 価格表 is not any list, nor 旅費規程 any rules, so those words stay among the things to be found.
_ALSO_CALLED: dict[Kind, str] = {"manual": "|取説|トリセツ|説明書", "notice": "|案内文?|通知文"}
_CALLED = {
    word: kind
    for kind in (*FORMS, "contract", "policy", "minutes", "notice", "mail", "manual")
    for word in (WORDS[kind] + _ALSO_CALLED.get(kind, "")).split("|")
}
_KIND = re.compile(
    "[御おご]?(" + "|".join(sorted(_CALLED, key=len, reverse=True)) + ")(?![一-龠]|[すしさ])|(?<=案内)(メール)"
)
SHEETS = ".xlsx .xlsm .xls .ods .csv"
_FORMATS = {
    "pdf": ".pdf",
    "エクセル|excel|xlsx?|スプレッドシート": SHEETS,
    "csv": ".csv .tsv",
    "(?<![ァ-ヶー])ワード|(?<![a-z])word|docx?": ".docx .doc .odt .rtf",
    "パワポ|パワーポイント|powerpoint|pptx?|スライド": ".pptx .ppt .odp",
}
FORMAT = "|".join(_FORMATS)
ANY_DOCUMENT = "ファイル|資料|文書|書類|データ|ドキュメント|(?<![一-龠])[紙表]"
_UNTELLING = re.compile(rf"(?:{ANY_DOCUMENT}|用紙|やつ|もの)(?=$|[ のはをがっ])|向け|宛て?|あての")
_AGES: dict[Literal["newest", "older"], re.Pattern[str]] = {
    "newest": re.compile(
        "(?:一番|1番|いちばん|最も)?(?:新しい|最新版?|最近|直近)(?:ほう|方)?|現行版?|(?:今|いま|現在|前回|この前|最後)の|改[定訂正]後"
    ),
    "older": re.compile("(?:古い|(?<![一-龠])(?:昔|以前|前)の)(?:ほう|方|版)?|(?<!復)旧版?|改[定訂正]前"),
}
_ENGLISH = re.compile("英語版?|英文")


@dataclass(frozen=True)
class Description:
    text: str
    rest: str
    """What is left to be found in its name or its text."""
    kind: Kind | None
    called: str
    """The word that gave the kind."""
    suffixes: list[str]
    format: str
    period: Period | None
    when: str
    age: Literal["newest", "older"] | None
    english: str


def described(text: str) -> Description:
    """Of canonical text."""
    rest = text

    def taken(start: int, end: int) -> str:
        nonlocal rest
        word, rest = rest[start:end], f"{rest[:start]} {re.sub('^[のにで](?![ぁ-ん])', '', rest[end:])}"
        return word

    period = next(iter(periods_in(text, date.today())), None)
    when = taken(period.start, period.end) if period else ""
    age = None
    for which, wording in _AGES.items():
        if not age and (said := wording.search(rest)):
            age = which
            taken(*said.span())
    formats = (
        (said, suffixes) for words, suffixes in _FORMATS.items() if (said := re.search(f"(?:{words})(?![a-z])", rest))
    )
    said, suffixes = next(formats, (None, ""))
    format_ = taken(*said.span()) if said else ""
    english = taken(*said.span()) if (said := _ENGLISH.search(rest)) else ""
    rest = _UNTELLING.sub(" ", rest)
    # Only the last noun says what it is: 請求書の書き方のメモ is no invoice.
    last = next((said for said in _KIND.finditer(rest) if _is_the_head(rest[said.end() :])), None)
    called = (last[1] or last[2]) if last else ""
    if last:
        taken(*last.span())
    rest = re.sub(r"(?:^| )(?:[のにでをは] ?)+(?= |$)", " ", rest).strip()
    return Description(text, rest, _CALLED.get(called), called, suffixes.split(), format_, period, when, age, english)


def _is_the_head(after: str) -> bool:
    """It ends the description, or only further keywords follow: 「請求書 A-101」."""
    return not after.strip(" の、") or (after[0] == " " and not re.search("[ぁ-ん]", after) and not _KIND.search(after))
