"""Mail headers. The standard library refuses ① under the labels Shift_JIS and ISO-2022-JP, and raw Japanese."""

import binascii
import re
from email.message import Message
from email.utils import parsedate_to_datetime
from itertools import groupby
from urllib.parse import unquote_to_bytes

from fumikura.readers.decoding.encoding import decode_leniently
from fumikura.readers.mail.message import Envelope

_WORD = re.compile(rb"=\?([\w.-]+)(?:\*[\w-]*)?\?([bq])\?([^?]*)\?=", re.IGNORECASE)
_WORDS = re.compile(rb"(%s(?:\s*%s)*)" % ((rb"=\?[\w.*-]+\?[bq]\?[^?]*\?=",) * 2), re.IGNORECASE)
_NAME_PART = re.compile(
    rb';\s*(?:file)?name(?:\*(\d{1,3}))?(\*)?\s*=\s*(?:"((?:\x1b\$.[^\x1b]*|[^"])*+)"|([^;]*))', re.I
)
_MAX_HEADER_BYTES = 10_000


def envelope_of(message: Message) -> Envelope:
    try:
        sent = parsedate_to_datetime(header(message, "date"))
    except (ValueError, OverflowError):
        sent = None
    return Envelope(header(message, "subject"), header(message, "from"), header(message, "to"), sent)


def header(message: Message, name: str) -> str:
    return _decoded(_raw(message, name))


def file_name(part: Message) -> str:
    """Given as RFC 2231 has it, or as encoded words, as Outlook does, or in raw Shift_JIS."""
    pieces = _NAME_PART.findall(_raw(part, "content-disposition")) or _NAME_PART.findall(_raw(part, "content-type"))
    if any(number or star for number, star, _, _ in pieces):
        pieces = sorted((p for p in pieces if p[0] or p[1]), key=lambda piece: int(piece[0] or 0))
    name, charset = b"", b""
    for _, star, quoted, bare in pieces:
        value = quoted or bare.strip()
        if star and not name and value.count(b"'") >= 2:
            charset, _, value = value.split(b"'", 2)
        name += unquote_to_bytes(value) if star else value
    return decode_leniently(name, charset.decode("latin-1")) if charset else _decoded(name)


def _raw(message: Message, name: str) -> bytes:
    value = next((value for key, value in message.raw_items() if key.lower() == name), "")
    return re.sub(rb"\r?\n", b"", str(value).encode("utf-8", "surrogateescape")[:_MAX_HEADER_BYTES])


def _decoded(raw: bytes) -> str:
    text = ""
    for index, piece in enumerate(_WORDS.split(raw)):
        if index % 2 == 0:
            text += decode_leniently(piece)
            continue
        # A character may be cut in two between words.
        for charset, words in groupby(_WORD.findall(piece), lambda word: word[0].lower()):
            text += decode_leniently(b"".join(_bytes_of(way, data) for _, way, data in words), charset.decode())
    return text.strip()


def _bytes_of(way: bytes, data: bytes) -> bytes:
    try:
        return binascii.a2b_qp(data, header=True) if way in b"qQ" else binascii.a2b_base64(data + b"==")
    except binascii.Error:
        return data
