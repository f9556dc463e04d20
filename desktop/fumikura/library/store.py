"""Passages into SQLite and out again."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from fumikura.library.passages import Passage
from fumikura.library.preparation import Prepared
from fumikura.readers.document import Place

_PLACE_FIELDS = [field.name for field in fields(Place)]


@dataclass(frozen=True)
class StoredPassage:
    id: int
    file_id: int
    path: Path
    passage: Passage
    body_terms: str
    context_terms: str
    vector: bytes | None


def insert_passages(db: sqlite3.Connection, file_id: int, batch: list[Prepared]) -> None:
    for item in batch:
        passage = item.passage
        marks = [[offset, _stated(place)] for offset, place in passage.marks]
        headings = json.dumps(passage.headings, ensure_ascii=False)
        row = (file_id, passage.text, passage.body_start, headings, passage.columns, json.dumps(marks), passage.digest)
        passage_id = db.execute("INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid
        db.execute(
            "INSERT INTO terms (rowid, body, context) VALUES (?, ?, ?)",
            (passage_id, item.body_terms, item.context_terms),
        )
    db.execute(
        "UPDATE files SET passage_count = passage_count + ?, term_count = term_count + ? WHERE id = ?",
        (len(batch), sum(item.body_terms.count(" ") + 1 for item in batch), file_id),
    )


def load_passages(db: sqlite3.Connection, ids: Iterable[int]) -> list[StoredPassage]:
    """In the order of their ids. Those that no longer exist are left out."""
    rows = db.execute(
        """SELECT p.*, files.path, terms.body, terms.context, vectors.vector
           FROM passages p JOIN files ON files.id = p.file_id JOIN terms ON terms.rowid = p.id
           LEFT JOIN vectors ON vectors.digest = p.digest
           WHERE p.id IN (SELECT value FROM json_each(?)) ORDER BY p.id""",
        (json.dumps(list(ids)),),
    )
    return [
        StoredPassage(r["id"], r["file_id"], Path(r["path"]), _passage(r), r["body"], r["context"], r["vector"])
        for r in rows
    ]


def passages_with_vectors(db: sqlite3.Connection, vector_ids: list[int]) -> list[int]:
    query = "SELECT p.id FROM vectors v JOIN passages p USING (digest) WHERE v.id IN (SELECT value FROM json_each(?))"
    return [row[0] for row in db.execute(query, (json.dumps(vector_ids),))]


def _passage(row: sqlite3.Row) -> Passage:
    marks = tuple((offset, _place(place)) for offset, place in json.loads(row["marks"]))
    return Passage(row["text"], row["body_start"], tuple(json.loads(row["headings"])), row["columns"], marks)


def _stated(place: Place) -> dict[str, Any]:
    return {name: value for name in _PLACE_FIELDS if (value := getattr(place, name)) is not None}


def _place(stated: dict[str, Any]) -> Place:
    if "box" in stated:
        stated["box"] = tuple(stated["box"])
    return Place(**stated)
