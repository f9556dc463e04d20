"""What stands round a table and belongs to it: its caption, its unit and its notes."""

import re
from dataclasses import replace

from fumikura.japanese.cells.units import names_money, stated_unit
from fumikura.japanese.cells.values import read_value
from fumikura.japanese.normalize import fold, squeeze
from fumikura.readers.document import Block, Table

_LINES_ABOVE = 6
_MAX_NOTES = 12
_MAX_NOTE_CHARS = 400
_MAX_CAPTION_CHARS = 60
_NOTE = re.compile(r"\s*(?:[※＊*]|[（(]注|注\s*[0-9０-９）):：.．]|注記?\s|備\s*考[\s:：]|出[所典][\s:：）)]|Notes?:)")
_NUMBERED = re.compile(r"\s*[（(]?[0-9０-９]{1,2}[\s.．）)]")
_NO_TITLE = re.compile(
    r"[。、]$|[:=]|[0-9]円|[一-龥]は|現在|更新$|御中|日\s.*日$|^[・●○-]|^以上$|^[\W\d]*$|^(?:..会社\S+|\S+[式限同]会社)$"
)
_IN_BRACKETS = re.compile(r"\([^()]*\)")


def is_note(text: str) -> bool:
    return bool(_NOTE.match(text)) or text.endswith("。")


def with_captions(blocks: list[Block]) -> list[Block]:
    """Fills in each table, and sets its rows under its caption and unit, so that a row is found and quoted with them."""
    spans: dict[Table, list[int]] = {}
    for index, block in enumerate(blocks):
        if block.table:
            spans.setdefault(block.table, [index, index])[1] = index
    before: Table | None = None
    for table, (first, last) in spans.items():
        _describe(table, blocks, first, last)
        if before and not table.unit and _shares_unit(table, before, blocks[spans[before][1] : first + 1]):
            table.unit = before.unit
        before = table
        if heading := _heading(table):
            headings = (*table.headings, heading)
            for index in range(first, last + 1):
                if (block := blocks[index]).table:
                    blocks[index] = replace(block, headings=headings)
    return blocks


def _shares_unit(table: Table, before: Table, between: list[Block]) -> bool:
    """単位 is often said once for several tables of one shape. Only plain yen is safe to assume for any other."""
    if not table.is_headed or len(between) > _LINES_ABOVE + 2 or not _are_together(between[0], between[-1]):
        return False
    is_in_yen = before.unit.partition("（")[0] == "円" and any(names_money(" ".join(stack)) for stack in table.header)
    is_on_a_sheet = between[0].marks[0][1].sheet is not None or between[0].marks[0][1].line is not None
    # A statement that is too wide for its page goes on directly beneath, under more headings.
    return table.header == before.header or (is_in_yen if is_on_a_sheet else len(between) == 2 and not table.header[0])


def _describe(table: Table, blocks: list[Block], first: int, last: int) -> None:
    table.headings = blocks[first].headings
    lines = _lines_above(blocks, first)
    titles = [line for line in lines if _is_title(line)]
    notes = [line for line in lines if line not in titles]
    notes += (block.text for block in blocks[first:last] if not block.table)
    below = _lines_below(blocks, last)
    table.caption = " ".join(titles[-2:])[:_MAX_CAPTION_CHARS] if table.is_headed else ""
    table.notes = tuple(note[:_MAX_NOTE_CHARS] for note in dict.fromkeys(notes + below))[:_MAX_NOTES]
    corner = [stack[0] for stack in table.header[:1] if stack and "単位" in stack[0]]
    stating = (*corner, *reversed(lines), *below, *table.headings[-1:])
    table.unit = next(filter(None, (stated_unit(line, is_title=not is_note(line)) for line in stating)), "")


def _lines_above(blocks: list[Block], first: int) -> list[str]:
    """From the top. On a sheet, all that parts it from the table before; in running text, up to the nearest sentence."""
    place = blocks[first].marks[0][1]
    is_grid = place.sheet is not None or (first <= _LINES_ABOVE and place.line is not None)
    lines: list[str] = []
    for index in range(first - 1, max(-1, first - 1 - _LINES_ABOVE), -1):
        block = blocks[index]
        if block.table and (block.table.is_headed or len(block.table.rows) > _LINES_ABOVE or not is_grid):
            while lines and _NOTE.match(lines[0]):  # These are that table's.
                del lines[0]
            break
        if not _are_together(block, blocks[first]):
            break
        cells = [text.strip() for text in block.text.split("\t") if text.strip()]
        is_field = block.table or (len(cells) == 2 and not re.search("単位|現在|[（(]", cells[1]))
        lines[:0] = [": ".join(cells)] if is_field else cells
        if block.heading_level or not (is_grid or _is_bracketed(block.text) or _states_only_a_unit(block.text)):
            break
    return lines


def _lines_below(blocks: list[Block], last: int) -> list[str]:
    following = blocks[last + 1 : last + 1 + _MAX_NOTES]
    lines: list[str] = []
    for index, block in enumerate(following):
        if block.table or block.heading_level or not _are_together(block, blocks[last]):
            break
        is_last_word = not any(later.table for later in following[index + 1 : index + _LINES_ABOVE])
        goes_on = lines and _NUMBERED.match(block.text) and block.text.endswith("。")
        if not (_NOTE.match(block.text) or goes_on or (is_last_word and _states_only_a_unit(block.text))):
            break
        lines.append(block.text.strip())
    return lines


def _are_together(block: Block, other: Block) -> bool:
    ours, theirs = block.marks[0][1], other.marks[0][1]
    return (ours.sheet, ours.slide, ours.aside) == (theirs.sheet, theirs.slide, theirs.aside)


def _is_bracketed(line: str) -> bool:
    return bool(_IN_BRACKETS.fullmatch(fold(line[:200]).strip()))


def _states_only_a_unit(line: str) -> bool:
    return bool(re.match(r"\W*単\s*位", line) and stated_unit(line, is_title=True))


def _is_title(line: str) -> bool:
    if len(line) > _MAX_CAPTION_CHARS or is_note(line) or _is_bracketed(line) or _states_only_a_unit(line):
        return False
    return not _NO_TITLE.search(_IN_BRACKETS.sub("", fold(line))) and read_value(line).kind == "text"


def _heading(table: Table) -> str:
    """Empty where the heading above already says it all."""
    above = table.headings[-1] if table.headings else ""
    is_said = squeeze(table.caption) in squeeze(above)
    title = above if is_said else table.caption
    if table.unit and stated_unit(title, is_title=True).partition("（")[0] != table.unit.partition("（")[0]:
        unit = table.unit.replace("（", "・").removesuffix("）")
        return f"{title}（単位：{unit}）"
    return "" if is_said else title
