"""From one document's stored text, and its file's name, to its facts."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from fumikura.japanese.dates import iso, narrowed
from fumikura.japanese.file_names import date_in_name
from fumikura.library.facts import amounts, contracts
from fumikura.library.facts.kinds import FORMS, Kind, kind_named, title_and_kind
from fumikura.library.facts.letterhead import correspondents, letterhead, own_date
from fumikura.library.facts.lines import Found, Line, Source, Text
from fumikura.library.facts.mail import Envelope, envelope_of, thread_of

VERSION = 2
"""Raise it when facts are found differently: they are then made again, from the stored text."""


@dataclass
class Extracted:
    """Values by the names of `Facts`, as they are stored."""

    values: dict[str, Any] = field(default_factory=dict)
    sources: dict[str, Source] = field(default_factory=dict)

    def note(self, **facts: Found[Any] | None) -> None:
        for name, found in facts.items():
            if found:
                value = found.value
                self.values[name] = (
                    iso(value) if isinstance(value, tuple) else value if isinstance(value, int) else str(value)
                )
                self.sources[name] = found.source


def extract_facts(text: Text, name: str, is_mail: bool = False) -> Extracted:
    """`name` is that of the file, or of the attachment."""
    facts, stem = Extracted(), PurePosixPath(name).stem
    if text.head and is_mail and (envelope := envelope_of(text)):
        _note_mail(facts, envelope)
    elif text.head:
        _note_document(facts, text, stem)
    if "date" in facts.values:
        facts.values["date_from"] = "text"
    elif day := date_in_name(stem, facts.values.get("number", "")):
        facts.values |= {"date": iso(day), "date_from": "name"}
    return facts


def _note_mail(facts: Extracted, envelope: Envelope) -> None:
    facts.note(issuer=envelope.sender, addressee=envelope.recipients, date=envelope.day)
    facts.values |= {"kind": "mail", "time": envelope.time or None}
    if subject := envelope.subject:
        facts.note(title=_title(subject), thread=subject.found(thread_of(subject.text)))


def _note_document(facts: Extracted, text: Text, stem: str) -> None:
    title, kind = title_and_kind(text, stem)
    if title:
        facts.note(title=_title(title), kind=title.found(kind) if kind else None)
    if not kind and (kind := _kind_in_name(stem, text)):
        facts.values["kind"] = kind
    head = letterhead(text, title, kind)
    day = own_date(text, head, kind)
    facts.note(date=day, number=amounts.number(text.head if kind in ("contract", "policy") else head, kind))
    if kind == "contract":
        parties = contracts.parties(text)
        facts.values["parties"] = "\n".join(party.value for party in parties) or None
        facts.sources |= {f"parties.{at}": party.source for at, party in enumerate(parties)}
    else:
        issuer, addressee = correspondents(text, head, title, kind)
        facts.note(issuer=issuer, addressee=addressee)
    if kind in (*FORMS, "contract"):
        facts.note(
            total=amounts.total(text.lines, kind), due=amounts.due(text.lines, kind), subject=amounts.subject(text.head)
        )
    if kind in ("contract", "policy"):
        terms = contracts.terms(text, day.value if day else ())
        facts.note(
            term_start=terms.start, term_end=terms.end, renews=terms.renews, renewal=terms.renewal, notice=terms.notice
        )
        if terms.notice:
            facts.values["notice_for"] = "renewal" if terms.notice_stops_renewal else "termination"


def _title(line: Line) -> Found[str]:
    """御 請 求 書 is spaced out only for the eye."""
    words = line.verbatim.split()
    return line.found(("" if len(words) * 2 > len("".join(words)) else " ").join(words))


def _kind_in_name(stem: str, text: Text) -> Kind | None:
    """請求書_見本商事_202609 names one kind. 請求書_書き方マニュアル names two, and so none."""
    kinds = {kind_named(part, text) for part in re.split(r"[_ ]+", narrowed(stem))} - {None}
    return kinds.pop() if len(kinds) == 1 else None
