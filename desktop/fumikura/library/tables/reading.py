"""All that a question may ask of the tables. Nothing leaves here before its file has been allowed."""

import json
import sqlite3
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import islice
from pathlib import Path

from fumikura.japanese.cells.values import Value, match_key
from fumikura.library.tables.conditions import Condition, Sql, all_of, cell_in, require_own
from fumikura.library.tables.finding import proposed
from fumikura.library.tables.records import DATA, Column, RowKind, StoredCell, StoredRow, StoredTable
from fumikura.library.tables.totals import Period, Total, add_up, as_decimal

_LISTED = "(SELECT value FROM json_each(?))"
_NO_LIMIT = -1


class Tables:
    """A table that is gone, or whose file is not allowed, reads as one with no rows."""

    def __init__(self, db: sqlite3.Connection, allowed: Callable[[Collection[int]], Iterable[int]]) -> None:
        """`allowed` gives those of some file ids that are in scope and that this person may open."""
        self._db, self._allowed = db, allowed
        self._verdicts: dict[int, bool] = {}

    def find(self, words: Iterable[str], at_most: int = 10) -> list[tuple[StoredTable, float]]:
        """By the file's name, the headings and the cells, of which a word may be only a part.

        The best come first, each with its share of the words.
        """
        shares = proposed(self._db, [word for word in dict.fromkeys(words) if match_key(word)])
        waiting = iter(shares)
        tables: list[StoredTable] = []
        while batch := list(islice(waiting, at_most - len(tables))):
            tables += self.load(batch)
        return sorted(((table, shares[table.id]) for table in tables), key=lambda pair: -pair[1])

    def load(self, ids: Iterable[int]) -> list[StoredTable]:
        """In the order of their ids. `StoredPassage.table_id` is such an id."""
        query = f"SELECT t.*, path FROM tables t JOIN files ON files.id = file_id WHERE t.id IN {_LISTED} ORDER BY t.id"
        rows = self._db.execute(query, (json.dumps(list(ids)),)).fetchall()
        self._judge({row["file_id"] for row in rows})
        return [self._table(row) for row in rows if self._verdicts[row["file_id"]]]

    def of_file(self, file_id: int) -> list[StoredTable]:
        return self.load([row[0] for row in self._db.execute("SELECT id FROM tables WHERE file_id = ?", (file_id,))])

    def distinct(
        self, column: Column, containing: str = "", *, with_totals: bool = False, at_most: int | None = None
    ) -> list[tuple[StoredCell, int]]:
        """A column's different values, the commonest first, each with its number of rows of data.

        `with_totals` adds those that stand only in other rows, such as 資産合計. For the values among some rows, group
        their `totals` by the column.
        """
        found = self._db.execute(
            """SELECT *, min(id) AS first, sum(row_count) AS rows FROM table_values
               WHERE table_id = ? AND position = ? AND instr(key, ?) GROUP BY key, day
               HAVING rows OR ? ORDER BY rows DESC, first LIMIT ?""",
            (self._opened(column.table_id), column.position, match_key(containing), with_totals, _limit(at_most)),
        )
        return [(_cell(row), row["rows"]) for row in found]

    def select(
        self,
        table: StoredTable,
        where: Sequence[Condition] = (),
        *,
        order_by: Column | None = None,
        descending: bool = False,
        kinds: Collection[RowKind] = DATA,
        at_most: int | None = None,
    ) -> list[StoredRow]:
        """In the table's order, or by a column: its numbers and days, then its texts, and its blanks last."""
        rows, join, order = self._rows(table, where, kinds), Sql(""), Sql("r.position")
        if order_by:
            require_own(order_by, table.id)
            cell, way = cell_in(order_by, "v"), "DESC" if descending else "ASC"
            join = Sql(f"LEFT JOIN table_values v ON {cell.text}", cell.values)
            figure = "coalesce(v.number, v.day, v.low)"
            order = Sql(
                f"v.id IS NULL, {figure} IS NULL, v.unit != ?, {figure} {way}, v.key {way}, r.position",
                (order_by.unit,),
            )
        found = self._db.execute(
            f"SELECT r.* FROM table_rows r {join.text} WHERE {rows.text} ORDER BY {order.text} LIMIT ?",
            (*join.values, *rows.values, *order.values, _limit(at_most)),
        ).fetchall()
        ids = [json.loads(row["cells"]) for row in found]
        cells = [self._cells(table.id, at, set(column)) for at, column in enumerate(zip(*ids, strict=True))]
        return [_row(row, tuple(map(dict.get, cells, own))) for row, own in zip(found, ids, strict=True)]

    def count(self, table: StoredTable, where: Sequence[Condition] = (), *, kinds: Collection[RowKind] = DATA) -> int:
        return self._count(self._rows(table, where, kinds))

    def undecided(self, table: StoredTable, where: Sequence[Condition]) -> int:
        """How many rows of data may or may not meet the conditions, as one whose date is 未定. They are never chosen."""
        return self._count(self._rows(table, where, DATA, verdict="IS NULL"))

    def totals(
        self,
        table: StoredTable,
        column: Column | None,
        where: Sequence[Condition] = (),
        *,
        by: Column | Period | None = None,
    ) -> list[Total]:
        """Over rows of data: one for each group, and none if no row is chosen. With no column, rows are only counted."""
        for used in filter(None, (column, by.column if isinstance(by, Period) else by)):
            require_own(used, table.id)
        return add_up(self._db, self._rows(table, where, DATA), column, by)

    def _rows(
        self, table: StoredTable, where: Sequence[Condition], kinds: Collection[RowKind], verdict: str = ""
    ) -> Sql:
        met = all_of(where, table.id)
        return Sql(
            f"r.table_id = ? AND r.kind IN {_LISTED} AND {met.text} {verdict}",
            (self._opened(table.id), json.dumps(list(kinds)), *met.values),
        )

    def _count(self, rows: Sql) -> int:
        return int(self._db.execute(f"SELECT count(*) FROM table_rows r WHERE {rows.text}", rows.values).fetchone()[0])

    def _opened(self, table_id: int) -> int | None:
        """The id, if it may be read. A table may have been loaded for another scope, or before its file was refused."""
        files = [row[0] for row in self._db.execute("SELECT file_id FROM tables WHERE id = ?", (table_id,))]
        self._judge(set(files))
        return table_id if files and self._verdicts[files[0]] else None

    def _judge(self, file_ids: set[int]) -> None:
        if new := file_ids - self._verdicts.keys():
            allowed = set(self._allowed(new))
            self._verdicts |= {key: key in allowed for key in new}

    def _table(self, row: sqlite3.Row) -> StoredTable:
        columns = self._db.execute("SELECT * FROM table_columns WHERE table_id = ? ORDER BY position", (row["id"],))
        return StoredTable(
            row["id"],
            row["file_id"],
            Path(row["path"]),
            row["passage_id"],
            row["caption"],
            row["unit"],
            tuple(json.loads(row["notes"])),
            tuple(json.loads(row["headings"])),
            row["row_count"],
            tuple(map(_column, columns)),
        )

    def _cells(self, table_id: int, position: int, ids: set[int]) -> dict[int, StoredCell]:
        query = f"SELECT * FROM table_values WHERE table_id = ? AND position = ? AND id IN {_LISTED}"
        return {row["id"]: _cell(row) for row in self._db.execute(query, (table_id, position, json.dumps(list(ids))))}


def _limit(at_most: int | None) -> int:
    return _NO_LIMIT if at_most is None else at_most


def _column(row: sqlite3.Row) -> Column:
    return Column(
        row["table_id"],
        row["position"],
        tuple(json.loads(row["headings"])),
        row["type"],
        row["unit"],
        bool(row["has_row_units"]),
        row["decimals"],
        row["value_count"],
    )


def _cell(row: sqlite3.Row) -> StoredCell:
    number = as_decimal(row["number"])
    value = Value(row["kind"], number, row["unit"], row["low"], row["high"], row["day"], row["last_day"])
    return StoredCell(row["text"], value)


def _row(row: sqlite3.Row, cells: tuple[StoredCell | None, ...]) -> StoredRow:
    span = row["passage_id"], row["start"], row["last_passage_id"], row["stop"]
    return StoredRow(row["position"], row["kind"], cells, row["unit"], bool(row["ocr"]), *span)
