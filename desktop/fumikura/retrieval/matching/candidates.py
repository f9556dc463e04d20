"""The passages worth ranking: the best by keywords and the nearest vectors, within the scope."""

import json
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from fumikura.japanese.terms import bigrams
from fumikura.library.passages.store import StoredPassage, load_passages, passages_with_vectors
from fumikura.library.vectors.chroma import VectorIndex
from fumikura.retrieval.matching.bm25 import propose
from fumikura.retrieval.matching.keywords import Keywords, joined
from fumikura.retrieval.question.operators import Operators

_BATCH = 100
_QUICK_TO_COMPARE = 5000
_SPARE_FOR_A_SCOPE = 10
_IN_SCOPE = "(?1 IS NULL OR file_id IN (SELECT value FROM json_each(?1)))"


def best_by_keywords(
    db: sqlite3.Connection, keywords: Keywords, files: set[int] | None, count: int
) -> list[StoredPassage]:
    operators = keywords.question.operators
    # A phrase's pairs narrow the search; `accept` has the last word.
    needed = [pair for phrase in operators.phrases for pair in bigrams(phrase) if len(pair) == 2 and not pair.isascii()]
    proposed = propose(db, keywords, joined("AND", needed), files)
    return list(islice(accepted(db, proposed, operators), count))


def every_match(db: sqlite3.Connection, keywords: Keywords, files: set[int] | None) -> list[StoredPassage]:
    """In the order of their files' names, and of their place in the file."""
    statement = f"SELECT passages.id FROM terms CROSS JOIN passages ON passages.id = terms.rowid WHERE terms MATCH ?2 AND {_IN_SCOPE}"
    rows = db.execute(statement, (files and json.dumps(list(files)), query)) if (query := keywords.all_of()) else ()
    ids = (row[0] for row in rows)
    return sorted(accepted(db, ids, keywords.question.operators), key=lambda stored: (stored.path, stored.id))


def best_by_meaning(
    db: sqlite3.Connection,
    index: VectorIndex,
    vector: bytes,
    files: set[int] | None,
    count: int,
    cancel: threading.Event,
) -> list[int]:
    """Passage ids. Where Chroma cannot serve, or its nearest lie outside the scope, every vector is compared."""
    scope = json.dumps(list(files)) if files else None
    size = "SELECT total(passage_count) FROM files WHERE id IN (SELECT value FROM json_each(?))"
    if not scope or db.execute(size, (scope,)).fetchone()[0] > _QUICK_TO_COMPARE:
        nearest = index.nearest(vector, count * (_SPARE_FOR_A_SCOPE if scope else 1), cancel)
        query = f"""SELECT p.id FROM json_each(?2) near CROSS JOIN vectors v ON v.id = near.value
                    JOIN passages p USING (digest) WHERE {_IN_SCOPE} ORDER BY near.key"""
        found = [row[0] for row in db.execute(query, (scope, json.dumps(nearest or [])))]
        if nearest is not None and (not scope or len(found) >= count):
            return found[:count] if scope else found
    return _nearest_of_all(db, vector, scope, count)


def _nearest_of_all(db: sqlite3.Connection, vector: bytes, scope: str | None, count: int) -> list[int]:
    if scope:
        within = "file_id IN (SELECT value FROM json_each(?))"
        rows = db.execute(f"SELECT p.id, vector FROM passages p JOIN vectors USING (digest) WHERE {within}", (scope,))
    else:
        rows = db.execute("SELECT id, vector FROM vectors")
    asked = np.frombuffer(vector, "<f4")
    best: list[tuple[float, int]] = []
    while batch := rows.fetchmany(_QUICK_TO_COMPARE):
        cosines = np.einsum("ij,j", np.frombuffer(b"".join(r[1] for r in batch), "<f4").reshape(len(batch), -1), asked)
        best += ((-float(cosines[at]), batch[at][0]) for at in np.argsort(-cosines)[:count])
    ids = [key for _, key in sorted(best)[:count]]
    return ids if scope else passages_with_vectors(db, ids)


def accepted(db: sqlite3.Connection, ids: Iterable[int], operators: Operators) -> Iterator[StoredPassage]:
    remaining = iter(ids)
    while batch := list(islice(remaining, _BATCH)):
        for stored in load_passages(db, batch):
            passage = stored.passage
            if not operators or operators.accept("\t|".join((stored.path.name, *passage.headings, passage.text))):
                yield stored
