"""The cross-encoder reads the best units, each under its file's name and its headings, and their passages."""

from collections.abc import Callable

from fumikura.retrieval.question.parsing import Question
from fumikura.retrieval.ranking.passages import Hit
from fumikura.retrieval.ranking.scoring import Score
from fumikura.retrieval.ranking.units import Candidate
from fumikura.retrieval.units.unit import Form

BUDGET_CHARS = 2000
"""Of questions and texts together. It bounds the time that a question takes; twice as much answers no better."""
_QUESTION_CHARS, _UNIT_CHARS, _PASSAGE_CHARS = 120, 160, 260
_MAX_UNITS, _MAX_OF_ONE_PASSAGE = 16, 4
_WITHIN_REACH = 7
"""A unit further behind the best than this all but never wins, and reading such units would double the wait."""

Judge = Callable[[str, list[str]], list[float]]


def reranked(candidates: list[Candidate], question: Question, judge: Judge) -> list[Candidate]:
    """Only those that were read."""
    half = _QUESTION_CHARS // 2
    asked = question.text if len(question.text) <= 2 * half else f"{question.text[:half]}…{question.text[-half:]}"
    texts: dict[str, None] = {}
    chosen: dict[Candidate, tuple[str, str]] = {}
    for candidate in candidates:
        if candidate.score.total < candidates[0].score.total - _WITHIN_REACH:
            break
        if sum(other.hit is candidate.hit for other in chosen) < _MAX_OF_ONE_PASSAGE:
            pair = _unit_text(candidate), _passage_text(candidate)
            if len(chosen) == _MAX_UNITS or sum(len(asked) + len(text) for text in {*texts, *pair}) > BUDGET_CHARS:
                break
            chosen[candidate] = pair
            texts |= dict.fromkeys(pair)
    fits = dict(zip(texts, judge(asked, list(texts)), strict=True))
    for candidate, (own, around) in chosen.items():
        features = {"unit": candidate.score.total, "unit_answers": fits[own], "passage_answers": fits[around]}
        features |= {name: candidate.score.features[name] for name in ("is_row", "is_list", "is_table", "length")}
        candidate.scores.append(Score("reranked", features, candidate.score.mix))
    return sorted(chosen, key=lambda candidate: -candidate.score.total)


def _unit_text(candidate: Candidate) -> str:
    lead = [line.text[:60] for line in candidate.unit.lead]
    return "\n".join([_title(candidate.hit), *lead, candidate.unit.text[:_UNIT_CHARS]])


def _passage_text(candidate: Candidate) -> str:
    """A row, an item or a list gains nothing from what stands beside it."""
    passage = candidate.hit.stored.passage
    if candidate.unit.form is not Form.SENTENCE:
        return _unit_text(candidate)
    start = max(passage.body_start, candidate.unit.lines[0].end - _PASSAGE_CHARS)
    start = passage.body_start if start == passage.body_start else max(start, len(passage.text) - _PASSAGE_CHARS)
    return f"{_title(candidate.hit)}\n{passage.text[start : start + _PASSAGE_CHARS]}"


def _title(hit: Hit) -> str:
    return " ".join(dict.fromkeys((hit.stored.path.stem[:40], *hit.stored.passage.headings[-1:])))
