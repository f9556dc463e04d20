"""The terms that FTS5 is fed. Each is letters and digits only, so none can be query syntax."""

from fumikura.japanese.spelling import canonical, exact_terms
from fumikura.japanese.terms import bigrams, segment

VERSION = 1
"""Raise it when terms are made differently: files are then read again."""

WORD_MARK = "·"
"""Keeps the word 有給 apart from the character pair 有給. FTS5's ascii tokenizer takes it for a letter."""


def index_terms(text: str) -> list[str]:
    """Words, then character pairs in the order of the text."""
    text = canonical(text)
    words = [term for word in segment(text) if word.has_content for term in (word.lemma, word.reading) if term]
    return [WORD_MARK + word for word in words + exact_terms(text)] + bigrams(text)
