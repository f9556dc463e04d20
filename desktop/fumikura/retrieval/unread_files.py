"""Files that could not be read are still found by their names, so that nobody takes silence for absence."""

from functools import lru_cache
from pathlib import Path

from fumikura.base.i18n import tr
from fumikura.japanese.normalize import squeeze
from fumikura.japanese.spelling import canonical
from fumikura.japanese.terms import bigrams
from fumikura.library.passages.index_terms import index_terms
from fumikura.library.view import LibraryView
from fumikura.retrieval.matching.keywords import Keywords
from fumikura.retrieval.results import Quote

_MIN_COVERAGE = 0.6
_MIN_NAME_CHARS = 3


def unread_by_name(view: LibraryView, keywords: Keywords) -> list[tuple[float, Quote]]:
    """Hits with no text, each with the share of the question that its name holds, best first."""
    question = keywords.question
    asked, pairs = squeeze(canonical(question.text)), set(question.pairs)

    def coverage(path: str) -> float:
        return keywords.word_coverage(keywords.matches(index_terms(Path(path).name)))

    def is_asked_for(path: str) -> bool:
        stem, name_pairs = _plain(path)
        if pairs.isdisjoint(name_pairs) or not question.operators.accept(Path(path).name):
            return False
        return coverage(path) >= _MIN_COVERAGE or (len(stem) >= _MIN_NAME_CHARS and stem in asked)

    remark = tr("Only its name matches; the file could not be read")
    found = [
        (coverage(file.path), Quote(Path(file.path), remark, "", (), "", None, 0, 0))
        for file in view.files(is_asked_for, unread=True)
    ]
    return sorted(found, key=lambda pair: (-pair[0], pair[1].path))


@lru_cache(maxsize=50_000)
def _plain(path: str) -> tuple[str, frozenset[str]]:
    stem = canonical(Path(path).stem)
    return squeeze(stem), frozenset(bigrams(stem))
