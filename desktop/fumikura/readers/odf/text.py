"""Paragraphs, lists and tables, which all three kinds of OpenDocument share."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from fumikura.readers.decoding.xml import Element, attribute, number, outermost
from fumikura.readers.document import Aside, Block, Place, block_at, struck
from fumikura.readers.docx.numbering import spell
from fumikura.readers.structure.tables import Cell, table_blocks

_UNSEEN = {"tracked-changes", "table-of-content", "ruby-text", "note-citation", "notes", "desc", "title", "number"}
_ASIDES: dict[str, Aside] = {"note": "footnote", "annotation": "comment"}
_APART = {*_ASIDES, "frame", "custom-shape", "g", "rect", "ellipse"}
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_NUMBER_STYLES = {
    "１": "decimalFullWidth",
    "一": "japaneseCounting",
    "①": "decimalEnclosedCircle",
    "ア": "aiueo",
    "イ": "iroha",
    "a": "lowerLetter",
    "A": "upperLetter",
    "i": "lowerRoman",
    "I": "upperRoman",
    "": "none",
}
_MAX_REPEATS = 1000


class Walker:
    def __init__(self) -> None:
        self._lists: dict[str | None, Element] = {}
        self._struck: set[str | None] = set()
        self._standing_out: set[str | None] = set()
        self._counts: defaultdict[str | None, dict[int, int]] = defaultdict(dict)

    def add_styles(self, root: Element) -> None:
        for style in root.iter("list-style", "outline-style"):
            self._lists[attribute(style, "name") if style.tag == "list-style" else "outline"] = style
        for style in root.iter("style"):
            letters, name = style.find("text-properties"), attribute(style, "name")
            colour = attribute(style.find("table-cell-properties"), "background-color")
            if attribute(letters, "text-line-through-style") not in (None, "none"):
                self._struck.add(name)
            if attribute(letters, "font-weight") == "bold" or colour not in (None, "transparent", "#ffffff"):
                self._standing_out.add(name)

    def blocks(self, container: Element, place: Place, style: str | None = None, depth: int = 0) -> Iterator[Block]:
        label = self._label(style, depth, number(container, "start-value")) if container.tag == "list-item" else ""
        for element in outermost(container, ("p", "h", "list", "table", *_ASIDES), _UNSEEN):
            if element.tag == "list":
                yield from self._list(element, place, attribute(element, "style-name") or style, depth + 1)
            elif element.tag == "table":
                yield from self._table(element, place)
            elif element.tag in _ASIDES:
                yield from self.blocks(element, replace(place, aside=_ASIDES[str(element.tag)]))
            else:
                level = (number(element, "outline-level") or 1) if element.tag == "h" else 0
                label = label or (self._label("outline", level, None) if level and not depth else "")
                text, label = f"{label} {self._text(element)}".strip(), ""
                yield from (block_at(place, line, level) for line in text.split("\n") if line.strip())
                for apart in outermost(element, _APART, _UNSEEN):
                    yield from self.blocks(apart, replace(place, aside=_ASIDES.get(str(apart.tag), place.aside)))

    def cells(self, row: Element) -> list[Cell]:
        cells, column = [], 0
        for cell in row.iterchildren("table-cell", "covered-table-cell"):
            repeats = number(cell, "number-columns-repeated") or 1
            texts = (self._text(part) if part.tag == "p" and not len(part) else self._all(part) for part in cell)
            if cell.tag == "table-cell" and (text := "\n".join(texts).strip()):
                width, height = (number(cell, f"number-{way}-spanned") or 1 for way in ("columns", "rows"))
                stands_out = attribute(cell, "style-name") in self._standing_out
                columns, value = range(column, column + min(repeats, _MAX_REPEATS)), _held_value(cell)
                cells += [Cell(text, at, width, height, stands_out, value=value) for at in columns]
            column += repeats
        return cells

    def _all(self, part: Element) -> str:
        if part.tag in ("p", "h"):
            return self._text(part)
        return "" if part.tag in _APART else "\n".join(block.text for block in self.blocks(part, Place()))

    def _list(self, element: Element, place: Place, style: str | None, depth: int) -> Iterator[Block]:
        goes_on = attribute(element, "continue-numbering") == "true" or attribute(element, "continue-list")
        if depth == 1 and not goes_on:
            self._counts.pop(style, None)
        for item in element.iterchildren("*"):
            if len(item) and item[0].tag == "list":  # It only holds a deeper list, and takes no number.
                item.tag = "list-header"
            yield from self.blocks(item, place, style, depth)

    def _table(self, table: Element, place: Place) -> Iterator[Block]:
        rows = list(outermost(table, ("table-row",)))
        if all(len(row.findall("table-cell")) < 2 for row in rows):  # A frame round ordinary text.
            return (block for row in rows for block in self.blocks(row, place))
        return table_blocks(map(self.cells, rows), place)

    def _label(self, style: str | None, depth: int, start: int | None) -> str:
        levels = {number(level, "level"): level for level in self._lists.get(style, ())}
        if (level := levels.get(depth)) is None:
            return ""
        if attribute(level, "num-format") is None:
            return "・"
        counts = self._counts[style] = {d: count for d, count in self._counts[style].items() if d <= depth}
        counts[depth] = start or (counts[depth] + 1 if depth in counts else number(level, "start-value") or 1)
        shown = range(max(1, depth - (number(level, "display-levels") or 1) + 1), depth + 1)
        styles = {d: _NUMBER_STYLES.get((attribute(levels.get(d), "num-format") or "")[:1], "decimal") for d in shown}
        numbers = ".".join(filter(None, (spell(counts.get(d, 1), styles[d]) for d in shown)))
        return f"{attribute(level, 'num-prefix') or ''}{numbers}{attribute(level, 'num-suffix') or ''}"

    def _text(self, element: Element) -> str:
        text = element.text or ""
        for child in element:
            if isinstance(child.tag, str) and child.tag not in _UNSEEN and child.tag not in _APART:
                text += _CHARACTERS.get(child.tag) or self._text(child)
            text += child.tail or ""
        return struck(text) if self._struck and attribute(element, "style-name") in self._struck else text


def _held_value(cell: Element) -> float | date | None:
    try:
        if day := attribute(cell, "date-value"):
            return date.fromisoformat(day[:10])
        value = attribute(cell, "value")
        return float(value) if value and math.isfinite(float(value)) else None
    except ValueError:
        return None
