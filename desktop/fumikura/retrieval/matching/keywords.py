"""A question's terms, weighed by how rare they are in one library, and how well a text matches them.

FTS5's own score cannot weigh words and character pairs apart, and is zero throughout a
library of a few passages.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import accumulate

import numpy as np

from fumikura.japanese.dictionary import Phrase
from fumikura.japanese.normalize import KANJI
from fumikura.library.passages.index_terms import WORD_MARK
from fumikura.library.view import LibraryView
from fumikura.retrieval.question.parsing import Question, term_of
from fumikura.retrieval.question.synonyms import DICTIONARY, other_words
from fumikura.retrieval.question.wording import Role

K1, B = 1.2, 0.6
RELATED, REWORDED = "~", "="
"""Before a word among a text's matches: the text has a related word, or has it only as a synonym."""
PRESENT = 0.7
"""The presence from which a text is said to hold a word."""
_RUN = re.compile(b"\x01{3,}")
_KANJI = re.compile(f"[{KANJI}]")
_MAX_QUERY_TERMS = 64
_COMMON_SHARE = 0.15
_RARE_ENOUGH = 2000
_MAX_HOLDERS = 500_000
"""Of all terms together. It bounds a search's time in a very large library."""
_TELLING_SHARE, _FEW = 0.04, 8
"""A related word that more passages hold than this says nothing."""
_UNLIKE = 0.3
"""Any word has this cosine with some word of a passage."""
_ENGLISH_ENDINGS = ("", "s", "ed", "ing")


class Keywords:
    def __init__(self, view: LibraryView, question: Question) -> None:
        self.question = question
        self.passage_count, terms = view.size
        self._mean_length = terms / max(1, self.passage_count)
        same, related = _stand_ins(question)
        others = {term for listed in (*same.values(), *related.values()) for phrase in listed for term in phrase}
        self._holders = Counter(view.holders({*question.words, *question.pairs, *others}))
        most = max(_FEW, _TELLING_SHARE * self.passage_count)
        self.same = {word: [p for p in listed if self._rarest(p)] for word, listed in same.items()}
        self.related = {
            word: [p for p in listed if 0 < self._rarest(p) <= most and p not in same[word]]
            for word, listed in related.items()
        }
        self._by_first_term: dict[str, list[tuple[str, Phrase]]] = {}
        for mark, stand_ins in ((REWORDED, self.same), (RELATED, self.related)):
            for word, phrase in ((word, phrase) for word, listed in stand_ins.items() for phrase in listed):
                self._by_first_term.setdefault(phrase[0], []).append((mark + word, phrase))
        self._sought = {*question.words, *question.pairs, *self._by_first_term}
        self.words = {word: weight * self._rarity(self.holders(word)) for word, weight in question.words.items()}
        self.pairs = {term: self._rarity(self._holders[term]) for term in question.pairs if term in self._holders}
        self._kanji = {
            term_of(token): set(_KANJI.findall(token.word.surface + token.word.lemma)) for token in question.tokens
        }
        self._with_vectors = [word for word in self.same if DICTIONARY.rows([word])]
        self._own_rows = DICTIONARY.rows(self._with_vectors)
        self._cosines = np.zeros((DICTIONARY.row_count, len(self._own_rows)), np.float32)
        self._compared: set[int] = set()
        self._words_of: dict[str, list[str]] = {}
        for word in self.words:
            for term in (word, *question.spellings.get(word, ())):
                self._words_of.setdefault(term, []).append(word)
        self._word_total, self._pair_total = sum(self.words.values()) or 1, sum(self.pairs.values()) or 1

    def holders(self, word: str) -> int:
        """About how many passages hold it, or a synonym of one word."""
        return max([self._holders[word], *(self._holders[p[0]] for p in self.same.get(word, ()) if len(p) == 1)])

    def telling_terms(self) -> dict[Phrase, float]:
        """Those by which candidates are found, with their weights. Common terms cost the most and decide the least."""
        weights: dict[Phrase, float] = {}
        for share, stand_ins in ((0.5, self.related), (1, self.same)):
            weights |= {phrase: share * self.words[word] for word, listed in stand_ins.items() for phrase in listed}
        weights |= {(term,): weight for term, weight in (self.words | self.pairs).items() if self._holders[term]}
        known = sorted(weights, key=lambda phrase: (self._rarest(phrase), phrase))
        rare = [p for p in known if self._rarest(p) <= max(_RARE_ENOUGH, _COMMON_SHARE * self.passage_count)]
        afforded = [
            p for p, total in zip(rare, accumulate(map(self._rarest, rare)), strict=True) if total <= _MAX_HOLDERS
        ]
        groups = ([p for p in afforded if p[0] in terms] for terms in (self.words, self.pairs, self._by_first_term))
        return {p: weights[p] for p in [p for group in groups for p in group[:_MAX_QUERY_TERMS]] or known[:3]}

    def all_of(self) -> str:
        """An FTS5 query for passages that hold every word: as a word, within a longer one, or by a synonym."""
        clauses = []
        for word in (
            word
            for word, role in self.question.roles.items()
            if role is not Role.LOOSE or word in self.question.spellings
        ):
            ways = [
                joined("AND", self.question.spellings.get(word, ())),
                *map(phrase_query, [(word,), *self.same.get(word, ())]),
            ]
            clauses.append(" OR ".join(f"({way})" for way in ways if way))
        return " AND ".join(f"({clause})" for clause in clauses)

    def matches(self, terms: Sequence[str]) -> Counter[str]:
        """How often a text holds each of the question's terms. A synonym counts as the word itself."""
        counts = Counter(filter(self._sought.__contains__, terms))
        running = ""
        for first in counts.keys() & self._by_first_term.keys():
            for marked, phrase in self._by_first_term[first]:
                if len(phrase) == 1 or f" {' '.join(phrase)} " in (running := running or f" {' '.join(terms)} "):
                    counts[marked] += 1
        for word in self.same:
            if REWORDED + word in counts:
                if counts[word]:
                    del counts[REWORDED + word]
                counts[word] = counts[word] or 1
        return counts

    def bm25(self, weights: Mapping[str, float], counts: Counter[str], length: int) -> float:
        saturation = K1 * (1 - B + B * length / self._mean_length)
        return sum(weights[term] * count / (count + saturation) for term, count in counts.items() if term in weights)

    def word_coverage(self, terms: Collection[str]) -> float:
        """The share of the question's weight that `terms` hold."""
        touched = dict.fromkeys(word for term in terms for word in self._words_of.get(term, ()))
        return math.fsum(self.words[word] * self.presence(word, terms) for word in touched) / self._word_total

    def marked_coverage(self, mark: str, terms: Collection[str]) -> float:
        """The share that they hold only by related words, or only by synonyms."""
        marked = (word for word in self.same if mark + word in terms and (mark == REWORDED or word not in terms))
        return math.fsum(map(self.words.__getitem__, marked)) / self._word_total

    def kanji_coverage(self, terms: Collection[str], text: str) -> float:
        """Of the words that a text lacks, the share whose kanji it has: 休む is in 休暇."""
        lacking = ((word, kanji) for word in self.words if word not in terms and (kanji := self._kanji.get(word)))
        return math.fsum(self.words[w] * sum(map(text.__contains__, k)) / len(k) for w, k in lacking) / self._word_total

    def likeness(self, terms: Iterable[str]) -> dict[str, float]:
        """For each word, how like it the likest word of a text is, from 0 to 1."""
        if not (rows := DICTIONARY.rows(terms)):
            return {}
        if new := list(set(rows) - self._compared):
            self._cosines[new] = DICTIONARY.cosines(new, self._own_rows)
            self._compared.update(new)
        best = zip(self._with_vectors, self._cosines[rows].max(0).tolist(), strict=True)
        return {word: (cosine - _UNLIKE) / (1 - _UNLIKE) for word, cosine in best if cosine > _UNLIKE}

    def like_coverage(self, held: Collection[str], terms: Iterable[str]) -> float:
        """Of the words that a text lacks, the share for which it has a word of like use."""
        like = (self.words[word] * like for word, like in self.likeness(terms).items() if word not in held)
        return sum(like) / self._word_total

    def presence(self, word: str, terms: Collection[str]) -> float:
        """1 for the word itself. One that MeCab cut differently counts by its character pairs."""
        if word in terms:
            return 1
        pairs = self.question.spellings.get(word)
        return 0.8 * (sum(map(terms.__contains__, pairs)) / len(pairs)) ** 2 if pairs else 0

    def pair_coverage(self, terms: Iterable[str]) -> float:
        return math.fsum(self.pairs.get(term, 0) for term in terms) / self._pair_total

    def run_coverage(self, terms: Sequence[str]) -> float:
        """Like pair coverage, but only for pairs in a run of three or more: shared wording, not shared topics."""
        runs = _RUN.finditer(bytes(map(self.pairs.__contains__, terms)))
        return self.pair_coverage({term for run in runs for term in terms[run.start() : run.end()]})

    def _rarest(self, phrase: Phrase) -> int:
        return min(map(self._holders.__getitem__, phrase))

    def _rarity(self, holders: int) -> float:
        return math.log(1 + (self.passage_count - holders + 0.5) / (max(1, holders) + 0.5))


def _stand_ins(question: Question) -> tuple[dict[str, list[Phrase]], dict[str, list[Phrase]]]:
    """Synonyms and related words, as index terms. A long question has words enough without the related ones."""
    lemmas = [token.word.lemma for token in question.tokens if token.word.has_content and token.role is not Role.FIGURE]
    same, related = {}, {}
    for lemma, others in other_words(lemmas, with_related := question.longness < 0.5).items():
        if (word := WORD_MARK + lemma) in question.words:
            is_plain = question.roles[word] is not Role.NAME and with_related
            same[word], related[word] = _as_terms(others.same), _as_terms(others.related if is_plain else [])
    return same, related


def _as_terms(phrases: list[Phrase]) -> list[Phrase]:
    inflected = (
        (*phrase[:-1], (phrase[-1].removesuffix("e") if len(ending) > 1 else phrase[-1]) + ending)
        for phrase in phrases
        for ending in (_ENGLISH_ENDINGS if phrase[-1].isascii() else ("",))
    )
    return list(dict.fromkeys(tuple(WORD_MARK + lemma for lemma in phrase) for phrase in inflected))


def joined(operator: str, terms: Iterable[str]) -> str:
    return f" {operator} ".join('"{}"'.format(term.replace('"', '""')) for term in terms)


def phrase_query(terms: Iterable[str]) -> str:
    return joined("+", terms)
