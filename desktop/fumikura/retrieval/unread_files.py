"""Files that could not be read are still found by their names, so that nobody takes silence for absence."""

import sqlite3
from functools import lru_cache
from pathlib import Path

from fumikura.base.i18n import tr
from fumikura.japanese.normalize import squeeze
from fumikura.japanese.spelling import canonical
from fumikura.japanese.terms import bigrams
from fumikura.library.passages.index_terms import index_terms
from fumikura.library.storage.schema import DENIED
from fumikura.readers.problems import Problem, ReadError, to_stored
from fumikura.retrieval.matching.keywords import Keywords
from fumikura.retrieval.results import Quote

_MIN_COVERAGE = 0.6
_MIN_NAME_CHARS = 3


def unread_by_name(db: sqlite3.Connection, keywords: Keywords, files: set[int] | None) -> list[tuple[float, Quote]]:
    """Hits with no text, each with the share of the question that its name holds, best first."""
    question = keywords.question
    asked, pairs = squeeze(canonical(question.text)), set(question.pairs)
    found = []
    query = "SELECT id, path FROM files WHERE passage_count = 0 AND offline != ? AND problems != ?"
    for file_id, path in db.execute(query, (DENIED, to_stored([ReadError(Problem.DENIED)]))):
        stem, name_pairs = _plain(path)
        if (
            (files is None or file_id in files)
            and not pairs.isdisjoint(name_pairs)
            and question.operators.accept(Path(path).name)
        ):
            coverage = keywords.word_coverage(keywords.matches(index_terms(Path(path).name)))
            if coverage >= _MIN_COVERAGE or (len(stem) >= _MIN_NAME_CHARS and stem in asked):
                found.append(
                    (
                        coverage,
                        Quote(
                            Path(path), tr("Only its name matches; the file could not be read"), "", (), "", None, 0, 0
                        ),
                    )
                )
    return sorted(found, key=lambda pair: (-pair[0], pair[1].path))


@lru_cache(maxsize=50_000)
def _plain(path: str) -> tuple[str, frozenset[str]]:
    stem = canonical(Path(path).stem)
    return squeeze(stem), frozenset(bigrams(stem))
