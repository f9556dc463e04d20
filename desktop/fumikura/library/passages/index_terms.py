"""The terms that FTS5 is fed. Each is letters and digits only, so none can be query syntax."""

from functools import lru_cache
from pathlib import PurePath

from fumikura.japanese.spelling import canonical, exact_terms
from fumikura.japanese.terms import bigrams, segment
from fumikura.library.passages.cutting import Passage

VERSION = 1
"""Raise it when terms are made differently: files are then read again."""

WORD_MARK = "·"
"""Keeps the word 有給 apart from the character pair 有給. FTS5's ascii tokenizer takes it for a letter."""


def index_terms(text: str) -> list[str]:
    """Words, then character pairs in the order of the text."""
    text = canonical(text)
    words = [term for word in segment(text) if word.has_content for term in (word.lemma, word.reading) if term]
    return [WORD_MARK + word for word in words + exact_terms(text)] + bigrams(text)


def context_terms(passage: Passage, path: str) -> str:
    """Of what a passage stands under."""
    return _distinct_terms(*named_for(path), *passage.headings, passage.columns, passage.marks[0][1].mail or "")


@lru_cache(maxsize=16)
def named_for(path: str) -> tuple[str, str]:
    """The parts of a path that say what a file is about: 大阪支店/規程.txt is about Osaka."""
    folder = PurePath(path).parent.name
    return "" if folder.isdecimal() else folder, PurePath(path).stem


@lru_cache(maxsize=16)
def _distinct_terms(*lines: str) -> str:
    return " ".join(dict.fromkeys(index_terms("\n".join(lines))))
