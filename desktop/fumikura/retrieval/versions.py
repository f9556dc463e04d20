"""Copies and versions among the hits: copies become one hit, and the version in force goes before the others."""

import sqlite3
from dataclasses import replace
from functools import cache, lru_cache, partial

from fumikura.japanese.normalize import fold, squeeze
from fumikura.japanese.terms import bigrams
from fumikura.library.index_terms import WORD_MARK
from fumikura.retrieval.in_force import Version, version_of
from fumikura.retrieval.keywords import Keywords
from fumikura.retrieval.ranking import Hit

_COMPARED = 40
_NEAR_COPY = 0.7
_SAME_PLACE = 0.35
"""Enough, where the files' names say that they are versions of one document."""
_OF_ANY_YEAR = {WORD_MARK + word for word in ("年", "度", "年度", "平成", "令和", "昭和")}
_PICKED_BY_YEAR = 6.0
"""In logits. It lifts the passage above the 附則 that merely states the year."""


def fold_versions(db: sqlite3.Connection, hits: list[Hit], keywords: Keywords) -> list[Hit]:
    judge = _Judge(db, keywords)
    groups: list[list[Hit]] = []
    for hit in hits[:_COMPARED]:
        group = next((group for group in groups if judge.belongs(hit, group)), None)
        groups.append([hit]) if group is None else group.append(hit)
    ordered = sorted(map(judge.ordered, groups), key=lambda group: -group[0].score)
    return [hit for group in ordered for hit in group] + hits[_COMPARED:]


def similarity(one: str, other: str) -> float:
    first, second = _pairs(one), _pairs(other)
    return 2 * len(first & second) / max(1, len(first) + len(second))


class _Judge:
    def __init__(self, db: sqlite3.Connection, keywords: Keywords) -> None:
        self._keywords = keywords
        self._version = cache(partial(version_of, db))

    def belongs(self, hit: Hit, group: list[Hit]) -> bool:
        ours, theirs = hit.stored, group[0].stored
        alike = similarity(ours.passage.text, theirs.passage.text)
        if alike < _SAME_PLACE or any(ours.file_id == other.stored.file_id for other in group):
            return False
        one, other = self._version(ours.file_id), self._version(theirs.file_id)
        if one.subject == other.subject and one.subject:
            return alike >= _NEAR_COPY or _caption(hit) == _caption(group[0]) != ""
        if _said(hit) == _said(group[0]):
            return True
        # Under other names it may be one template for two branches, or for full-time and part-time staff.
        dated = bool(one.effective and other.effective) and one.effective != other.effective
        nameless = max(len(one.subject), len(other.subject)) < 2
        return alike >= _NEAR_COPY and (nameless or (dated and one.opening == other.opening))

    def ordered(self, group: list[Hit]) -> list[Hit]:
        """Recency decides only between equally good matches: the question's words and years come first."""
        if len(group) == 1:
            return group
        first = group[0]
        for hit in group[1:]:
            ours, theirs = self._picked_by(hit), self._picked_by(first)
            if ours > theirs or (ours == theirs and self._is_newer(hit, first)):
                first = hit
        first.score = group[0].score
        if years := self._years_asked(first) - first.matched.keys():
            first.stored = replace(first.stored, context_terms=" ".join((first.stored.context_terms, *years)))
            first.matched.update(years)
            first.features["word_coverage"] = self._keywords.word_coverage(first.matched)
            first.score += _PICKED_BY_YEAR
        kept = {_said(first): first}
        for hit in group:
            if (same := kept.setdefault(_said(hit), hit)) is not hit:
                same.copies.append(hit.stored)
        for hit in list(kept.values())[1:]:
            hit.superseded = self._picked_by(hit) <= self._picked_by(first) and self._is_newer(first, hit)
            if hit.superseded:
                first.older.append(hit.stored)
        return list(kept.values())

    def _picked_by(self, hit: Hit) -> set[str]:
        return (self._years_asked(hit) | hit.matched.keys()) & self._keywords.words.keys() - _OF_ANY_YEAR

    def _years_asked(self, hit: Hit) -> set[str]:
        years = self._version(hit.stored.file_id).years
        asked = {f"{WORD_MARK}{year}{unit}" for year in years for unit in ("", "年")} & self._keywords.words.keys()
        return asked and asked | _OF_ANY_YEAR

    def _is_newer(self, hit: Hit, other: Hit) -> bool:
        version: Version = self._version(hit.stored.file_id)
        return version.is_newer_than(self._version(other.stored.file_id))


def _caption(hit: Hit) -> str:
    """Without the article's number, which a revision may change."""
    return "".join(hit.stored.passage.headings[-1:]).rpartition("条")[2]


def _said(hit: Hit) -> str:
    passage = hit.stored.passage
    return squeeze(fold("".join((*passage.headings[-1:], passage.columns, passage.text))))


@lru_cache(maxsize=256)
def _pairs(text: str) -> frozenset[str]:
    return frozenset(bigrams(squeeze(fold(text))))
