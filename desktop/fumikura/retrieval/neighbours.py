"""What a statement cannot be understood without: its subject, its list's lead-in, the list it announces, an exception."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from fumikura.japanese.sentences import is_proviso, sentence_spans
from fumikura.library.passages.store import StoredPassage
from fumikura.library.view import LibraryView
from fumikura.retrieval.ranking.statements import Statement, is_in_article, statement_spans

_POINTS_BACK = re.compile(
    r"(?:それ|これ)[らはがをもにで]|(?:その|この)(?!ほか|他|後|ため|規|法律|文書|章|節)|同(?:氏|社|日|条|項)|彼女?[はがの]"
)
_ITEM = re.compile(
    r"[・･●○■□◆\-*①-⑳]|[（(][0-9０-９a-zア-ン一二三四五六七八九十]{1,2}[）)]|[0-9０-９]{1,2}[.．）)]|[一二三四五六七八九十ア-ン]\s"
)
_ANNOUNCES = re.compile(r"(?:次|以下|下記|下|左)(?:の|に掲げる|に定める|表)|[:：]$")
_EXCEPTION = re.compile(
    r"[0-9０-９]*\s*(?P<of>前[0-9０-９一二三各]?項|(?:第[0-9０-９]+項(?:及び|又は|および|または|、|から)?)+(?:まで)?)(?:の規定|の定め)?に(?:も)?(?:かかわらず|関わらず|拘らず)"
)
_CLAUSE = re.compile(r"([0-9０-９]{1,2})[ 　]")
_NOTE = re.compile(r"※|[（(]注|注[0-9０-９]?[）):：]")
_GOES_ON = re.compile("以後|以降|その後|なお")
_LIST_CHARS = 240


@dataclass(frozen=True)
class Excerpt:
    stored: StoredPassage
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.stored.passage.text[self.start : self.end]


def needed_with(view: LibraryView, statement: Statement) -> list[Excerpt]:
    stored = statement.hit.stored
    own = Excerpt(stored, statement.start, statement.end)
    # Statements run on across passages, but not across headings, even where the next one reads the same.
    near = view.passages((stored.id - 1, stored.id + 1))
    section = [
        p
        for p in near
        if (p.file_id, p.passage.headings) == (stored.file_id, stored.passage.headings)
        and not (p if p.id > stored.id else stored).passage.body_start
    ]
    excerpts = [
        Excerpt(p, *span) for p in sorted([stored, *section], key=lambda p: p.id) for span in statement_spans(p.passage)
    ]
    at = excerpts.index(own)
    return list(_needed(own, excerpts[:at], excerpts[at + 1 :]))


def _needed(own: Excerpt, before: list[Excerpt], after: list[Excerpt]) -> Iterator[Excerpt]:
    if before and (_POINTS_BACK.match(own.text) or _EXCEPTION.match(own.text)):
        yield before[-1]
    elif _is_entry(own):
        lead_in = next((excerpt for excerpt in reversed(before) if not _is_entry(excerpt)), None)
        if lead_in and _ANNOUNCES.search(lead_in.text):
            yield lead_in
    if after and _ANNOUNCES.search(own.text) and not own.stored.passage.columns:
        yield from _entries(after)
    if after and (_NOTE.match(after[0].text) or (is_in_article(own.stored.passage) and _GOES_ON.match(after[0].text))):
        yield after[0]
    yield from _exceptions(own, before, after)


def _exceptions(own: Excerpt, before: list[Excerpt], after: list[Excerpt]) -> Iterator[Excerpt]:
    """A ただし later in the same paragraph, and any later 項 that sets this one aside."""
    numbered = (_CLAUSE.match(excerpt.text) for excerpt in reversed([*before, own]))
    clause = next((int(match[1]) for match in numbered if match), 1)
    clauses_passed = 0
    for excerpt in after:
        if exception := _EXCEPTION.match(excerpt.text):
            named = [int(number) for number in re.findall(r"第(\d+)項", exception["of"])]
            if min(named) <= clause <= max(named) if named else clauses_passed == 0 or exception["of"] != "前項":
                yield excerpt
        elif (
            excerpt.stored is own.stored
            and "\n" not in own.stored.passage.text[own.end : excerpt.start]
            and _has_proviso(excerpt)
        ):
            yield excerpt
        clauses_passed += bool(_CLAUSE.match(excerpt.text))


def _has_proviso(excerpt: Excerpt) -> bool:
    return any(is_proviso(excerpt.text[start:end]) for start, end in sentence_spans(excerpt.text))


def _entries(after: list[Excerpt]) -> Iterator[Excerpt]:
    """The first items of a list, as one excerpt."""
    first = last = after[0]
    if _is_entry(first):
        for excerpt in after[1:]:
            if excerpt.stored is not first.stored or not _is_entry(excerpt) or excerpt.end - first.start > _LIST_CHARS:
                break
            last = excerpt
        yield Excerpt(first.stored, first.start, last.end)


def _is_entry(excerpt: Excerpt) -> bool:
    return bool(excerpt.stored.passage.columns or _ITEM.match(excerpt.text))
