"""One page's text layer, as lines and table rows in reading order."""

from dataclasses import dataclass

import pypdfium2

from fumikura.readers.document import Box
from fumikura.readers.layout.grids import Grid, Rule, find_grids
from fumikura.readers.layout.lines import Line, box_round
from fumikura.readers.layout.ruled import take_tables
from fumikura.readers.pdf.garbling import UNMAPPED, is_garbled
from fumikura.readers.pdf.glyphs import read_glyphs, turned
from fumikura.readers.pdf.lines import find_lines
from fumikura.readers.pdf.objects import Drawn, read_drawn

_RULE_SLACK = 3
# A scan may still carry a page number as text, or the header that a fax or a filing system stamps on it.
_NUMBER_CHARS, _STAMP_CHARS = 10, 80
_OUTLINED_TEXT_SEGMENTS = 300


@dataclass(frozen=True)
class TextLayer:
    lines: list[Line]
    needs_ocr: bool
    """The page shows text that the layer lacks."""


def read_page(page: pypdfium2.PdfPage) -> TextLayer:
    glyphs, turns = read_glyphs(page)
    if is_garbled("".join(glyph.text for glyph in glyphs)):
        return TextLayer([], needs_ocr=True)
    glyphs = [glyph for glyph in glyphs if not UNMAPPED.match(glyph.text)]
    drawn = read_drawn(page)
    loose, tables = take_tables(glyphs, _grids(drawn, turns) if glyphs else [], find_lines)
    lines = find_lines(loose)
    for table in sorted(tables, key=lambda table: table[0].across):
        at = _place_for(table[0], lines)
        lines[at:at] = table
    bounds, rotation = page.get_bbox(), page.get_rotation()
    covered = drawn.picture_area / max(1, (bounds[2] - bounds[0]) * (bounds[3] - bounds[1]))
    for line in lines:
        line.box, line.ocr = _displayed(line.corners, turns, bounds, rotation), drawn.has_hidden_text and covered > 0.5
    if len(glyphs) <= _NUMBER_CHARS:
        return TextLayer(lines, covered > 0.05 or drawn.outline_segments > _OUTLINED_TEXT_SEGMENTS)
    return TextLayer(lines, len(glyphs) <= _STAMP_CHARS and covered > 0.8 and not drawn.has_hidden_text)


def _grids(drawn: Drawn, turns: int) -> list[Grid]:
    horizontal: list[Rule] = []
    vertical: list[Rule] = []
    for stroke in drawn.strokes:
        (x, y), (to_x, to_y) = (turned(x, -y, turns) for x, y in stroke)
        if abs(y - to_y) < 1 and x != to_x:
            horizontal.append((y, min(x, to_x), max(x, to_x)))
        elif abs(x - to_x) < 1:
            vertical.append((x, min(y, to_y), max(y, to_y)))
    return find_grids(horizontal, vertical, _RULE_SLACK)


def _place_for(first: Line, lines: list[Line]) -> int:
    """After the nearest line above it; with none, before the first line that is not to its left."""
    left, top, right, _ = first.corners
    corners = [line.corners for line in lines]
    above = [(y, index) for index, (x, y, to_x, _) in enumerate(corners) if y < top and x < right and left < to_x]
    nearest = max((y for y, _ in above), default=0)
    # A caption may stand to the left of a narrow table.
    captions = [(y, index) for index, (_, y, _, _) in enumerate(corners) if nearest < y < top]
    is_one_column = not any(to_x < left and y > top for _, y, to_x, _ in corners if y < first.corners[3])
    if found := above + (captions if is_one_column else []):
        return max(found)[1] + 1
    return next((index for index, box in enumerate(corners) if box[2] > left or is_one_column), len(lines))


def _displayed(corners: Box, turns: int, bounds: Box, rotation: int) -> Box:
    left, bottom, right, top = bounds
    points = []
    for corner in (corners[:2], corners[2:]):
        x, y = turned(*corner, -turns)
        x, y = (x - left) / max(1, right - left) - 0.5, (top + y) / max(1, top - bottom) - 0.5
        x, y = turned(x, y, rotation // 90)
        points.append((x + 0.5, y + 0.5))
    return box_round(points)
