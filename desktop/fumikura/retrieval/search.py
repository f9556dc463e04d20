"""One search, from the question to its evidence."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

from fumikura.base.errors import Cancelled, Damaged, FumikuraError, NoDocuments
from fumikura.base.i18n import tr
from fumikura.base.monitor import Monitor
from fumikura.library.view import LibraryView
from fumikura.models.encoders.reranker import Reranker
from fumikura.retrieval.evidence import PASSAGES, choose_evidence, quote_of
from fumikura.retrieval.follow_up import continuing, is_topic_of_its_own, merged, needs_earlier
from fumikura.retrieval.matching.candidates import accepted, best_by_keywords, every_match
from fumikura.retrieval.matching.keywords import Keywords
from fumikura.retrieval.question.parsing import Question
from fumikura.retrieval.ranking.answerable import is_answerable
from fumikura.retrieval.ranking.passages import Hit, Meaning, rank
from fumikura.retrieval.ranking.statements import Statement, rank_statements
from fumikura.retrieval.results import Quote, SearchResult
from fumikura.retrieval.unread_files import unread_by_name
from fumikura.retrieval.versions.folding import fold_versions

EVIDENCE_CHARS = 300
KEYWORD_CANDIDATES = 100
VECTOR_CANDIDATES = 30
_RERANKED = 12
_OWN_SHARE = 0.25
"""How much of our own score is kept beside the reranker's. By judgement: no Japanese reranker has been measured."""
_RERANKER_WEIGHT = 2.0
"""Choosing sentences counts shared words once more, and at 1 would undo the reranker's order."""
_MAX_UNREAD = 5


@dataclass(frozen=True)
class Search:
    question: Question
    top: int
    evidence_chars: int
    every: bool = False
    earlier: str | None = None
    """The question before this one, which it may continue."""


class _Asked(NamedTuple):
    vector: Future[bytes]
    weight: float


class _Ranked(NamedTuple):
    keywords: Keywords
    hits: list[Hit]
    current: list[Hit]
    """Without those of versions that are set aside."""
    statements: list[Statement]


def search(view: LibraryView, request: Search, reranker: Reranker | None, monitor: Monitor) -> SearchResult:
    started, question = time.perf_counter(), request.question
    if view.is_empty:
        raise NoDocuments

    def ranked(sought: Question) -> _Ranked:
        asked = _start_embedding(view, sought, monitor)
        keywords = Keywords(view, sought)
        candidates = {c.id: c for c in best_by_keywords(view, keywords, max(request.top, KEYWORD_CANDIDATES))}
        count = max(request.top, VECTOR_CANDIDATES)
        meaning, near = _by_meaning(view, asked, count, monitor) if asked else (None, [])
        candidates |= {c.id: c for c in accepted(view, set(near) - candidates.keys(), sought.operators)}
        hits = _reranked(rank(list(candidates.values()), keywords, meaning), sought, reranker, monitor)
        hits = fold_versions(view, hits, keywords)
        current = [hit for hit in hits if not hit.set_aside]
        return _Ranked(keywords, hits, current, rank_statements(current[:PASSAGES], keywords))

    searched, decided = None, None
    both = merged(question, request.earlier) if request.earlier else None
    cannot_stand_alone = bool(both) and needs_earlier(question)
    best = ranked(both[0] if both and cannot_stand_alone else question)
    if both and (cannot_stand_alone or not is_topic_of_its_own(best.statements)):
        together = best if cannot_stand_alone else ranked(both[0])
        continued = continuing(together.statements, together.keywords, both[1])
        if continued or cannot_stand_alone:
            best = together._replace(statements=continued or together.statements)
            searched, decided = both[0].text, bool(continued)
    keywords, hits, current, statements = best
    evidence = choose_evidence(view, statements, current[PASSAGES:], keywords, request.evidence_chars)
    unread = unread_by_name(view, keywords)
    if request.every:
        listed = [*map(Quote.of, every_match(view, keywords)), *(quote for _, quote in unread)]
    else:
        listed = _with_unread(hits[: request.top], unread[:_MAX_UNREAD])[: request.top]
    answerable = is_answerable(statements, keywords) if decided is None else decided
    return SearchResult(question.text, listed, evidence, answerable, time.perf_counter() - started, searched=searched)


def _with_unread(hits: list[Hit], unread: list[tuple[float, Quote]]) -> list[Quote]:
    """A name goes before the first passage that holds less of the question."""
    listed = [(hit.features["word_coverage"], quote_of(hit)) for hit in hits]
    for coverage, quote in unread:
        listed.insert(
            next((at for at, (other, _) in enumerate(listed) if other < coverage), len(listed)), (coverage, quote)
        )
    return [quote for _, quote in listed]


def _by_meaning(view: LibraryView, asked: _Asked, count: int, monitor: Monitor) -> tuple[Meaning | None, list[int]]:
    try:
        vector = asked.vector.result()
        return Meaning(vector, asked.weight), view.nearest(vector, count, monitor.cancel)
    except (Cancelled, Damaged):
        raise
    except FumikuraError as error:
        monitor.on_notice(tr("{cause} Searching goes by keywords.", cause=error))
        return None, []


def _start_embedding(view: LibraryView, question: Question, monitor: Monitor) -> _Asked | None:
    """The embedder's process works while this one goes through the keywords."""
    if (embedder := view.embedder(monitor)) is None:
        return None
    thread = ThreadPoolExecutor(1)
    vector = thread.submit(embedder.embed_question, question.text, monitor.cancel)
    thread.shutdown(wait=False)
    return _Asked(vector, embedder.model.embedding.weight)


def _reranked(hits: list[Hit], question: Question, reranker: Reranker | None, monitor: Monitor) -> list[Hit]:
    best, rest = hits[:_RERANKED], hits[_RERANKED:]
    texts = [f"{hit.stored.path.stem}\n{hit.stored.passage.embedded_text}" for hit in best]
    try:
        logits = reranker.score(question.text, texts, monitor.cancel) if reranker and best else None
    except Cancelled:
        raise
    except FumikuraError as error:
        monitor.on_notice(str(error))
        return hits
    if logits is None:
        return hits
    # Lifted together, so that none falls below the passages that were not reranked.
    floor, lowest = best[-1].score, min(logits)
    for hit, logit in zip(best, logits, strict=True):
        hit.score = floor + _OWN_SHARE * (hit.score - floor) + _RERANKER_WEIGHT * (logit - lowest)
    return sorted(best, key=lambda hit: -hit.score) + rest
