"""The text of a Word 97-2003 document, with every change accepted."""

import re
import struct
from collections.abc import Iterator
from itertools import accumulate, pairwise

from fumikura.readers.context import Context
from fumikura.readers.doc.lists import read_numbering
from fumikura.readers.doc.properties import STYLE, TABLE_ROW, Properties, Runs, paragraph_styles, value
from fumikura.readers.document import Aside, Block, Document, struck
from fumikura.readers.office.compound import Compound
from fumikura.readers.office.fields import shown_by
from fumikura.readers.problems import Problem, ReadError
from fumikura.readers.structure.flow import Flow

_WORD_97 = 0xC0
_ENCRYPTED, _SECOND_TABLE, _ONE_BYTE_TEXT = 0x100, 0x200, 0x40000000
_STYLES, _CHARACTER_RUNS, _PARAGRAPH_RUNS, _PIECES, _LISTS, _LIST_USES = 1, 12, 13, 33, 73, 74
_DELETED, _HIDDEN, _STRUCK, _TWICE_STRUCK = 0x0800, 0x083C, 0x0837, 0x2A53
_IN_TABLE, _ENDS_ROW, _LIST_DEPTH, _LIST, _OUTLINE_LEVEL = 0x2416, 0x2417, 0x260A, 0x460B, 0x2640
# The text is seven stories end to end. Those left out are the running headers.
_STORIES: dict[int, Aside | None] = {0: None, 1: "footnote", 4: "comment", 5: "footnote", 6: "shape"}
_MARKS = re.compile("([\r\x07\x0c\x13\x14\x15])")
_CHARACTERS = str.maketrans({"\x0b": "\n", "\x0e": "\n", "\x1e": "-"} | dict.fromkeys("\x01\x02\x05\x08\x1f"))


def read(data: bytes, context: Context) -> Document:
    file = Compound(data)
    version, flags = struct.unpack_from("<2xH6xH", file.read("WordDocument"))
    if version < _WORD_97:
        raise ReadError(Problem.OLD_OFFICE, "Word 95")
    if flags & _ENCRYPTED:
        from fumikura.readers.office.locked import unlock

        file = Compound(unlock(data, context))
    word = _WordFile(file, "1Table" if flags & _SECOND_TABLE else "0Table")
    starts = list(accumulate(word.story_lengths, initial=0))
    stories = (word.story(starts[index], starts[index + 1], Flow(aside)) for index, aside in _STORIES.items())
    return Document([block for story in stories for block in story])


class _WordFile:
    def __init__(self, file: Compound, table_name: str) -> None:
        self._main, self._table = file.read("WordDocument"), file.read(table_name)
        self.story_lengths: tuple[int, ...] = struct.unpack_from("<7I", self._main, 0x4C)
        self._characters = Runs(self._main, self._part(_CHARACTER_RUNS))
        self._paragraphs = Runs(self._main, self._part(_PARAGRAPH_RUNS), file.read("Data"))
        self._styles = paragraph_styles(self._part(_STYLES))
        self._numbering = read_numbering(self._part(_LISTS, to_end=True), self._part(_LIST_USES))

    def story(self, start: int, end: int, flow: Flow) -> list[Block]:
        text = ""
        fields: list[tuple[str, bool]] = []  # Each open field's instruction, and whether its result has begun.
        for piece, offset in self._pieces(start, end):
            style = self._characters.at(offset)
            is_gone = bool((value(style, _DELETED) | value(style, _HIDDEN)) & 1)
            if piece == "\x13":
                fields.append(("", False))
            elif piece in "\x14\x15" and fields:
                instruction, had_result = fields.pop()
                if piece == "\x14":
                    fields.append((instruction, True))
                elif not (had_result or is_gone):
                    text += shown_by(instruction)
            elif piece == "\x07" or (piece in "\r\x0c" and not is_gone):
                if not any(instruction.split()[:1] == ["TOC"] for instruction, _ in fields):
                    self._end_paragraph(flow, text, piece, self._paragraphs.at(offset))
                text = ""
            elif fields and not all(has_result for _, has_result in fields):
                fields[-1] = fields[-1][0] + piece, fields[-1][1]
            elif not is_gone:
                piece = piece.translate(_CHARACTERS)
                text += struck(piece) if (value(style, _STRUCK) | value(style, _TWICE_STRUCK)) & 1 else piece
        flow.add_paragraph(text)
        return flow.blocks()

    def _end_paragraph(self, flow: Flow, text: str, mark: str, own: Properties) -> None:
        style = value(own, STYLE)
        properties = self._styles.get(style, {}) | own
        if value(properties, _ENDS_ROW):
            flow.end_row(*_row_layout(properties.get(TABLE_ROW, b"")))
            return
        label = self._numbering.next_label(str(value(properties, _LIST)), value(properties, _LIST_DEPTH))
        text = f"{label} {text}".strip()
        if value(properties, _IN_TABLE) or mark == "\x07":
            flow.add_to_cell(text, ends_cell=mark == "\x07")
        elif _OUTLINE_LEVEL in properties:
            flow.add_paragraph(text, (value(properties, _OUTLINE_LEVEL) + 1) % 10)
        else:
            flow.add_paragraph(text, style if style <= 9 else 0)  # The first nine styles are always the headings.

    def _pieces(self, start: int, end: int) -> Iterator[tuple[str, int]]:
        """Runs of evenly formatted text, and each mark by itself, with their offsets in the main stream."""
        table = self._part(_PIECES)
        while table.startswith(b"\x01"):
            table = table[3 + struct.unpack_from("<H", table, 1)[0] :]
        count = max(0, struct.unpack_from("<I", table, 1)[0] - 4) // 12
        for index, (first, last) in enumerate(pairwise(struct.unpack_from(f"<{count + 1}I", table, 5))):
            (place,) = struct.unpack_from("<I", table, 5 + 4 * (count + 1) + 8 * index + 2)
            size, encoding = (1, "cp1252") if place & _ONE_BYTE_TEXT else (2, "utf-16-le")
            origin = (place - _ONE_BYTE_TEXT) // 2 if size == 1 else place
            begin, stop = origin + size * (max(start, first) - first), origin + size * (min(end, last) - first)
            if begin < stop > len(self._main):
                raise ReadError(Problem.DAMAGED)
            for offset, until in (
                pairwise((begin, *self._characters.changes(begin, stop), stop)) if begin < stop else ()
            ):
                for piece in filter(None, _MARKS.split(self._main[offset:until].decode(encoding, "replace"))):
                    yield piece, offset
                    offset += len(piece.encode(encoding, "replace"))

    def _part(self, index: int, to_end: bool = False) -> bytes:
        start, size = struct.unpack_from("<II", self._main, 0x9A + 8 * index)
        return self._table[start : None if to_end and size else start + size]


def _row_layout(definition: bytes) -> tuple[tuple[int, ...], list[int]]:
    if not definition:
        return (), []
    count = definition[0]
    merges = definition[3 + 2 * count :: 20]
    return struct.unpack_from(f"<{count + 1}h", definition, 1), [i for i, m in enumerate(merges) if m >> 5 & 3 == 1]
