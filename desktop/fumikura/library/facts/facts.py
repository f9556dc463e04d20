"""What is known of one document."""

import datetime
import json
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from fumikura.japanese.dates import Period
from fumikura.library.facts.kinds import Kind
from fumikura.library.facts.lines import Source


class Clause(NamedTuple):
    heading: str
    text: str


class Deadline(NamedTuple):
    notice_by: datetime.date
    """The last day to give notice."""
    ends: datetime.date
    """The day on which the contract then ends."""


@dataclass
class Facts:
    """Whatever was not found is None."""

    file_id: int
    file: str
    member: str | None
    """The attachment, the file within an archive, or the message of a mailbox."""
    sheet: str | None
    """Where each sheet is an invoice or the like."""
    passages: range
    kind: Kind | None
    title: str | None
    subject: str | None
    """件名."""
    date: str
    """2026-04-01, or only 2026-04 or 2026. Such texts sort by time."""
    date_from: Literal["text", "name", "file"]
    time: str | None
    """When a mail was sent, as 09:05."""
    issuer: str | None
    addressee: str | None
    parties: tuple[str, ...]
    """Of a contract."""
    number: str | None
    total: int | None
    """In yen."""
    due: datetime.date | None
    """The day by which an invoice is to be paid, or a quotation accepted."""
    term_start: datetime.date | None
    term_end: datetime.date | None
    renews: bool | None
    renewal: Period | None
    notice: Period | None
    notice_for: Literal["renewal", "termination"] | None
    """Whether the notice stops the next renewal, or ends the contract at any time."""
    thread: str | None
    stored_sources: str = field(repr=False)
    clause: Clause | None = None
    """The sentence that sets the notice period."""

    @property
    def path(self) -> Path:
        return Path(self.file)

    @property
    def names(self) -> tuple[str, ...]:
        """Its issuer, addressee and parties."""
        return tuple(filter(None, (self.issuer, self.addressee, *self.parties)))

    @cached_property
    def sources(self) -> dict[str, Source]:
        """By the fact's name; "parties.0" is the first party. What came from the file's name or time has none."""
        return {name: Source(*place) for name, place in json.loads(self.stored_sources).items()}

    def deadline(self, today: datetime.date | None = None) -> Deadline | None:
        """The next that can still be met, for a contract that renews itself, supposing that it has done so until now."""
        if not (self.renews and self.notice and self.term_end):
            return None
        ends, today = self.term_end, today or datetime.date.today()
        while self.notice.before(ends) < today:
            if not self.renewal:
                return None
            ends = self.renewal.last_day(ends + datetime.timedelta(1))
        return Deadline(self.notice.before(ends), ends)

    def to_json(self) -> dict[str, Any]:
        notice_by, ends = self.deadline() or (None, None)
        return {
            "path": self.file,
            "member": self.member,
            "sheet": self.sheet,
            "kind": self.kind,
            "title": self.title,
            "subject": self.subject,
            "date": self.date,
            "date_from": self.date_from,
            "time": self.time,
            "issuer": self.issuer,
            "addressee": self.addressee,
            "parties": list(self.parties),
            "number": self.number,
            "total": self.total,
            "due": self.due and str(self.due),
            "term_start": self.term_start and str(self.term_start),
            "term_end": self.term_end and str(self.term_end),
            "renews": self.renews,
            "renewal": self.renewal and str(self.renewal),
            "notice": self.notice and str(self.notice),
            "notice_for": self.notice_for,
            "notice_by": notice_by and str(notice_by),
            "ends_if_notified": ends and str(ends),
            "clause": self.clause and self.clause._asdict(),
            "thread": self.thread,
        }


def in_order_of_notice(contracts: list[Facts]) -> list[Facts]:
    """Those without a last day follow, by the end of their term."""
    never = datetime.date.max
    return sorted(contracts, key=lambda facts: ((facts.deadline() or (never,))[0], facts.term_end or never))
