"""What one statement says on a matter."""

from dataclasses import dataclass
from enum import IntEnum

from fumikura.retrieval.kinds.latest import signs
from fumikura.retrieval.kinds.latest.statements import Statement
from fumikura.retrieval.kinds.latest.values import Value


class Fit(IntEnum):
    MENTIONS = 1
    """It speaks of the matter, but gives no value."""
    PERHAPS = 2
    """It says something new of the topic, and we cannot tell whether that is what was asked."""
    ANSWERS = 3


@dataclass(frozen=True, eq=False)
class Word:
    statement: Statement
    fit: Fit
    values: list[Value]
    weight: float
    calls_off: bool = False
    is_direct: bool = False
    """The matter is its subject."""
    said_of: str = ""
    is_inferred: bool = False
    """It does not name the side that was asked, but the topic had no other with such a value."""

    @property
    def changes(self) -> bool:
        return self.statement.changes or signs.calling_off(self.statement.text) is not None

    @property
    def is_talk(self) -> bool:
        return self.statement.is_talk

    @property
    def held_values(self) -> list[Value]:
        return [value for value in self.values if not value.is_given_up]

    def agrees_with(self, other: "Word") -> bool:
        if self.calls_off or other.calls_off:
            return self.calls_off == other.calls_off
        fewer, more = sorted((self.held_values, other.held_values), key=len)
        is_within = bool(fewer) and all(any(map(value.is_same, more)) for value in fewer)
        return is_within or self.statement.text == other.statement.text
