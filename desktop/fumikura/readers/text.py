"""Plain text."""

import re
import unicodedata
from collections import Counter
from itertools import groupby

from fumikura.japanese.normalize import HIRAGANA, KANJI, KATAKANA
from fumikura.readers.context import Context
from fumikura.readers.decoding.encoding import decode
from fumikura.readers.document import Block, Document, Place
from fumikura.readers.structure.tables import Cell, table_rows
from fumikura.readers.structure.wrapping import join_lines, may_run_on

_WRAP_WIDTHS = range(36, 133)
_WRAP_SLACK = 4
_MIN_TABLE_LINES = 3
_AOZORA_SIGNS = ("《》：ルビ", "［＃", "青空文庫")
_AOZORA_MARKUP = re.compile(rf"《[{HIRAGANA}{KATAKANA}・／″＼ ]+》|｜(?=[^｜《]{{1,30}}《)|［＃[^］]*］")
_AOZORA_RUBY = re.compile(rf"[{KANJI}]《[{HIRAGANA}]+》")
_PROSE = re.compile(f"[{HIRAGANA}]|[a-z] [a-z]")


def read(data: bytes, context: Context) -> Document:
    text, warnings = decode(data)
    # Elsewhere 《》 are brackets around real words.
    if any(sign in text for sign in _AOZORA_SIGNS) and _AOZORA_RUBY.search(text):
        text = _AOZORA_MARKUP.sub("", text)
    return Document(paragraphs(text), warnings)


def paragraphs(text: str) -> list[Block]:
    lines = re.split(r"\r\n|[\r\n]", text)
    margin = _wrap_margin(lines)
    blocks: list[Block] = []
    gathered: list[tuple[str, Place]] = []
    tabbed = _tabbed_rows(lines)
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True), start=1):
        if number in tabbed:
            blocks += [join_lines(gathered), tabbed[number]] if gathered else [tabbed[number]]
            gathered = []
            continue
        if not line.strip():
            continue
        gathered.append((line, Place(line=number)))
        # Mail is wrapped by hand, at a comma or a particle.
        wrapped = line.rstrip().endswith("、") or (margin and abs(_width(line) - margin) <= _WRAP_SLACK)
        if not (wrapped and _is_cut_sentence(line, following)):
            blocks.append(join_lines(gathered))
            gathered = []
    return blocks


def _tabbed_rows(lines: list[str]) -> dict[int, Block]:
    """By line, tables that Excel saved as text or that were pasted from it. Tabs that only indent make none."""
    rows = {}
    tabs = [line.count("\t") for line in lines]
    # A blank line between two rows of the same width does not end a ledger.
    kept = (
        (at + 1, line)
        for at, line in enumerate(lines)
        if line or not 0 < at < len(lines) - 1 or tabs[at - 1] != tabs[at + 1]
    )
    for has_tabs, group in groupby(kept, lambda numbered: "\t" in numbered[1]):
        if not has_tabs or len(run := list(group)) < _MIN_TABLE_LINES:
            continue
        # Typed by hand, a short word is followed by more tabs than a long one.
        is_even = Counter(line.count("\t") for _, line in run).most_common(1)[0][1] > 0.9 * len(run)
        parted = ((number, re.split("\t" if is_even else "\t+", line)) for number, line in run)
        cells = ((n, [Cell(_unquoted(text), at) for at, text in enumerate(texts)]) for n, texts in parted)
        for row in table_rows(cells):
            if row.table and row.table.is_headed:
                rows[row.number] = row.block(Place(line=row.number))
    return rows


def _unquoted(cell: str) -> str:
    """Excel quotes a cell that has a comma."""
    return cell[1:-1].replace('""', '"') if len(cell) > 2 and cell[0] == cell[-1] == '"' else cell


def _wrap_margin(lines: list[str]) -> int:
    """The column at which the writer's editor broke lines, or 0 when it did not."""
    sample = lines[:2000]
    widths = [_width(line) for line in sample]
    cut = Counter(
        width
        for width, line, following in zip(widths, sample, sample[1:], strict=False)
        if width in _WRAP_WIDTHS and _is_cut_sentence(line, following)
    )
    if not cut:
        return 0
    margin = max(cut, key=lambda width: (sum(cut[width - i] for i in range(_WRAP_SLACK + 1)), width))
    at_margin = sum(cut[margin - i] for i in range(_WRAP_SLACK + 1))
    beyond = sum(width > margin + _WRAP_SLACK for width in widths)
    return margin if at_margin > 3 * beyond and (at_margin > 1 or len(sample) < 10) else 0


def _is_cut_sentence(line: str, following: str) -> bool:
    return bool(following.strip() and "\t" not in line.strip() and _PROSE.search(line) and may_run_on(line, following))


def _width(line: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WFA" else 1 for c in line.rstrip()[:200])
