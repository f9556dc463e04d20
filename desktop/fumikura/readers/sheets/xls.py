"""Excel 97-2003 workbooks, and those of Excel 95."""

import io
import struct
from collections.abc import Iterator
from typing import Any

import xlrd

from fumikura.readers.context import Context
from fumikura.readers.document import Block, Document, Place, block_at, struck
from fumikura.readers.office.compound import Compound
from fumikura.readers.problems import damaged_on_error
from fumikura.readers.sheets.grid import Sheet, cell_name
from fumikura.readers.sheets.number_formats import BUILT_IN, held_value, show_number, show_text
from fumikura.readers.structure.tables import Cell
from fumikura.readers.structure.wrapping import unwrapped

_PASSWORD, _SHEET, _END, _TEXT_OBJECT, _CONTINUE = 0x2F, 0x85, 0x0A, 0x1B6, 0x3C
_WHITE = (9, 64, 65)


def read(data: bytes, context: Context) -> Document:
    stream = _workbook_stream(data)
    if any(kind == _PASSWORD for kind, _ in _records(stream, 0)):
        from fumikura.readers.office.locked import unlock

        stream = _workbook_stream(unlock(data, context))
    with damaged_on_error():
        book = xlrd.open_workbook(
            file_contents=stream, formatting_info=True, on_demand=True, ragged_rows=True, logfile=io.StringIO()
        )
        styles = [_style(book, xf) for xf in book.xf_list]
    # xlrd counts only the worksheets, whose kind is 0.
    starts = [struct.unpack_from("<IxB", body) for kind, body in _records(stream, 0) if kind == _SHEET]
    blocks: list[Block] = []
    for index, start in zip(range(book.nsheets), (at for at, kind in starts if kind == 0), strict=False):
        context.on_step()
        with damaged_on_error():
            source = book.sheet_by_index(index)
            sheet = _sheet(source, styles, context)
        blocks += sheet.blocks()
        blocks += _drawn(source, stream, start)
        book.unload_sheet(index)
    return Document(blocks)


def _workbook_stream(data: bytes) -> bytes:
    file = Compound(data)
    return file.read("Workbook") or file.read("Book")


def _records(stream: bytes, at: int) -> Iterator[tuple[int, bytes]]:
    """Those of the part that begins at `at`, with any charts within it."""
    depth = 0
    while at + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, at)
        yield kind, stream[at + 4 : at + 4 + size]
        at += 4 + size
        depth += (kind == 0x809) - (kind == _END)
        if depth <= 0:
            return


def _style(book: Any, xf: Any) -> tuple[str, bool, bool]:
    """Its number format, whether it stands out, and whether it is struck."""
    stated, font = book.format_map.get(xf.format_key), book.font_list[xf.font_index]
    code = BUILT_IN.get(xf.format_key) or (stated and stated.format_str) or ""
    is_filled = xf.background.fill_pattern == 1 and xf.background.pattern_colour_index not in _WHITE
    return code, font.weight > 400 or is_filled, bool(font.struck_out)


def _sheet(source: Any, styles: list[tuple[str, bool, bool]], context: Context) -> Sheet:
    sheet = Sheet(source.name, context)
    for row in range(source.nrows):
        cells = []
        for column, cell in enumerate(source.row(row)):
            if cell.value != "":
                code, stands_out, is_struck = styles[cell.xf_index]
                text = _shown(cell, code, bool(source.book.datemode))
                is_number = cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE)
                value = held_value(cell.value, code, bool(source.book.datemode)) if is_number else None
                cells.append(Cell(struck(text) if is_struck else text, column, stands_out=stands_out, value=value))
        sheet.add_row(row, cells)
    for top, bottom, left, right in source.merged_cells:
        sheet.merge(top, left, bottom - 1, right - 1)
    return sheet


def _shown(cell: Any, code: str, from_1904: bool) -> str:
    match cell.ctype:
        case xlrd.XL_CELL_TEXT:
            return show_text(cell.value, code)
        case xlrd.XL_CELL_BOOLEAN:
            return "TRUE" if cell.value else "FALSE"
        case xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code.get(cell.value, "#N/A"))
    return show_number(cell.value, code, from_1904)


def _drawn(source: Any, stream: bytes, start: int) -> Iterator[Block]:
    """Text boxes, which xlrd does not give, and comments, which are stored in the same way."""
    comments = {note.text: cell_name(*cell) for cell, note in source.cell_note_map.items()}
    text, length = "", 0
    for kind, body in _records(stream, start):
        if kind == _TEXT_OBJECT:
            text, (length,) = "", struct.unpack_from("<H", body, 10)
        elif kind == _CONTINUE and length > 0 and body:
            text += body[1:].decode("utf-16-le" if body[0] & 1 else "latin-1", "replace")
            length -= (len(body) - 1) // (2 if body[0] & 1 else 1)
            if length <= 0:
                cell = comments.get(text)
                yield block_at(
                    Place(sheet=source.name, cells=cell, aside="comment" if cell else "shape"), unwrapped(text)
                )
