"""All that the documents have said on a matter, one word from each, oldest first."""

import re
from dataclasses import dataclass
from functools import cache

from fumikura.japanese.spelling import canonical
from fumikura.japanese.terms import bigrams
from fumikura.library.facts.facts import Facts
from fumikura.library.passages.store import StoredPassage
from fumikura.retrieval.kinds.latest.matter import Matter
from fumikura.retrieval.kinds.latest.statements import Statement, is_news, may_be_a_log, statements_in
from fumikura.retrieval.kinds.latest.values import sort_wanted
from fumikura.retrieval.kinds.latest.word import Fit, Word
from fumikura.retrieval.matching.keywords import joined
from fumikura.retrieval.ranking.ranker import Ranker, Ranking
from fumikura.retrieval.results import Quote

_MAX_PASSAGES = 30
_MAX_FROM_ONE = 3
_WORTH_READING = 0.25
_MAX_THREADS, _THREAD_PASSAGES = 4, 3


@dataclass(frozen=True)
class History:
    matter: Matter
    words: list[Word]
    best: Word | None
    """That of the document which quoting would answer from, if that speaks of the matter."""
    best_statement: Statement
    every: list[Word]

    def all_said_with(self, word: Word) -> list[Quote]:
        """Its document's words on the matter that hold a figure or a change, in their order."""
        own = (other for other in self.every if other.statement.voice == word.statement.voice)
        told = [other for other in own if other.fit is Fit.ANSWERS and (other.values or other.changes)] or [word]
        quotes: list[Quote] = []
        for quote in map(self.matter.quote, told[:_MAX_FROM_ONE]):
            quotes = [earlier for earlier in quotes if earlier.text not in quote.text]
            quotes += [] if any(quote.text in earlier.text for earlier in quotes) else [quote]
        return quotes


def history_of(ranker: Ranker, ranking: Ranking, wants_any_news: bool) -> History | None:
    """None, and soon, where no minutes, notice or mail speaks of it."""
    matter = Matter(ranking.keywords, sort_wanted(ranking.keywords.question), wants_any_news)
    if not matter.things or not ranking.candidates:
        return None
    of_file = cache(ranker.view.facts_of)

    def facts_of(stored: StoredPassage) -> Facts | None:
        return next((facts for facts in of_file(stored.file_id) if stored.id in facts.passages), None)

    first = ranking.candidates[0].unit.lines[0]
    if not (first_facts := facts_of(first.stored)):
        return None
    items = first.stored.passage.headings[-1:] if is_news(first_facts) else ()
    near = [hit.stored for hit in ranking.hits if matter.share(matter.things, hit.matched) >= _WORTH_READING]
    news = [
        (stored, facts)
        for stored in (*near, *_under(ranker, "".join(items)))
        if (facts := facts_of(stored)) and (is_news(facts) or (may_be_a_log(facts) and not stored.passage.columns))
    ]
    if not news:
        return None
    # Of a long series, the best matches and the newest.
    newest = sorted(news, key=lambda pair: (pair[1].date, pair[0].id), reverse=True)
    read = {s.id: (s, facts) for s, facts in (*news[: _MAX_PASSAGES // 2], *newest[: _MAX_PASSAGES // 2])}
    read[first.stored.id] = first.stored, first_facts
    threads: dict[range, str] = {}
    for mail in [facts for facts in (first_facts, *(facts for _, facts in news)) if facts.kind == "mail"]:
        if mail.passages not in threads and len(set(threads.values())) < _MAX_THREADS:
            for one in ranker.view.facts.thread(mail)[:_MAX_PASSAGES]:
                threads[one.passages] = str(mail.passages.start)
                read |= {s.id: (s, one) for s in ranker.reading.passages(one.passages[:_THREAD_PASSAGES])}
    statements = [
        one
        for stored, facts in read.values()
        for one in statements_in(stored, facts, ranker.reading, threads.get(facts.passages, ""))
    ]
    places = {line.place for line in ranking.candidates[0].unit.lines}
    own = [one for one in statements if one.line.place in places]
    if not (best := max(own or [one for one in statements if one.is_news], key=matter.fullness, default=None)):
        return None
    statements = [one for one in statements if one.is_news or one in own]
    matter.learn_from(best, statements)
    every = [word for one in statements if (word := matter.word_in(one))]
    words = _one_from_each(every, best)
    return History(matter, words, next((w for w in words if w.statement.voice == best.voice), None), best, every)


def _under(ranker: Ranker, heading: str) -> list[StoredPassage]:
    """The passages that may have the same heading, which need hold no word of the question."""
    if not (query := joined("AND", bigrams(re.sub(r"[\W\d]+", " ", canonical(heading))))):
        return []
    view = ranker.view
    return ranker.reading.passages(view.in_scope(view.matching(query))[-_MAX_PASSAGES:].tolist())


def _one_from_each(words: list[Word], best: Statement) -> list[Word]:
    def worth(word: Word) -> tuple[object, ...]:
        is_live = bool(word.held_values) or not word.values
        is_changed = word.changes and word.fit is Fit.ANSWERS
        own = word.fit, not word.is_talk, word.calls_off, is_live, not word.is_inferred, is_changed
        return *own, word.statement is best, word.weight, word.is_direct

    chosen = {word.statement.voice: word for word in sorted(words, key=worth)}
    # A mail that a reply quotes may be there itself, with its own date.
    unquoted = {word.statement.text for word in chosen.values() if not word.statement.depth}
    kept = (word for word in chosen.values() if not (word.statement.depth and word.statement.text in unquoted))
    return sorted(kept, key=lambda word: word.statement.order)
