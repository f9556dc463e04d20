"""Which of a question's words name a table, and which its columns."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import cached_property, lru_cache

from fumikura.library.passages.index_terms import WORD_MARK
from fumikura.library.tables.records import Column
from fumikura.retrieval.kinds.tables.columns import is_figure
from fumikura.retrieval.kinds.tables.labels import GUESS, RELATED, SURE, Fit, Run, Term, label_of
from fumikura.retrieval.kinds.tables.request import Request
from fumikura.retrieval.kinds.tables.sheet import Sheet
from fumikura.retrieval.question.synonyms import DICTIONARY, other_words

_ALIKE = 0.6
_LEAD_IN = re.compile("次の|下記|下表|以下の|とおり")
_MENTIONS = 3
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
        known = self.titled.union(self.headed, taken, *(amount.terms for amount in self.request.amounts))
        columns = [column for column in self.sheet.columns if column.type != "code"] or self.sheet.columns
        guesses: dict[Column, dict[int, float]] = {}
        for term in self.request.terms:
            if term.is_needed and term.at not in known and len(term.lemma) > 1 and not term.is_name:
                likeness = {column: _likeness(term.lemma, column.name) for column in columns}
                if likeness[best := max(likeness, key=likeness.__getitem__)] >= _ALIKE:
                    guesses.setdefault(best, {})[term.at] = RELATED if likeness[best] > 1 else GUESS
        return guesses

    def _heading(self, column: Column) -> Fit | None:
        terms = self.request.terms
        if any(value.kind in ("band", "number") for value in column.heading_values):
            # 3年 is not named by 3年未満. Such headings are met by value.
            counted = {at for amount in self.request.amounts if amount.unit for at in amount.terms}
            terms = [Term(term.at, "/") if term.at in counted else term for term in terms]
        elif is_figure(column):  # 車 asks for a car, and not for its 車齢.
            terms = [replace(t, is_affix=True) if len(t.text) == 1 else t for t in terms]
        elif column.type == "date":
            terms = [replace(term, weight=0) if term.text in ("年", "月") else term for term in terms]
        fit = label_of(column.name).fit(terms, by_meaning=True) if column.headings else None
        if defined := self._by_definition(column):
            fit = fit or Fit()
            fit.strengths |= defined
        return fit

    def _by_definition(self, column: Column) -> dict[int, float]:
        """By a note such as 「甲地は東京及び大阪市、乙地は札幌市をいう」, 大阪 names the column 甲地."""
        others = "|".join(re.escape(other.headings[-1]) for other in self.sheet.columns if other.headings)
        for note in self.sheet.table.notes if column.headings else ():
            if said := re.search(f"{re.escape(column.headings[-1])}」?(?:とは|は|[:：])(.+?)(?:{others}|。|$)", note):
                fit = label_of(said[1]).fit([term for term in self.request.terms if term.is_name])
                return dict.fromkeys(fit.sure, 1) if fit else {}
        return {}

    @cached_property
    def context(self) -> dict[int, float]:
        """Words that a rule's table need not repeat: those of its lead-in, and what its whole document is about."""
        sheet = self.sheet
        if sheet.is_log or sheet.is_form or sheet.table.path.suffix.lower().startswith((".xls", ".csv")):
            return {}
        terms = [term for term in self.request.terms if term.is_needed and not term.is_name and term.lemma]
        leads = (label_of(note).fit(terms, by_meaning=True) for note in sheet.table.notes if _LEAD_IN.search(note))
        found = {at for fit in leads if fit for at in fit.sure}
        passages = len(sheet.view.passage_ids(sheet.table.file_id))
        for term in terms if passages < 40 else ():
            holders = sheet.view.passages_holding(sheet.table.file_id, term.text) if len(term.text) > 1 else ()
            found |= {term.at} if len(holders) >= max(_MENTIONS, passages / 3) else set()
        return dict.fromkeys(found, RELATED)

    def _unmarked(self) -> dict[int, float]:
        found: dict[int, float] = {}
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
