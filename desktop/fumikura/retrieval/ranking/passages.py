"""Ranking passages by words, character pairs and vectors together.

Scores are added, not ranks: fusing ranks lets a weak embedder pull down a clear keyword match.
"""

import math
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from statistics import median

import numpy as np

from fumikura.japanese.normalize import squeeze
from fumikura.japanese.spelling import canonical
from fumikura.japanese.terms import bigrams
from fumikura.library.passages.store import StoredPassage
from fumikura.retrieval.matching.keywords import Keywords
from fumikura.retrieval.ranking.scoring import Features, fitted, weigh

# Set by judgement, in logits: the question sets that the rest is fitted on have no headings or codes.
_ONLY_HEADINGS = -6.0
_EXACT_TERM = 3.0
_EXACT_HEADING = 4.0
_NAMED_FILE = 6.0
_ENOUGH_TO_AGREE = 30
"""Among fewer passages, being the nearest is no distinction."""


@dataclass(frozen=True)
class Meaning:
    vector: bytes
    weight: float
    """What a difference of 1 in cosine is worth with this embedding model, in logits."""


@dataclass
class Hit:
    stored: StoredPassage
    matched: Counter[str]
    """The question's terms in the passage, its headings and its file's name."""
    features: Features
    score: float = 0
    agreement: int = 0
    """1 when it is also the nearest in meaning, -1 when it is not among the nearest few; 0 without vectors."""
    copies: list[StoredPassage] = field(default_factory=list)
    older: list[StoredPassage] = field(default_factory=list)
    """The same passage in older versions of the document, where it differs."""
    newer: Path | None = None
    """A newer version of the document, which says otherwise."""
    set_aside: bool = False
    """Another version answers in its place."""


def rank(candidates: list[StoredPassage], keywords: Keywords, meaning: Meaning | None) -> list[Hit]:
    hits = [_measured(stored, keywords) for stored in candidates]
    _add_comparisons(hits)
    longness = keywords.question.longness
    near = closeness(candidates, meaning.vector if meaning else b"")
    third = sorted(near)[-3:][:1]
    for hit, nearness in zip(hits, near, strict=True):
        if meaning and len(hits) >= _ENOUGH_TO_AGREE:
            hit.agreement = (nearness == 0) - (nearness < third[0])
        hit.score = (1 - longness) * weigh("short", hit.features) + longness * weigh("long", hit.features)
        hit.score += _judged(hit, keywords) + (meaning.weight * meaning_share(longness) * nearness if meaning else 0)
    return sorted(hits, key=lambda hit: (-hit.score, hit.stored.path, hit.stored.id))


def meaning_share(longness: float) -> float:
    return 1 - longness + longness * fitted()["meaning"]["long"]


def closeness(candidates: list[StoredPassage], vector: bytes) -> list[float]:
    """Cosine below the best. A passage that has no vector yet is taken to be middling."""
    asked = np.frombuffer(vector, "<f4")
    cosines = [float(asked @ np.frombuffer(c.vector, "<f4")) if vector and c.vector else None for c in candidates]
    known = [cosine for cosine in cosines if cosine is not None] or [0.0]
    middling, best = median(known), max(known)
    return [(middling if cosine is None else cosine) - best for cosine in cosines]


def _measured(stored: StoredPassage, keywords: Keywords) -> Hit:
    body = stored.body_terms.split()
    in_context = keywords.matches(stored.context_terms.split())
    matched = keywords.matches(body)
    matched.update(in_context)
    name = _name_pairs(stored.path.stem)
    closing = {word: keywords.words[word] for word in keywords.question.closing & keywords.words.keys()}
    features = {
        "words": keywords.bm25(keywords.words, matched, len(body)),
        "pairs": keywords.bm25(keywords.pairs, matched, len(body)),
        "closing_words": keywords.bm25(closing, matched, len(body)),
        "word_coverage": keywords.word_coverage(matched),
        "shared_wording": keywords.run_coverage(body),
        "context_coverage": keywords.word_coverage(in_context),
        "name_asked": (len(name & keywords.pairs.keys()) / len(name)) ** 2 if name else 0,
        "length": math.log(20 + len(stored.passage.text)) / 3,
    }
    return Hit(stored, matched, features)


def _add_comparisons(hits: list[Hit]) -> None:
    """Scores relative to the best, so that they mean the same in any library; and what the rest of the file adds."""
    for name in ("words", "pairs", "closing_words", "shared_wording"):
        best = max((hit.features[name] for hit in hits), default=0)
        for hit in hits:
            # A little shared wording means little even where it is the most there is.
            hit.features[name] /= max(best, 0.2) if name == "shared_wording" else best or 1
    best_of_file: dict[int, float] = {}
    for hit in hits:
        best_of_file[hit.stored.file_id] = max(hit.features["words"], best_of_file.get(hit.stored.file_id, 0))
    for hit in hits:
        hit.features["file_words"] = best_of_file[hit.stored.file_id]


def _judged(hit: Hit, keywords: Keywords) -> float:
    question, passage = keywords.question, hit.stored.passage
    score = 0.0
    if question.exact and question.longness == 0:
        in_context = question.exact.intersection(hit.stored.context_terms.split())
        score += (_EXACT_TERM * len(question.exact & hit.matched.keys()) + _EXACT_HEADING * len(in_context)) / len(
            question.exact
        )
    if _names(question.text) & _names(hit.stored.path.name, hit.stored.path.stem):
        score += _NAMED_FILE
    # A table of contents names everything and answers nothing.
    return score + _ONLY_HEADINGS * (passage.body_start >= len(passage.text))


@lru_cache(maxsize=4096)
def _name_pairs(stem: str) -> frozenset[str]:
    return frozenset(bigrams(canonical(stem)))


@lru_cache(maxsize=4096)
def _names(*names: str) -> frozenset[str]:
    return frozenset(squeeze(canonical(name)) for name in names)
