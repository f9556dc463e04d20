"""Web pages, as a browser shows them. Nothing that they link to is fetched."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lxml import etree

from fumikura.readers.context import Context
from fumikura.readers.decoding.encoding import decode
from fumikura.readers.decoding.xml import Element, outermost, whole_number
from fumikura.readers.document import Block, Document, Place, block_at
from fumikura.readers.problems import Problem, ReadError, damaged_on_error
from fumikura.readers.structure.tables import Cell, placed, table_blocks

_CHARSET = re.compile(rb"""(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
# XHTML may close these at once, which in HTML would swallow the rest of the page.
_SELF_CLOSED = re.compile(r"<\?xml[^<>]*>|<(?:title|script|style|textarea|iframe)\b[^<>]*/>", re.IGNORECASE)
_UNSEEN = {"title", "script", "style", "template", "rt", "rp", "rtc", "xml", "select", "iframe", "noembed", "nav"}
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_BREAKS = set(
    "address article aside blockquote br caption center dd details div dl dt fieldset figcaption figure footer form "
    "h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table td th tr ul".split()
)
_STRUCK = ("del", "s", "strike")
_SOURCE_BREAK = re.compile(r"(?<=[^\x00-\x7f])[ \t]*+[\r\n][ \t\r\n]*+(?=[^\x00-\x7f])")
_MAX_SPAN = 1000
_MAX_CELL_CHARS = 2000


def read(data: bytes, context: Context) -> Document:
    declared = _CHARSET.search(data[:2048])
    text, warnings = decode(data, declared[1].decode("ascii") if declared else "")
    return Document(numbered(html_blocks(text)), warnings)


def html_blocks(markup: str) -> list[Block]:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True)
    with damaged_on_error():
        root = etree.fromstring(f"{_SELF_CLOSED.sub('', markup)} ".encode("utf-8", "replace"), parser)
    if any("depth" in entry.message.lower() for entry in parser.error_log):
        raise ReadError(Problem.DAMAGED)  # The parser has dropped all that follows.
    return [] if root is None else [block for block in _blocks(root) if block.text]


def numbered(blocks: list[Block]) -> list[Block]:
    return [replace(block, marks=((0, Place(paragraph=n)),)) for n, block in enumerate(blocks, start=1)]


def _blocks(root: Element) -> Iterator[Block]:
    """Without recursion, as old pages leave hundreds of tags open."""
    pieces: list[str] = []
    level = preformatted = 0
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag, starts = str(element.tag), event == "start"
        is_unseen = tag in _UNSEEN or element.get("hidden") is not None or _HIDDEN.search(element.get("style", ""))
        if tag in _BREAKS and not is_unseen and (tag != "br" or not level):
            yield from _lines("".join(pieces), level, bool(preformatted))
            pieces = []
            level = (int(tag[1]) if starts else 0) if re.fullmatch("h[1-6]", tag) else level
            preformatted += (1 if starts else -1) if tag == "pre" else 0
        if tag in _STRUCK and not is_unseen:
            pieces.append("~~")
        if not starts:
            pieces.append(element.tail or "" if element is not root else "")
        elif is_unseen:
            walk.skip_subtree()
        elif tag == "table" and (rows := _rows(element)):
            yield from (block for caption in element.iterfind("caption") for block in _blocks(caption))
            yield from table_blocks(placed(rows), Place())
            walk.skip_subtree()
        else:
            pieces += (_item_number(element), element.text or "")
    yield from _lines("".join(pieces), level, False)


def _lines(text: str, level: int, preformatted: bool) -> Iterator[Block]:
    for line in text.splitlines() if preformatted else [_SOURCE_BREAK.sub("", text)]:
        yield block_at(Place(), re.sub("[ \t\r\n\xa0]+", " ", line).strip(), level)


def _item_number(item: Element) -> str:
    parent = item.getparent()
    if item.tag != "li" or parent is None or parent.tag != "ol":
        return ""
    number = whole_number(item.get("value")) or whole_number(parent.get("start")) or 1
    parent.set("start", str(number + 1))
    return f"{number}. "


def _rows(table: Element) -> list[list[Cell]]:
    """None for a table that only lays out the page."""
    rows = [list(outermost(row, ("td", "th"))) for row in outermost(table, ("tr",))]
    is_layout = next(table.iterdescendants("table", "h1", "h2", "h3"), None) is not None
    if is_layout or all(len(row) < 2 for row in rows):
        return []
    if any(sum(map(len, cell.itertext())) > _MAX_CELL_CHARS for row in rows for cell in row):
        return []
    return [[_cell(cell) for cell in row] for row in rows]


def _cell(cell: Element) -> Cell:
    width, height = (min(whole_number(cell.get(span)) or 1, _MAX_SPAN) for span in ("colspan", "rowspan"))
    return Cell("\n".join(block.text for block in _blocks(cell)), 0, width, height, stands_out=cell.tag == "th")
