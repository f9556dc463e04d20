"""The sentences of dated documents, each with its day and with what it stands under."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from fumikura.japanese.dates import find_dates, iso, narrowed
from fumikura.japanese.sentences import is_proviso, sentence_spans
from fumikura.japanese.spelling import canonical
from fumikura.library.facts.facts import Facts
from fumikura.library.facts.kinds import FORMS
from fumikura.library.passages.store import StoredPassage
from fumikura.retrieval.kinds.latest import signs
from fumikura.retrieval.kinds.latest.phrases import phrases_in
from fumikura.retrieval.results import Quote, labelled_rows
from fumikura.retrieval.units.lines import Kind, Line
from fumikura.retrieval.units.reading import Reading

_STANDING = ("rules", "manual", "contract", "policy", "list", *FORMS)
_MAIL_PASSAGES = 12
_SHOWN_CHARS = 130
_MARKS = re.compile(r"[>＞][>＞\s]*")
_HISTORY_BEGINS = re.compile(
    r"^[>＞\s]*(?:-{2,} ?(?:original message|forwarded message|元のメッセージ|転送メッセージ)|(?:from|差出人|送信者) ?[:：])",
    re.I,
)
_ATTRIBUTION = re.compile(
    r"(?:wrote|書きました|のメール|@.*>) ?[:：]$|^[>＞\s]*(?:sent|date|送信日時|日時|日付) ?[:：]", re.I
)
_AROUND_AN_ITEM = re.compile(r"^(?:議題|議案|第)?[\W\d_]*(?:号議案)?\W*|(?:について|の件|\([^()]*\))+$")
_ANY_ITEM = re.compile(
    "(?:その他|報告|連絡|決定|協議|審議|確認|共有|宿題|議[題事]|次回|todo|概要|内容|備考|事項|予定|の|・)*"
)
_BEFORE_AN_ENTRY = re.compile(r"\W*(?:第?[0-9]+回.{0,12}?|(?:日時|日付|開催日)\W*)?")
_AFTER_AN_ENTRY = re.compile(r"(?:\(.{1,3}\))?(?:$|[\s\]】)])(?!\s*[~ぁ-ん])")
_LOG_REACH, _LABEL_CHARS = 12, 30
_HEADER = re.compile(r"[>＞\s]*(?:from|to|cc|sent|date|subject|件名|送信日時|宛先) ?[:：]", re.I)
_LABEL = re.compile(r"^\W*[^\s:、。]{1,8}:")


@dataclass(frozen=True, eq=False)
class Statement:
    line: Line
    start: int
    end: int
    facts: Facts
    label: str
    """The line that heads it, where that was not read as a heading."""
    before: str
    """The sentences before it in its paragraph, or the line above its list."""
    thread: str
    """The same for mails that answer one another. Empty for what is no mail."""
    depth: int = 0
    """How many replies have quoted it."""
    own_day: str = ""
    """That of the mail that it is quoted from, where the reply gives it; or that of its entry in a log."""

    @property
    def stored(self) -> StoredPassage:
        return self.line.stored

    @property
    def lead(self) -> str:
        return f"{self.label}\n{self.before}"

    @cached_property
    def text(self) -> str:
        """Canonical."""
        return canonical(labelled_rows(self.stored.passage.text[self.start : self.end], self._columns))

    @property
    def day(self) -> str:
        return self.own_day or self.facts.date

    @property
    def order(self) -> tuple[str, str, int]:
        return self.day, "" if self.own_day else self.facts.time or "", -self.depth

    @property
    def voice(self) -> tuple[int, int, str]:
        """The same throughout one document, one mail within a reply, or one entry of a log."""
        return self.facts.passages.start, self.depth, self.own_day

    @property
    def is_news(self) -> bool:
        return is_news(self.facts) or bool(self.own_day)

    @property
    def is_dated(self) -> bool:
        return bool(self.own_day) or self.facts.date_from != "file"

    @cached_property
    def item(self) -> str:
        """The heading that it stands under, by which a meeting takes a matter up again."""
        heading = "" if self.facts.kind == "mail" else self.label or "".join(self.stored.passage.headings[-1:])
        if find_dates(narrowed(heading)):
            return ""
        name = _AROUND_AN_ITEM.sub("", canonical(heading))
        return "" if heading == self.facts.title or _ANY_ITEM.fullmatch(name) else name

    @cached_property
    def is_talk(self) -> bool:
        return signs.weighs(self.text) or signs.requests(self.text)

    @cached_property
    def changes(self) -> bool:
        """A notice may say so only in its title, and a paragraph in the sentence before."""
        is_announced = self.facts.kind == "notice" and signs.changes(canonical(self.facts.title or ""))
        goes_on = "は" not in self.text and signs.changes(canonical(self.before))
        return signs.changes(self.text) or goes_on or (is_announced and not signs.keeps(self.text))

    def with_its_item(self) -> Quote:
        """All that stands under its heading, if that is soon read."""
        passage = self.stored.passage
        is_short = self.item and len(passage.text) - passage.body_start <= 2 * _SHOWN_CHARS
        start = len(passage.text) - len(passage.text[passage.body_start :].lstrip())
        return Quote.of(self.stored, start, len(passage.text)) if is_short else self.quote(from_the_start=True)

    def quote(self, *, from_the_start: bool = False) -> Quote:
        """With as much of the rest of its paragraph as is quickly read, and with its provisos."""
        text, start, end = self.stored.passage.text, self.start, self.end
        row = text.rfind("\n", 0, start) + 1
        if (from_the_start or re.match("[こそ][のれ]", self.text)) and end - row <= _SHOWN_CHARS and not self.depth:
            start = row
        for left, right in sentence_spans(text[self.end :].partition("\n")[0]):
            if self.end + right - start > _SHOWN_CHARS and not is_proviso(text[self.end + left : self.end + right]):
                break
            end = self.end + right
        return Quote.of(self.stored, start, end)

    @property
    def _columns(self) -> str:
        return self.stored.passage.columns * (self.line.kind is Kind.ROW)


def is_news(facts: Facts) -> bool:
    """It tells what was said on a day, where rules and tables tell how things stand."""
    is_sent = facts.date_from != "file" or bool(facts.addressee)
    return facts.kind in ("minutes", "notice", "mail") or (facts.kind not in _STANDING and is_sent)


def may_be_a_log(facts: Facts) -> bool:
    return facts.kind in (None, "minutes", "report")


def statements_in(stored: StoredPassage, facts: Facts, reading: Reading, thread: str = "") -> Iterator[Statement]:
    text, label, opener = stored.passage.text, "", ""
    dating = _quoting if facts.kind == "mail" else _entries
    days = dating(stored, facts, reading)
    for line in reading.lines(stored):
        row = text.rfind("\n", 0, line.start) + 1
        if not line.says_something or (facts.kind == "mail" and _HEADER.match(line.text)):
            label = line.text if line.kind is Kind.LABEL and not line.is_heading and line.start else label
            continue
        marks = _MARKS.match(text, line.start)
        first = marks.end() if marks else line.start
        spans = [(0, line.end - first)] if line.kind is Kind.ROW else sentence_spans(text[first : line.end])
        # 「・日程：…」 and 「場所：…」 go on with the line above them.
        goes_on = bool(_LABEL.match(canonical(line.text))) and line.kind is not Kind.ROW
        if not goes_on and facts.kind != "mail" and _heads_an_item(line):
            label, opener = line.text, ""
            if not line.style:
                continue
        for left, right in spans:
            before = "\n".join((opener * goes_on, text[row : first + left]))
            yield Statement(line, first + left, first + right, facts, label, before, thread, *days.get(row, (0, "")))
        opener = opener if goes_on else line.text


def _heads_an_item(line: Line) -> bool:
    """Plain text has no headings but such lines as 「【2】価格改定」."""
    name = _AROUND_AN_ITEM.sub("", canonical(line.text))
    if line.is_ended or line.kind is Kind.ROW or len(line.text) >= _LABEL_CHARS:
        return False
    is_a_clause = re.search("[0-9:\t]", name) or any(p.is_subject or p.is_object for p in phrases_in(name))
    return bool(line.number) or (not line.style and line.start > 0 and not is_a_clause)


def _quoting(stored: StoredPassage, facts: Facts, reading: Reading) -> dict[int, tuple[int, str]]:
    """For each row's offset, its depth and that mail's day. Outlook marks history only by a header above it."""
    found: dict[int, tuple[int, str]] = {}
    unmarked, since_header = 0, 0
    days: dict[int, str] = {}
    for one in [*reading.passages(key for key in facts.passages[:_MAIL_PASSAGES] if key < stored.id), stored]:
        for row in re.finditer("[^\n]+", one.passage.text):
            is_envelope = one.id == facts.passages.start and one.passage.text.count("\n", 0, row.start()) < 4
            since_header += 1
            if not is_envelope and _HISTORY_BEGINS.match(row[0]) and not _MARKS.match(row[0]):
                unmarked, since_header = unmarked + (since_header > 2), 0
            marks = _MARKS.match(row[0])
            depth = unmarked + (len(re.findall("[>＞]", marks[0])) if marks else 0)
            if not is_envelope and (said := _ATTRIBUTION.search(row[0])):
                for date in find_dates(narrowed(row[0]))[:1]:
                    days[depth + (said.end() == len(row[0]))] = iso(date.day)
            if one.id == stored.id:
                found[row.start()] = depth, days.get(depth, "") if depth else ""
    return found


def _entries(stored: StoredPassage, facts: Facts, reading: Reading) -> dict[int, tuple[int, str]]:
    """For each row's offset in a log, the day above it. Days after the file was saved are a schedule's, not a log's."""
    if not may_be_a_log(facts) or not (file := reading.view.file(facts.file_id)):
        return {}
    found: dict[int, tuple[int, str]] = {}
    days = [""]
    near = range(max(facts.passages.start, stored.id - _LOG_REACH), min(facts.passages.stop, stored.id + _LOG_REACH))
    for one in reading.passages(near):
        is_ledger = one.passage.columns and facts.kind != "minutes"
        for row in re.finditer("[^\n]+", "" if is_ledger else narrowed(one.passage.text)):
            for day, start, end in find_dates(row[0])[:1]:
                if (
                    len(day) == 3
                    and _BEFORE_AN_ENTRY.fullmatch(row[0], 0, start)
                    and _AFTER_AN_ENTRY.match(row[0], end)
                ):
                    days.append(iso(day))
            if one.id == stored.id:
                found[row.start()] = 0, days[-1]
    is_a_log = len(set(days)) > 2 and max(days) <= datetime.fromtimestamp(max(0, file.modified)).date().isoformat()
    return found if is_a_log else {}
