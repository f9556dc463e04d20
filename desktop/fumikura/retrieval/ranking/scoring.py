"""The one scorer. A score is a sum of named features, each times its weight in resources/ranking.json.

tests/benchmarks/fit_ranking.py fits the weights by running the code that search runs. Scores are logits: a difference
of 1 is about 2.7 times the odds.
"""

import json
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from operator import mul

from fumikura.base.places import resource

Features = dict[str, float]
Weights = dict[str, list[float]]
"""Each feature's weight for a question in the documents' words, for one in other words, and for a long one."""
Mix = tuple[float, float, float]
"""How far a question is each of those."""


@cache
def fitted() -> dict[str, Weights]:
    stages: dict[str, Weights] = json.loads(resource("ranking.json").read_text(encoding="utf-8"))
    return stages


@dataclass(frozen=True)
class Signal:
    stage: str
    name: str
    value: float
    weight: float


@dataclass(frozen=True)
class Score:
    stage: str
    features: Features
    mix: Mix = (1, 0, 0)
    total: float = field(init=False)

    def __post_init__(self) -> None:
        weights = _blended(self.stage, self.mix)
        object.__setattr__(self, "total", sum(weights[name] * value for name, value in self.features.items() if value))

    def with_features(self, **features: float) -> "Score":
        return Score(self.stage, self.features | features, self.mix)

    def explain(self) -> list[Signal]:
        """What it is the sum of, the largest part first."""
        weights = _blended(self.stage, self.mix)
        signals = (Signal(self.stage, name, value, weights[name]) for name, value in self.features.items() if value)
        return sorted(signals, key=lambda signal: -abs(signal.value * signal.weight))


def chances(scores: Sequence[Score]) -> list[float]:
    """That each is the right one, if any is."""
    best = max((score.total for score in scores), default=0)
    odds = [math.exp(score.total - best) for score in scores]
    return [one / math.fsum(odds) for one in odds]


def set_weights(stage: str, weights: Weights) -> None:
    """For this process, as in fitting."""
    fitted()[stage] = weights
    _blended.cache_clear()


@lru_cache(maxsize=16)
def _blended(stage: str, mix: Mix) -> Features:
    """A feature that has not been fitted yet counts for nothing. A test sees to it that there is none."""
    blended = {name: sum(map(mul, mix, weights)) for name, weights in fitted()[stage].items()}
    return defaultdict(float, blended)
