"""A contract's parties, its term, whether it renews itself, and how early notice is due."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from fumikura.japanese.dates import PERIOD, Period, find_dates, narrowed, period_of
from fumikura.japanese.effect import Day
from fumikura.japanese.parties import find_firms, is_blank, party_key
from fumikura.library.facts.lines import Found, Line, Text, agreed

_ROLE = "[甲乙丙丁]|[委受]託者|[委受]任者|[発受]注者|注文者|請負[者人]|[貸借売買]主|賃[貸借]人|使用者|労働者|事業者|利用者|譲[渡受]人|申込者"
_DEFINED = re.compile(rf"\((?:以下[、, ]*)?[「『]?(?:{_ROLE})[」』]?(?:と(?:いう|いいます|言う|称する|する)。?)?\)")
_LEAD_IN = re.compile(
    rf"(?:と|及び|および|並びに)?[、, ]*(?:[甲乙丙丁][ :・]+|(?![甲乙丙丁])(?:{_ROLE})(?:[ :・]+|である)?)?"
)
_SIGNATORY = re.compile(rf"(?:^|(?<=\t))\(?(?:{_ROLE})\)?(?:\([甲乙]\))?[\s:]+(?P<name>[^\t]+)")
_MAX_NAME_CHARS = 40

_TERM = r"(?:契約|有効|賃貸借|賃貸|リース|委託|保険|雇用|存続|利用|保守)期間|(?:本|この)(?:契約|覚書|協定)の期間"
_ABOUT_THE_TERM = re.compile(
    rf"(?:{_TERM})(?:は|[\s:】])|^期間[\s:は]|(?:本|この)(?:契約|覚書|協定)は[、,]?.*(?:有効|効力を有)"
)
_FROM_TO = re.compile(r"(?:\([^()]*\))?(?:午[前後][0-9]+時)? *(?:から|より|~|-|至)[、, :]*")
_FOR = re.compile(rf"(?:\([^()]*\))? *(?:から|より)(?:起算して)?[、, ]*満?(?P<period>{PERIOD})(?![0-9])")
_FROM_SIGNING = re.compile(r"締結(?:の|した)?日|契約日")
_GOES_ON = r"(?:更新|延長|継続)(?!(?:は|を)?(?:され|し|せ|でき|行わ)(?:ない|ず|ません)|拒絶|の拒絶|料|(?:する|できる)ことができ|を希望)"
_RENEWS = re.compile(
    rf"(?:(?:な[いき]|無い)(?:とき|時|場合|限り|かぎり)|なければ)(?P<rest>.*?){_GOES_ON}|自動(?:的に|で)?(?P<between>[^、。]{{0,20}}?){_GOES_ON}"
)
_ENDS = re.compile(
    r"(?:自動(?:的に)?更新|更新)(?:は|を)?(?:され|し|せ|行わ)(?:ない|ず|ません)(?!旨|とき|場合|こと|意思)|^(?:(?!とき|場合).)*満了(?:をもって|により|によって|とともに)[^、。]{0,8}終了"
)
_AHEAD = rf"(?P<period>{PERIOD})(?:以上)?(?:前|の予告)"
_BEFORE_THE_END = re.compile(
    rf"(?:満了|終了)(?:する)?(?:の?日)?(?:の|から|より)?[、 ]?(?:少なくとも|遅くとも)?(?:{PERIOD}前から)?{_AHEAD}"
)
_NOTICE = re.compile(_AHEAD)
_CANCELS = re.compile("解約|解除|退去")
_AT_FAULT = re.compile("違反|催告|滞納|怠")


@dataclass(frozen=True)
class Terms:
    start: Found[date] | None = None
    end: Found[date] | None = None
    renews: Found[bool] | None = None
    renewal: Found[Period] | None = None
    notice: Found[Period] | None = None
    """The source of each is its whole sentence."""
    notice_stops_renewal: bool = False
    """Otherwise the notice ends the contract at any time."""


def parties(text: Text) -> list[Found[str]]:
    """As the preamble defines them, or else as they sign."""
    names = [name for line in text.head if "(" in line.text for name in _defined(line) if name.text]
    names = names or [name for line in (*text.head, *text.tail) if not line.is_sentence for name in _signing(line)]
    fit = (name for name in names if 1 < len(name.text) <= _MAX_NAME_CHARS and not is_blank(name.text))
    return list({party_key(name.text): name.as_name() for name in reversed(list(fit))}.values())[::-1]


def terms(text: Text, signed: Day) -> Terms:
    sentences = [sentence for line in text.lines for sentence in line.sentences()]
    stated = [(sentence, term) for sentence in sentences if (term := _term(sentence, signed))]
    start = agreed([sentence.found(first) for sentence, (first, _) in stated if first])
    end = agreed([sentence.found(last) for sentence, (_, last) in stated])
    start = start if end else None
    clauses = [s for s in sentences if re.search("期間|満了|契約|更新", s.text + s.passage.heading)]
    renewing = next(((s, match) for s in clauses if (match := _RENEWS.search(s.text)) and _is_of_the_term(s)), None)
    ending = next((sentence.found(False) for sentence in clauses if _ENDS.search(sentence.text)), None)
    renews = renewing[0].found(True) if renewing else ending
    renewal = _renewal(*renewing, start, end) if renewing else None
    if (
        renewing
        and ending
        and renewing[0].passage.heading != next(s for s in clauses if s.source == ending.source).passage.heading
    ):
        renews = renewal = None
    against_renewal = _periods(
        [s for s in clauses if _is_of_the_term(s) and re.search("更新|延長|継続|申[出し入]|意思|異議", s.text)],
        _BEFORE_THE_END,
    )
    if against_renewal and renews and renews.value:
        return Terms(start, end, renews, renewal, agreed(against_renewal), True)
    cancelling = [s for s in sentences if _CANCELS.search(s.text) and not _AT_FAULT.search(s.text)]
    return Terms(start, end, renews, renewal, agreed(_periods(cancelling, _NOTICE)))


def _defined(line: Line) -> Iterator[Line]:
    start = 0
    for definition in _DEFINED.finditer(line.text):
        lead_in = _LEAD_IN.match(line.text, start)
        name = line.part(lead_in.end() if lead_in and (start or line.text[0] != "と") else start, definition.start())
        start = definition.end()
        if not re.search("[、。]|[をはが](?![ぁ-ん])", name.text) and not re.search(
            f"記載|(?:^|の)(?:{_ROLE})$|代表者$", name.text
        ):
            yield name


def _signing(line: Line) -> Iterator[Line]:
    for match in _SIGNATORY.finditer(line.text):
        name = line.part(*match.span("name"))
        if firm := next(find_firms(name.text), None):
            yield name.part(*firm)
        elif re.fullmatch(r"[^\s0-9:()]{1,5} [^\s0-9:()]{1,5}", name.text) and not re.search(
            "住所|氏名|所在|名称|印", name.text
        ):
            yield name


def _term(sentence: Line, signed: Day) -> tuple[date | None, date] | None:
    text = sentence.text
    if not (named := _ABOUT_THE_TERM.search(text)):
        return None
    dates = [found for found in find_dates(text, named.start()) if len(found.day) == 3]
    signing = _FROM_SIGNING.search(text, named.start())
    if signing and not (dates and dates[0].start < signing.start()):
        first, after, later = date(*signed) if len(signed) == 3 else None, signing.end(), dates
    elif dates:
        first, after, later = date(*dates[0].day), dates[0].end, dates[1:]
    else:
        return None
    if later and _FROM_TO.fullmatch(text, after, later[0].start):
        last = date(*later[0].day)
        return (first, last) if not first or first <= last else None
    length = _FOR.match(text, after)
    if (
        first
        and length
        and not re.match(r" ?[0-9]+月|月", text[length.end() :])
        and (period := period_of(length["period"]))
    ):
        return first, period.last_day(first)
    if (
        not signing
        and not later
        and text[after:].startswith("まで")
        and not re.search("から|より", text[: dates[0].start])
    ):
        return None, date(*dates[0].day)
    return None


def _is_of_the_term(sentence: Line) -> bool:
    """Not the delivery date that is put off, or the duty of secrecy that goes on."""
    about = sentence.text + narrowed(sentence.passage.heading)
    return bool(re.search(rf"満了|更新|{_TERM}|\(期間\)", about)) and not re.search("終了後|工期|納期", sentence.text)


def _renewal(
    sentence: Line, match: re.Match[str], start: Found[date] | None, end: Found[date] | None
) -> Found[Period] | None:
    """Where it renews on the same terms and no length is given, the length of the first term."""
    dated = [range(found.start, found.end) for found in find_dates(sentence.text)]
    for length in re.finditer(rf"({PERIOD})(?!間?(?:以上|以内)?前|間?以内)", sentence.text):
        if not any(length.start() in span for span in dated) and (
            length.start() >= match.start() or match.start() - length.end() <= 2
        ):
            return sentence.found(period) if (period := period_of(length[1])) else None
    if start and end and re.search("同一|同じ|同条件|同期間", sentence.text):
        months = round((end.value - start.value).days / 30.44)
        if months and Period(months, "months").last_day(start.value) == end.value:
            return sentence.found(Period(months, "months"))
    return None


def _periods(sentences: Sequence[Line], pattern: re.Pattern[str]) -> list[Found[Period]]:
    matches = ((sentence, match) for sentence in sentences for match in pattern.finditer(sentence.text))
    return [sentence.found(period) for sentence, match in matches if (period := period_of(match["period"]))]
