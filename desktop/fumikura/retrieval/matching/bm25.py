"""Passages in the order of BM25. FTS5 only lists where each term stands: its own ranking costs ten times as much."""

import json
import sqlite3
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from fumikura.retrieval.matching.keywords import K1, B, Keywords

_MEASURED = 1000
"""Only the best have their length looked up."""


def propose(db: sqlite3.Connection, keywords: Keywords, required: str, files: set[int] | None) -> Iterator[int]:
    """`required` is an FTS5 query that each must match, or is empty."""
    scores = np.zeros(1 + (db.execute("SELECT max(id) FROM passages").fetchone()[0] or 0), np.float32)
    for term, weight in keywords.telling_terms().items():
        holders, counts = _runs(_ids(db, "SELECT group_concat(doc) FROM instances WHERE term = ?", term))
        scores[holders] += weight * counts / (counts + K1)
    if required:
        ids = _ids(db, "SELECT group_concat(rowid) FROM terms WHERE terms MATCH ?", required)
    else:
        ids = np.flatnonzero(scores)
    if files is not None:
        within = "SELECT group_concat(id) FROM passages WHERE file_id IN (SELECT value FROM json_each(?))"
        ids = ids[np.isin(ids, _ids(db, within, json.dumps(list(files))))]
    cut = np.partition(scores[ids], -_MEASURED)[-_MEASURED] if len(ids) > _MEASURED else 0
    leading = _best_first(ids[scores[ids] >= cut], scores)[:_MEASURED]
    yield from _shorter_first(db, leading.tolist(), scores)
    yield from _best_first(ids, scores)[_MEASURED:].tolist()


def _shorter_first(db: sqlite3.Connection, ids: list[int], scores: NDArray[np.float32]) -> list[int]:
    query = "SELECT id, length(text) FROM passages WHERE id IN (SELECT value FROM json_each(?))"
    lengths: dict[int, int] = dict(map(tuple, db.execute(query, (json.dumps(ids),))))
    mean = sum(lengths.values()) / max(1, len(lengths))
    damped = {key: float(scores[key]) / (1 + K1 * (1 - B + B * length / mean)) for key, length in lengths.items()}
    return sorted(damped, key=damped.__getitem__, reverse=True)


def _best_first(ids: NDArray[np.int64], scores: NDArray[np.float32]) -> NDArray[np.int64]:
    return ids[np.argsort(-scores[ids], kind="stable")]


def _ids(db: sqlite3.Connection, query: str, value: str) -> NDArray[np.int64]:
    """As one text, which is far quicker than a row each."""
    listed = db.execute(query, (value,)).fetchone()[0]
    return np.fromstring(listed, np.int64, sep=",") if listed else np.zeros(0, np.int64)


def _runs(ids: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Each id of a sorted list, and how often it stands there."""
    starts = np.flatnonzero(np.diff(ids, prepend=-1))
    return ids[starts], np.diff(starts, append=len(ids))
