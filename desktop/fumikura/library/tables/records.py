"""A table as the library holds it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from fumikura.japanese.cells.values import Value, read_value

ColumnType = Literal["text", "prose", "code", "number", "time", "date", "band", "unit", "group"]
"""A code only names a thing, though it may be all digits. A group column is in no file: it holds the rows of a name
alone that each row stands under, as in 資産の部 > 流動資産."""

RowKind = Literal["data", "subtotal", "total", "extra", "struck"]
"""Only data is counted. Extra is an average, a balance carried forward, an うち row, an invoice's tax or an unused line."""

DATA: tuple[RowKind, ...] = ("data",)
ALL_ROWS: tuple[RowKind, ...] = ("data", "subtotal", "total", "extra", "struck")
LEDGER_ROWS = 200
"""A table of more is a ledger."""


@dataclass(frozen=True)
class Column:
    table_id: int
    position: int
    headings: tuple[str, ...]
    """From the top. None in a form, or over a statement's labels."""
    type: ColumnType
    unit: str
    """From its heading, its cells or its table. Each value has its own too, which is what counts."""
    has_row_units: bool
    decimals: int
    value_count: int
    """How many different values its rows of data have."""

    @property
    def name(self) -> str:
        return " ".join(self.headings)

    @property
    def heading_values(self) -> tuple[Value, ...]:
        """Headings may be bands, periods or dates: 100～499個, 3年6か月, 2020年3月."""
        return tuple(map(read_value, self.headings))


@dataclass(frozen=True)
class StoredTable:
    id: int
    file_id: int
    path: Path
    passage_id: int
    """Where it begins."""
    caption: str
    unit: str
    """As it is stated, such as 千円 or 円（税抜）."""
    notes: tuple[str, ...]
    headings: tuple[str, ...]
    """Those that it stands under, the sheet's name among them."""
    row_count: int
    """Of data."""
    columns: tuple[Column, ...]

    @property
    def is_headed(self) -> bool:
        return any(column.headings for column in self.columns)

    @property
    def is_ledger(self) -> bool:
        return self.row_count > LEDGER_ROWS


@dataclass(frozen=True)
class StoredCell:
    text: str
    """As it is shown; for 〃, that of the cell above."""
    value: Value


@dataclass(frozen=True)
class StoredRow:
    position: int
    kind: RowKind
    cells: tuple[StoredCell | None, ...]
    """One for each column."""
    unit: str
    is_ocr: bool
    passage_id: int
    start: int
    last_passage_id: int
    stop: int
    """Its text runs from `start` in the one passage to `stop` in the other, which is the same unless the row is long."""
