"""The sentences that stand for a document, however long it is."""

import math
import re
from collections import Counter
from dataclasses import dataclass

from fumikura.japanese.spelling import canonical
from fumikura.japanese.terms import words
from fumikura.library.facts.facts import Facts
from fumikura.library.passages.store import StoredPassage
from fumikura.library.view import LibraryView
from fumikura.retrieval.kinds.latest import signs
from fumikura.retrieval.results import Quote
from fumikura.retrieval.units.lines import Line, lines_of

_SAMPLED_PASSAGES = 300
_MIN_CHARS, _MAX_CHARS = 12, 160
_DECIDES = re.compile("決定|決[まめ]|確定|承認|合意|[とに](?:する|します|した|しました|な[っり])|方針")
_ASSIGNS = re.compile("担当|までに|さんが|[(][一-龠]{1,4}[)]$")
_FIGURE = re.compile("[0-9](?:[円%日月時人名台個件回]|か月)")
_OF_THE_MEETING = re.compile(r"\W*(?:日 ?時|場 ?所|出 ?席|欠 ?席|参加者|記 ?録|司会|議長|作成)者?[: \t]")
_CLOSING = re.compile("を証するため|次のとおり.{0,12}(?:締結|契約)する")
_BOILERPLATE = re.compile("目的|趣旨|附則|改廃|施行|委任|雑則")


@dataclass(frozen=True)
class _Candidate:
    quote: Quote
    words: frozenset[str]
    bonus: float
    section: tuple[str, ...]


def gist(view: LibraryView, documents: list[Facts], budget: int) -> tuple[list[StoredPassage], list[Quote]]:
    """In the document's order, with their passages. Minutes may take twice the budget, so as to lose no decision."""
    ids, kind = range(documents[0].passages.start, documents[-1].passages.stop), documents[0].kind
    passages = view.passages(ids[:: -(-len(ids) // _SAMPLED_PASSAGES)])
    every = [line for stored in passages for line in lines_of(stored, opens_file=stored.id == ids[0])]
    lines = [line for line in every if line.says_something and not line.is_quoted] or every
    # A title above all the rest is no section.
    depth = 1 + (len({line.stored.passage.headings[:1] for line in lines} - {()}) == 1)
    candidates = [
        _Candidate(quote, _content(quote), _bonus(line, kind), quote.headings[:depth])
        for line in lines
        if (quote := Quote.of(line.stored, line.start, line.end))
    ]
    outline = _outline(every, depth, budget // 2) if kind in ("rules", "contract") else {}
    room = budget * 2 if kind == "minutes" else budget - sum(len(quote.text) for quote in outline.values()) // 2
    chosen = _chosen([one for one in candidates if one.bonus] or candidates, room)
    covered = {one.section for one in chosen}
    quotes = [*(one.quote for one in chosen), *(quote for section, quote in outline.items() if section not in covered)]
    cited = {quote.passage_id for quote in quotes}
    return [stored for stored in passages if stored.id in cited], sorted(quotes, key=lambda q: (q.passage_id, q.start))


def _content(quote: Quote) -> frozenset[str]:
    return frozenset(word for word in words(canonical(quote.text)) if len(word) > 1)


def _bonus(line: Line, kind: str | None) -> float:
    text, passage = canonical(line.text), line.stored.passage
    heading, has_figure = "".join(passage.headings[-1:]), bool(_FIGURE.search(text))
    if kind == "minutes":
        if _OF_THE_MEETING.match(text):
            return 0
        is_decided = _DECIDES.search(heading + text) or signs.changes(text) or signs.calling_off(text) is not None
        return 0.3 + 2 * bool(is_decided) + has_figure + bool(_ASSIGNS.search(text) or re.search("宿題|担当", heading))
    if kind in ("rules", "contract") and (
        _CLOSING.search(text) or not (line.is_ended or passage.columns or line.style)
    ):
        return 0
    is_sentence = line.is_ended and _MIN_CHARS <= len(line.text) <= _MAX_CHARS
    opens = passage.body_start > 0 and line.start <= passage.body_start + 1
    bonus = (1 if is_sentence else 0.2) * (1.5 if opens else 1)
    return bonus * (0.3 if _BOILERPLATE.search(heading) else 1 + has_figure) if kind in ("rules", "contract") else bonus


def _outline(lines: list[Line], depth: int, budget: int) -> dict[tuple[str, ...], Quote]:
    """The heading of each chapter, or of each article where there are none. Empty if they are too many."""
    found: dict[tuple[str, ...], Quote] = {}
    for line in lines:
        section = line.stored.passage.headings[:depth]
        if line.is_heading and len(section) == depth and line.text.strip() == section[-1] and "附則" not in section[-1]:
            found.setdefault(section, Quote.of(line.stored, line.start, line.end))
    return found if sum(len(quote.text) for quote in found.values()) <= budget else {}


def _chosen(candidates: list[_Candidate], budget: int) -> list[_Candidate]:
    """Each adds the most of the document's frequent words that those before it lack."""
    worth = {word: math.log(1 + count) for word, count in Counter(w for c in candidates for w in c.words).items()}
    sections: Counter[tuple[str, ...]] = Counter()
    chosen: list[_Candidate] = []

    def value(one: _Candidate) -> float:
        quote = one.quote
        crowding = 1 + sections[one.section] / 2 + 2 * sections[quote.headings] * bool(quote.headings)
        return one.bonus * sum(worth[word] for word in one.words) / math.pow(len(quote.text), 0.7) / crowding

    while candidates := [c for c in candidates if not chosen or (c is not chosen[-1] and len(c.quote.text) <= budget)]:
        chosen.append(best := max(candidates, key=value))
        budget -= len(best.quote.text)
        sections.update({best.section, best.quote.headings})
        worth |= {word: worth[word] / 4 for word in best.words}
    return chosen
