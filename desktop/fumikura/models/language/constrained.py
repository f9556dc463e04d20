"""Constrained decoding: the model may write only one of a given set of texts."""

import heapq
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

MAX_STEPS = 14
"""Tokens tried after the prompt, at most. Past this, the likeliest beginning is finished without the model."""

Tokens = tuple[int, ...]


def choose(
    options: Sequence[tuple[Tokens, float]], endings: list[int], logits_after: Callable[[Tokens], NDArray[np.float32]]
) -> int:
    """The index of the best option.

    An option's score is its prior plus the log-probability that the model writes its tokens and then stops.
    Beginnings are tried best first, so an unlikely one costs nothing.
    """

    def hope(members: list[int]) -> float:
        return max(options[index][1] for index in members)

    everything = list(range(len(options)))
    # (-bound, is still open, tokens so far, their log-probability, the options that begin so)
    queue: list[tuple[float, bool, Tokens, float, list[int]]] = [(-hope(everything), True, (), 0.0, everything)]
    steps = 0
    while True:
        _, is_open, written, likelihood, members = heapq.heappop(queue)
        if not is_open or steps > MAX_STEPS:
            return max(members, key=lambda index: options[index][1])
        logits = logits_after(written).astype(np.float64)
        chances = logits - logits.max() - np.log(np.exp(logits - logits.max()).sum())
        steps += 1
        branches: dict[int | None, list[int]] = {}
        for index in members:
            tokens = options[index][0]
            branches.setdefault(tokens[len(written)] if len(tokens) > len(written) else None, []).append(index)
        for token, within in branches.items():
            score = likelihood + float(np.logaddexp.reduce(chances[endings]) if token is None else chances[token])
            onward = written if token is None else (*written, token)
            heapq.heappush(queue, (-(score + hope(within)), token is not None, onward, score, within))
