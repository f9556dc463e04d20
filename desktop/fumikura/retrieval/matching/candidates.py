"""The passages worth ranking: the best by keywords and the nearest vectors, within the scope."""

from collections.abc import Iterable, Iterator
from itertools import islice

from fumikura.japanese.terms import bigrams
from fumikura.library.passages.store import StoredPassage
from fumikura.library.view import LibraryView
from fumikura.retrieval.matching.bm25 import propose
from fumikura.retrieval.matching.keywords import Keywords, joined
from fumikura.retrieval.question.operators import Operators

_BATCH = 100


def best_by_keywords(view: LibraryView, keywords: Keywords, count: int) -> list[StoredPassage]:
    operators = keywords.question.operators
    # A phrase's pairs narrow the search; `accept` has the last word.
    needed = [pair for phrase in operators.phrases for pair in bigrams(phrase) if len(pair) == 2 and not pair.isascii()]
    return list(islice(accepted(view, propose(view, keywords, joined("AND", needed)), operators), count))


def every_match(view: LibraryView, keywords: Keywords) -> list[StoredPassage]:
    """In the order of their files' names, and of their place in the file."""
    ids = view.in_scope(view.matching(query)).tolist() if (query := keywords.all_of()) else []
    return sorted(accepted(view, ids, keywords.question.operators), key=lambda stored: (stored.path, stored.id))


def accepted(view: LibraryView, ids: Iterable[int], operators: Operators) -> Iterator[StoredPassage]:
    remaining = iter(ids)
    while batch := list(islice(remaining, _BATCH)):
        for stored in view.passages(batch):
            passage = stored.passage
            if not operators or operators.accept("\t|".join((stored.path.name, *passage.headings, passage.text))):
                yield stored
