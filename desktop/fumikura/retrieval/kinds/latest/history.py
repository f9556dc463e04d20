"""All that the documents have said on a matter, one word from each, oldest first."""

from dataclasses import dataclass
from functools import cache

from fumikura.library.facts.facts import Facts
from fumikura.library.passages.store import StoredPassage
from fumikura.retrieval.kinds.latest import signs
from fumikura.retrieval.kinds.latest.matter import Fit, Matter, Word
from fumikura.retrieval.kinds.latest.statements import Statement, is_news, statements_in
from fumikura.retrieval.kinds.latest.values import sort_wanted
from fumikura.retrieval.ranking.ranker import Ranker, Ranking

_MAX_PASSAGES = 30
_WORTH_READING = 0.25
_THREAD_PASSAGES = 3


@dataclass(frozen=True)
class History:
    matter: Matter
    words: list[Word]
    best: Word | None
    """That of the document which quoting would answer from, if that speaks of the matter."""
    best_statement: Statement


def history_of(ranker: Ranker, ranking: Ranking) -> History | None:
    """None, and soon, where no minutes, notice or mail speaks of it."""
    matter = Matter(ranking.keywords, sort_wanted(ranking.keywords.question))
    if not matter.things or not ranking.candidates:
        return None
    of_file = cache(ranker.view.facts_of)

    def facts_of(stored: StoredPassage) -> Facts | None:
        return next((facts for facts in of_file(stored.file_id) if stored.id in facts.passages), None)

    near = (hit for hit in ranking.hits if matter.share(matter.things, hit.matched) >= _WORTH_READING)
    news = [(hit.stored, facts) for hit in near if (facts := facts_of(hit.stored)) and is_news(facts)]
    first = ranking.candidates[0].unit.lines[0]
    if not news or not (first_facts := facts_of(first.stored)):
        return None
    # Of a long series, the best matches and the newest.
    newest = sorted(news, key=lambda pair: pair[1].date, reverse=True)
    read = {s.id: (s, facts) for s, facts in (*news[: _MAX_PASSAGES // 2], *newest[: _MAX_PASSAGES // 2])}
    for mail in [facts for _, facts in news[:3] if facts.kind == "mail"]:
        for one in ranker.view.facts.thread(mail)[:_MAX_PASSAGES]:
            read |= {stored.id: (stored, one) for stored in ranker.reading.passages(one.passages[:_THREAD_PASSAGES])}
    read[first.stored.id] = first.stored, first_facts
    statements = [one for stored, facts in read.values() for one in statements_in(stored, facts, ranker.reading)]
    places = {line.place for line in ranking.candidates[0].unit.lines}
    if not (own := [one for one in statements if one.line.place in places]):
        return None
    best = max(own, key=lambda one: matter.share(matter.things, matter.around(one)))
    statements = [one for one in statements if one.is_news or one in own]
    matter.learn_from(best, statements)
    words = _one_from_each([word for one in statements if (word := matter.word_in(one))], best)
    return History(matter, words, next((word for word in words if word.statement.voice == best.voice), None), best)


def _one_from_each(words: list[Word], best: Statement) -> list[Word]:
    def worth(word: Word) -> tuple[object, ...]:
        text = word.statement.text
        is_settled = not (signs.weighs(text) or signs.requests(text))
        is_changed = word.changes and word.fit is Fit.ANSWERS
        return word.fit, is_settled, word.calls_off, word.statement is best or is_changed, word.weight, word.is_direct

    chosen = {word.statement.voice: word for word in sorted(words, key=worth)}
    # A mail that a reply quotes may be there itself, with its own date.
    unquoted = {word.statement.text for word in chosen.values() if not word.statement.depth}
    kept = (word for word in chosen.values() if not (word.statement.depth and word.statement.text in unquoted))
    return sorted(kept, key=lambda word: word.statement.order)
