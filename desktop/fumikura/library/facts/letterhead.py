"""What stands above a document's body: its date, whom it is for and whom it is from."""

import re
from collections.abc import Iterator, Sequence

from fumikura.japanese.dates import Dated, find_dates
from fumikura.japanese.effect import Day
from fumikura.japanese.parties import find_firms, has_legal_form, is_blank, party_key
from fumikura.library.facts.kinds import FORMS, Kind
from fumikura.library.facts.lines import Found, Line, Text, agreed, label, labelled, lines_of

_LINES_UNDER_TITLE = 5
_ISSUED = label(
    "発行日",
    "発行年月日",
    "作成日",
    "作成年月日",
    "日付",
    "提出日",
    "報告日",
    "発信日",
    "公表日",
    "Date",
    "Date of issue",
)
_OWN_DATE: dict[Kind | None, re.Pattern[str]] = {
    "invoice": label("請求日", "ご請求日", "請求年月日", "Invoice date"),
    "quotation": label("見積日", "お見積日", "御見積日", "見積年月日"),
    "order": label("注文日", "ご注文日", "発注日", "注文年月日", "発注年月日"),
    "delivery": label("納品日", "納品年月日"),
    "receipt": label("領収日"),
    "contract": label("契約日", "締結日", "契約締結日", "契約年月日"),
    "minutes": label("日時", "開催日", "開催日時", "日程", "期日", "実施日"),
}
_OPENS_THE_BODY = re.compile(
    r"^(?:記|目\s*次)$|^(?:第 ?[0-9一]+ ?[編章条]|[0-9]{1,2}[. ]|[■◆])|(?:概要|日時|日程|予定|締切|期限|期間|[^0-9一二三四五六七八九十末 ]日)[】:]?$"
)
_REVISED = "(?:最終|一部|全部)?(?:改[定訂正]|更新|制定|施行|適用|作成|発行)"
_SAID_BEFORE = re.compile(rf"(?:^|[\s(【]){_REVISED}(?:年月)?日?[\s:】]*$")
_SAID_AFTER = re.compile(rf"\)? ?(?:{_REVISED}|現在|時点|版|付け?|公[表布])(?![^\s)・、/])")
_ON_ITS_OWN = re.compile(
    r"(?: ?\([月火水木金土日]曜?日?\)(?![ぁ-ん])|$|[\s)](?!\([月火水木金土日]))(?! *(?:[~-]|から|まで|より))"
)
_HOUR = re.compile(r"[0-9] ?[:時]|午[前後]")
_ANOTHER_LABEL = re.compile(r"(?:[日限期間切時程:~】-]|から|より|date|until)\s*$", re.IGNORECASE)
_APPENDIX = re.compile(r"^\W*[附付]\s*則", re.MULTILINE)
_OF_ITSELF = re.compile("(?:この|本)[^、。 ]{1,10}?は")
_TAKES_EFFECT = re.compile(r"\)?(?:から|より)[、,]?(?:一部)?(?:改[正定訂])?(?:施行|実施|適用)(?:する|し[、,]|します|$)")

_ADDRESSEE = re.compile(
    r"(?:^|(?<=\t))(?P<name>[^\t:。、]{1,50}?) *(?:御 *中|様|殿|(?P<all>各 *位|の?皆(?:さま|様)へ?))(?=\s|$|(?(all)|(?!)))"
)
_FROM = label("発行者", "発行元", "発信者", "発信元", "作成者", "報告者", "請求者", "請求元", "会社名", "提出者")
_TO = label("宛先", "請求先", "ご請求先", "契約者", "ご契約者", "保険契約者", "Bill to")
_OFFICE = re.compile(
    r"(?:[^\s:()]{1,20} )?[^\s:()0-9]{2,30}(?:[部課局省庁]|(?<!会議|応接)室|委員会)(?:長(?: ?[^\s:()]{1,5}){0,2})?"
)
_NAMED_FOR_ANOTHER_REASON = re.compile(r"(?:[先元者:名]|銀行|口座)[\s】]*$")
_BANK = re.compile("振込|口座|普通|当座")


def letterhead(text: Text, title: Line | None, kind: Kind | None) -> list[Line]:
    """A form's is all its first lines. Any other ends at the first sentence, table or heading after the title."""
    if kind in FORMS:
        return text.head
    at = next((n for n, line in enumerate(text.head) if title and _holds(line, title)), -1)
    below = text.head[at + 1 : at + 1 + _LINES_UNDER_TITLE]
    head = text.head[: at + 1]
    for line in below:
        # On a cover page every line is in large type, and so a heading.
        is_on_cover = not head or head[-1].is_heading or find_dates(line.text) or not head[-1].text.strip("\ufeff")
        if (
            line.is_sentence
            or line.passage.columns
            or _OPENS_THE_BODY.search(line.text)
            or (line.is_heading and not is_on_cover)
        ):
            break
        head.append(line)
    return head


def own_date(text: Text, head: Sequence[Line], kind: Kind | None) -> Found[Day] | None:
    """The day it was issued or held, or for rules the latest day of revision. Never that of an event it announces."""
    within = text.head if kind in ("minutes", "contract") else head
    for wanted, lines in ((_OWN_DATE.get(kind), within), (_ISSUED, _with_fields(text, head, kind))):
        if dates := list(filter(None, map(opening_date, labelled(lines, wanted) if wanted else ()))):
            return agreed(dates) if kind in FORMS else dates[0]
    said, bare = [], []
    for line in head:
        for date in find_dates(line.text):
            found = line.part(date.start, date.end).found(date.day)
            if _SAID_BEFORE.search(line.text, 0, date.start) or _SAID_AFTER.match(line.text, date.end):
                said.append(found)
            elif _stands_alone(line, date, kind):
                bare.append(found)
    if kind == "rules":
        said += _days_of_effect(text)
    if kind == "contract":
        bare = list(_signed(text)) or bare
    if said and not (bare and kind in (*FORMS, "minutes", "notice", "contract")):
        return max(said, key=lambda found: found.value)
    return agreed(bare)


def opening_date(value: Line) -> Found[Day] | None:
    date = next(iter(find_dates(value.text)), None)
    return value.part(0, date.end).found(date.day) if date and date.start == 0 else None


def correspondents(
    text: Text, head: Sequence[Line], title: Line | None, kind: Kind | None
) -> tuple[Found[str] | None, Found[str] | None]:
    """The issuer and the addressee."""
    lines = [line for line in head if not (line.is_sentence or (title and line.source == title.source))]
    addressee = _named(text.head if kind == "policy" else lines, _TO) or _addressee(lines, kind)
    issuer = _named(_with_fields(text, lines, kind), _FROM) or _sole_firm(lines, addressee)
    if not issuer and kind in FORMS and not _firms(lines, addressee):
        issuer = _sole_firm([line for line in text.tail if not line.is_sentence], addressee)
    if not issuer and kind not in (*FORMS, "minutes", "contract"):
        issuer = agreed([office for line in lines if (office := _office(line, addressee))])
    return issuer, addressee


def _sole_firm(lines: Sequence[Line], addressee: Found[str] | None) -> Found[str] | None:
    firms = _firms(lines, addressee)
    return firms[0] if len({party_key(firm.value) for firm in firms}) == 1 else None


def _with_fields(text: Text, head: Sequence[Line], kind: Kind | None) -> Sequence[Line]:
    """A report may open with a table of labels and values, which is all letterhead."""
    fields = [line for line in text.head if line.text.count("\t") == 1 and line.text.startswith("【")]
    return [*head, *fields] if kind not in FORMS else head


def _holds(line: Line, part: Line) -> bool:
    return line.passage.id == part.passage.id and line.start <= part.start < line.source.end


def _stands_alone(line: Line, date: Dated, kind: Kind | None) -> bool:
    before = line.text[: date.start]
    if line.passage.columns and line.passage.columns != line.verbatim:
        return False
    if _ANOTHER_LABEL.search(before) or not re.search(r"(?:^|[\s(])$", before):
        return False
    if kind == "minutes":
        return bool(_ON_ITS_OWN.match(line.text, date.end))
    words = before.strip(" \t(")
    is_accounted_for = (
        not words or before.endswith("(") or re.search(r"[0-9部課室中様殿書]$", words) or has_legal_form(words)
    )
    return bool(is_accounted_for and _ON_ITS_OWN.match(line.text, date.end) and not _HOUR.search(line.text, date.end))


def _days_of_effect(text: Text) -> Iterator[Found[Day]]:
    """From the 附則, or the last lines. The day on which some other rules took effect is not among them."""
    appended = [p for p in text.passages[:-2] if _APPENDIX.search(p.heading) or _APPENDIX.search(p.text)]
    for line in lines_of([*appended, *text.passages[-2:]]):
        for date in find_dates(line.text):
            if line.is_sentence or _TAKES_EFFECT.match(line.text, date.end):
                is_own = _OF_ITSELF.search(line.text, 0, date.start) and _TAKES_EFFECT.match(line.text, date.end)
            else:
                is_own = _SAID_BEFORE.search(line.text, 0, date.start) or _SAID_AFTER.match(line.text, date.end)
            if is_own:
                yield line.part(date.start, date.end).found(date.day)


def _signed(text: Text) -> Iterator[Found[Day]]:
    """The date above the signatures, which annexes may follow."""
    lines = text.lines
    for at, line in enumerate(lines):
        date = opening_date(line)
        if (
            date
            and len(date.value) == 3
            and (date.source == line.source or re.match(r" *\(?甲", line.text[date.source.end - line.start :]))
        ):
            near = "\n".join(other.text for other in lines[max(0, at - 2) : at + 2])
            if at == len(lines) - 1 or re.search(r"[0-9一二三]通|電磁的記録|^\(?甲", near, re.MULTILINE):
                yield date


def _named(lines: Sequence[Line], wanted: re.Pattern[str]) -> Found[str] | None:
    for value in labelled(lines, wanted):
        if value.start and value.passage.text[value.start - 1] not in " 　\t\n:：】":
            continue
        cell = value.cells()[0]
        firm = next(find_firms(cell.text), None)
        name = (
            cell.part(*firm) if firm else cell.part(0, len(re.split(r" *(?:御中|様|殿)(?: |$)| \S+:|\(", cell.text)[0]))
        )
        if (
            1 < len(name.text) <= 40
            and not is_blank(name.text)
            and not re.search("[0-9]{3}|^(?:氏名|住所)|:", name.text)
        ):
            return name.as_name()
    return None


def _addressee(lines: Sequence[Line], kind: Kind | None) -> Found[str] | None:
    """Of 「見本商事株式会社 経理部 山田様」, on one line or on several, the firm."""
    for at, line in enumerate(lines):
        if not (match := _ADDRESSEE.search(line.text)):
            continue
        name = line.part(*match.span("name"))
        for date in find_dates(name.text)[-1:]:
            name = name.part(date.end)
        if firm := next(find_firms(name.text), None):
            name = name.part(*firm)
        elif not match["all"] and at and (above := _firms([lines[at - 1].cells()[0]], None)):
            is_department = re.search("[部課室係長]|担当", name.text)
            if is_department or _firms(lines[at:], above[0]):
                return above[0]
        if not is_blank(name.text) and not re.search("[仕同模多]$|^お客$|担当者?$", name.text):
            return name.as_name()
    return None


def _firms(lines: Sequence[Line], addressee: Found[str] | None) -> list[Found[str]]:
    firms = []
    for line in lines:
        is_item = line.passage.columns and line.text.count("\t") > 2
        for start, end in find_firms(line.text) if not (is_item or _BANK.search(line.text)) else ():
            name = line.part(start, end)
            is_addressed = re.match(r" *(?:御 *中|様|殿)", line.text[end:]) or (
                addressee and party_key(addressee.value) == party_key(name.text)
            )
            if not (is_addressed or is_blank(name.text) or _NAMED_FOR_ANOTHER_REASON.search(line.text, 0, start)):
                firms.append(name.as_name())
    return firms


def _office(line: Line, addressee: Found[str] | None) -> Found[str] | None:
    """A line that holds nothing but a department's name, beside the date or the addressee."""
    if addressed := _ADDRESSEE.search(line.text):
        line = line.part(addressed.end())
    for date in find_dates(line.text)[:1]:
        line = line.part(date.end) if date.start == 0 else line.part(0, len(line.text[: date.start].rstrip("( ")))
    is_office = _OFFICE.fullmatch(line.text) and not re.match(".*長.?・|場 *所|会 *場|対 *象|宛|提出先", line.text)
    return line.as_name() if is_office and not is_blank(line.text) else None
