"""Tables into SQLite. A reader's process types them, and hands each over in parts, with the passages of its rows."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from decimal import Decimal

from fumikura.japanese.cells.values import match_key
from fumikura.library.passages.cutting import Cut
from fumikura.library.passages.store import Prepared, Record, TablePart, prepared
from fumikura.library.tables.ledgers import rows_to_embed
from fumikura.library.tables.typed_tables import typed_table
from fumikura.readers.document import Table


def prepared_with_tables(cuts: Iterable[Cut], path: str) -> Iterator[Prepared]:
    parts: _Parts | None = None
    for cut in cuts:
        passage = prepared(cut.passage, path)
        if not (cut.table and cut.table.rows):
            yield passage
            continue
        is_first = not parts or parts.table is not cut.table
        if not parts or is_first:
            parts = _Parts(cut.table, passage.digest)
        if not is_first and not parts.is_embedded(cut):
            passage = passage._replace(digest=parts.digest, shares_vector=True)
        yield passage._replace(table=parts.part(cut, is_first))


class _Parts:
    def __init__(self, table: Table, digest: bytes) -> None:
        self.table, self.digest = table, digest
        self._typed = typed_table(table)
        self._embedded = rows_to_embed(self._typed)
        self._sent = [0] * len(self._typed.columns)
        self._next_row = 0

    def is_embedded(self, cut: Cut) -> bool:
        """A passage with no whole row is a part of the next."""
        rows = [span.row.position for span in cut.rows] or [self._next_row]
        return self._embedded is None or not self._embedded.isdisjoint(rows)

    def part(self, cut: Cut, is_first: bool) -> TablePart:
        typed, ocr = self._typed, any(place.ocr for _, place in cut.passage.marks)
        rows: list[tuple[int, Record]] = []
        highest = self._sent
        for row, earlier, start, stop in cut.rows:
            at = row.position
            ids = [column.ids[at] for column in typed.columns]
            highest = list(map(max, highest, ids))
            rows.append((earlier, (at, typed.kinds[at], typed.units[at], ocr, str(ids).replace(" ", ""), start, stop)))
            self._next_row = at + 1
        values = list(self._values(highest))
        return TablePart(self._head() if is_first else None, self._columns() if is_first else [], values, rows)

    def _head(self) -> Record:
        table = self.table
        return table.caption, table.unit, _json(table.notes), _json(table.headings), self._typed.kinds.count("data")

    def _columns(self) -> list[Record]:
        return [
            (at, _json(c.headings), c.type, c.unit, c.has_row_units, c.decimals, len({c.texts[i] for i in c.counts}))
            for at, c in enumerate(self._typed.columns)
        ]

    def _values(self, highest: list[int]) -> Iterator[Record]:
        for position, (column, sent, last) in enumerate(zip(self._typed.columns, self._sent, highest, strict=True)):
            for at in range(sent + 1, last + 1):
                text, (kind, number, *rest) = column.texts[at], column.values[at]
                yield position, at, text, match_key(text), column.counts[at], kind, _real(number), *rest
        self._sent = highest


class TableWriter:
    """Takes the parts of one file's tables in order."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._id = 0

    def begin(self, part: TablePart, file_id: int) -> int:
        """The id of the part's table, for its passage."""
        if part.table:
            self._id = (
                self._db.execute(
                    "INSERT INTO tables VALUES (NULL, ?, 0, ?, ?, ?, ?, ?)", (file_id, *part.table)
                ).lastrowid
                or 0
            )
        return self._id

    def add(self, part: TablePart, passage_id: int) -> None:
        db, key = self._db, self._id
        if part.table:
            db.execute("UPDATE tables SET passage_id = ? WHERE id = ?", (passage_id, key))
            db.executemany(
                "INSERT INTO table_columns VALUES (?, ?, ?, ?, ?, ?, ?, ?)", ((key, *c) for c in part.columns)
            )
        db.executemany(f"INSERT INTO table_values VALUES ({', '.join('?' * 13)})", [(key, *v) for v in part.values])
        db.executemany(
            """INSERT INTO table_rows (table_id, passage_id, last_passage_id, position, kind, unit, ocr, cells, start, stop)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            [(key, passage_id - earlier, passage_id, *row) for earlier, row in part.rows],
        )


def _json(texts: tuple[str, ...]) -> str:
    return json.dumps(texts, ensure_ascii=False)


def _real(number: Decimal | None) -> float | None:
    return None if number is None else float(number)
