"""PowerPoint 97-2003 slides and their notes, after [MS-PPT]."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass

from fumikura.readers.context import Context
from fumikura.readers.document import Block, Document, Place, block_at
from fumikura.readers.office.compound import Compound
from fumikura.readers.problems import Problem, ReadError
from fumikura.readers.structure.tables import Cell, table_blocks
from fumikura.readers.structure.wrapping import unwrapped

_DOCUMENT, _SLIDE_ATOM, _SLIDE_PERSIST, _SLIDE_LIST, _USER_EDIT = 1000, 1007, 1011, 4080, 4085
_TEXT_HEADER, _TEXT_CHARS, _TEXT_BYTES, _PLACEHOLDER = 3999, 4000, 4008, 3011
_GROUP, _SHAPE, _CHILD_ANCHOR, _MORE_PROPERTIES = 0xF003, 0xF004, 0xF00F, 0xF122
_TABLE_PROPERTY = 0x039F
_SLIDES, _NOTES = 0, 2
_TITLE_TEXTS = (0, 6)
_RUNNING_PLACEHOLDERS = (7, 8, 9, 10)
_ENCRYPTED_TOKEN = b"\xdf\xc4\xd1\xf3"


@dataclass(frozen=True)
class _Record:
    kind: int
    instance: int
    is_container: bool
    body: memoryview

    def children(self, kind: int | None = None) -> Iterator["_Record"]:
        offset = 0
        while self.is_container and offset + 8 <= len(self.body):
            child = _record_at(self.body, offset)
            offset += 8 + len(child.body)
            if kind in (None, child.kind):
                yield child

    def atoms(self) -> Iterator["_Record"]:
        for child in self.children():
            yield from child.atoms() if child.is_container else (child,)

    def number_at(self, offset: int) -> int:
        return int(struct.unpack_from("<I", self.body, offset)[0])


def read(data: bytes, context: Context) -> Document:
    file = Compound(data)
    if file.read("Current User")[12:16] == _ENCRYPTED_TOKEN:
        from fumikura.readers.office.locked import unlock

        file = Compound(unlock(data, context))
    if file.has("Header") and file.has("PersistentStorage Directory"):
        raise ReadError(Problem.OLD_OFFICE, "PowerPoint 95")
    document, objects = _live_objects(memoryview(file.read("PowerPoint Document")), file.read("Current User"))
    notes = {entry.number_at(12): entry.number_at(0) for entry, _ in _listed(document, _NOTES)}
    blocks: list[Block] = []
    for number, (entry, outline) in enumerate(_listed(document, _SLIDES), start=1):
        context.on_step()
        place, slide = Place(slide=number), objects.get(entry.number_at(0))
        found = [*_texts(outline, place), *(_shapes(slide, place) if slide else ())]
        blocks += sorted(found, key=lambda block: not block.heading_level)
        for atom in slide.children(_SLIDE_ATOM) if slide else ():
            if page := objects.get(notes.get(atom.number_at(16), -1)):
                blocks += _shapes(page, Place(slide=number, aside="notes"))
    return Document(blocks)


def _record_at(stream: memoryview, offset: int) -> _Record:
    options, kind, length = struct.unpack_from("<HHI", stream, offset)
    return _Record(kind, options >> 4, options & 15 == 15, stream[offset + 8 : offset + 8 + length])


def _live_objects(stream: memoryview, current_user: bytes) -> tuple[_Record, dict[int, _Record]]:
    """A quick save leaves the old slides in the file. The chain of edits says which are current."""
    objects: dict[int, _Record] = {}
    edits: dict[int, _Record] = {}
    (offset,) = struct.unpack_from("<I", current_user, 16)
    while offset and offset not in edits and (edit := _record_at(stream, offset)).kind == _USER_EDIT:
        edits[offset] = edit
        directory, at = _record_at(stream, edit.number_at(12)), 0
        while at < len(directory.body):
            count, first = divmod(directory.number_at(at), 1 << 20)
            for index in range(count):
                objects.setdefault(first + index, _record_at(stream, directory.number_at(at + 4 + 4 * index)))
            at += 4 + 4 * count
        offset = edit.number_at(8)
    document = objects.get(next(iter(edits.values())).number_at(16)) if edits else None
    if not document or document.kind != _DOCUMENT:
        raise ReadError(Problem.DAMAGED)
    return document, objects


def _listed(document: _Record, which: int) -> list[tuple[_Record, list[_Record]]]:
    """Each slide's entry, and the text of its placeholders, which is kept with the list."""
    entries: list[tuple[_Record, list[_Record]]] = []
    for record in (r for found in document.children(_SLIDE_LIST) if found.instance == which for r in found.children()):
        if record.kind == _SLIDE_PERSIST:
            entries.append((record, []))
        elif entries:
            entries[-1][1].append(record)
    return entries


def _shapes(container: _Record, place: Place) -> Iterator[Block]:
    for child in container.children():
        if child.kind == _GROUP and _is_table(child):
            yield from table_blocks(_rows(child), place)
        elif child.kind != _SHAPE:
            yield from _shapes(child, place)
        else:
            atoms = list(child.atoms())
            if not any(a.kind == _PLACEHOLDER and a.number_at(4) & 0xFF in _RUNNING_PLACEHOLDERS for a in atoms):
                yield from _texts(atoms, place)


def _texts(atoms: list[_Record], place: Place) -> Iterator[Block]:
    is_title = False
    for atom in atoms:
        if atom.kind == _TEXT_HEADER:
            is_title = atom.number_at(0) in _TITLE_TEXTS and not place.aside
        elif atom.kind in (_TEXT_CHARS, _TEXT_BYTES):
            text = bytes(atom.body).decode("utf-16-le" if atom.kind == _TEXT_CHARS else "latin-1", "replace")
            for paragraph in [text.replace("\r", " ")] if is_title else text.split("\r"):
                if paragraph != "*":  # Stands for the slide's number or the date.
                    yield block_at(place, unwrapped(paragraph), int(is_title))


def _is_table(group: _Record) -> bool:
    first = next(group.children(_SHAPE), None)
    return first is not None and any(
        struct.unpack_from("<H", properties.body, 6 * index)[0] & 0x3FFF == _TABLE_PROPERTY
        for properties in first.children(_MORE_PROPERTIES)
        for index in range(properties.instance)
    )


def _rows(table: _Record) -> list[list[Cell]]:
    """A table is a group of rectangles."""
    boxes = [
        (struct.unpack_from("<4i", anchor.body), text)
        for shape in table.children(_SHAPE)
        if (text := "\n".join(block.text for block in _texts(list(shape.atoms()), Place())))
        for anchor in shape.children(_CHILD_ANCHOR)
    ]
    rows: dict[int, list[Cell]] = {top: [] for top in sorted({box[1] for box, _ in boxes})}
    for (left, top, right, bottom), text in sorted(boxes):
        rows[top].append(Cell(text, left, max(1, right - left), max(1, sum(top <= other < bottom for other in rows))))
    return list(rows.values())
