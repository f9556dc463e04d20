"""Telling a file's format from its content, as extensions lie."""

from fumikura.readers import formats
from fumikura.readers.formats import Format
from fumikura.readers.problems import Problem, ReadError

HEAD_BYTES = 2048


def size_limit(head: bytes, suffix: str) -> int:
    """Refuses at once, from its first bytes, a file that no reader could take."""
    return detect(head, suffix).max_bytes


def detect(data: bytes, suffix: str) -> Format:
    if data.startswith(b"%PDF-"):
        return formats.PDF
    if suffix not in formats.FORMATS:
        raise ReadError(formats.REFUSED.get(suffix, Problem.UNSUPPORTED))
    return formats.DOCX if data.startswith(b"PK\x03\x04") else formats.FORMATS[suffix]
