"""CSV, and its kin that part cells with tabs or semicolons."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from fumikura.readers import limits
from fumikura.readers.context import Context
from fumikura.readers.decoding.encoding import decode
from fumikura.readers.document import Document, Place, block_at
from fumikura.readers.problems import Problem, ReadError
from fumikura.readers.structure.tables import Cell, table_rows

_DECLARED = re.compile(r'"?sep=([^"\r\n])"?(?=\r|\n)')
_AS_TEXT = re.compile(r'="(.*)"')  # How exports keep Excel from dropping leading zeros.
_SAMPLE_CHARS = 100_000


def read(data: bytes, context: Context) -> Document:
    text, warnings = decode(data)
    csv.field_size_limit(limits.PART_BYTES)
    if declared := _DECLARED.match(text):
        text = text[declared.end() :]
    delimiter = declared[1] if declared else max("\t;,|", key=lambda mark: _regularity(text[:_SAMPLE_CHARS], mark))
    lines: list[int] = []
    cells = list(_rows(text, delimiter, lines, context))
    context.on_sheet("", {line - 1: row for line, row in zip(lines, cells, strict=True)})
    rows = table_rows(enumerate(cells))
    return Document([block_at(Place(line=lines[row.number]), row.text, columns=row.columns) for row in rows], warnings)


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each with the line on which it begins."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=delimiter != " ")
    line = 1
    try:
        for record in reader:
            yield line, record
            line = reader.line_num + 1
    except csv.Error:
        raise ReadError(Problem.DAMAGED) from None


def _regularity(sample: str, delimiter: str) -> tuple[int, int]:
    """How many rows it parts into the same number of cells. A title, or 1,000 in a cell, leads csv.Sniffer astray."""
    widths = Counter(len(record) for _, record in islice(_records(sample, delimiter), 200) if len(record) > 1)
    width, count = widths.most_common(1)[0] if widths else (0, 0)
    return count, width if delimiter != "\t" else len(sample)


def _rows(text: str, delimiter: str, lines: list[int], context: Context) -> Iterator[list[Cell]]:
    for line, record in _records(text, delimiter):
        if len(lines) % 5000 == 0:
            context.on_step()
        lines.append(line)
        cells = [Cell(_AS_TEXT.sub(r"\1", v) if v[0] == "=" else v, column) for column, v in enumerate(record) if v]
        context.cells += len(cells)
        limits.require_count(context.cells, limits.CELLS, Problem.TOO_MANY_CELLS)
        yield cells
