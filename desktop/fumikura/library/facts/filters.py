"""Which documents a list holds."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from fumikura.base.errors import BadRequest
from fumikura.base.i18n import tr
from fumikura.japanese.normalize import fold
from fumikura.japanese.parties import party_key
from fumikura.library.facts.facts import Facts
from fumikura.library.facts.kinds import WORDS, Kind

_KINDS = {word: kind for kind, words in WORDS.items() for word in (kind, *words.split("|"))}


@dataclass(frozen=True)
class Wanted:
    """A document must meet every condition that is given. Ranges include their ends."""

    kinds: Sequence[str] = ()
    """Any one of them, as "invoice" or as 請求書."""
    party: str | None = None
    """A part of the name of its issuer, its addressee or a party."""
    since: datetime.date | None = None
    until: datetime.date | None = None
    """Of its own date. One that is known only to the month or the year is within any range that it overlaps."""
    min_total: int | None = None
    max_total: int | None = None
    due_since: datetime.date | None = None
    due_until: datetime.date | None = None

    def __post_init__(self) -> None:
        if self.party is not None and not party_key(self.party):
            raise BadRequest(tr("Give a part of the party's name."))
        for low, high in ((self.since, self.until), (self.min_total, self.max_total), (self.due_since, self.due_until)):
            if low is not None and high is not None and low > high:  # type: ignore[operator]
                raise BadRequest(tr("The range from {low} to {high} is empty.", low=low, high=high))

    def conditions(self) -> tuple[str, list[object]]:
        """In SQL, but for the party, with the values to bind. `day` is the document's date."""
        kinds = list(map(kind_called, self.kinds))
        stated = {
            "day >= substr(?, 1, length(day))": _iso(self.since),
            "day <= ?": _iso(self.until),
            "total >= ?": None if self.min_total is None else float(self.min_total),
            "total <= ?": None if self.max_total is None else float(self.max_total),
            "due >= ?": _iso(self.due_since),
            "due <= ?": _iso(self.due_until),
        }
        given = {condition: value for condition, value in stated.items() if value is not None}
        of_kind = f"kind IN ({', '.join('?' * len(kinds))})" if kinds else "1"
        return " AND ".join((of_kind, *given)), [*kinds, *given.values()]

    def has_party(self, facts: Facts) -> bool:
        if self.party is None:
            return True
        key = party_key(self.party)
        return any(key in party_key(name) or fold(self.party) in name for name in facts.names)


def kind_called(word: str) -> Kind:
    if kind := _KINDS.get(fold(word).strip()):
        return kind
    known = ", ".join(f"{kind} ({words.partition('|')[0]})" for kind, words in WORDS.items())
    raise BadRequest(tr("{word} is not a kind of document. The kinds are: {known}.", word=word, known=known))


def _iso(day: datetime.date | None) -> str | None:
    return day.isoformat()[:10] if day else None
