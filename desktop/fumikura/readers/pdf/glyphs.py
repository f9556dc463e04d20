"""The characters of a page and their boxes, from PDFium."""

import ctypes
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


def read_glyphs(page: pypdfium2.PdfPage) -> list[Glyph]:
    glyphs, rotation = _upright_glyphs(page)
    if rotation != page.get_rotation():  # PDFium orders a page's text as it is displayed.
        page.set_rotation(rotation)
        glyphs, _ = _upright_glyphs(page)
    return glyphs


def _upright_glyphs(page: pypdfium2.PdfPage) -> tuple[list[Glyph], int]:
    """And the rotation, in degrees, at which the page's text stands upright."""
    text_page = page.get_textpage()
    handle = text_page.raw
    box, matrix = raw.FS_RECTF(), raw.FS_MATRIX()
    glyphs: list[Glyph] = []
    heights: list[float] = []
    turns: Counter[int] = Counter()
    after_space = False
    for index in range(text_page.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        if 0xDC00 <= code <= 0xDFFF and glyphs and "\ud800" <= glyphs[-1].text <= "\udbff":
            glyphs[-1].text = (glyphs[-1].text + chr(code)).encode("utf-16", "surrogatepass").decode("utf-16")
            continue
        # PDFium marks a hyphen at the end of a line with a code of its own.
        text = "-" if code in (2, 0xFFFE) else chr(code) if 0 < code <= 0x10FFFF else "\ufffd"
        if text.isspace():
            # PDFium guesses at spaces, and takes the room left for ruby for one.
            guessed = raw.FPDFText_IsGenerated(handle, index) == 1 and not (glyphs and glyphs[-1].text.isascii())
            after_space = after_space or not (guessed or text in "\r\n")
            continue
        raw.FPDFText_GetLooseCharBox(handle, index, ctypes.byref(box))
        raw.FPDFText_GetMatrix(handle, index, ctypes.byref(matrix))
        size = abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
        width, height = abs(box.right - box.left), abs(box.top - box.bottom)
        centre = (box.left + box.right) / 2, -(box.top + box.bottom) / 2
        glyphs.append(Glyph(text, *centre, width, size if size > 1 else max(height, 1), after_space))
        heights.append(height)
        turns[round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4] += 1
        after_space = False
    text_page.close()
    quarter_turns = turns.most_common(1)[0][0] if turns else 0
    for _ in range(quarter_turns):
        for index, glyph in enumerate(glyphs):
            glyph.x, glyph.y = -glyph.y, glyph.x
            glyph.width, heights[index] = heights[index], glyph.width
    return glyphs, 90 * quarter_turns


def has_picture(page: pypdfium2.PdfPage) -> bool:
    """Does a picture cover much of the page, as a scan does?"""
    width, height = page.get_size()
    covered = 0.0
    for image in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = image.get_bounds()
        covered += (right - left) * (top - bottom)
    return bool(covered > width * height / 3)
