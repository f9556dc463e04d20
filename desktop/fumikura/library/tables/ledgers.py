"""Which rows of a ledger are worth a vector. The rest are nearly alike, and share that of its first passage."""

import heapq
import re

from fumikura.japanese.normalize import HIRAGANA, KANJI, KATAKANA
from fumikura.library.tables.records import LEDGER_ROWS
from fumikura.library.tables.typed_tables import TypedTable

_MOST_ROWS = 100
_SENTENCE_CHARS = 30
_WORDS = re.compile(f"[{KANJI}{HIRAGANA}{KATAKANA}]|[A-Za-z]{{3}} [A-Za-z]")
_NOT_WORDS = re.compile(r"[\d\W_]+")


def rows_to_embed(table: TypedTable) -> set[int] | None:
    """None for all. Else those that bring the most new words, and all that are mostly new sentences, as a FAQ's are."""
    if table.kinds.count("data") <= LEDGER_ROWS:
        return None
    news = [0] * len(table.kinds)
    sentences = set()
    for column in table.columns:
        if column.is_numeric or column.type in ("date", "code"):
            continue
        # A remark that differs from an earlier one only in its figures is not new.
        wordings: set[str] = set()
        seen = 0
        for row, at in enumerate(column.ids):
            if at > seen:
                seen, text = at, column.texts[at]
                if _WORDS.search(text) and (wording := _NOT_WORDS.sub("", text)) not in wordings:
                    wordings.add(wording)
                    news[row] += len(wording)
                    if len(wording) >= _SENTENCE_CHARS:
                        sentences.add(row)
    prose = {row for row in sentences if 2 * news[row] > sum(len(c.texts[c.ids[row]]) for c in table.columns)}
    rest = (row for row, count in enumerate(news) if count and row not in prose)
    return prose | set(heapq.nlargest(_MOST_ROWS, rest, key=news.__getitem__))
