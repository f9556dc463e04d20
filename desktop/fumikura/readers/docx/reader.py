"""The text of a Word document as Word shows it with every change accepted."""

from collections.abc import Iterator
from dataclasses import replace

from fumikura.readers.context import Context
from fumikura.readers.decoding.xml import Element, attribute, is_on, number, outermost
from fumikura.readers.document import Aside, Block, Document, Place, block_at, struck
from fumikura.readers.docx.numbering import Numbering
from fumikura.readers.docx.styles import Styles
from fumikura.readers.office.drawing import LINKED, linked_blocks
from fumikura.readers.office.fields import shown_by
from fumikura.readers.office.package import Package
from fumikura.readers.structure.outline import LARGE_TYPE_LEVEL, could_be_heading
from fumikura.readers.structure.tables import Cell, table_blocks

# Deleted and moved-away text, ruby, properties, and the second copy of a drawing that is kept for old versions.
_UNSEEN = {"del", "moveFrom", "rt", "pPr", "rPr", "Fallback", "sdtPr"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_ASIDES: dict[str, Aside] = {"footnotes": "footnote", "endnotes": "footnote", "comments": "comment"}


def read(data: bytes, context: Context) -> Document:
    package = Package(data, context, "word/document.xml")
    walker = _Walker(package)
    blocks = list(walker.blocks(package.xml(package.main)))
    for kind, aside in _ASIDES.items():
        marks = ((0, Place(aside=aside)),)
        blocks += (replace(block, marks=marks) for block in walker.blocks(package.related(kind)))
    # With no text at all, it is a scan that was pasted in.
    return Document(blocks, members=[*package.embedded([package.main]), *(() if blocks else package.pictures())])


class _Walker:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._styles, self._numbering = Styles(package.related("styles")), Numbering(package.related("numbering"))
        self._paragraphs = 0

    def blocks(self, container: Element) -> Iterator[Block]:
        carried = ""
        for element in outermost(container, ("p", "tbl"), _UNSEEN):
            if element.tag == "tbl":
                yield from self._table(element)
                continue
            text, carried = carried + _paragraph_text(element), ""
            # With its mark deleted, a paragraph runs on into the next, and takes no number.
            is_deleted = any(element.find(f"pPr/rPr/{mark}") is not None for mark in ("del", "moveFrom"))
            if is_deleted and ((following := element.getnext()) is not None and following.tag == "p"):
                carried = text
            elif text.strip() or not is_deleted:
                yield from self._paragraph(element, text.strip())
            yield from self._drawings(element)

    def _paragraph(self, paragraph: Element, text: str) -> Iterator[Block]:
        if self._styles.is_contents_entry(paragraph):  # It only repeats a heading.
            return
        list_id = attribute(self._styles.find(paragraph, "numPr/numId"))
        label = self._numbering.next_label(list_id, number(self._styles.find(paragraph, "numPr/ilvl")) or 0)
        if text := f"{label} {text}".strip():
            self._paragraphs += 1
            level = 0 if text.endswith("。") else self._styles.heading_level(paragraph)
            level = level or LARGE_TYPE_LEVEL * (could_be_heading(text) and _is_bold(paragraph))
            yield from (block_at(Place(paragraph=self._paragraphs), line, level) for line in text.split("\n"))

    def _drawings(self, paragraph: Element) -> Iterator[Block]:
        for drawing in outermost(paragraph, ("txbxContent", *LINKED), _UNSEEN):
            if drawing.tag == "txbxContent":
                yield from self.blocks(drawing)
            else:
                place = Place(paragraph=self._paragraphs or 1, aside="shape")
                yield from linked_blocks(self._package, self._package.main, drawing, place)

    def _table(self, table: Element) -> Iterator[Block]:
        rows = [row for row in outermost(table, ("tr",), _UNSEEN) if row.find("trPr/del") is None]
        if all(len(list(outermost(row, ("tc",), _UNSEEN))) < 2 for row in rows):  # A frame round ordinary text.
            for row in rows:
                yield from self.blocks(row)
            return
        before = self._paragraphs
        cells = [list(self._cells(row)) for row in rows]
        self._paragraphs = before
        for block in table_blocks(cells, Place()):
            self._paragraphs += 1
            yield replace(block, marks=((0, Place(paragraph=self._paragraphs)),))

    def _cells(self, row: Element) -> Iterator[Cell]:
        column = number(row.find("trPr/gridBefore")) or 0
        for cell in outermost(row, ("tc",), _UNSEEN):
            width, merged = number(cell.find("tcPr/gridSpan")) or 1, cell.find("tcPr/vMerge")
            is_shaded = attribute(cell.find("tcPr/shd"), "fill") not in (None, "auto", "FFFFFF")
            yield Cell(
                "\n".join(block.text for block in self.blocks(cell)),
                column,
                width,
                height=int(merged is None or attribute(merged) == "restart"),
                stands_out=is_shaded or is_on(row.find("trPr/tblHeader")),
            )
            column += width


def _is_bold(paragraph: Element) -> bool:
    runs = [run for run in outermost(paragraph, ("r",), _UNSEEN) if _text(run).strip()]
    return bool(runs) and all(is_on(run.find("rPr/b")) for run in runs)


def _paragraph_text(paragraph: Element) -> str:
    text = instruction = ""
    for run in outermost(paragraph, ("r",), _UNSEEN):
        instruction += "".join(part.text or "" for part in run.iterfind("instrText"))
        if run.find("fldChar") is not None:
            text, instruction = text + shown_by(instruction), ""
        text += _text(run)
    return text


def _text(element: Element) -> str:
    if element.tag == "t":
        return element.text or ""
    if element.tag == "textpath":  # WordArt.
        return element.get("string", "")
    if element.tag in _UNSEEN or element.tag == "txbxContent" or is_on(element.find("rPr/vanish")):
        return ""
    text = _CHARACTERS.get(str(element.tag)) or "".join(map(_text, element.iterchildren("*")))
    is_struck = element.tag == "r" and any(is_on(element.find(f"rPr/{line}")) for line in ("strike", "dstrike"))
    return struck(text) if is_struck else text
