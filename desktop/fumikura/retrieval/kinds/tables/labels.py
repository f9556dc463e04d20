"""The text of a cell, a heading or a title, and how far some words of a question name it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from fumikura.japanese.figures import parse_number
from fumikura.japanese.normalize import KANJI, fold
from fumikura.japanese.parties import LEGAL_FORM
from fumikura.japanese.spelling import canonical
from fumikura.japanese.terms import segment

WHOLE = 0.85
"""The share of a label from which it counts as named whole."""
SURE = 0.6
"""The strength from which a word counts as found. A weaker match is a guess."""
SYNONYM, RELATED, GUESS = 0.9, 0.7, 0.5

_MAX_CHARS = 200
_QUARTER = re.compile("第?([1-4一二三四])四半期|(?<![a-z0-9])([1-4])q(?![a-z])")
_RANK = re.compile("[一二三四五六七八九十]+(?=[級種類課階等位]|段階)")
_NOT_LETTERS = re.compile(r"(?:(?!(?<=[0-9])\.(?=[0-9]))[^\w%○]|_)+")
_PARTING = re.compile(
    rf"({LEGAL_FORM}|[()\[\]【】〔〕]|[\s・、>]+|(?<![0-9])[,/]|[,/](?![0-9])|及び|又は|および|または)"
)
_ENDING = re.compile("(?<=..)(?:の?[合小]計|計|の部|名称?)$")
_OPPOSITE = "未非不無"
_LESSER = "副准準元旧"
_STATE = re.compile("未.{1,4}|.{1,4}(?:済み?|中)")
_KANJI = re.compile(f"[{KANJI}]")


def spelt(text: str) -> str:
    """Canonical, with one spelling of quarters and of ranks such as 一級."""
    text = _QUARTER.sub(lambda quarter: f"q{parse_number(quarter[1] or quarter[2])} ", fold(text))
    return canonical(_RANK.sub(lambda rank: str(parse_number(rank[0])), text), typed=True)


def letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text)


@dataclass(frozen=True)
class Term:
    """A word of the question."""

    at: int
    text: str
    """Its letters and digits."""
    lemma: str = ""
    weight: float = 0
    """0 for a particle, which may only join the others."""
    is_needed: bool = False
    """An answer that passes over it is not certain."""
    is_cue: bool = False
    """It says what to do, as 合計 and 以外 do, unless a label has it."""
    is_name: bool = False
    is_verb: bool = False
    is_affix: bool = False
    is_negated: bool = False
    same: tuple[str, ...] = ()
    kindred: tuple[str, ...] = ()
    """Other headings for the same thing."""
    related: tuple[str, ...] = ()
    """Only a guess, as 敷金 and 賃料 are related."""


class Run(NamedTuple):
    """Words that follow one another in the question and in the label."""

    terms: frozenset[int]
    is_whole: bool


@dataclass
class Fit:
    strengths: dict[int, float] = field(default_factory=dict)
    runs: list[Run] = field(default_factory=list)
    share: float = 0
    """Of the label."""
    opposed: set[int] = field(default_factory=set)
    """Words that stand after 未 or 非 in the label, as the question's own negation asks."""

    @property
    def grade(self) -> int:
        """3 for all of the label, 2 but for its brackets, 1 for a piece such as a surname, and 0 for less."""
        return sum(self.share >= least for least in (WHOLE, 0.95, 1))

    @property
    def sure(self) -> frozenset[int]:
        return frozenset(at for at, strength in self.strengths.items() if strength >= SURE)


class Label:
    def __init__(self, text: str) -> None:
        self._pieces: list[str] = []
        self._are_core: list[bool] = []
        depth = 0
        for at, piece in enumerate(_PARTING.split(fold(text[:_MAX_CHARS]))):
            depth = max(0, depth + (piece in tuple("([【〔")) - (piece in tuple(")]】〕")))
            if plain := letters(spelt(piece)) if piece[:1] != "(" else "":
                self._pieces.append(plain)
                self._are_core.append(not depth and not (at % 2 and re.fullmatch(LEGAL_FORM, piece)))
        self.text = "".join(self._pieces)

    @cached_property
    def core(self) -> str:
        """Without brackets and 株式会社."""
        return "".join(piece for piece, is_core in zip(self._pieces, self._are_core, strict=True) if is_core)

    @cached_property
    def lemmas(self) -> list[str]:
        return [word.lemma for piece in self._pieces for word in segment(piece) if word.has_content]

    def fit(self, terms: Sequence[Term], *, by_meaning: bool = False) -> Fit | None:
        """Related words count only `by_meaning`: 電話 may name a column of 携帯, but 叔父 is no row of 父."""
        if not self.text:
            return None
        found = [*self._stretches(terms)]
        # The first その他 of 「その他、投資その他の資産」 is not this label's.
        found = [
            one for one in found if not any(o[1] <= one[1] and one[2] <= o[2] and o[1:3] != one[1:3] for o in found)
        ]
        met = {term.at for some, *_, strength in found for term in some if strength >= SURE}
        met.update(
            term.at for term in terms if any(term.text == o.text for some, *_, s in found for o in some if s == 1)
        )
        found += filter(None, (self._reworded(t, by_meaning) for t in terms if t.weight and t.at not in met))
        fit, covered = Fit(), set[int]()
        for some, start, end, strength in found:
            is_opposed = start > 0 and self.text[start - 1] in _OPPOSITE and start - 1 in self._edges
            if is_opposed and not some[-1].is_negated:
                continue
            span = set(range(start - is_opposed, end))
            covered |= span
            fit.opposed.update(term.at for term in some if is_opposed)
            fit.runs.append(Run(frozenset(term.at for term in some if term.weight), self._share(span) >= WHOLE))
            fit.strengths |= {term.at: max(strength, fit.strengths.get(term.at, 0)) for term in some if term.weight}
        fit.share = self._share(covered)
        return fit if covered else None

    def _stretches(self, terms: Sequence[Term]) -> Iterator[tuple[list[Term], int, int, float]]:
        """The longest that begins at each word."""
        done = 0
        for first, term in enumerate(terms):
            if not term.weight or not term.text or term.text not in self.text:
                continue
            texts = list(accumulate(later.text for later in terms[first : first + 24]))
            for count in range(sum(text in self.text for text in texts), max(0, done - first), -1):
                some, text = [t for t in terms[first : first + count] if t.text], texts[count - 1]
                starts = (found.start() for found in re.finditer(re.escape(text), self.text))
                strength, start = max((self._strength(some, at, at + len(text)), -at) for at in starts)
                if strength:
                    done = first + count
                    yield some, -start, len(text) - start, strength
                    break

    def _strength(self, terms: list[Term], start: int, end: int) -> float:
        """京都 is not in 東京都, nor 2号 in 12号; 森 is hardly 森田, and 校長 hardly 副校長."""
        text = self.text[start:end]
        for edge in {start, end} - self._joints:
            pair = self.text[edge - 1 : edge + 1]
            if re.fullmatch("[0-9.]{2}|[a-z]{2}", pair):
                return 0
        if re.fullmatch("[0-9.]+|[a-z]|[ぁ-ん]", text):
            return float({start, end} <= self._joints and (len(self._pieces) == 1 or not text[0].isdigit()))
        if start and self.text[start - 1] in _LESSER and start - 1 in self._edges and start not in self._joints:
            return GUESS
        if start not in self._edges:
            return 1 if len(text) > 3 else GUESS if len(text) > 1 and _KANJI.match(text) else 0
        return 1 if end in self._edges or (len(text) > 1 and not terms[-1].is_name) else GUESS

    def _reworded(self, term: Term, by_meaning: bool) -> tuple[list[Term], int, int, float] | None:
        others = [(other, SYNONYM) for other in term.same]
        if by_meaning:
            others += [(other, RELATED) for other in term.kindred] + [(other, GUESS) for other in term.related]
        guess = None
        for other, strength in others:
            start = self.text.find(other)
            if start >= 0 and {start, start + len(other)} <= self._edges:
                if strength >= SURE:
                    return [term], start, start + len(other), strength
                guess = guess or ([term], start, start + len(other), strength)
        if term.is_verb and (by_meaning or _STATE.fullmatch(self.text)):  # 走る in 走行距離, 払う in 未払.
            stem = _KANJI.findall(term.text)[-1:]
            if stem and (start := self.text.find(stem[0])) >= 0:
                first = 1 if self.text[0] in _OPPOSITE and start else start
                return [term], first, start + 1, RELATED
        if by_meaning and term.is_needed and not term.is_name and all(map(_KANJI.match, term.text or " ")):
            shortened = re.match(".{0,2}".join(term.text), self.text)  # 車 for 車両, 原付 for 原動機付自転車.
            if shortened and (len(term.text) > 1 or (2 in self._edges and not term.is_affix)):
                return [term], 0, shortened.end(), RELATED
        return guess

    def _share(self, covered: set[int]) -> float:
        spans = [range(end - len(piece), end) for piece, end in zip(self._pieces, self._ends, strict=True)]
        core = [at for span, is_core in zip(spans, self._are_core, strict=True) if is_core for at in span]
        bare = core[: len(_ENDING.sub("", self.core))]
        shares = [len(covered) / len(self.text)]
        shares += (worth * len(covered.intersection(p)) / len(p) for p, worth in ((core, 0.98), (bare, 0.96)) if p)
        shares += (
            0.9 if is_core else WHOLE
            for span, is_core in zip(spans, self._are_core, strict=True)
            if covered.issuperset(span) and not re.fullmatch(LEGAL_FORM, self.text[span.start : span.stop])
        )
        return max(shares)

    @cached_property
    def _ends(self) -> list[int]:
        return list(accumulate(map(len, self._pieces)))

    @cached_property
    def _joints(self) -> set[int]:
        return {0, *self._ends}

    @cached_property
    def _edges(self) -> set[int]:
        """Of its words. 未 and 非 are words of their own."""
        ends = set(accumulate(len(word.surface) for piece in self._pieces for word in segment(piece)))
        return self._joints | ends | {at + 1 for at in (0, *ends) if self.text[at : at + 1] in tuple(_OPPOSITE)}


label_of = lru_cache(maxsize=20_000)(Label)
