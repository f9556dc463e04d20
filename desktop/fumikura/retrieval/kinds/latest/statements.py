"""The sentences of dated documents, each with its day and with what it stands under."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from fumikura.japanese.dates import find_dates, iso, narrowed
from fumikura.japanese.sentences import is_proviso, sentence_spans
from fumikura.japanese.spelling import canonical
from fumikura.library.facts.facts import Facts
from fumikura.library.facts.kinds import FORMS
from fumikura.library.passages.store import StoredPassage
from fumikura.retrieval.question.wording import Token, read_tokens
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
_LABEL = re.compile(r"^\W*[^\s:、。]{1,8}:")


@dataclass(frozen=True, eq=False)
class Statement:
    line: Line
    start: int
    end: int
    facts: Facts
    lead: str
    """What introduces it: the sentences before it in its paragraph, or the line above its list."""
    depth: int = 0
    """How many replies have quoted it."""
    quoted_day: str = ""
    """The day of the mail that it is quoted from, where the reply gives it."""

    @property
    def stored(self) -> StoredPassage:
        return self.line.stored

    @cached_property
    def text(self) -> str:
        """Canonical."""
        return canonical(labelled_rows(self.stored.passage.text[self.start : self.end], self._columns))

    @cached_property
    def tokens(self) -> list[Token]:
        return read_tokens(self.text)

    @property
    def day(self) -> str:
        return self.quoted_day or self.facts.date

    @property
    def order(self) -> tuple[str, str, int]:
        return self.day, "" if self.quoted_day else self.facts.time or "", -self.depth

    @property
    def voice(self) -> tuple[int, int]:
        """The same throughout one document, or one mail within a reply."""
        return self.facts.passages.start, self.depth

    @property
    def is_news(self) -> bool:
        return is_news(self.facts)

    def quote(self) -> Quote:
        """With as much of the rest of its paragraph as is quickly read, and with its provisos."""
        text, end = self.stored.passage.text, self.end
        for left, right in sentence_spans(text[self.end :].partition("\n")[0]):
            if self.end + right - self.start > _SHOWN_CHARS and not is_proviso(
                text[self.end + left : self.end + right]
            ):
                break
            end = self.end + right
        return Quote.of(self.stored, self.start, end)

    @property
    def _columns(self) -> str:
        return self.stored.passage.columns * (self.line.kind is Kind.ROW)


def is_news(facts: Facts) -> bool:
    """It tells what was said on a day, where rules and tables tell how things stand."""
    return facts.kind in ("minutes", "notice", "mail") or (facts.kind not in _STANDING and facts.date_from != "file")


def statements_in(stored: StoredPassage, facts: Facts, reading: Reading) -> Iterator[Statement]:
    text, label, opener = stored.passage.text, "", ""
    quoting = _quoting(stored, facts, reading) if facts.kind == "mail" else {}
    for line in reading.lines(stored):
        row = text.rfind("\n", 0, line.start) + 1
        if not line.says_something:
            label = line.text if line.kind is Kind.LABEL and not line.is_heading and line.start else label
            continue
        marks = _MARKS.match(text, line.start)
        first = marks.end() if marks else line.start
        spans = [(0, line.end - first)] if line.kind is Kind.ROW else sentence_spans(text[first : line.end])
        # 「・日程：…」 and 「場所：…」 go on with the line above them.
        goes_on = bool(_LABEL.match(canonical(line.text))) and line.kind is not Kind.ROW
        is_title = not line.is_ended and not goes_on and line.kind is not Kind.ROW and len(line.text) < 30
        for left, right in spans:
            lead = "\n".join((label, opener * goes_on, text[row : first + left]))
            yield Statement(line, first + left, first + right, facts, lead, *quoting.get(row, (0, "")))
        opener = opener if goes_on else line.text
        label = line.text if is_title and line.number else label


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
            if one is stored:
                found[row.start()] = depth, days.get(depth, "") if depth else ""
    return found
