"""Keyword matching: FTS5 proposes passages, and BM25 is worked out here.

FTS5's own score cannot weigh words and character pairs apart, and is zero throughout a library of a few passages.
"""

import json
import math
import sqlite3
from collections import Counter
from collections.abc import Container

from fumikura.retrieval.question import Question

_K1, _B = 1.2, 0.6
_MAX_QUERY_TERMS = 64
_COMMON_SHARE = 0.15
_RARE_ENOUGH = 2000


class Keywords:
    """A question's terms, weighed by how rare they are in one library."""

    def __init__(self, db: sqlite3.Connection, question: Question) -> None:
        self._db, self._question = db, question
        self.passage_count, terms = db.execute("SELECT total(passage_count), total(term_count) FROM files").fetchone()
        self._mean_length = terms / max(1, self.passage_count)
        query = "SELECT term, doc FROM vocabulary WHERE term IN (SELECT value FROM json_each(?))"
        self._holders: dict[str, int] = dict(
            db.execute(query, (json.dumps([*question.words, *question.pairs]),)).fetchall()
        )
        self.words = {term: weight * self._rarity(term) for term, weight in question.words.items()}
        self.pairs = {term: self._rarity(term) for term in question.pairs if term in self._holders}

    def propose(self, count: int) -> list[int]:
        """Passage ids. Common terms are left out: they cost the most time and decide the least."""
        known = sorted(self._holders, key=self._holders.__getitem__)
        rare = [term for term in known if self._holders[term] <= max(_RARE_ENOUGH, _COMMON_SHARE * self.passage_count)]
        words = [term for term in rare if term in self.words][:_MAX_QUERY_TERMS]
        pairs = [term for term in rare if term in self.pairs][:_MAX_QUERY_TERMS]
        if not (terms := words + pairs or known[:3]):
            return []
        expression = " OR ".join('"{}"'.format(term.replace('"', '""')) for term in terms)
        query = "SELECT rowid FROM terms WHERE terms MATCH ? ORDER BY rank LIMIT ?"
        return [row[0] for row in self._db.execute(query, (expression, count))]

    def bm25(self, weights: dict[str, float], counts: Counter[str], length: int) -> float:
        saturation = _K1 * (1 - _B + _B * length / self._mean_length)
        return sum(
            weight * counts[term] / (counts[term] + saturation) for term, weight in weights.items() if term in counts
        )

    def word_coverage(self, terms: Container[str]) -> float:
        """The share of the question's weight that `terms` hold. A word that MeCab cut differently counts by its pairs."""
        covered = 0.0
        for word, weight in self.words.items():
            pairs = self._question.spellings[word]
            covered += (
                weight if word in terms else 0.8 * weight * (sum(p in terms for p in pairs) / max(1, len(pairs))) ** 2
            )
        return covered / (sum(self.words.values()) or 1)

    def pair_coverage(self, terms: Container[str]) -> float:
        return sum(weight for pair, weight in self.pairs.items() if pair in terms) / (sum(self.pairs.values()) or 1)

    def _rarity(self, term: str) -> float:
        holders = self._holders.get(term, 0)
        return math.log(1 + (self.passage_count - holders + 0.5) / (max(1, holders) + 0.5))
