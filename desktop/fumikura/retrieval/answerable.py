"""Deciding, before any model runs, whether the documents speak to the question at all."""

from fumikura.retrieval.question import Question
from fumikura.retrieval.ranking import Hit

_COVERAGE = 0.5
_SHORT_QUESTION_WORDS = 6


def is_answerable(question: Question, hits: list[Hit]) -> bool:
    """A long question describes a case in words of its own, so less of it has to be found."""
    needed = _COVERAGE * min(1, (_SHORT_QUESTION_WORDS / max(1, len(question.words))) ** 0.5)
    return any(hit.coverage >= needed for hit in hits[:3])
