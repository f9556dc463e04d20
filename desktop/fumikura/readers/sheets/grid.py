"""From a sheet's cells to blocks, whichever program saved them."""

import re
from collections.abc import Iterator

from fumikura.readers import limits
from fumikura.readers.context import Context
from fumikura.readers.document import Block, Place
from fumikura.readers.problems import Problem
from fumikura.readers.structure.tables import Cell, Row, table_rows
from fumikura.readers.structure.wrapping import join_lines, may_run_on

_CUT_SENTENCE = re.compile(r"[^\t]{15,}[、，をにがはのとでて]|(?=.*[ぁ-ん])[^\t]{35,}")


class Sheet:
    """Rows and columns count from 0."""

    def __init__(self, name: str, context: Context) -> None:
        self.name, self._context = name, context
        self._rows: dict[int, list[Cell]] = {}

    def add_row(self, number: int, cells: list[Cell]) -> None:
        if cells:
            self._context.cells += len(cells)
            limits.require_count(self._context.cells, limits.CELLS, Problem.TOO_MANY_CELLS)
            self._rows[number] = cells

    def merge(self, top: int, left: int, bottom: int, right: int) -> None:
        cells = self._rows.get(top, [])
        if (first := next((cell for cell in cells if cell.column == left), None)) and top <= bottom and left <= right:
            first.width, first.height = right - left + 1, bottom - top + 1

    def blocks(self) -> Iterator[Block]:
        self._context.on_sheet(self.name, self._rows)
        gathered: list[Row] = []
        for count, row in enumerate(table_rows(sorted(self._rows.items()), is_sheet=True)):
            if count % 5000 == 0:
                self._context.on_step()
            if gathered and not _runs_on(gathered[-1], row):
                yield self._block(gathered)
                gathered = []
            gathered.append(row)
        if gathered:
            yield self._block(gathered)

    def _block(self, rows: list[Row]) -> Block:
        if len(rows) == 1:
            return rows[0].block(self._place(rows[0]))
        return join_lines((row.text, self._place(row)) for row in rows)

    def _place(self, row: Row) -> Place:
        corners = dict.fromkeys(cell_name(row.number, column) for column in (row.first_column, row.last_column))
        return Place(sheet=self.name, cells=":".join(corners))


def cell_name(row: int, column: int) -> str:
    letters, column = "", column + 1
    while column > 0:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"


def _runs_on(row: Row, following: Row) -> bool:
    """On a sheet used as graph paper, a sentence is typed over several rows."""
    if row.table or following.table or following.number != row.number + 1 or "\t" in following.text:
        return False
    return (
        bool(_CUT_SENTENCE.fullmatch(row.text[-200:])) and "\t" not in row.text and may_run_on(row.text, following.text)
    )
