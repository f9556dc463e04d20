"""Marking parts of a text. Our offsets count characters; Qt's count UTF-16 units, of which 𠮷 and emoji take two."""

import re
from collections.abc import Sequence

from PySide6.QtGui import QTextCharFormat

from fumikura.gui.parts.theme import MARKER, ON_MARKER
from fumikura.japanese.normalize import HIRAGANA, fold
from fumikura.japanese.terms import segment

Span = tuple[int, int]
_CHARACTER = re.compile(".[ﾞﾟ\u3099\u309a]?", re.DOTALL)
_SAYS_LITTLE = re.compile(f"[{HIRAGANA}]{{1,3}}|何")


def marker() -> QTextCharFormat:
    style = QTextCharFormat()
    style.setBackground(MARKER)
    style.setForeground(ON_MARKER)
    return style


def qt_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def sought_words(query: str) -> list[str]:
    wanted = re.sub(r"(?:^|\s)-\S+", " ", fold(query))
    words = (word.surface for word in segment(wanted) if word.has_content)
    return list(dict.fromkeys(word for word in words if not _SAYS_LITTLE.fullmatch(word))) or wanted.split()


def find_words(text: str, words: Sequence[str]) -> list[Span]:
    """Whatever their width, case or form of kanji. Words that touch are one span."""
    origins = [(c, found.span()) for found in _CHARACTER.finditer(text) for c in fold(found.group())]
    any_word = "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
    runs = re.finditer(f"(?:{any_word})+", "".join(c for c, _ in origins))
    shortest = min(2, max(map(len, words), default=0))  # The 部 of 部長 is no match in 総務部.
    return [(origins[run.start()][1][0], origins[run.end() - 1][1][1]) for run in runs if len(run[0]) >= shortest]


def with_cell_bars(text: str) -> str:
    return text.replace("\t", " | ")
