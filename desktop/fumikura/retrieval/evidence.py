"""Choosing the sentences that answer, best first."""

import math
from collections.abc import Iterator
from dataclasses import replace

from fumikura.japanese.normalize import squeeze
from fumikura.library.view import LibraryView
from fumikura.retrieval.matching.keywords import Keywords
from fumikura.retrieval.neighbours import needed_with
from fumikura.retrieval.ranking.passages import Hit
from fumikura.retrieval.ranking.statements import Statement, rank_statements, statement_spans
from fumikura.retrieval.results import Quote
from fumikura.retrieval.versions.folding import similarity

PASSAGES = 10


def choose_evidence(
    view: LibraryView, statements: list[Statement], further: list[Hit], keywords: Keywords, budget: int
) -> list[Quote]:
    """At least `budget` characters, where there are that many. `further` passages are opened only to make them up."""
    chosen: list[Quote] = []
    odds = {id(statement): math.exp(statement.score - statements[0].score) for statement in statements}
    all_odds = sum(odds.values()) or 1
    for statement in _in_order(statements, further, keywords):
        if sum(len(squeeze(quote.text)) for quote in chosen) >= budget:
            break
        chance = odds.get(id(statement), 0) / all_odds
        quotes = [replace(quote_of(statement.hit, statement.start, statement.end), chance=chance)]
        quotes += [replace(Quote.of(e.stored, e.start, e.end), completes=True) for e in needed_with(view, statement)]
        for quote in quotes:
            if not _is_repeat(quote, chosen):
                chosen.append(quote)
    return chosen


def quote_of(hit: Hit, start: int = 0, end: int | None = None) -> Quote:
    """With its copies, and with what older versions say in its place where that differs."""
    quote = Quote.of(hit.stored, start, end)
    older = []
    for stored in hit.older:
        if end is None:
            older.append(Quote.of(stored))
        elif squeeze(quote.text) not in squeeze(stored.passage.text):
            versions = (Quote.of(stored, *span) for span in statement_spans(stored.passage))
            older.append(max(versions, key=lambda version: similarity(version.text, quote.text)))
    copies = tuple(dict.fromkeys(stored.path for stored in hit.copies))
    return replace(quote, copies=copies, older=tuple(older), newer=hit.newer)


def _in_order(statements: list[Statement], further: list[Hit], keywords: Keywords) -> Iterator[Statement]:
    yield from statements
    for first in range(0, len(further), PASSAGES):
        yield from rank_statements(further[first : first + PASSAGES], keywords)


def _is_repeat(quote: Quote, chosen: list[Quote]) -> bool:
    """The same words under another heading are another fact, as 「5日とする。」 is."""
    return any(
        (
            other.passage_id == quote.passage_id
            and other.start < quote.start + len(quote.text)
            and quote.start < other.start + len(other.text)
        )
        or (squeeze(other.text), other.context, other.path.stem)
        == (squeeze(quote.text), quote.context, quote.path.stem)
        for other in chosen
    )
