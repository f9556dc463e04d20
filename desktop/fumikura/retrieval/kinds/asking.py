"""What each kind of question is given."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from fumikura.retrieval.question.parsing import Question
from fumikura.retrieval.ranking.ranker import Ranker, Ranking
from fumikura.retrieval.results import SearchResult


@dataclass(frozen=True)
class Asking:
    ranker: Ranker
    question: Question
    """Mended, and written out in full if it was a follow-up."""
    cited: Path | None
    """The document that a follow-up is most likely about."""
    ranking: Ranking
    quoted: SearchResult
    """The answer by quoting the best unit. A kind that does better gives this back, changed."""
    ask: Callable[[str], SearchResult]
    """Answers another question in the same library, such as a part of this one."""
    ask_in: Callable[[int, str], SearchResult]
    """The same, of one file alone."""
    is_a_part: bool = False
    """It came through `ask`, and is not to be taken apart again."""
