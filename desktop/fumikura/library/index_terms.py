"""The terms that FTS5 is fed. Each is letters and digits only, so none can be query syntax."""

from fumikura.japanese.terms import bigrams, words

VERSION = 1
"""Raise it when terms are made differently: files are then read again."""

WORD_MARK = "·"
"""Keeps the word 有給 apart from the character pair 有給. FTS5's ascii tokenizer takes it for a letter."""


def index_terms(text: str) -> list[str]:
    return [WORD_MARK + word for word in words(text)] + bigrams(text)
