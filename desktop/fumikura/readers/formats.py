"""The table of formats, and the way from a path to a document."""

import importlib
import io
import stat
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path

from fumikura.base.monitor import describe_size
from fumikura.japanese.normalize import printable
from fumikura.readers.document import Block, Document
from fumikura.readers.outline import with_headings
from fumikura.readers.problems import Problem, ReadError

VERSION = 1
"""Raise it when a reader's output changes: files are then read again."""


@dataclass(frozen=True)
class Format:
    module: str
    """Has `read(data: bytes) -> Document`. Imported on first use."""
    max_bytes: int


TEXT = Format("fumikura.readers.text", 50_000_000)
MARKDOWN = Format("fumikura.readers.markdown", 50_000_000)
PDF = Format("fumikura.readers.pdf.reader", 1_000_000_000)
DOCX = Format("fumikura.readers.docx.reader", 1_000_000_000)

FORMATS = {
    ".txt": TEXT,
    ".text": TEXT,
    ".md": MARKDOWN,
    ".markdown": MARKDOWN,
    ".pdf": PDF,
    ".docx": DOCX,
    ".docm": DOCX,
}


def format_of(path: Path) -> Format:
    if (found := FORMATS.get(path.suffix.lower())) is None:
        raise ReadError(Problem.UNSUPPORTED)
    return found


def load_bytes(path: Path) -> bytes:
    """The whole file at once, so that it is not held open while its owner saves it."""
    limit = format_of(path).max_bytes
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):  # Opening a pipe would wait for ever.
            raise ReadError(Problem.UNSUPPORTED)
        if status.st_size > limit:
            raise ReadError(Problem.TOO_LARGE, describe_size(limit))
        return path.read_bytes()
    except OSError as error:
        raise ReadError.from_system(error) from None


def parse(data: bytes, named: Format) -> Document:
    if not data:
        raise ReadError(Problem.EMPTY)
    document: Document = importlib.import_module((_by_content(data) or named).module).read(data)
    blocks = [block for block in map(_cleaned, document.blocks) if block.text.strip()]
    if not blocks:
        raise ReadError(Problem.NO_TEXT)
    return replace(document, blocks=with_headings(blocks))


def read_file(path: Path) -> Document:
    return parse(load_bytes(path), format_of(path))


def _by_content(data: bytes) -> Format | None:
    """Extensions lie; these beginnings do not."""
    if data.startswith(b"%PDF-"):
        return PDF
    if data.startswith(b"PK\x03\x04") and zipfile.is_zipfile(io.BytesIO(data)):
        return DOCX
    return None


def _cleaned(block: Block) -> Block:
    if (text := printable(block.text)) == block.text:
        return block
    marks = tuple((len(printable(block.text[:offset])), place) for offset, place in block.marks)
    return replace(block, text=text, marks=marks, columns=printable(block.columns))
