"""The fitted weights in resources/ranking.json. tests/benchmarks/fit_ranking.py writes them."""

import json
from functools import cache

from fumikura.base.places import resource

Features = dict[str, float]


@cache
def fitted() -> dict[str, Features]:
    stages: dict[str, Features] = json.loads(resource("ranking.json").read_text(encoding="utf-8"))
    return stages


def weigh(stage: str, features: Features) -> float:
    """A logit: a difference of 1 is about 2.7 times the odds."""
    weights = fitted()[stage]
    return sum(weights[name] * value for name, value in features.items())
