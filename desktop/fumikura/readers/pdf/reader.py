"""The text of a PDF."""

import re

import pypdfium2
import pypdfium2.raw as raw

from fumikura.readers.context import Context
from fumikura.readers.document import Document
from fumikura.readers.pdf.glyphs import has_picture, read_glyphs
from fumikura.readers.pdf.lines import Line, find_lines
from fumikura.readers.pdf.margins import without_margins
from fumikura.readers.pdf.paragraphs import find_paragraphs
from fumikura.readers.problems import Problem, ReadError

_UNMAPPED = re.compile("[\x00-\x1f\ue000-\uf8ff\ufffd]")
_STAMP_CHARS = 10
"""A scan may still carry a page number or a date as text."""


def read(data: bytes, context: Context) -> Document:
    try:
        pdf = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise ReadError(Problem.PASSWORD if locked else Problem.DAMAGED) from None
    pages: list[list[Line]] = []
    scanned, damaged = [], []
    with pdf:
        for index in range(len(pdf)):
            try:
                lines, is_scan = _read_page(pdf[index])
            except pypdfium2.PdfiumError:
                lines, is_scan = [], False
                damaged.append(index + 1)
            pages.append(lines)
            if is_scan:
                scanned.append(index + 1)
    noted = ((Problem.DAMAGED_PAGES, damaged), (Problem.ILLEGIBLE_PAGES, scanned))
    warnings = tuple(ReadError.on_pages(problem, numbers) for problem, numbers in noted if numbers)
    return Document(list(find_paragraphs(without_margins(pages))), warnings)


def _read_page(page: pypdfium2.PdfPage) -> tuple[list[Line], bool]:
    """Its lines, and whether what it shows is beyond a text reader."""
    try:
        glyphs = read_glyphs(page)
        legible = [glyph for glyph in glyphs if not _UNMAPPED.match(glyph.text)]
        if len(legible) < len(glyphs) / 2:
            return [], True
        return find_lines(legible), len(legible) <= _STAMP_CHARS and has_picture(page)
    finally:
        page.close()
