"""The best units as quotes, each with all that belongs to it."""

from collections.abc import Iterator
from dataclasses import replace

from fumikura.japanese.normalize import squeeze
from fumikura.retrieval.ranking.passages import Hit
from fumikura.retrieval.ranking.ranker import OPENED, Ranking
from fumikura.retrieval.ranking.scoring import chances
from fumikura.retrieval.ranking.units import Candidate, rank_units
from fumikura.retrieval.results import Quote
from fumikura.retrieval.units.lines import Line, statement_spans
from fumikura.retrieval.units.reading import Reading
from fumikura.retrieval.units.whole import whole_of
from fumikura.retrieval.versions.folding import similarity


def choose_evidence(ranking: Ranking, reading: Reading, budget: int) -> list[Quote]:
    """At least `budget` characters, where there are that many. The first quote of a unit carries its chance."""
    chosen: list[Quote] = []
    quoted: dict[tuple[int, int], int] = {}
    said: set[tuple[object, ...]] = set()
    odds = dict(zip(ranking.candidates, chances([candidate.score for candidate in ranking.candidates]), strict=True))
    for candidate in _in_order(ranking, reading):
        chance = odds.get(candidate, 0)
        if all(line.place in quoted for line in candidate.unit.lines):
            at = quoted[candidate.unit.lines[0].place]
            chosen[at] = replace(chosen[at], chance=chosen[at].chance + chance)
            continue
        if sum(len(squeeze(quote.text)) for quote in chosen) >= budget:
            if candidate in odds:
                continue
            break
        whole = whole_of(candidate.unit, reading, ranking.keywords)
        lines = [line for line in whole.lines if line.place not in quoted and _wording(line) not in said]
        quoted |= dict.fromkeys((line.place for line in lines), len(chosen))
        said.update(map(_wording, lines))
        quotes = [replace(_quote(run, candidate.hit), completes=True) for run in _runs(lines)]
        if quotes:
            why = (*candidate.hit.score.explain(), *(part for score in candidate.scores for part in score.explain()))
            quotes[0] = replace(quotes[0], completes=False, chance=chance, why=why)
            quotes[-1] = replace(quotes[-1], left_out=whole.left_out)
        chosen += quotes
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


def _in_order(ranking: Ranking, reading: Reading) -> Iterator[Candidate]:
    """Further passages are opened only to make up the budget."""
    yield from (*ranking.candidates, *ranking.others)
    for first in range(0, len(ranking.unopened), OPENED):
        yield from rank_units(ranking.unopened[first : first + OPENED], reading, ranking.keywords)


def _runs(lines: list[Line]) -> list[list[Line]]:
    """Lines that follow one another in one passage make one quote."""
    runs: list[list[Line]] = []
    for line in lines:
        last = runs[-1][-1] if runs else None
        adjoins = last and last.stored.id == line.stored.id and last.end <= line.start
        if last and adjoins and not line.stored.passage.text[last.end : line.start].strip():
            runs[-1].append(line)
        else:
            runs.append([line])
    return runs


def _quote(run: list[Line], hit: Hit) -> Quote:
    if run[0].stored.id == hit.stored.id:
        return quote_of(hit, run[0].start, run[-1].end)
    return replace(Quote.of(run[0].stored, run[0].start, run[-1].end), newer=hit.newer)


def _wording(line: Line) -> tuple[object, ...]:
    """The same words under another heading are another fact, as 「5日とする。」 is."""
    passage = line.stored.passage
    return squeeze(line.text), passage.headings, passage.columns, line.stored.path.stem
