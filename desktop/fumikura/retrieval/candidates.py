"""The passages worth ranking: FTS5's best and the nearest vectors, within the scope."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from fumikura.japanese.terms import bigrams
from fumikura.library.store import StoredPassage, load_passages
from fumikura.retrieval.keywords import Keywords, joined
from fumikura.retrieval.operators import Operators

_BATCH = 100
_IN_SCOPE = "(?1 IS NULL OR file_id IN (SELECT value FROM json_each(?1)))"


def best_by_keywords(
    db: sqlite3.Connection, keywords: Keywords, files: set[int] | None, count: int
) -> list[StoredPassage]:
    operators = keywords.question.operators
    # A phrase's pairs narrow the search; `accept` has the last word.
    needed = [pair for phrase in operators.phrases for pair in bigrams(phrase) if len(pair) == 2 and not pair.isascii()]
    query = " AND ".join(f"({part})" for part in (keywords.any_of(), joined("AND", needed)) if part)
    if not query:
        return []
    if files is None and not operators:
        ids = db.execute("SELECT rowid FROM terms WHERE terms MATCH ? ORDER BY rank LIMIT ?", (query, count))
        return load_passages(db, (row[0] for row in ids))
    return list(islice(accepted(db, _matching(db, query, files, "rank"), operators), count))


def every_match(db: sqlite3.Connection, keywords: Keywords, files: set[int] | None) -> list[StoredPassage]:
    """In the order of their files' names, and of their place in the file."""
    ids = _matching(db, query, files, "passages.id") if (query := keywords.all_of()) else iter(())
    return sorted(accepted(db, ids, keywords.question.operators), key=lambda stored: (stored.path, stored.id))


def nearest_within(db: sqlite3.Connection, vector: bytes, files: set[int], count: int) -> list[int]:
    """Compared one by one: Chroma's nearest might all lie outside the scope."""
    rows = db.execute(
        f"SELECT passages.id, vector FROM passages JOIN vectors USING (digest) WHERE {_IN_SCOPE}",
        (json.dumps(list(files)),),
    )
    asked = np.frombuffer(vector, "<f4")
    cosines = {passage_id: float(asked @ np.frombuffer(stored, "<f4")) for passage_id, stored in rows}
    return sorted(cosines, key=cosines.__getitem__, reverse=True)[:count]


def accepted(db: sqlite3.Connection, ids: Iterable[int], operators: Operators) -> Iterator[StoredPassage]:
    remaining = iter(ids)
    while batch := list(islice(remaining, _BATCH)):
        for stored in load_passages(db, batch):
            passage = stored.passage
            if not operators or operators.accept("\t|".join((stored.path.name, *passage.headings, passage.text))):
                yield stored


def _matching(db: sqlite3.Connection, query: str, files: set[int] | None, order: str) -> Iterator[int]:
    statement = f"SELECT passages.id FROM terms CROSS JOIN passages ON passages.id = terms.rowid WHERE terms MATCH ?2 AND {_IN_SCOPE} ORDER BY {order}"
    return (row[0] for row in db.execute(statement, (files and json.dumps(list(files)), query)))
