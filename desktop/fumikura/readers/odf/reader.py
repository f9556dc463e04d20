"""An OpenDocument file of any kind."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace

from fumikura.readers import limits
from fumikura.readers.context import Context
from fumikura.readers.decoding.xml import Element, attribute, local_name, number, outermost, without_namespaces
from fumikura.readers.decoding.zip_parts import Parts
from fumikura.readers.document import Block, Document, Place
from fumikura.readers.odf.text import Walker
from fumikura.readers.problems import Problem, ReadError
from fumikura.readers.sheets.grid import Sheet

_MANIFEST, _CONTENT = "META-INF/manifest.xml", "content.xml"
_RUNNING = ("page-number", "footer", "header", "date-time")


def read(data: bytes, context: Context) -> Document:
    parts, walker = Parts(data, context), Walker()
    if _MANIFEST in parts and parts.xml(_MANIFEST).find(".//encryption-data") is not None:
        raise ReadError(Problem.PROTECTED)
    if "styles.xml" in parts:
        walker.add_styles(parts.xml("styles.xml"))
    if "mimetype" in parts and b"spreadsheet" in parts.read("mimetype"):
        return Document(list(_sheets(parts, walker, context)))
    root = parts.xml(_CONTENT)
    walker.add_styles(root)
    if pages := root.findall("body/*/page"):
        return Document([block for n, page in enumerate(pages, start=1) for block in _slide(walker, page, n)])
    blocks = [block for body in root.iterfind("body") for block in walker.blocks(body, Place())]
    flow = (block for block in blocks if not block.marks[0][1].aside)
    numbered = [replace(block, marks=((0, Place(paragraph=n)),)) for n, block in enumerate(flow, start=1)]
    return Document(numbered + [block for block in blocks if block.marks[0][1].aside])


def _slide(walker: Walker, page: Element, slide: int) -> Iterator[Block]:
    for shape in sorted(page.iterchildren("*"), key=lambda s: (s.tag == "notes", attribute(s, "class") != "title")):
        role = attribute(shape, "class")
        if role not in _RUNNING:
            for block in walker.blocks(shape, Place(slide=slide, aside="notes" if shape.tag == "notes" else None)):
                yield replace(block, text=block.text.removeprefix("・ "), heading_level=int(role == "title"))


def _sheets(parts: Parts, walker: Walker, context: Context) -> Iterator[Block]:
    sheet, row_number = Sheet("", context), 0
    drawn: list[Block] = []
    for element in parts.stream(_CONTENT, "automatic-styles", "table-row", "shapes", "table"):
        if (kind := local_name(element)) == "table":
            sheet.name = attribute(element, "name") or ""
            yield from sheet.blocks()
            yield from (replace(b, marks=((0, replace(b.marks[0][1], sheet=sheet.name)),)) for b in drawn)
            sheet, row_number, drawn = Sheet("", context), 0, []
        elif kind == "automatic-styles":
            walker.add_styles(without_namespaces(element))
        else:
            without_namespaces(element)
            for shape in outermost(element, ("annotation", "frame", "custom-shape", "g")):
                drawn += walker.blocks(shape, Place(aside="comment" if shape.tag == "annotation" else "shape"))
            if kind == "table-row":
                repeats = number(element, "number-rows-repeated") or 1
                if cells := walker.cells(element):
                    limits.require_count(repeats * len(cells), limits.CELLS, Problem.TOO_MANY_CELLS)
                    for index in range(repeats):
                        sheet.add_row(row_number + index, [copy(cell) for cell in cells] if index else cells)
                row_number += repeats
