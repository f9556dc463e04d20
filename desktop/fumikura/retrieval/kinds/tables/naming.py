"""Which of a question's words name a table, and which its columns."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from fumikura.library.passages.index_terms import WORD_MARK
from fumikura.library.tables.records import Column
from fumikura.retrieval.kinds.tables.labels import GUESS, RELATED, SURE, Fit, Run, Term, label_of
from fumikura.retrieval.kinds.tables.request import Request
from fumikura.retrieval.kinds.tables.sheet import Sheet
from fumikura.retrieval.question.synonyms import DICTIONARY, other_words

_ALIKE = 0.55
# A company's own accounts are marked only by lacking the word that marks its group's.
_UNMARKED = {"連結": re.compile("個別|単体|単独")}


class Names:
    def __init__(self, sheet: Sheet, request: Request) -> None:
        self.sheet, self.request = sheet, request
        fits = [fit for title in sheet.titles if (fit := label_of(title).fit(request.terms, by_meaning=True))]
        self.title_runs: list[Run] = [run for fit in fits for run in fit.runs]
        self.title = merged(*(fit.strengths for fit in fits), self._unmarked())
        self.titled = frozenset(at for at, strength in self.title.items() if strength >= SURE)
        self.headings = {column: fit for column in sheet.columns if (fit := self._heading(column))}
        self.headed = frozenset().union(*(fit.sure for fit in self.headings.values()))

    def of(self, column: Column, but: Collection[int] = ()) -> dict[int, float]:
        fit = self.headings.get(column)
        return {at: strength for at, strength in fit.strengths.items() if at not in but} if fit else {}

    def own(self, column: Column, but: Collection[int] = ()) -> set[int]:
        """The words that surely name it, and not the whole table."""
        return {at for at, s in self.of(column, but).items() if s >= SURE and at not in self.titled}

    def grade(self, column: Column) -> int:
        return self.headings[column].grade if column in self.headings else 0

    def guess(self, taken: Collection[int]) -> dict[Column, dict[int, float]]:
        """By meaning, for words that name nothing: 電話 is in a word for 携帯, and 入社 is used as 採用 is."""
        known = self.titled | self.headed | set(taken)
        guesses: dict[Column, dict[int, float]] = {}
        for term in self.request.terms:
            if term.is_needed and term.at not in known and len(term.lemma) > 1 and not term.is_name:
                likeness = {column: _likeness(term.lemma, column.name) for column in self.sheet.columns}
                if likeness[best := max(likeness, key=likeness.__getitem__)] >= _ALIKE:
                    guesses.setdefault(best, {})[term.at] = RELATED if likeness[best] > 1 else GUESS
        return guesses

    def _heading(self, column: Column) -> Fit | None:
        terms = self.request.terms
        if any(value.kind in ("band", "number") for value in column.heading_values):
            # 3年 is not named by 3年未満. Such headings are met by value.
            counted = {at for amount in self.request.amounts if amount.unit for at in amount.terms}
            terms = [Term(term.at, "/") if term.at in counted else term for term in terms]
        elif column.type == "date":
            terms = [replace(term, weight=0) if term.text in ("年", "月") else term for term in terms]
        return label_of(column.name).fit(terms, by_meaning=True) if column.headings else None

    def _unmarked(self) -> dict[int, float]:
        found = {}
        for mark, contrary in _UNMARKED.items():
            if asked := contrary.search(self.request.text):
                labels = (*self.sheet.titles, *(column.name for column in self.sheet.columns))
                if not any(mark in label for label in labels) and self.sheet.view.passages_holding(
                    self.sheet.table.file_id, mark
                ):
                    found |= dict.fromkeys(self.request.within(*asked.span()), RELATED)
        return found


def merged(*strengths: dict[int, float]) -> dict[int, float]:
    best: dict[int, float] = {}
    for some in strengths:
        best |= {at: strength for at, strength in some.items() if strength > best.get(at, 0)}
    return best


@lru_cache(maxsize=4096)
def _likeness(lemma: str, heading: str) -> float:
    """A cosine, or 2 where a synonym of the heading ends in the word."""
    lemmas = [own for own in label_of(heading).lemmas if len(own) > 1]
    synonyms = (phrase for words in other_words(lemmas, with_related=False).values() for phrase in words.same)
    if any(phrase[-1] == lemma and phrase[0] in lemmas for phrase in synonyms):
        return 2
    asked, own = (DICTIONARY.rows(WORD_MARK + word for word in words) for words in ([lemma], lemmas))
    return float(DICTIONARY.cosines(asked, own).max()) if asked and own else 0
