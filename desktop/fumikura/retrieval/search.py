"""One search, from the question to its evidence."""

import sqlite3
import time

from fumikura.base.errors import Cancelled, FumikuraError
from fumikura.base.i18n import tr
from fumikura.base.monitor import Monitor
from fumikura.library.store import load_passages, passages_with_vectors
from fumikura.library.vectors import Vectors
from fumikura.retrieval.answerable import is_answerable
from fumikura.retrieval.evidence import choose_evidence
from fumikura.retrieval.keywords import Keywords
from fumikura.retrieval.question import Question
from fumikura.retrieval.ranking import Meaning, rank
from fumikura.retrieval.results import Quote, SearchResult

_KEYWORD_CANDIDATES = 100
_VECTOR_CANDIDATES = 30


def search(
    db: sqlite3.Connection, vectors: Vectors | None, question: Question, top: int, evidence_chars: int, monitor: Monitor
) -> SearchResult:
    started = time.perf_counter()
    keywords = Keywords(db, question)
    if not keywords.passage_count:
        raise FumikuraError(tr("The library has no documents yet. Add a folder first."))
    meaning, near = _by_meaning(db, vectors, question, max(top, _VECTOR_CANDIDATES), monitor)
    ids = {*near, *keywords.propose(max(top, _KEYWORD_CANDIDATES))}
    hits = rank(load_passages(db, ids), keywords, meaning)
    evidence = choose_evidence(hits, question, keywords, evidence_chars)
    return SearchResult(
        question.text,
        [Quote.of(hit.stored) for hit in hits[:top]],
        [Quote.of(excerpt.stored, excerpt.start, excerpt.end) for excerpt in evidence],
        is_answerable(question, hits),
        time.perf_counter() - started,
    )


def _by_meaning(
    db: sqlite3.Connection, vectors: Vectors | None, question: Question, count: int, monitor: Monitor
) -> tuple[Meaning | None, list[int]]:
    try:
        if vectors is None or (embedder := vectors.embedder_for_search(db, monitor)) is None:
            return None, []
        vector = embedder.embed_question(question.text, monitor.cancel)
        near = vectors.index.nearest(vector, count, monitor.cancel)
    except Cancelled:
        raise
    except FumikuraError as error:
        monitor.on_notice(tr("{cause} Searching goes by keywords.", cause=error))
        return None, []
    return Meaning(vector, embedder.model.embedding.weight), passages_with_vectors(db, near)
