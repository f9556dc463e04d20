"""Internet mail (.eml), and web pages saved in the same form (.mht)."""

import email
import mimetypes
import re
from collections.abc import Iterator
from email.message import Message
from functools import partial

from fumikura.readers import html
from fumikura.readers.context import Context
from fumikura.readers.decoding.encoding import decode
from fumikura.readers.document import Block, Document, Member
from fumikura.readers.mail.headers import envelope_of, file_name, header
from fumikura.readers.mail.message import mail_document
from fumikura.readers.problems import Problem, ReadError, damaged_on_error
from fumikura.readers.text import paragraphs

_NO_CONTENT = re.compile(r".*(?:-signature|delivery-status|disposition-notification|rfc822-headers|applefile)")
_ENCRYPTED = re.compile(r".*(?:pkcs7-mime|/encrypted)")


def read(data: bytes, context: Context) -> Document:
    message = parse_message(data)
    if not message.keys():
        raise ReadError(Problem.DAMAGED)
    return read_message(message)


def parse_message(data: bytes) -> Message:
    with damaged_on_error():
        return email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip())


def read_message(message: Message) -> Document:
    is_web_page = not any(name in message for name in ("to", "cc", "received", "message-id")) and (
        message.get_content_type() == "multipart/related" or "content-location" in message
    )
    body: list[Block] = []
    attachments: list[Member] = []
    warnings: list[ReadError] = []
    for part in _leaves(message):
        kind, name = part.get_content_type(), file_name(part)
        if _ENCRYPTED.fullmatch(kind):
            warnings.append(ReadError(Problem.PROTECTED))
        elif kind in ("text/plain", "text/html") and not name:
            try:
                body += _body(part, warnings)
            except ReadError as error:
                warnings.append(error)
        elif kind == "message/rfc822" and isinstance(inner := next(iter(_parts(part)), None), Message):
            attachments.append(Member(name or header(inner, "subject") or "message", partial(read_message, inner)))
        elif not (is_web_page or _NO_CONTENT.fullmatch(kind)):
            name = name or f"attachment{len(attachments) + 1}{mimetypes.guess_extension(kind) or ''}"
            attachments.append(Member(name, partial(_content, part)))
    if is_web_page:
        return Document(html.numbered(body), tuple(warnings))
    return mail_document(envelope_of(message), body, attachments, warnings)


def _parts(part: Message) -> list[Message]:
    payload = part.get_payload() if part.is_multipart() else []
    return [inner for inner in payload if isinstance(inner, Message)]


def _leaves(part: Message) -> Iterator[Message]:
    kind = part.get_content_type()
    if not kind.startswith("multipart/") or _ENCRYPTED.fullmatch(kind):
        yield part
    elif not part.is_multipart():  # Its boundary is lost; the text is still there.
        del part["content-type"]
        yield part
    else:
        leaves = [leaf for inner in _parts(part) for leaf in _leaves(inner)]
        texts = [leaf for leaf in leaves if leaf.get_content_maintype() == "text" and not file_name(leaf)]
        if kind == "multipart/alternative" and len(texts) > 1:
            best = max(texts, key=_merit)
            leaves = [
                leaf for leaf in leaves if leaf not in texts or leaf.get_content_type() == best.get_content_type()
            ]
        yield from leaves


def _merit(version: Message) -> tuple[bool, bool, bool]:
    """The plain version of a body is the cleaner, but loses the cells of a table."""
    content = _content(version)
    return bool(content.strip()), b"<table" in content.lower(), version.get_content_type() == "text/plain"


def _content(part: Message) -> bytes:
    with damaged_on_error():
        content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _body(part: Message, warnings: list[ReadError]) -> list[Block]:
    with damaged_on_error():
        charset = part.get_content_charset("")
    text, damage = decode(_content(part), charset)
    warnings += damage
    if part.get_content_type() == "text/html":
        return html.numbered(html.html_blocks(text))
    parameters = header(part, "content-type").lower().replace('"', "")
    if "format=flowed" in parameters:
        text = re.sub(r"(?<!^--) \r?\n", "" if "delsp=yes" in parameters else " ", text, flags=re.MULTILINE)
    return paragraphs(text)
