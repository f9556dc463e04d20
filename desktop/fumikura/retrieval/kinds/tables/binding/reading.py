"""One way of reading a question on one table: which rows, which columns, and what is left over."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from fumikura.library.tables.conditions import AnyOf, Condition
from fumikura.library.tables.records import Column
from fumikura.library.tables.totals import Period as ByPeriod
from fumikura.retrieval.kinds.tables.labels import SURE
from fumikura.retrieval.kinds.tables.request import Operation, Request
from fumikura.retrieval.kinds.tables.sheet import Sheet

_SHOWN_VALUES, _SHOWN_CHARS = 4, 24
_EITHER = ("value", "band", "period")


@dataclass(frozen=True)
class Clause:
    """Some words of the question, as a condition on one column."""

    kind: Literal["value", "other than", "among", "band", "comparison", "period", "filled"]
    column: Column
    condition: Condition
    words: str
    """For the working: 得意先＝見本電機."""
    terms: dict[int, float]
    grade: int = 0
    """How fully a value was named, as `Fit.grade` has it."""
    remark: str = ""


@dataclass(frozen=True)
class Reading:
    sheet: Sheet
    request: Request
    operation: Operation
    clauses: tuple[Clause, ...]
    targets: tuple[Column, ...] = ()
    is_named: bool = False
    """The question names the targets, by their headings' words, band or period."""
    group: Column | ByPeriod | None = None
    """What totals are by, what is counted once each, or what a list gives of each row."""
    found: dict[int, float] = field(default_factory=dict)
    """How surely each word is bound."""
    bonus: float = 0

    @cached_property
    def where(self) -> list[Condition]:
        """Two values of one column are alternatives."""
        conditions: list[Condition] = [AnyOf([clause.condition for clause in some]) for some in self._alternatives]
        return conditions + [clause.condition for clause in self.clauses if clause.kind not in _EITHER]

    @cached_property
    def unbound(self) -> list[int]:
        return sorted(at for at in self.request.needed if self.found.get(at, 0) < SURE)

    @cached_property
    def missing(self) -> list[str]:
        """Each with the rest of its compound, or of its period."""
        request = self.request
        spans = [*map(frozenset, request.compounds), *(request.within(p.start, p.end) for p in request.periods)]
        spans += (denying | {denied} for denied, denying in request.negations.items())
        whole = (next((span for span in spans if at in span), {at}) for at in self.unbound)
        return list(dict.fromkeys(map(request.words, whole)))

    @property
    def lacks_condition(self) -> bool:
        """A name, a figure, a period or a denial, which no other wording can stand for."""
        terms = (self.request.terms[at] for at in self.unbound)
        return any(term.is_name or term.is_cue or not term.text or term.text[0].isdigit() for term in terms)

    @cached_property
    def coverage(self) -> float:
        whole = self.request.weight(dict.fromkeys(self.request.needed, 1))
        bound = {at: 1 if strength >= SURE else strength for at, strength in self.found.items()}
        return self.request.weight({at: bound.get(at, 0) for at in self.request.needed}) / whole if whole else 1

    @property
    def score(self) -> float:
        return self.coverage + self.bonus

    @property
    def conditions(self) -> list[str]:
        return [clause.words for clause in self.clauses]

    def sides(self) -> Iterator[tuple[str, "Reading"]]:
        """Where it names two or more of a kind, as in 7月と8月, each by itself, in the question's order."""
        if several := next((some for some in self._alternatives if len(some) > 1), None):
            rest = [clause for clause in self.clauses if clause not in several]
            for clause in sorted(several, key=lambda clause: min(clause.terms)):
                yield self.request.words(clause.terms), replace(self, clauses=(clause, *rest))
        elif len(self.targets) > 1:
            yield from ((target.name, replace(self, targets=(target,))) for target in self.targets)

    @property
    def _alternatives(self) -> list[list[Clause]]:
        kinds: dict[tuple[Column, str], list[Clause]] = {}
        for clause in self.clauses:
            if clause.kind in _EITHER:
                kinds.setdefault((clause.column, clause.kind), []).append(clause)
        return list(kinds.values())


def stated(column: Column, sign: str, *texts: str) -> str:
    """As the working states a condition."""
    return f"{column.name}{sign}{some_of(*texts)}" if column.headings else f"{sign.strip('＝')}{some_of(*texts)}"


def some_of(*texts: str) -> str:
    shown = [" ".join(text.split())[:_SHOWN_CHARS] for text in texts[:_SHOWN_VALUES]]
    return "／".join(shown + ["…"] * (len(texts) > _SHOWN_VALUES))
