"""Passages into SQLite and out again."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple

from fumikura.japanese.effect import Day, days_of_effect
from fumikura.library.passages.cutting import Passage
from fumikura.library.passages.index_terms import context_terms, index_terms
from fumikura.readers.document import Place

_PLACE_FIELDS = [field.name for field in fields(Place)]
_INSERT = """INSERT INTO passages (file_id, text, body_start, headings, columns, marks, digest, shares_vector, table_id)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"""


@dataclass(frozen=True)
class StoredPassage:
    id: int
    file_id: int
    path: Path
    passage: Passage
    body_terms: str
    context_terms: str
    vector: bytes | None
    """Most of a ledger's passages have that of its first."""
    table_id: int | None = None
    """Of the table whose rows it holds."""


Record = tuple[object, ...]


class TablePart(NamedTuple):
    """What one passage holds of a table, as `tables` stores it."""

    table: Record | None
    columns: list[Record]
    """These two come with its first passage."""
    values: list[Record]
    """Those that are new in these rows."""
    rows: list[tuple[int, Record]]
    """Each with how many passages earlier it began."""


class Prepared(NamedTuple):
    """A passage as it is stored. Readers make these, which leaves the one writer little to do."""

    row: tuple[str, int, str, str, str]
    digest: bytes
    body_terms: str
    context_terms: str
    effect_days: set[Day]
    shares_vector: bool = False
    """The digest is another passage's."""
    table: TablePart | None = None


def prepared(passage: Passage, path: str) -> Prepared:
    marks = json.dumps([[offset, _stated(place)] for offset, place in passage.marks])
    headings = json.dumps(passage.headings, ensure_ascii=False)
    row = (passage.text, passage.body_start, headings, passage.columns, marks)
    terms = " ".join(index_terms(passage.text))
    return Prepared(row, passage.digest, terms, context_terms(passage, path), days_of_effect(passage.text))


def insert_passage(db: sqlite3.Connection, file_id: int, passage: Prepared, table_id: int | None) -> int:
    key = db.execute(_INSERT, (file_id, *passage.row, passage.digest, passage.shares_vector, table_id)).lastrowid or 0
    terms = key, passage.body_terms, passage.context_terms
    db.execute("INSERT INTO terms (rowid, body, context) VALUES (?, ?, ?)", terms)
    return key


def load_passages(db: sqlite3.Connection, ids: Iterable[int]) -> list[StoredPassage]:
    """Whoever may open their files: `LibraryView` sees to that."""
    rows = db.execute(
        """SELECT p.*, files.path, terms.body, terms.context, vectors.vector
           FROM passages p JOIN files ON files.id = p.file_id JOIN terms ON terms.rowid = p.id
           LEFT JOIN vectors ON vectors.digest = p.digest
           WHERE p.id IN (SELECT value FROM json_each(?)) ORDER BY p.id""",
        (json.dumps(list(ids)),),
    )
    return [
        StoredPassage(
            r["id"], r["file_id"], Path(r["path"]), _passage(r), r["body"], r["context"], r["vector"], r["table_id"]
        )
        for r in rows
    ]


def passages_of_file(db: sqlite3.Connection, file_id: int) -> list[tuple[int, Passage]]:
    rows = db.execute("SELECT * FROM passages WHERE file_id = ? ORDER BY id", (file_id,))
    return [(row["id"], _passage(row)) for row in rows]


def bare_passages(db: sqlite3.Connection, ids: list[int]) -> list[Passage]:
    rows = db.execute("SELECT * FROM passages WHERE id IN (SELECT value FROM json_each(?))", (json.dumps(ids),))
    return list(map(_passage, rows))


def _passage(row: sqlite3.Row) -> Passage:
    marks = tuple((offset, _place(place)) for offset, place in json.loads(row["marks"]))
    return Passage(row["text"], row["body_start"], tuple(json.loads(row["headings"])), row["columns"], marks)


def _stated(place: Place) -> dict[str, Any]:
    return {name: value for name in _PLACE_FIELDS if (value := getattr(place, name)) is not None}


def _place(stated: dict[str, Any]) -> Place:
    if "box" in stated:
        stated["box"] = tuple(stated["box"])
    return Place(**stated)
