"""A question's terms, weighed by how rare they are in one library, and how well a text matches them.

FTS5's own score cannot weigh words and character pairs apart, and is zero throughout a
library of a few passages.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import accumulate

from fumikura.library.view import LibraryView
from fumikura.retrieval.question.parsing import Question

K1, B = 1.2, 0.6
_RUN = re.compile(b"\x01{3,}")
_MAX_QUERY_TERMS = 64
_COMMON_SHARE = 0.15
_RARE_ENOUGH = 2000
_MAX_HOLDERS = 500_000
"""Of all terms together. It bounds a search's time in a very large library."""


class Keywords:
    def __init__(self, view: LibraryView, question: Question) -> None:
        self.question = question
        self.passage_count, terms = view.size
        self._mean_length = terms / max(1, self.passage_count)
        self._others = {term for phrases in question.stand_ins.values() for phrase in phrases for term in phrase}
        self._sought = {*question.words, *question.pairs, *self._others}
        self._holders = self._with_stand_ins(Counter(view.holders(self._sought)))
        self.words = {term: weight * self._rarity(term) for term, weight in question.words.items()}
        self.pairs = {term: self._rarity(term) for term in question.pairs if term in self._holders}
        self._words_of: dict[str, list[str]] = {}
        for word in self.words:
            for term in (word, *question.spellings.get(word, ())):
                self._words_of.setdefault(term, []).append(word)
        self._word_total, self._pair_total = sum(self.words.values()) or 1, sum(self.pairs.values()) or 1

    def telling_terms(self) -> dict[str, float]:
        """Those by which candidates are found, with their weights. Common terms cost the most and decide the least."""
        known = sorted(self._holders, key=lambda term: (self._holders[term], term))
        rare = [term for term in known if self._holders[term] <= max(_RARE_ENOUGH, _COMMON_SHARE * self.passage_count)]
        spent = accumulate(self._holders[term] for term in rare)
        afforded = [term for term, total in zip(rare, spent, strict=True) if total <= _MAX_HOLDERS]
        words = [term for term in afforded if term not in self.pairs][:_MAX_QUERY_TERMS]
        pairs = [term for term in afforded if term in self.pairs][:_MAX_QUERY_TERMS]
        return {term: self.words.get(term) or self._rarity(term) for term in words + pairs or known[:3]}

    def all_of(self) -> str:
        """An FTS5 query for passages that hold every word: as a word, within a longer one, or by a synonym."""
        clauses = []
        for word in self.words:
            ways = [(word,), self.question.spellings.get(word, ()), *self.question.stand_ins.get(word, ())]
            clauses.append(" OR ".join(f"({joined('AND', way)})" for way in ways if way))
        return " AND ".join(f"({clause})" for clause in clauses)

    def matches(self, terms: Iterable[str]) -> Counter[str]:
        """How often a text holds each of the question's terms."""
        return self._with_stand_ins(Counter(filter(self._sought.__contains__, terms)))

    def bm25(self, weights: Mapping[str, float], counts: Counter[str], length: int) -> float:
        saturation = K1 * (1 - B + B * length / self._mean_length)
        return sum(weights[term] * count / (count + saturation) for term, count in counts.items() if term in weights)

    def word_coverage(self, terms: Collection[str]) -> float:
        """The share of the question's weight that `terms` hold."""
        touched = dict.fromkeys(word for term in terms for word in self._words_of.get(term, ()))
        return math.fsum(self.words[word] * self.presence(word, terms) for word in touched) / self._word_total

    def presence(self, word: str, terms: Collection[str]) -> float:
        """1 for the word itself. One that MeCab cut differently counts by its character pairs."""
        if word in terms:
            return 1
        pairs = self.question.spellings.get(word)
        return 0.8 * (sum(map(terms.__contains__, pairs)) / len(pairs)) ** 2 if pairs else 0

    def pair_coverage(self, terms: Iterable[str]) -> float:
        return sum(self.pairs.get(term, 0) for term in terms) / self._pair_total

    def run_coverage(self, terms: Sequence[str]) -> float:
        """Like pair coverage, but only for pairs in a run of three or more: shared wording, not shared topics."""
        runs = _RUN.finditer(bytes(map(self.pairs.__contains__, terms)))
        return self.pair_coverage({term for run in runs for term in terms[run.start() : run.end()]})

    def _with_stand_ins(self, counts: Counter[str]) -> Counter[str]:
        if self._others.isdisjoint(counts):
            return counts
        found = {
            word: max(min(counts[t] for t in phrase) for phrase in phrases)
            for word, phrases in self.question.stand_ins.items()
            if phrases
        }
        return counts | Counter(found)

    def _rarity(self, term: str) -> float:
        holders = self._holders[term]
        return math.log(1 + (self.passage_count - holders + 0.5) / (max(1, holders) + 0.5))


def joined(operator: str, terms: Iterable[str]) -> str:
    return f" {operator} ".join('"{}"'.format(term.replace('"', '""')) for term in terms)
