"""Which item of an old list became which of a new one. It serves articles, sentences and rows alike."""

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import pairwise, product

Pair = tuple[int, int]

ALIKE = 0.5
_ALIKE_IN_PLACE = 0.25
"""Enough for two items that stand between the same neighbours."""
_MAX_COMPARISONS = 40_000
"""Beyond this, not every item is compared with every other, so that time grows with the length alone."""
_RAREST = 8
_MAX_HOLDERS = 30


@dataclass(frozen=True)
class Item:
    text: str
    label: str = ""
    """An article's caption, or a row's first cell."""
    written: str = ""
    """With its number, which tells apart items of the same text."""

    @cached_property
    def letter_pairs(self) -> frozenset[str]:
        padded = f"\t{self.text}\t"
        return frozenset(padded[at : at + 2] for at in range(len(padded) - 1))


def likeness(one: Item, other: Item) -> float:
    if one.text == other.text:
        return 1
    return 2 * len(one.letter_pairs & other.letter_pairs) / (len(one.letter_pairs) + len(other.letter_pairs))


def pair_up(old: Sequence[Item], new: Sequence[Item], least: float = ALIKE, in_place: bool = True) -> dict[int, int]:
    """Old index to new index, from the surest evidence to the weakest. Items may have changed their order."""
    pairing = _Pairing(old, new)
    pairing.take(in_order(_sole_holders(old, new, lambda item: item.text)))
    numbered = _sole_holders(old, new, lambda item: item.written)
    pairing.take(in_order([*pairing.pairs.items(), *((a, b) for a, b in numbered if a not in pairing.pairs)]))
    for olds, news in pairing.gaps():
        pairing.take(_equal_runs(old, new, olds, news))
    pairing.take(_equal(old, new, *pairing.free()))
    pairing.take_alike(_candidates(old, new, *pairing.free()), least, _sole_holders(old, new, lambda item: item.label))
    for olds, news in pairing.gaps() if in_place else ():
        is_small = len(olds) * len(news) <= _MAX_COMPARISONS
        pairing.take_alike(product(olds, news) if is_small else zip(olds, news, strict=False), _ALIKE_IN_PLACE)
    return pairing.pairs


def in_order(pairs: Iterable[Pair]) -> list[Pair]:
    """The most pairs that keep their order on both sides. The others have moved."""
    ordered = sorted(pairs)
    ends: list[int] = []
    depths = []
    for _, new in ordered:
        depths.append(depth := bisect_left(ends, new))
        ends[depth : depth + 1] = [new]
    kept: list[Pair] = []
    for pair, depth in zip(reversed(ordered), reversed(depths), strict=True):
        if depth == len(ends) - len(kept) - 1:
            kept.append(pair)
    return kept[::-1]


class _Pairing:
    def __init__(self, old: Sequence[Item], new: Sequence[Item]) -> None:
        self._old, self._new = old, new
        self.pairs: dict[int, int] = {}
        self._taken: set[int] = set()

    def take(self, pairs: Iterable[Pair]) -> None:
        for old, new in pairs:
            if old not in self.pairs and new not in self._taken:
                self.pairs[old] = new
                self._taken.add(new)

    def take_alike(self, candidates: Iterable[Pair], least: float, labelled: Iterable[Pair] = ()) -> None:
        """The most alike first. A label that no other item has makes up for any difference."""
        scores = {(old, new): likeness(self._old[old], self._new[new]) for old, new in candidates}
        scores |= {(old, new): least + (1 - least) * likeness(self._old[old], self._new[new]) for old, new in labelled}
        good = (pair for pair, score in scores.items() if score >= least)
        self.take(sorted(good, key=lambda pair: (-scores[pair], abs(pair[0] - pair[1]), pair)))

    def free(self, after: Pair = (-1, -1), before: Pair | None = None) -> tuple[list[int], list[int]]:
        before = before or (len(self._old), len(self._new))
        return (
            [at for at in range(after[0] + 1, before[0]) if at not in self.pairs],
            [at for at in range(after[1] + 1, before[1]) if at not in self._taken],
        )

    def gaps(self) -> Iterator[tuple[list[int], list[int]]]:
        """What is still free on both sides between two neighbouring pairs."""
        for after, before in pairwise([(-1, -1), *in_order(self.pairs.items()), (len(self._old), len(self._new))]):
            if all(gap := self.free(after, before)):
                yield gap


def _sole_holders(old: Sequence[Item], new: Sequence[Item], key: Callable[[Item], str]) -> list[Pair]:
    def sole(items: Sequence[Item]) -> dict[str, int]:
        counts = Counter(map(key, items))
        return {key(item): at for at, item in enumerate(items) if key(item) and counts[key(item)] == 1}

    among_new = sole(new)
    return [(at, among_new[value]) for value, at in sole(old).items() if value in among_new]


def _equal_runs(old: Sequence[Item], new: Sequence[Item], olds: list[int], news: list[int]) -> Iterator[Pair]:
    """For items that are repeated, which only their neighbours tell apart."""
    olds, news = olds.copy(), news.copy()
    for _ in ("from the end", "from the start"):
        while olds and news and old[olds[-1]].text == new[news[-1]].text:
            yield olds.pop(), news.pop()
        olds.reverse()
        news.reverse()
    if len(olds) * len(news) <= _MAX_COMPARISONS:
        matcher = SequenceMatcher(None, [old[at].text for at in olds], [new[at].text for at in news], autojunk=False)
        for one, other, size in matcher.get_matching_blocks():
            yield from zip(olds[one : one + size], news[other : other + size], strict=True)


def _equal(old: Sequence[Item], new: Sequence[Item], olds: list[int], news: list[int]) -> Iterator[Pair]:
    waiting: defaultdict[str, deque[int]] = defaultdict(deque)
    for at in news:
        waiting[new[at].text].append(at)
    return ((at, waiting[old[at].text].popleft()) for at in olds if waiting[old[at].text])


def _candidates(old: Sequence[Item], new: Sequence[Item], olds: list[int], news: list[int]) -> Iterator[Pair]:
    if len(olds) * len(news) <= _MAX_COMPARISONS:
        yield from product(olds, news)
        return
    holders = defaultdict(list)
    for at in news:
        for letters in new[at].letter_pairs:
            holders[letters].append(at)
    for at in olds:
        shared = (holders[letters] for letters in old[at].letter_pairs if letters in holders)
        rarest = sorted((held for held in shared if len(held) <= _MAX_HOLDERS), key=lambda held: (len(held), held))
        votes = Counter(other for held in rarest[:_RAREST] for other in held)
        yield from ((at, other) for other, _ in votes.most_common(_RAREST))
