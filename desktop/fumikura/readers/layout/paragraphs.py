"""From lines to paragraphs, across columns and pages."""

import re
from collections import Counter
from collections.abc import Iterator

from fumikura.readers.document import Block, Place
from fumikura.readers.layout.lines import PROSE, Line
from fumikura.readers.layout.unruled import mark_unruled_tables
from fumikura.readers.structure.outline import LARGE_TYPE_LEVEL, MAX_HEADING_CHARS
from fumikura.readers.structure.tables import table_rows
from fumikura.readers.structure.wrapping import join_lines, may_run_on

# Distances are in characters of the type at hand.
_MAX_LINE_PITCH = 2.6
_RAGGED_MARGIN = 2.5
_MIN_PROSE_LENGTH = 9
_MIN_COLUMN_LENGTH = 14
_LARGE_TYPE = 1.18
_MID_SENTENCE = re.compile("[、，をにがはのとでてやへ]$")
_FIGURES = re.compile(r"\d[\d,.]* [\d,.]+ [\d,.]+$")
_ONE_CELL = re.compile(r"(?:\S{1,8}\t)?[^\t]+")


def find_paragraphs(pages: list[list[Line]]) -> Iterator[Block]:
    mark_unruled_tables(pages)
    sizes: Counter[int] = Counter()
    placed: list[tuple[Line, int, float]] = []
    for number, page in enumerate(pages, start=1):
        for stack in _stacks(page):
            for index, line in enumerate(stack):
                sizes[round(line.size)] += len(line.text)
                # Near lines only: a box or a picture moves the margin.
                placed.append((line, number, max(near.end for near in stack[max(0, index - 3) : index + 4])))
    body_size = sizes.most_common(1)[0][0] if sizes else 0
    gathered: list[tuple[str, Place]] = []
    table: list[tuple[Line, Place]] = []
    for index, (line, number, margin) in enumerate(placed):
        place = Place(page=number, box=line.box, ocr=line.ocr or None)
        following = placed[index + 1] if index + 1 < len(placed) else None
        if line.cells:
            table.append((line, place))
            if not (following and _is_same_table(line, following[0], same_page=following[1] == number)):
                yield from _rows(table)
                table = []
            continue
        gathered.append((line.text, place))
        if following and _runs_on(line, margin, following[0], same_page=following[1] == number):
            continue
        text = "".join(text for text, _ in gathered)
        is_heading = line.size > _LARGE_TYPE * body_size and _could_be_heading(text)
        yield join_lines(gathered, LARGE_TYPE_LEVEL if is_heading else 0)
        gathered = []


def _is_same_table(row: Line, following: Line, same_page: bool) -> bool:
    """A table that runs over the page keeps its headings."""
    if same_page or len(row.table) != len(following.table):
        return row.table == following.table
    shifts = [theirs - ours for ours, theirs in zip(row.table, following.table, strict=True)]
    return max(shifts) - min(shifts) < row.size


def _rows(table: list[tuple[Line, Place]]) -> Iterator[Block]:
    # A row is left out at each new page, where the header may be repeated.
    numbered = {index + (place.page or 0): (line, place) for index, (line, place) in enumerate(table)}
    for row in table_rows((number, line.cells) for number, (line, _) in numbered.items()):
        yield row.block(numbered[row.number][1])


def _stacks(page: list[Line]) -> list[list[Line]]:
    stacks: list[list[Line]] = []
    for line in page:
        if not stacks or not _is_below(line, stacks[-1][-1]):
            stacks.append([])
        stacks[-1].append(line)
    return stacks


def _is_below(line: Line, above: Line) -> bool:
    pitch = (line.across - above.across) / above.size
    overlaps = line.start < above.end and above.start < line.end
    return line.vertical == above.vertical and 0.5 < pitch < _MAX_LINE_PITCH and overlaps


def _runs_on(line: Line, margin: float, following: Line, same_page: bool) -> bool:
    length = line.length
    alike = line.vertical == following.vertical and abs(line.size - following.size) < 0.15 * line.size
    if not alike or following.cells or not _ONE_CELL.fullmatch(line.text) or "\t" in following.text:
        return False
    if not may_run_on(line.text, following.text) or _FIGURES.search(line.text[-40:]):
        return False
    full = margin - line.end < max(_RAGGED_MARGIN, length / 8) * line.size and (
        length > 25 or bool(PROSE.search(line.text))
    )
    if same_page and _is_below(following, line):
        return (full and length > _MIN_PROSE_LENGTH) or bool(_MID_SENTENCE.search(line.text))
    starts_column = not same_page or following.across < line.across
    return starts_column and full and length > _MIN_COLUMN_LENGTH


def _could_be_heading(text: str) -> bool:
    return 1 < len(text) <= MAX_HEADING_CHARS and not re.search(r"[。\t]|^[\d\W]+$", text)
