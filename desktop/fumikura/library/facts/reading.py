"""The one way to the stored facts. Nothing leaves here before its file has been checked."""

import datetime
import re
import sqlite3
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import Any

from fumikura.japanese.dates import Period
from fumikura.japanese.parties import party_key
from fumikura.library.facts.facts import Clause, Facts
from fumikura.library.facts.filters import Wanted
from fumikura.library.facts.mail import is_a_reply
from fumikura.library.passages.store import bare_passages

Allowed = Callable[[Collection[int]], Collection[int]]
"""Those of some files that are in scope, and that this person may open."""

_QUERY = """SELECT file_id, path, member, sheet, first_passage, last_passage, kind, title, d.subject,
            coalesce(date, date(modified, 'unixepoch', 'localtime'), '') AS day, coalesce(date_from, 'file'), time,
            issuer, addressee, parties, number, total, due, term_start, term_end, renews, renewal, notice, notice_for,
            thread, sources FROM documents d JOIN files ON files.id = file_id
            WHERE {} ORDER BY day DESC, time DESC, path, first_passage"""
_ADDRESS = re.compile(r"[\w.+-]+@[\w.-]+")


class FactReader:
    """Every list has the newest first."""

    def __init__(self, db: sqlite3.Connection, allowed: Allowed) -> None:
        self._db, self._allowed = db, allowed

    def find(self, wanted: Wanted | None = None) -> list[Facts]:
        wanted = wanted or Wanted()
        return self._select(*wanted.conditions(), wanted.has_party)

    def of_file(self, file_id: int) -> list[Facts]:
        """In the file's own order: a mail before its attachments."""
        return sorted(self._select("file_id = ?", [file_id]), key=lambda facts: facts.passages.start)

    def of_passage(self, passage_id: int) -> Facts | None:
        """The document that a passage belongs to."""
        within = "file_id = (SELECT file_id FROM passages WHERE id = ?1) AND ?1 BETWEEN first_passage AND last_passage"
        return next(iter(self._select(within, [passage_id])), None)

    def thread(self, mail: Facts) -> list[Facts]:
        """The mails of the same subject that are linked to this one by their senders and recipients, and itself."""
        if not mail.thread:
            return [mail]
        same = self._select("thread = ?", [mail.thread])
        linked, unseen = {mail.passages}, [mail]
        while unseen:
            one = unseen.pop()
            joining = [other for other in same if other.passages not in linked and _correspond(one, other)]
            linked.update(other.passages for other in joining)
            unseen += joining
        return [other for other in same if other.passages in linked]

    def _select(self, condition: str, values: Sequence[object], keep: Callable[[Facts], bool] = bool) -> list[Facts]:
        cursor = self._db.cursor()
        cursor.row_factory = None
        found = list(filter(keep, map(_facts, cursor.execute(_QUERY.format(condition), values))))
        allowed = set(self._allowed({facts.file_id for facts in found})) if found else set()
        found = [facts for facts in found if facts.file_id in allowed]
        for facts in found:
            if facts.notice:
                passage_id, start, end = facts.sources["notice"]
                (passage,) = bare_passages(self._db, [passage_id])
                facts.clause = Clause("".join(passage.headings[-1:]), passage.text[start:end])
        return found


def _correspond(one: Facts, other: Facts) -> bool:
    """Two suppliers' mails may share a subject and a recipient. One must write to the other, or go on to the same people."""
    senders, recipients = (
        (_people(one.issuer), _people(other.issuer)),
        (_people(one.addressee), _people(other.addressee)),
    )
    if senders[0] & recipients[1] or senders[1] & recipients[0]:
        return True
    # As on a mailing list. Two replies to one person may as well be two suppliers'.
    answers = is_a_reply(one.title or "") != is_a_reply(other.title or "")
    return bool(recipients[0] & recipients[1] and (answers or senders[0] & senders[1]))


@lru_cache(maxsize=1000)
def _people(field: str | None) -> set[str]:
    return {address.lower() for address in _ADDRESS.findall(field or "")} or {party_key(field or "")} - {""}


def _facts(row: tuple[Any, ...]) -> Facts:
    file_id, path, member, sheet, first, last, kind, title, subject, day, day_from, time, issuer, addressee = row[:14]
    parties, number, total, due, start, end, renews, renewal, notice, notice_for, thread, sources = row[14:]
    return Facts(
        *(file_id, path, member, sheet, range(first, last + 1)),
        *(kind, title, subject, day, day_from, time, issuer, addressee),
        tuple(parties.split("\n")) if parties else (),
        number,
        total,
        due and datetime.date.fromisoformat(due),
        start and datetime.date.fromisoformat(start),
        end and datetime.date.fromisoformat(end),
        None if renews is None else bool(renews),
        renewal and _period(renewal),
        notice and _period(notice),
        notice_for,
        thread,
        sources,
    )


@lru_cache(maxsize=100)
def _period(stored: str) -> Period:
    return Period(int(stored[1:-1]), "days" if stored.endswith("D") else "months")
