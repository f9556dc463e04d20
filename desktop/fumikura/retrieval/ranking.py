"""Ranking passages by words, character pairs and vectors together.

Scores are added, not ranks: fusing ranks lets a weak embedder pull down a clear keyword match.
"""

from collections import Counter
from dataclasses import dataclass
from statistics import median

import numpy as np

from fumikura.library.store import StoredPassage
from fumikura.retrieval.keywords import Keywords

_HEADINGS_ONLY_PENALTY = 0.4


@dataclass(frozen=True)
class Meaning:
    vector: bytes
    weight: float
    """What a difference of 1 in cosine is worth with this embedding model."""


@dataclass(frozen=True)
class Hit:
    stored: StoredPassage
    score: float
    coverage: float
    """The share of the question that the passage, its headings and its file's name hold."""


def rank(candidates: list[StoredPassage], keywords: Keywords, meaning: Meaning | None) -> list[Hit]:
    if not candidates:
        return []
    by_words, by_pairs, coverages = [], [], []
    for stored in candidates:
        body = stored.body_terms.split()
        counts = Counter(body + stored.context_terms.split())
        by_words.append(keywords.bm25(keywords.words, counts, len(body)))
        by_pairs.append(keywords.bm25(keywords.pairs, counts, len(body)))
        coverages.append(keywords.word_coverage(counts))
    scores = 0.4 * _relative(by_words) + 0.35 * _relative(by_pairs) + 0.25 * np.array(coverages)
    if meaning:
        scores += meaning.weight * _closeness(candidates, meaning.vector)
    # A table of contents names everything and answers nothing.
    scores -= _HEADINGS_ONLY_PENALTY * np.array([c.passage.body_start >= len(c.passage.text) for c in candidates])
    hits = map(Hit, candidates, scores.tolist(), coverages)
    return sorted(hits, key=lambda hit: (-hit.score, hit.stored.path, hit.stored.id))


def _relative(scores: list[float]) -> np.ndarray:
    best = max(scores) or 1
    return np.array([score / best for score in scores])


def _closeness(candidates: list[StoredPassage], vector: bytes) -> np.ndarray:
    """Cosine below the best. A passage that has no vector yet is taken to be middling."""
    asked = np.frombuffer(vector, "<f4")
    cosines = [float(asked @ np.frombuffer(c.vector, "<f4")) if c.vector else None for c in candidates]
    known = [cosine for cosine in cosines if cosine is not None] or [0.0]
    middling, best = median(known), max(known)
    return np.array([(middling if cosine is None else cosine) - best for cosine in cosines])
