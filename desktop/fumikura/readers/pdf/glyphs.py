"""The characters of a page and their boxes, from PDFium."""

import math
from collections import Counter
from dataclasses import dataclass

import pypdfium2
import pypdfium2.raw as raw


@dataclass(slots=True)
class Glyph:
    """x runs right and y runs down, as a person holding the page upright sees it."""

    text: str
    x: float
    y: float
    """The centre."""
    width: float
    size: float
    after_space: bool


def read_glyphs(page: pypdfium2.PdfPage) -> tuple[list[Glyph], int]:
    """And the quarter turns, clockwise, that set the page's text upright."""
    glyphs, turns = _upright_glyphs(page)
    if 90 * turns != (displayed := page.get_rotation()):  # PDFium orders a page's text as it is displayed.
        page.set_rotation(90 * turns)
        glyphs, turns = _upright_glyphs(page)
        page.set_rotation(displayed)
    return glyphs, turns


def turned(x: float, y: float, turns: int) -> tuple[float, float]:
    return ((x, y), (-y, x), (-x, -y), (y, -x))[turns % 4]


def _upright_glyphs(page: pypdfium2.PdfPage) -> tuple[list[Glyph], int]:
    text_page = page.get_textpage()
    handle = text_page.raw
    box, matrix = raw.FS_RECTF(), raw.FS_MATRIX()
    glyphs: list[Glyph] = []
    heights: list[float] = []
    turns: Counter[int] = Counter()
    after_space = after_guess = False
    size, turn, level = 1.0, 0, (math.nan, math.nan)
    for index in range(text_page.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        if 0xDC00 <= code <= 0xDFFF and glyphs and "\ud800" <= glyphs[-1].text <= "\udbff":
            glyphs[-1].text = (glyphs[-1].text + chr(code)).encode("utf-16", "surrogatepass").decode("utf-16")
            continue
        # PDFium marks a hyphen at the end of a line with a code of its own.
        text = "-" if code in (2, 0xFFFE) else chr(code) if 0 < code <= 0x10FFFF else "\ufffd"
        if text.isspace():
            if text not in "\r\n":
                is_guess = raw.FPDFText_IsGenerated(handle, index) == 1
                after_space, after_guess = after_space or not is_guess, is_guess
            continue
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        left, right, top, bottom = box.left, box.right, box.top, box.bottom
        if turn or (top, bottom) != level:  # Most characters stand level with the last, in the same type.
            raw.FPDFText_GetMatrix(handle, index, matrix)
            size = abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
            size = size if size > 1 else max(abs(top - bottom), 1)
            turn, level = round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4, (top, bottom)
        if after_guess and glyphs and glyphs[-1].text.isascii():
            # PDFium takes for a space the room left for ruby, and Word's quarter character between 10 and 日.
            after_space |= text.isascii() or left - glyphs[-1].x - glyphs[-1].width / 2 > 0.35 * size
        glyphs.append(Glyph(text, (left + right) / 2, -(top + bottom) / 2, abs(right - left), size, after_space))
        heights.append(abs(top - bottom))
        turns[turn] += 1
        after_space = after_guess = False
    text_page.close()
    quarter_turns = turns.most_common(1)[0][0] if turns else 0
    for _ in range(quarter_turns):
        for index, glyph in enumerate(glyphs):
            glyph.x, glyph.y = -glyph.y, glyph.x
            glyph.width, heights[index] = heights[index], glyph.width
    return glyphs, quarter_turns
