"""All that must be quoted with a unit, in the order in which it is to be read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from fumikura.japanese.normalize import fold, squeeze
from fumikura.japanese.sentences import is_proviso, sentence_spans
from fumikura.library.passages.index_terms import index_terms
from fumikura.retrieval.matching.keywords import PRESENT, RELATED, Keywords
from fumikura.retrieval.units.lines import Kind, Line, is_in_article, marker_of
from fumikura.retrieval.units.lists import ANNOUNCES, NOTE, Entries, entries_around, headed_steps
from fumikura.retrieval.units.reading import Reading
from fumikura.retrieval.units.unit import Form, Unit

_POINTS_BACK = re.compile(
    r"(?:それ|これ)[らはがをもにで]|(?:その|この)(?!ほか|他|後|ため|規|法律|文書|章|節|契約)|同(?:氏|社|日|条|項)|彼女?[はがの]"
)
_EXCEPTION = re.compile(
    r"[0-9０-９]*\s*(?P<of>前[0-9０-９一二三各]?項|(?:第[0-9０-９]+項(?:及び|又は|および|または|、|から)?)+(?:まで)?)(?:の規定|の定め)?に(?:も)?(?:かかわらず|関わらず|拘らず)"
)
_CLAUSE = re.compile(r"([0-9０-９]{1,2})[ 　]")
_GOES_ON = re.compile("以後|以降|その後|なお")
_APPENDIX = re.compile("別[表紙](?:第?[0-9０-９一二三四五六七八九十]+)?")
_BY_NUMBER = re.compile("(?:手順|ステップ|step) ?([0-9]+)|([0-9]+)(?:番目|つ目|個目)")
_AFTER = re.compile("(?:[ただの]|[てで]から)(?:後|あと|次|つぎ)")
_FIRST, _LAST = re.compile("最初|まず|はじめ|初め"), re.compile("最後(?:に|は|の)(?:やる|する|何|なに|手順|\\?|$)")
_LIST_CHARS = 800


@dataclass(frozen=True)
class Whole:
    lines: list[Line]
    kind: Literal["statement", "list", "steps"] = "statement"
    left_out: int = 0
    """Items of a list that was too long."""


def whole_of(unit: Unit, reading: Reading, keywords: Keywords) -> Whole:
    question, own = keywords.question, unit.lines[0]
    if unit.entries and own.kind is not Kind.ROW and (step := _step_asked(unit.entries, keywords)):
        return Whole(step, "steps")
    if unit.form is Form.FAQ:
        return Whole(unit.lines, "steps" if unit.entries and unit.entries[0][0].number else "statement")
    if unit.form is Form.LIST:
        return _listed(unit.lead, unit.entries)
    section = reading.section(own.stored, reach=2)
    if unit.form in (Form.TABLE, Form.ROW):
        rows = [[own]] if unit.form is Form.ROW else _rows_asked(unit.entries, keywords)
        if len(rows) > 1:
            return _listed(unit.lead, rows)
        return Whole([*rows[0], *_notes(section, unit.entries), *_provisos_on_appendix(own, reading)])
    if unit.form is Form.ITEM:
        is_bare = not any(word in keywords.words for word in keywords.matches(index_terms(own.text)))
        is_enumerated = not own.is_ended or any(ANNOUNCES.search(line.text) for line in unit.lead)
        if (
            is_bare
            or (question.wants_steps and (own.number or is_enumerated))
            or (question.wants_list and is_enumerated)
        ):
            return _listed(unit.lead, unit.entries)
        return Whole([*unit.lead, *next(entry for entry in unit.entries if entry[0] is own)])
    at = section.index(own)
    before, after = ([line for line in part if line.says_something] for part in (section[:at], section[at + 1 :]))
    lines = [*before[-1:] * bool(_POINTS_BACK.match(own.text) or _EXCEPTION.match(own.text)), own]
    if entries := _announced(own, after, reading) or _appendix(own, reading):
        if step := _step_asked(entries, keywords):
            return Whole(step, "steps")
        return _listed(lines, _rows_asked(entries, keywords) if entries[0][0].kind is Kind.ROW else entries)
    if after and (NOTE.match(after[0].text) or (is_in_article(own.stored.passage) and _GOES_ON.match(after[0].text))):
        lines.append(after[0])
    return Whole(list(dict.fromkeys([*lines, *_exceptions(own, before, after)])))


def _listed(lead: list[Line], entries: Entries) -> Whole:
    def length(entries: Entries) -> int:
        return sum(len(line.text) for entry in entries for line in entry)

    if length(entries) > _LIST_CHARS:  # Every step in brief is better than half of them in full.
        entries = [entry[: 1 + entry[0].is_heading] for entry in entries]
    shown = next(
        (count for count in range(1, len(entries)) if length(entries[: count + 1]) > _LIST_CHARS), len(entries)
    )
    is_numbered = entries[0][0].kind is not Kind.ROW and marker_of(entries[0][0].text)[1]
    are_actions = all(re.search("[うくぐすつぶむるい。.]$", entry[-1].text) for entry in entries)
    lines = [*lead, *(line for entry in entries[:shown] for line in entry)]
    return Whole(lines, "steps" if is_numbered and are_actions else "list", len(entries) - shown)


def _step_asked(entries: Entries, keywords: Keywords) -> list[Line]:
    """Step 4, the first, the last, or the one after a step that is named. That one is quoted too."""
    plain = keywords.question.plain
    numbers = [marker_of(entry[0].text)[1] for entry in entries]
    if entries[0][0].kind is Kind.ROW or not all(numbers):
        return []
    if numbered := _BY_NUMBER.search(plain):
        number = int(numbered[1] or numbered[2]) + bool(_AFTER.match(plain, numbered.end()))
        return entries[numbers.index(number)] if number in numbers else []
    if following := _AFTER.search(plain):
        topic = set(entries[0][0].stored.context_terms.split())
        named, asked = (
            set(index_terms(part)) - topic for part in (plain[: following.start() + 1], plain[following.end() :])
        )
        held = [keywords.matches(index_terms("\n".join(line.text for line in entry))).keys() for entry in entries]
        fits = [(keywords.word_coverage(terms & named), keywords.pair_coverage(terms & named)) for terms in held]
        at = fits.index(max(fits))
        # 「申請したあと原本はどうする」 asks for the later step that speaks of 原本.
        later = max(range(at + 1, len(entries)), key=lambda n: keywords.word_coverage(held[n] & asked), default=None)
        return [*entries[at], *entries[later]] if later and fits[at][0] else []
    return entries[0] if _FIRST.search(plain) else entries[-1] if _LAST.search(plain) else []


def _announced(own: Line, after: list[Line], reading: Reading) -> Entries:
    """The list or table that it says will follow, also where a heading stands between them."""
    if not ANNOUNCES.search(own.text):
        return []
    following = None if after else reading.after(own.stored)
    if following and (steps := headed_steps(reading, following)):
        return steps
    after = after or [line for line in (reading.lines(following) if following else []) if line.says_something]
    if after and after[0].kind in (Kind.ITEM, Kind.ROW):
        return entries_around(reading.section(after[0].stored), after[0])
    return [[line] for line in after[:8] if not line.is_ended and line.stored is after[0].stored]


def _appendix(own: Line, reading: Reading) -> Entries:
    if not (name := _APPENDIX.search(own.text)):
        return []
    for stored in reading.passages(reading.view.passages_holding(own.stored.file_id, name[0][:2])):
        if _appendix_of(stored.passage.headings) == _plain_name(name[0]) and stored.passage.body_start:
            section = reading.section(stored)
            if row := next((line for line in section if line.kind in (Kind.ROW, Kind.ITEM)), None):
                return entries_around(section, row)
    return []


def _provisos_on_appendix(row: Line, reading: Reading) -> list[Line]:
    """The article that points to a 別表 may qualify all its figures."""
    if not (name := _appendix_of(row.stored.passage.headings)):
        return []
    passages = reading.passages(reading.view.passages_holding(row.stored.file_id, name[:2]))
    lines = (line for stored in passages for line in reading.lines(stored) if line.kind is Kind.SENTENCE)
    return [line for line in lines if name in map(_plain_name, _APPENDIX.findall(line.text)) and _has_proviso(line)]


def _appendix_of(headings: tuple[str, ...]) -> str:
    return next((_plain_name(name[0]) for heading in headings if (name := _APPENDIX.match(heading))), "")


def _plain_name(name: str) -> str:
    return squeeze(fold(name)).replace("第", "")


def _rows_asked(rows: Entries, keywords: Keywords) -> Entries:
    """Those that the question tells apart, as no other row holds all that they do and more; all of them if it names none."""
    context = keywords.matches(rows[0][0].stored.context_terms.split()).keys()

    def asked_in(row: list[Line]) -> set[str]:
        terms = keywords.matches(index_terms(row[0].text)).keys() | context
        words = {word for word in keywords.words if keywords.presence(word, terms) >= PRESENT}
        return words | {RELATED + word for word in keywords.words if word in words or RELATED + word in terms}

    held = list(map(asked_in, rows))
    distinct = set(map(frozenset, held))
    return [row for row, own in zip(rows, held, strict=True) if not any(own < other for other in distinct)]


def _notes(section: list[Line], rows: Entries) -> Iterator[Line]:
    last = rows[-1][0]  # A long table ends beyond the passages that were read.
    for line in section[section.index(last) + 1 :] if last in section else ():
        if not NOTE.match(line.text):
            return
        yield line


def _exceptions(own: Line, before: list[Line], after: list[Line]) -> Iterator[Line]:
    """A ただし later in the same paragraph, and any later 項 that sets this one aside."""
    numbered = (_CLAUSE.match(line.text) for line in reversed([*before, own]))
    clause = next((int(match[1]) for match in numbered if match), 1)
    clauses_passed = 0
    for line in after:
        if exception := _EXCEPTION.match(line.text):
            named = [int(number) for number in re.findall(r"第(\d+)項", exception["of"])]
            if min(named) <= clause <= max(named) if named else clauses_passed == 0 or exception["of"] != "前項":
                yield line
        elif (
            line.stored is own.stored
            and "\n" not in own.stored.passage.text[own.end : line.start]
            and _has_proviso(line)
        ):
            yield line
        clauses_passed += bool(_CLAUSE.match(line.text))


def _has_proviso(line: Line) -> bool:
    return any(is_proviso(line.text[start:end]) for start, end in sentence_spans(line.text))
