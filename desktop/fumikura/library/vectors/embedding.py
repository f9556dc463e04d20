"""Making the vectors that are missing. Those of two models are never mixed."""

import sqlite3
from collections.abc import Iterator

from fumikura.base.monitor import Monitor
from fumikura.library.passages.store import bare_passages
from fumikura.library.storage.meta import clear_meta, get_meta, has_meta, renew_vector_generation, set_meta
from fumikura.library.vectors.embedder_choice import chosen_embedder, recorded_embedder
from fumikura.models.encoders.embedder import Embedder

_PASSAGES_PER_CALL = 128
"""Sorted by length and batched by the embedder."""
_CALLS_PER_RUN = 16
_LONG_FILE_PASSAGES = 500


def needs_embedding(db: sqlite3.Connection) -> bool:
    chosen = chosen_embedder()
    if has_meta(db, "next_embedder") or (chosen and get_meta(db, "embedder") not in (None, chosen.identity)):
        return True
    return bool(db.execute("SELECT 1 FROM passages WHERE digest NOT IN (SELECT digest FROM vectors)").fetchone())


def embed_missing(db: sqlite3.Connection, embedder: Embedder, monitor: Monitor) -> Iterator[int]:
    """Recent files first, and long ones last. Now and then it yields how many it has stored, which can then be indexed.

    Another model's vectors are gathered apart, so that the old ones serve searches until the last is made.
    """
    table = _table_for(db, embedder.model.identity)
    query = f"""SELECT min(p.id) AS first FROM passages p JOIN files ON files.id = file_id
                WHERE p.digest NOT IN (SELECT digest FROM {table}) AND NOT shares_vector
                GROUP BY p.digest ORDER BY min(passage_count) > ?, max(modified) DESC, first"""
    pending = [row[0] for row in db.execute(query, (_LONG_FILE_PASSAGES,))]
    stored = 0
    for calls, start in enumerate(range(0, len(pending), _PASSAGES_PER_CALL), 1):
        monitor.report("embed" if start else "load", start, len(pending) if start else 0, embedder.model.title)
        passages = bare_passages(db, pending[start : start + _PASSAGES_PER_CALL])
        vectors = embedder.embed_passages([passage.embedded_text for passage in passages], monitor.cancel)
        with db:
            rows = zip((passage.digest for passage in passages), vectors, strict=True)
            db.executemany(f"INSERT INTO {table} (digest, vector) VALUES (?, ?)", rows)
        stored += len(passages)
        if calls % _CALLS_PER_RUN == 0:
            yield stored
            stored = 0
    if table == "next_vectors":
        _change_over(db, embedder.model.identity)
    yield stored


def _table_for(db: sqlite3.Connection, identity: str) -> str:
    if get_meta(db, "next_embedder") != identity:
        with db:
            db.execute("DELETE FROM next_vectors")
            clear_meta(db, "next_embedder")
    if get_meta(db, "embedder") == identity:
        return "vectors"
    if recorded_embedder(db) is None:  # There are no old vectors that could serve meanwhile.
        _change_over(db, identity)
        return "vectors"
    with db:
        set_meta(db, "next_embedder", identity)
    return "next_vectors"


def _change_over(db: sqlite3.Connection, identity: str) -> None:
    with db:
        db.execute("DELETE FROM vectors")
        db.execute("INSERT INTO vectors (digest, vector) SELECT digest, vector FROM next_vectors ORDER BY rowid")
        db.execute("DELETE FROM next_vectors")
        clear_meta(db, "next_embedder")
        set_meta(db, "embedder", identity)
        renew_vector_generation(db)
