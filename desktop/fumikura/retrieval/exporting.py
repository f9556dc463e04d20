"""All the rows behind a table's answer, as CSV."""

import csv
import io

from fumikura.base.errors import BadRequest, SourceChanged
from fumikura.base.i18n import tr
from fumikura.base.spreadsheets import inert
from fumikura.library.tables.records import Column, StoredCell
from fumikura.library.view import LibraryView
from fumikura.retrieval.results import SearchResult


def rows_as_csv(view: LibraryView, found: SearchResult) -> str:
    """Figures are numbers in their heading's unit, so that Excel can add them up again. All else stays text."""
    if not (found.composed and found.has_rows):
        raise BadRequest(tr("No table answered this question, so there are no rows to save."))
    writer, columns = csv.writer(output := io.StringIO()), found.composed.rows[0].table.columns
    writer.writerow([*(inert(_heading(column)) for column in columns), tr("File")])
    for table, where, kinds in found.composed.rows:
        if view.tables.load([table.id]) != [table]:
            raise SourceChanged(
                tr("{name} has been changed or removed since this was found. Ask again.", name=table.path.name)
            )
        source = inert(" › ".join((table.path.name, *table.headings[-1:])))
        for row in view.tables.select(table, where, kinds=kinds):
            writer.writerow([*map(_field, row.cells, columns), source])
    return output.getvalue()


def _heading(column: Column) -> str:
    is_said = column.type != "number" or column.unit in column.name
    return column.name if is_said else f"{column.name}（{column.unit}）"


def _field(cell: StoredCell | None, column: Column) -> str:
    if cell is None:
        return ""
    value = cell.value
    if value.kind == "number" == column.type and value.unit == column.unit:
        return f"{value.number:f}"
    if value.day and value.day == value.last_day and value.day > 10_000:
        return f"{value.day // 10_000}-{value.day // 100 % 100:02}-{value.day % 100:02}"
    return inert(cell.text)
