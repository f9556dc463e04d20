"""Tables that have no rules between their columns, known by figures that line up under a header."""

from collections.abc import Iterator

from fumikura.readers.document import Cell
from fumikura.readers.layout.lines import Line
from fumikura.readers.structure.table_extent import find_extents

_MIN_LINES = 3
_MAX_PITCH = 3.5
_MAX_LABEL_LENGTH = 20
_MAX_LABELS_IN_A_ROW = 2

Span = tuple[float, float]


def mark_unruled_tables(pages: list[list[Line]]) -> None:
    """Gives their lines the cells that those of a ruled table have."""
    carried: list[Span] = []
    for page in pages:
        before, carried = carried, []
        for run in _runs(page):
            # Over the page, a table goes on without its header.
            goes_on = bool(before) and run[0] is page[0] and all(_cells(line, before) for line in run)
            columns = before if goes_on else _columns(run)
            rows = [_cells(line, columns) for line in run]
            within = range(len(run)) if goes_on else _headed(rows) if all(rows) else []
            for at in within:
                run[at].cells, run[at].table = rows[at], tuple(start for start, _ in columns)
            carried = columns if within and run[within[-1]] is page[-1] else []


def _runs(page: list[Line]) -> Iterator[list[Line]]:
    """Of lines with gaps, one below another. A short line between them may name a group."""
    run: list[Line] = []
    labels: list[Line] = []
    for line in page:
        above = (labels or run or [line])[-1]
        is_near = 0 < line.across - above.across < _MAX_PITCH * line.size
        is_plain = not (line.cells or line.vertical) and line.text.count("\t") == len(line.gaps)
        is_label = line.length < _MAX_LABEL_LENGTH and len(labels) < _MAX_LABELS_IN_A_ROW and "。" not in line.text
        if run and not (is_near and is_plain and (line.gaps or is_label)):
            yield run
            run, labels = [], []
        if is_plain and line.gaps:
            run += [*labels, line]
            labels = []
        elif run:
            labels.append(line)
    if run:
        yield run


def _spans(line: Line) -> list[Span]:
    edges = [line.start, *(edge for gap in line.gaps for edge in gap), line.end]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _columns(run: list[Line]) -> list[Span]:
    most = max(len(line.gaps) for line in run)
    fullest = [_spans(line) for line in run if len(line.gaps) == most]
    return [(min(a for a, _ in spans), max(b for _, b in spans)) for spans in zip(*fullest, strict=True)]


def _cells(line: Line, columns: list[Span]) -> list[Cell]:
    """None for a line that does not keep to the columns."""
    cells: list[Cell] = []
    for text, (start, end) in zip(line.text.split("\t"), _spans(line), strict=True):
        distances = [max(left - end, start - right) for left, right in columns]
        under = [at for at, distance in enumerate(distances) if distance < 0] or [distances.index(min(distances))]
        if cells and under[0] < cells[-1].end:
            return []
        cells.append(Cell(text, under[0], under[-1] - under[0] + 1))
    return cells


def _headed(rows: list[list[Cell]]) -> list[int]:
    """Lists and tables of contents line up too, but have no header over figures."""
    return [
        extent.start + at
        for extent in find_extents(list(enumerate(rows)), has_header=False)
        if extent.header.figures.keys() - {0} and len(extent.roles) >= _MIN_LINES
        for at in range(len(extent.roles))
    ]
