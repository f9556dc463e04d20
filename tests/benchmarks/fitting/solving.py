"""Finding weights: for lists, those under which the right item is likeliest; for verdicts, logistic regression."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

JUDGED = {
    "twin_ahead": 1.0,
    "of_the_time_asked": 6.0,
    "file_named": 8.0,
    "heading_is_code": 3.0,
    "cited_before": 3.0,
    "only_headings": -6.0,
    "quoted_mail": -3.0,
}
"""The question sets hold too few cases of these. Each has a test that fails without it."""
SHORTEST = -1.5
"""How far a text may be preferred for being short. The public sets would go further, because of how they were made."""
_EITHER_WAY = ("bias", "is_", "few_words", "first")
_NEVER_GOOD = ("lacks_", "things_", "half_a", "other_row", "only_synonyms", "mended")
_PULL, _PULL_TOGETHER = 5e-5, 4e-4


@dataclass
class Example:
    source: str
    scores: list
    right: list
    """Whether each of the scores is of a right item. A verdict has one of each."""


def bounds_of(name):
    """More of a good thing can only be better, whatever a set's quirks suggest."""
    if name in JUDGED:
        return JUDGED[name], JUDGED[name]
    if name == "length":
        return SHORTEST, None
    if name.startswith(_EITHER_WAY):
        return None, None
    return (None, 0) if name.startswith(_NEVER_GOOD) and name != "lacks_nothing" else (0, None)


def fit_lists(examples, weight_of, bounded=True):
    examples = [example for example in examples if any(example.right)]
    names, table = _table(examples)
    right = np.concatenate([example.right for example in examples])
    owner = np.repeat(np.arange(len(examples)), [len(example.right) for example in examples])
    starts, shares = np.flatnonzero(np.diff(owner, prepend=-1)), _shares(examples, weight_of)

    def loss(weights):
        scores = table @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[owner])
        everything, good = np.bincount(owner, odds), np.bincount(owner, odds * right) + 1e-300
        slopes = (odds / everything[owner] - odds * right / good[owner]) * shares[owner]
        return shares @ np.log(everything / good), table.T @ slopes

    return _solve(loss, names, bounded)


def fit_verdicts(examples, weight_of):
    names, table = _table(examples)
    right, shares = np.array([example.right[0] for example in examples]), _shares(examples, weight_of)

    def loss(weights):
        logits = table @ weights
        return shares @ (np.logaddexp(0, logits) - right * logits), table.T @ (
            shares * (1 / (1 + np.exp(-logits)) - right)
        )

    return _solve(loss, names, bounded=True)


def _table(examples):
    """A column for each feature in each of the three kinds of question."""
    scores = [score for example in examples for score in example.scores]
    names = list({name: None for score in scores for name in score.features})
    values = np.array([[score.features.get(name, 0) for name in names] for score in scores])
    return names, np.hstack([values * share[:, None] for share in np.array([score.mix for score in scores]).T])


def _shares(examples, weight_of):
    shares = np.array([weight_of(example.source) for example in examples], float)
    return shares / shares.sum()


def _solve(loss, names, bounded):
    count = len(names)

    def pulled(weights):
        value, slope = loss(weights)
        apart = weights - np.tile(weights.reshape(3, -1).mean(0), 3)
        value += _PULL * weights @ weights / 2 + _PULL_TOGETHER * apart @ apart / 2
        return value, slope + _PULL * weights + _PULL_TOGETHER * apart

    bounds = [bounds_of(name) for name in names] * 3 if bounded else None
    found = minimize(pulled, np.zeros(3 * count), jac=True, bounds=bounds, method="L-BFGS-B").x.round(2) + 0.0
    return {name: found[at::count].tolist() for at, name in enumerate(names)}
