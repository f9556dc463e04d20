"""The tables that some words point to. The keyword index proposes them, and their own cells confirm."""

import math
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from fumikura.japanese.cells.values import match_key
from fumikura.japanese.normalize import fold
from fumikura.japanese.spelling import canonical
from fumikura.japanese.terms import bigrams
from fumikura.library.passages.index_terms import WORD_MARK, named_for
from fumikura.library.tables.records import Column, StoredTable

_COMPANY = re.compile(r"(?:株式|有限|合同)会社|\([株有同]\)")
_PARTLY = 0.7
_SAMPLES = 5

Where = Literal["name", "caption", "heading", "note", "column", "cell"]


@dataclass(frozen=True)
class Hit:
    word: str
    where: Where
    """The name is the file's or its folder's, and a heading is one that the table stands under."""
    is_whole: bool
    """The word is all of that text, but for 株式会社 and the like."""
    column: Column | None = None
    texts: tuple[str, ...] = ()
    """For cells, the first few different ones that hold it: whole ones first, then the commonest."""
    value_count: int = 0
    """How many different ones hold it, as 高橋 may be two people."""


@dataclass(frozen=True)
class Match:
    table: StoredTable
    hits: tuple[Hit, ...]
    score: float
    """The share of the words that it has, a rare word counting for more and a part of a text for less."""


def candidates(db: sqlite3.Connection, words: Sequence[str]) -> tuple[list[int], dict[str, float]]:
    """Table ids, the likeliest first, and each word's weight."""
    tables = db.execute("SELECT count(*) FROM tables").fetchone()[0]
    weights: dict[str, float] = {}
    scores: defaultdict[int, float] = defaultdict(float)
    for word in words:
        holders = _holders(db, word)
        weights[word] = math.log(2 + tables / (1 + len(holders)))
        for key in holders:
            scores[key] += weights[word]
    return sorted(scores, key=lambda key: (-scores[key], key)), weights


def matched(db: sqlite3.Connection, table: StoredTable, weights: dict[str, float]) -> Match:
    hits = [hit for word in weights for hit in _hits(db, table, word)]
    best = (weights[w] * max((1 if h.is_whole else _PARTLY for h in hits if h.word == w), default=0) for w in weights)
    return Match(table, tuple(hits), sum(best) / sum(weights.values()))


def _holders(db: sqlite3.Connection, word: str) -> list[int]:
    """Terms are letters and digits only, so none can be query syntax."""
    pairs = list(dict.fromkeys(bigrams(canonical(_COMPANY.sub("", fold(word)) or word))))
    if not pairs:
        return []
    query = " AND ".join(f'"{p}"' if len(p) > 1 else f'("{p}" OR "{WORD_MARK}{p}")' for p in pairs)
    found = db.execute(
        """SELECT DISTINCT table_id FROM terms CROSS JOIN passages ON passages.id = terms.rowid
           WHERE terms MATCH ? AND table_id IS NOT NULL""",
        (query,),
    )
    return [row[0] for row in found]


def _hits(db: sqlite3.Connection, table: StoredTable, word: str) -> Iterator[Hit]:
    key = _bare(word)
    about: list[tuple[Where, Sequence[str], Column | None]] = [
        ("name", named_for(str(table.path)), None),
        ("caption", [table.caption], None),
        ("heading", table.headings, None),
        ("note", table.notes, None),
        *(("column", [*column.headings, column.name], column) for column in table.columns),
    ]
    for where, texts, column in about:
        if holding := [text for text in texts if key in match_key(text)]:
            yield Hit(word, where, key in map(_bare, holding), column)
    for column in table.columns:
        found = db.execute(
            """SELECT min(text), count(*) OVER () FROM table_values WHERE table_id = ?1 AND position = ?2 AND instr(key, ?3)
               GROUP BY key ORDER BY key != ?3, sum(row_count) DESC, length(key) LIMIT ?4""",
            (table.id, column.position, key, _SAMPLES),
        ).fetchall()
        if found:
            texts = sorted((row[0] for row in found), key=lambda text: _bare(text) != key)
            yield Hit(word, "cell", _bare(texts[0]) == key, column, tuple(texts), found[0][1])


def _bare(text: str) -> str:
    key = match_key(text)
    return _COMPANY.sub("", key) or key
