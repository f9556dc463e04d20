"""The text of a Word document as Word shows it with every change accepted."""

from collections.abc import Iterator

from fumikura.readers.context import Context
from fumikura.readers.document import Block, Document, Marks, Place
from fumikura.readers.docx.numbering import Numbering
from fumikura.readers.docx.package import Element, Package, attribute, number
from fumikura.readers.docx.styles import Styles

# Deleted and moved-away text, ruby, properties, and the second copy of a drawing that is kept for old versions.
_UNSEEN = {"del", "moveFrom", "rt", "pPr", "rPr", "Fallback", "sdtPr"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_MAX_COLUMNS = 63


def read(data: bytes, context: Context) -> Document:
    package = Package(data)
    walker = _Walker(Styles(package.related("styles")), Numbering(package.related("numbering")))
    parts = (package.main(), package.related("footnotes"), package.related("endnotes"))
    return Document([block for part in parts for block in walker.blocks(part)])


class _Walker:
    def __init__(self, styles: Styles, numbering: Numbering) -> None:
        self._styles, self._numbering = styles, numbering
        self._paragraphs = 0

    def blocks(self, container: Element) -> Iterator[Block]:
        for element in _outermost(container, "p", "tbl"):
            yield from self._paragraph(element) if element.tag == "p" else self._table(element)

    def _paragraph(self, paragraph: Element) -> Iterator[Block]:
        text = _text(paragraph).strip()
        # The table of contents only repeats the headings; a deleted paragraph takes no number.
        deleted = not text and any(paragraph.find(f"pPr/rPr/{mark}") is not None for mark in ("del", "moveFrom"))
        if not deleted and not self._styles.is_contents_entry(paragraph):
            list_id = attribute(self._styles.find(paragraph, "numPr/numId"))
            label = self._numbering.next_label(list_id, number(self._styles.find(paragraph, "numPr/ilvl")) or 0)
            if text := f"{label} {text}".strip():
                self._paragraphs += 1
                level = 0 if text.endswith("。") else self._styles.heading_level(paragraph)
                for line in text.split("\n"):
                    yield Block(line, self._marks(), level)
        for box in _outermost(paragraph, "txbxContent"):
            yield from self.blocks(box)

    def _table(self, table: Element) -> Iterator[Block]:
        rows = [list(_outermost(row, "tc")) for row in _outermost(table, "tr") if row.find("trPr/del") is None]
        if all(len(row) < 2 for row in rows):  # A frame round ordinary text.
            for row in rows:
                for cell in row:
                    yield from self.blocks(cell)
            return
        columns = ""
        above: dict[int, str] = {}
        for row in rows:
            first_paragraph = self._paragraphs
            cells, position = [], 0
            for cell in row:
                text = " ".join(" ".join(block.text for block in self.blocks(cell)).split())
                merged = cell.find("tcPr/vMerge")
                if merged is not None and attribute(merged) != "restart":
                    text = above.get(position, "")
                above[position] = text
                cells.append(text)
                position += min(number(cell.find("tcPr/gridSpan")) or 1, _MAX_COLUMNS)
            self._paragraphs = first_paragraph + 1
            text = "\t".join(cells)
            columns = columns if columns.strip() else text
            yield Block(text, self._marks(), columns=columns)

    def _marks(self) -> Marks:
        return ((0, Place(paragraph=self._paragraphs)),)


def _outermost(container: Element, *tags: str) -> Iterator[Element]:
    """Elements with these tags, through whatever content controls and insertions wrap them."""
    for child in container:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNSEEN:
            yield from _outermost(child, *tags)


def _text(element: Element) -> str:
    if element.tag == "t":
        return element.text or ""
    if element.tag in _UNSEEN or element.tag == "txbxContent" or _is_on(element.find("rPr/vanish")):
        return ""
    text = _CHARACTERS.get(str(element.tag)) or "".join(map(_text, element.iterchildren("*")))
    # Struck text is no longer in force, so it must not look current.
    struck = element.tag == "r" and any(_is_on(element.find(f"rPr/{line}")) for line in ("strike", "dstrike"))
    return f"~~{text}~~" if struck and text.strip() else text


def _is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch) not in ("0", "false", "off")
