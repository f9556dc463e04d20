"""The statements in ranked passages, each measured against the question."""

import math
import re
from dataclasses import dataclass

from fumikura.japanese.figures import find_figures
from fumikura.japanese.normalize import fold
from fumikura.japanese.sentences import Span, is_proviso, sentence_spans
from fumikura.japanese.terms import segment
from fumikura.library.passages.cutting import Passage
from fumikura.library.passages.index_terms import index_terms
from fumikura.retrieval.matching.keywords import Keywords
from fumikura.retrieval.ranking.passages import Hit
from fumikura.retrieval.ranking.scoring import Features, weigh

_SENTENCE_END = re.compile(r"[。．！？.!?][」』）)]?$")
_ARTICLE = re.compile("第.{1,8}条")

# Set by judgement, in logits, as the question sets have no headings. Under a heading that names the subject, an
# article outranks commentary on it, and its first sentence states the rule that the others qualify.
_ARTICLE_TEXT = 2.0
_OPENING_SENTENCE = 2.0
# Rows share their headings, so the one that the question names is told apart only by its own cells.
_OTHER_ROW = -4.0


@dataclass(frozen=True)
class Statement:
    hit: Hit
    start: int
    end: int
    matched: set[str]
    """The question's terms in it, its headings and its file's name."""
    about: float
    """The share of the question that its heading holds."""
    features: Features
    score: float

    @property
    def text(self) -> str:
        return self.hit.stored.passage.text[self.start : self.end]


def rank_statements(hits: list[Hit], keywords: Keywords) -> list[Statement]:
    found = [statement for hit in hits for statement in _measured(hit, hits[0].score, keywords)]
    return sorted(found, key=lambda statement: -statement.score)


def statement_spans(passage: Passage) -> list[Span]:
    """Sentences, each with the provisos that follow it. Headings count only where there is nothing else."""
    spans = sentence_spans(passage.text)
    statements: list[Span] = []
    for start, end in [span for span in spans if span[0] >= passage.body_start] or spans:
        if statements and is_proviso(passage.text[start:end]):
            start = statements.pop()[0]
        statements.append((start, end))
    return statements


def is_in_article(passage: Passage) -> bool:
    return bool(passage.headings and _ARTICLE.match(passage.headings[-1]))


def _measured(hit: Hit, best_passage: float, keywords: Keywords) -> list[Statement]:
    passage, question = hit.stored.passage, keywords.question
    context = set(keywords.matches(hit.stored.context_terms.split()))
    spans = statement_spans(passage)
    terms = [index_terms(passage.text[start:end]) for start, end in spans]
    matched = [set(keywords.matches(own)) for own in terms]
    about = keywords.word_coverage(set(keywords.matches(index_terms(passage.headings[-1])))) if passage.headings else 0
    best_row = max((keywords.word_coverage(own | context) for own in matched), default=0) if passage.columns else 0
    statements = []
    for index, (start, end) in enumerate(spans):
        text, own = passage.text[start:end], matched[index]
        with_context = keywords.word_coverage(own | context)
        features = {
            "passage": hit.score - best_passage,
            "with_context": with_context,
            "with_previous": keywords.word_coverage(own.union(context, *matched[max(0, index - 1) : index])),
            "with_next": keywords.word_coverage(own.union(context, *matched[index + 1 : index + 2])),
            "shared_wording": keywords.run_coverage(terms[index]),
            "focus": len(own & question.focus) / max(1, len(question.focus)),
            "wanted_figure": float(_has_wanted_figure(text, keywords)),
            "wanted_name": float(_has_wanted_name(text, keywords)),
            "length": math.log(10 + len(text)) / 3,
            "first": float(index == 0 and not passage.columns),
            "whole": float(bool(passage.columns or _SENTENCE_END.search(text))),
        }
        opens = index == 0 and passage.body_start > 0
        in_article = is_in_article(passage)
        judged = about * (_ARTICLE_TEXT * in_article + _OPENING_SENTENCE * opens) + _OTHER_ROW * (
            with_context < best_row - 0.05
        )
        statements.append(
            Statement(hit, start, end, own | context, about, features, weigh("statement", features) + judged)
        )
    return statements


def _has_wanted_figure(text: str, keywords: Keywords) -> bool:
    wanted = keywords.question.wanted_units
    return bool(wanted) and any(unit in wanted for figure in find_figures(text) for unit, _ in figure.parts)


def _has_wanted_name(text: str, keywords: Keywords) -> bool:
    """A name that the question does not give itself."""
    wanted, asked = keywords.question.wanted_name, fold(keywords.question.text)
    return bool(wanted) and any(word.name_kind == wanted and word.surface not in asked for word in segment(fold(text)))
