"""Choosing the sentences that answer, best first."""

import re
from dataclasses import dataclass

from fumikura.japanese.figures import find_figures
from fumikura.japanese.normalize import squeeze
from fumikura.japanese.sentences import Span, is_proviso, sentence_spans
from fumikura.library.index_terms import index_terms
from fumikura.library.store import StoredPassage
from fumikura.retrieval.keywords import Keywords
from fumikura.retrieval.question import Question
from fumikura.retrieval.ranking import Hit

_PASSAGES = 10
_SENTENCE_END = re.compile(r"[。．！？.!?][」』）)]?$")


@dataclass(frozen=True)
class Excerpt:
    stored: StoredPassage
    start: int
    end: int
    score: float

    @property
    def text(self) -> str:
        return self.stored.passage.text[self.start : self.end]


def choose_evidence(hits: list[Hit], question: Question, keywords: Keywords, budget: int) -> list[Excerpt]:
    """At least `budget` characters, where the hits have that many. A sentence found in two files is given once."""
    chosen: dict[str, Excerpt] = {}
    for first in range(0, len(hits), _PASSAGES):
        excerpts = [e for hit in hits[first : first + _PASSAGES] for e in _scored(hit, question, keywords)]
        for excerpt in sorted(excerpts, key=lambda excerpt: -excerpt.score):
            chosen.setdefault(squeeze(excerpt.text), excerpt)
            if sum(map(len, chosen)) >= budget:
                return list(chosen.values())
    return list(chosen.values())


def _scored(hit: Hit, question: Question, keywords: Keywords) -> list[Excerpt]:
    passage = hit.stored.passage
    before = set(hit.stored.context_terms.split())
    context = frozenset(before)
    excerpts = []
    for start, end in _statements(passage.text, passage.body_start):
        text = passage.text[start:end]
        terms = set(index_terms(text))
        units = {unit for figure in find_figures(text) for unit, _ in figure.parts}
        score = (
            hit.score
            + 0.3 * keywords.word_coverage(terms | context)
            + 0.3 * keywords.pair_coverage(terms)
            + 0.1 * keywords.word_coverage(terms | before)
            + 0.2 * bool(units & question.wanted_units)
            + 0.05 * bool(passage.columns or _SENTENCE_END.search(text))
        )
        excerpts.append(Excerpt(hit.stored, start, end, score))
        before = terms | context
    return excerpts


def _statements(text: str, body_start: int) -> list[Span]:
    """Sentences, each with the provisos that follow it. Headings count only where there is nothing else."""
    spans = sentence_spans(text)
    statements: list[Span] = []
    for start, end in [span for span in spans if span[0] >= body_start] or spans:
        if statements and is_proviso(text[start:end]):
            start = statements.pop()[0]
        statements.append((start, end))
    return statements
