"""PowerPoint slides, with their notes."""

import re
from collections.abc import Iterator

from fumikura.readers.context import Context
from fumikura.readers.decoding.xml import Element, attribute, outermost
from fumikura.readers.document import Block, Document, Place, block_at
from fumikura.readers.office.drawing import drawing_blocks, paragraphs
from fumikura.readers.office.package import Package
from fumikura.readers.problems import Problem, ReadError

_TITLES = ("title", "ctrTitle")
_RUNNING = ("sldNum", "dt", "ftr", "hdr")


def read(data: bytes, context: Context) -> Document:
    package = Package(data, context, "ppt/presentation.xml")
    slides = [package.target(package.main, entry) for entry in package.xml(package.main).iterfind("sldIdLst/sldId")]
    blocks: list[Block] = []
    damaged = []
    for number, name in enumerate(slides, start=1):
        context.on_step()
        try:
            blocks += _slide(package, name, package.xml(name), Place(slide=number))
            blocks += _slide(package, name, package.related("notesSlide", name), Place(slide=number, aside="notes"))
        except ReadError as error:
            if error.problem is not Problem.DAMAGED:
                raise
            damaged.append(number)
    warnings = (ReadError.on_pages(Problem.DAMAGED_PAGES, damaged),) if damaged else ()
    return Document(blocks, warnings, [*package.embedded(slides), *(() if blocks else package.pictures())])


def _slide(package: Package, name: str, root: Element, place: Place) -> Iterator[Block]:
    shapes = outermost(root, ("sp", "graphicFrame", "grpSp"), ("Fallback",))
    for shape in sorted(shapes, key=_reading_order):
        if _role(shape) in _TITLES:
            yield block_at(place, " ".join(paragraphs(shape)), heading_level=1)
        elif _role(shape) not in _RUNNING:
            yield from drawing_blocks(package, name, shape, place)


def _role(shape: Element) -> str | None:
    return attribute(shape.find("nvSpPr/nvPr/ph"), "type")


def _reading_order(shape: Element) -> tuple[bool, int, int]:
    """Shapes are stored in the order they were drawn. A placeholder that has not been moved has no position."""
    corner = shape.find(".//off")
    x, y = (attribute(corner, axis) or "" for axis in "xy")
    left, top = (int(value) if re.fullmatch(r"-?[0-9]{1,12}", value) else 0 for value in (x, y))
    return _role(shape) not in _TITLES, top // 180_000, left  # Half a centimetre counts as level.
