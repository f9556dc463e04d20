"""Excel workbooks, read from their XML: the libraries leave out either formats, merged cells or shapes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from fumikura.readers.context import Context
from fumikura.readers.decoding.xml import Element, attribute, is_on, local_name, number, outermost, whole_number
from fumikura.readers.document import Block, Document, Place, block_at, struck
from fumikura.readers.office.drawing import drawing_blocks
from fumikura.readers.office.package import Package
from fumikura.readers.problems import Problem, ReadError
from fumikura.readers.sheets.grid import Sheet, cell_name
from fumikura.readers.sheets.number_formats import BUILT_IN, held_value, show_number, show_text
from fumikura.readers.structure.tables import Cell
from fumikura.readers.structure.wrapping import unwrapped

_RANGE = re.compile(r"([A-Z]{1,3})([0-9]{1,7}):([A-Z]{1,3})([0-9]{1,7})")
_ESCAPED = re.compile("_x([0-9A-Fa-f]{4})_")


@dataclass(frozen=True)
class _Style:
    code: str = ""
    stands_out: bool = False
    is_struck: bool = False


def read(data: bytes, context: Context) -> Document:
    package = Package(data, context, "xl/workbook.xml")
    root = package.xml(package.main)
    book = _Workbook(package, from_1904=attribute(root.find("workbookPr"), "date1904") in ("1", "true"))
    parts = {package.target(package.main, entry): entry.get("name", "") for entry in root.iterfind("sheets/sheet")}
    blocks: list[Block] = []
    warnings = []
    for part, name in parts.items():
        try:
            blocks += book.cells(part, Sheet(name, context)) if part else ()
            blocks += _drawn(package, part, name) if part else ()
        except ReadError as error:
            if error.problem is not Problem.DAMAGED:
                raise
            warnings.append(ReadError(Problem.DAMAGED, member=name))
    return Document(blocks, tuple(warnings), [*package.embedded(list(parts)), *(() if blocks else package.pictures())])


class _Workbook:
    def __init__(self, package: Package, from_1904: bool) -> None:
        self._package, self._from_1904 = package, from_1904
        self._styles = {str(index): style for index, style in enumerate(_styles(package.related("styles")))}
        parts = package.targets(package.main, "sharedStrings")
        self._strings = [_rich_text(item) for part in parts for item in package.stream(part, "si")]

    def cells(self, part: str, sheet: Sheet) -> Iterator[Block]:
        row_number = 0
        for element in self._package.stream(part, "row", "mergeCell"):
            if area := _RANGE.fullmatch(element.get("ref", "")):
                sheet.merge(int(area[2]) - 1, _column(area[1]), int(area[4]) - 1, _column(area[3]))
            else:
                row_number = whole_number(element.get("r")) or row_number + 1
                sheet.add_row(row_number - 1, list(self._row(element)))
        return sheet.blocks()

    def _row(self, row: Element) -> Iterator[Cell]:
        column, plain = -1, _Style()
        for cell in row:
            letters = cell.get("r", "").rstrip("0123456789")
            column = _column(letters) if letters else column + 1
            if len(cell):
                style = self._styles.get(cell.get("s", "0"), plain)
                content, value = self._content(cell, style.code), None
                if isinstance(content, tuple):
                    content, value = show_number(*content), held_value(*content)
                if content:
                    text = struck(content) if style.is_struck else content
                    yield Cell(text, column, stands_out=style.stands_out, value=value)

    def _content(self, cell: Element, code: str) -> str | tuple[float, str, bool]:
        """Its text, or a number with its format and whether days count from 1904."""
        kind, stored = cell.get("t", "n"), ""
        for child in cell:
            if (tag := local_name(child)) == "is":
                return show_text(_rich_text(child), code)
            stored = child.text or "" if tag == "v" else stored
        try:
            if not stored or kind in ("str", "e"):
                return stored and show_text(stored, code)
            if kind == "s":
                return show_text(self._strings[int(stored)], code)
            if kind == "b":
                return "TRUE" if stored in ("1", "true") else "FALSE"
            if kind == "d":
                since = datetime.fromisoformat(stored).replace(tzinfo=None) - datetime(1899, 12, 30)
                return since.total_seconds() / 86400, code or BUILT_IN[14], False
            value = float(stored)
        except IndexError:
            raise ReadError(Problem.DAMAGED) from None
        except ValueError:  # Text in a cell that claims to hold a number.
            return stored
        return value, code, self._from_1904


def _styles(root: Element) -> Iterator[_Style]:
    codes = BUILT_IN | {number(f, "numFmtId") or 0: f.get("formatCode", "") for f in root.iterfind("numFmts/numFmt")}
    fonts, fills = (dict(enumerate(outermost(root, (tag,), ("dxfs", "Fallback")))) for tag in ("font", "fill"))
    for style in (xf for group in root.iterfind("cellXfs") for xf in outermost(group, ("xf",), ("Fallback",))):
        font, fill = fonts.get(number(style, "fontId") or 0, style), fills.get(number(style, "fillId") or 0, style)
        colour = fill.find("patternFill[@patternType='solid']/fgColor")
        is_white = colour is None or dict(colour.items()) in ({"theme": "0"}, {"rgb": "FFFFFFFF"}, {"indexed": "9"})
        code = codes.get(number(style, "numFmtId") or 0, "")
        yield _Style(code, is_on(font.find("b")) or not is_white, is_on(font.find("strike")))


def _rich_text(item: Element) -> str:
    """Without the phonetic runs, which record how the text was typed."""
    text = ""
    for child in item:
        if (tag := local_name(child)) == "t":
            text += child.text or ""
        elif tag == "r":
            run = child.findtext("{*}t") or ""
            text += struck(run) if is_on(child.find("{*}rPr/{*}strike")) else run
    return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    return sum((ord(letter) & 31) * 26**power for power, letter in enumerate(reversed(letters[:3]))) - 1


def _drawn(package: Package, part: str, sheet: str) -> Iterator[Block]:
    """The text of a sheet's shapes, from the top, and of its comments."""
    for name in package.targets(part, "drawing"):
        anchors = outermost(package.xml(name), ("twoCellAnchor", "oneCellAnchor", "absoluteAnchor"), ("Fallback",))
        for anchor in sorted(anchors, key=_corner):
            place = Place(sheet=sheet, cells=cell_name(*_corner(anchor)), aside="shape")
            yield from drawing_blocks(package, name, anchor, place)
    for comment in package.related("comments", part).iter("comment"):
        place = Place(sheet=sheet, cells=comment.get("ref"), aside="comment")
        yield from (block_at(place, unwrapped(_rich_text(text))) for text in comment.iterfind("text"))


def _corner(anchor: Element) -> tuple[int, int]:
    return whole_number(anchor.findtext("from/row")) or 0, whole_number(anchor.findtext("from/col")) or 0
