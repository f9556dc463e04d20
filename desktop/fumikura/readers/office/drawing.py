"""Text in DrawingML, which Word, Excel and PowerPoint share: shapes, tables, SmartArt and charts."""

from collections.abc import Iterator

from fumikura.readers.decoding.xml import Element, number, outermost
from fumikura.readers.document import Block, Place, block_at, struck
from fumikura.readers.office.package import Package
from fumikura.readers.structure.tables import Cell, table_blocks
from fumikura.readers.structure.wrapping import unwrapped

LINKED = ("relIds", "chart")
"""The tags that stand for SmartArt and charts, whose text is in parts of their own."""


def drawing_blocks(package: Package, source: str, drawing: Element, place: Place) -> Iterator[Block]:
    for element in outermost(drawing, ("txBody", "tbl", *LINKED), ("Fallback",)):
        if element.tag == "txBody":
            yield from (block_at(place, text) for text in paragraphs(element))
        elif element.tag == "tbl":
            yield from table_blocks(_rows(element), place)
        else:
            yield from linked_blocks(package, source, element, place)


def linked_blocks(package: Package, source: str, link: Element, place: Place) -> Iterator[Block]:
    if (name := package.target(source, link, "id" if link.tag == "chart" else "dm")) not in package:
        return
    root = package.xml(name)
    yield from (block_at(place, text) for text in paragraphs(root))
    yield from table_blocks(_series(root), place)


def paragraphs(body: Element) -> list[str]:
    texts = (unwrapped("".join(map(_run_text, paragraph))) for paragraph in body.iter("p"))
    return [text for text in texts if text]


def _run_text(run: Element) -> str:
    if run.tag == "br":
        return "\n"
    text = run.findtext("t") or ""
    properties = run.find("rPr")
    return struck(text) if properties is not None and properties.get("strike", "noStrike") != "noStrike" else text


def _rows(table: Element) -> list[list[Cell]]:
    properties = table.find("tblPr")
    has_header = properties is not None and properties.get("firstRow") in ("1", "true")
    return [
        [
            Cell(
                "\n".join(paragraphs(cell)),
                column,
                number(cell, "gridSpan") or 1,
                number(cell, "rowSpan") or 1,
                stands_out=has_header and index == 0,
            )
            for column, cell in enumerate(row.iterfind("tc"))
            if not {cell.get("hMerge"), cell.get("vMerge")} & {"1", "true"}
        ]
        for index, row in enumerate(table.iterfind("tr"))
    ]


def _series(chart: Element) -> list[list[Cell]]:
    """A chart's figures as a table: a column for each series, and a row for each category."""
    header: list[Cell] = []
    rows: dict[int, dict[int, str]] = {}
    for column, series in enumerate(chart.iter("ser"), start=1):
        header.append(Cell(series.findtext("tx//v") or "", column, stands_out=True))
        for at, path in ((0, "cat//pt"), (column, "val//pt")):
            for point in series.iterfind(path):
                rows.setdefault(number(point, "idx") or 0, {}).setdefault(at, point.findtext("v") or "")
    return [header, *([Cell(text, at) for at, text in sorted(row.items())] for _, row in sorted(rows.items()))]
