"""From lines to paragraphs, across columns and pages."""

import re
from collections import Counter
from collections.abc import Iterator

from fumikura.japanese.normalize import HIRAGANA
from fumikura.readers.document import Block, Place
from fumikura.readers.outline import LARGE_TYPE_LEVEL, MAX_HEADING_CHARS
from fumikura.readers.pdf.lines import Line
from fumikura.readers.wrapping import join_lines, may_run_on

# Distances are in characters of the type at hand.
_MAX_LINE_PITCH = 2.6
_RAGGED_MARGIN = 2.5
_MIN_PROSE_LENGTH = 9
_MIN_COLUMN_LENGTH = 14
_LARGE_TYPE = 1.18
_PROSE = re.compile(f"[{HIRAGANA}、，]|[a-z] [a-z]")
_MID_SENTENCE = re.compile("[、，をにがはのとでてやへ]$")
_ONE_CELL = re.compile(r"(?:\S{1,8}\t)?[^\t]+")


def find_paragraphs(pages: list[list[Line]]) -> Iterator[Block]:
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
    for index, (line, number, margin) in enumerate(placed):
        gathered.append((line.text, Place(page=number)))
        following = placed[index + 1] if index + 1 < len(placed) else None
        if following and _runs_on(line, margin, following[0], same_page=following[1] == number):
            continue
        text = "".join(text for text, _ in gathered)
        is_heading = line.size > _LARGE_TYPE * body_size and _could_be_heading(text)
        yield join_lines(gathered, LARGE_TYPE_LEVEL if is_heading else 0)
        gathered = []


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
    length = (line.end - line.start) / line.size
    alike = line.vertical == following.vertical and abs(line.size - following.size) < 0.15 * line.size
    if not alike or not _ONE_CELL.fullmatch(line.text) or "\t" in following.text:
        return False
    if not may_run_on(line.text, following.text):
        return False
    full = margin - line.end < max(_RAGGED_MARGIN, length / 8) * line.size and (
        length > 25 or bool(_PROSE.search(line.text))
    )
    if same_page and _is_below(following, line):
        return (full and length > _MIN_PROSE_LENGTH) or bool(_MID_SENTENCE.search(line.text))
    starts_column = not same_page or following.across < line.across
    return starts_column and full and length > _MIN_COLUMN_LENGTH


def _could_be_heading(text: str) -> bool:
    return 1 < len(text) <= MAX_HEADING_CHARS and not re.search(r"[。\t]|^[\d\W]+$", text)
