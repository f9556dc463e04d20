"""Passages into SQLite and out again."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple

from fumikura.japanese.effect import Day, days_of_effect
from fumikura.library.folders.access import denied_among
from fumikura.library.passages.cutting import Passage
from fumikura.library.passages.index_terms import context_terms, index_terms
from fumikura.library.storage.schema import DENIED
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


class Prepared(NamedTuple):
    """A passage as it is stored. Readers make these, which leaves the one writer little to do."""

    row: tuple[str, int, str, str, str, bytes]
    body_terms: str
    context_terms: str
    effect_days: set[Day]


def prepared(passage: Passage, path: str) -> Prepared:
    marks = json.dumps([[offset, _stated(place)] for offset, place in passage.marks])
    headings = json.dumps(passage.headings, ensure_ascii=False)
    row = (passage.text, passage.body_start, headings, passage.columns, marks, passage.digest)
    return Prepared(
        row, " ".join(index_terms(passage.text)), context_terms(passage, path), days_of_effect(passage.text)
    )


def insert_passages(db: sqlite3.Connection, file_id: int, batch: list[Prepared]) -> None:
    for row, body, context, _ in batch:
        passage_id = db.execute("INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", (file_id, *row)).lastrowid
        db.execute("INSERT INTO terms (rowid, body, context) VALUES (?, ?, ?)", (passage_id, body, context))


def load_passages(db: sqlite3.Connection, ids: Iterable[int]) -> list[StoredPassage]:
    """For showing, in the order of their ids. Those that are gone, or whose file the user may not open, are left out."""
    rows = db.execute(
        """SELECT p.*, files.path, files.offline, terms.body, terms.context, vectors.vector
           FROM passages p JOIN files ON files.id = p.file_id JOIN terms ON terms.rowid = p.id
           LEFT JOIN vectors ON vectors.digest = p.digest
           WHERE p.id IN (SELECT value FROM json_each(?)) AND files.offline != ? ORDER BY p.id""",
        (json.dumps(list(ids)), DENIED),
    ).fetchall()
    denied = denied_among({row["path"] for row in rows if not row["offline"]})
    return [
        StoredPassage(r["id"], r["file_id"], Path(r["path"]), _passage(r), r["body"], r["context"], r["vector"])
        for r in rows
        if r["path"] not in denied
    ]


def passages_of_file(db: sqlite3.Connection, file_id: int) -> list[tuple[int, Passage]]:
    rows = db.execute("SELECT * FROM passages WHERE file_id = ? ORDER BY id", (file_id,))
    return [(row["id"], _passage(row)) for row in rows]


def bare_passages(db: sqlite3.Connection, ids: list[int]) -> list[Passage]:
    rows = db.execute("SELECT * FROM passages WHERE id IN (SELECT value FROM json_each(?))", (json.dumps(ids),))
    return list(map(_passage, rows))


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
