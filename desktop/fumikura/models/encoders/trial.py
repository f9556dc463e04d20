"""A small Japanese ranking test. An encoder must pass it, and it gives the scale of that encoder's scores."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fumikura.base.places import resource
from fumikura.models.catalogue import EmbeddingProfile

_RIVALS = 4
_PASS_MARK = 0.75
"""Chance gives 0.2. The catalogue's weakest encoder gives 0.9."""

Pair = tuple[str, str]


@dataclass(frozen=True)
class Trial:
    right: float
    """The share of questions whose answer outscored all its rivals."""
    unrelated: float
    answering: float
    """The usual score of a text that has nothing to do with the question, and of one that answers in its words."""

    @property
    def is_passed(self) -> bool:
        return self.right >= _PASS_MARK

    def scaled(self, scores: ArrayLike) -> NDArray[np.float64]:
        """About 0 for an unrelated text and 1 for an answer, whichever the encoder. All 0 for one that failed."""
        spread = self.answering - self.unrelated if self.is_passed else np.inf
        return (np.asarray(scores, np.float64) - self.unrelated) / spread


def trial_pairs() -> list[Pair]:
    """Each question with its answer in the literal wording; then in everyday words with its answer and its rivals."""
    lines = resource("encoder-trial.tsv").read_text(encoding="utf-8").splitlines()
    cases = [line.split("\t") for line in lines if not line.startswith("#")]
    return [
        pair
        for at, (everyday, answer, literal) in enumerate(cases)
        for pair in ((literal, answer), *((everyday, cases[at - back][1]) for back in range(1 + _RIVALS)))
    ]


def try_reranker(score: Callable[[list[Pair]], Sequence[float]]) -> Trial:
    scores = np.nan_to_num(np.reshape(score(trial_pairs()), (-1, 2 + _RIVALS)))
    literal, own, rivals = scores[:, 0], scores[:, 1], scores[:, 2:]
    return Trial(float((own > rivals.max(1)).mean()), float(median(rivals.flat)), float(median(literal)))


def try_embedder(encode: Callable[[list[str]], Sequence[bytes]], profile: EmbeddingProfile) -> Trial:
    def cosines(pairs: list[Pair]) -> list[float]:
        pairs = [(profile.query_prefix + question, profile.passage_prefix + text) for question, text in pairs]
        texts = list(dict.fromkeys(text for pair in pairs for text in pair))
        vectors = {text: np.frombuffer(vector, "<f4") for text, vector in zip(texts, encode(texts), strict=True)}
        return [float(vectors[question] @ vectors[text]) for question, text in pairs]

    return try_reranker(cosines)
