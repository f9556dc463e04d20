"""The verb documents."""

import csv
import io
from argparse import Namespace
from collections.abc import Iterable

from fumikura import Facts, Library, Scope
from fumikura.base.i18n import tr
from fumikura.base.spreadsheets import inert
from fumikura.cli.console import Console


def documents(options: Namespace, console: Console) -> None:
    with Library(options.library) as library:
        found = library.documents(
            kinds=options.kinds,
            party=options.party,
            since=options.since,
            until=options.until,
            min_total=options.min_total,
            max_total=options.max_total,
            due_since=options.due_since,
            due_until=options.due_until,
            by_notice=options.by_notice,
            scope=Scope(options.paths, options.types),
            monitor=console.monitor,
        )
    words = _Words()
    if options.json:
        for facts in found:
            console.say_json(facts.to_json())
    elif options.csv:
        _write_csv(found, words, console)
    elif found:
        console.say("\n".join(map(words.contract if options.by_notice else words.line, found)))
        console.warn(tr("Documents: {count:,}.", count=len(found)))
    else:
        console.warn(tr("No document matches."))


class _Words:
    """Translated once for a whole list."""

    def __init__(self) -> None:
        self.kinds = {
            None: "",
            "invoice": tr("invoice"),
            "quotation": tr("quotation"),
            "order": tr("order"),
            "delivery": tr("delivery note"),
            "receipt": tr("receipt"),
            "contract": tr("contract"),
            "policy": tr("insurance policy"),
            "rules": tr("rules"),
            "minutes": tr("minutes"),
            "notice": tr("notice"),
            "mail": tr("mail"),
            "report": tr("report"),
            "manual": tr("manual"),
            "list": tr("list"),
        }
        self.origins = {"text": tr("from the text"), "name": tr("from the name"), "file": tr("from the file's time")}
        self.renewals = {True: tr("renews itself"), False: tr("does not renew itself"), None: ""}
        self._due = tr("due {day}", day="{}")

    def line(self, facts: Facts) -> str:
        parts = (
            facts.date if facts.date_from == "text" else f"{facts.date} ({self.origins[facts.date_from]})",
            self.kinds[facts.kind],
            _between(facts),
            facts.number,
            None if facts.total is None else f"¥{facts.total:,}",
            self._due.format(facts.due) if facts.due else None,
            _where(facts),
        )
        return "  ".join(filter(None, parts))

    def contract(self, facts: Facts) -> str:
        if deadline := facts.deadline():
            lead = tr("Give notice by {day} to end it on {end}", day=deadline.notice_by, end=deadline.ends)
            lead += "" if deadline.ends == facts.term_end else " " + tr("(if it has been renewed until now)")
        else:
            lead = tr("No last day for notice was found")
        term = tr("term {start} to {end}", start=facts.term_start or "?", end=facts.term_end) if facts.term_end else ""
        about = "  ".join(filter(None, (facts.title, _between(facts), term, self.renewals[facts.renews])))
        clause = facts.clause and f"{facts.clause.heading}「{facts.clause.text}」"
        return "\n  ".join(filter(None, (lead, about, clause, _where(facts))))

    def notice(self, facts: Facts) -> str:
        if not facts.notice:
            return ""
        count = facts.notice.count
        return tr("{count} days", count=count) if facts.notice.unit == "days" else tr("{count} months", count=count)


def _between(facts: Facts) -> str:
    return " / ".join(facts.parties) or (
        f"{facts.issuer or '?'} → {facts.addressee}" if facts.addressee else facts.issuer or ""
    )


def _where(facts: Facts) -> str:
    return " > ".join(filter(None, (facts.file, facts.member, facts.sheet)))


def _write_csv(found: Iterable[Facts], words: _Words, console: Console) -> None:
    writer = csv.writer(output := io.StringIO(), lineterminator="\n")
    writer.writerow((
        tr("Document date"), tr("Source of the date"), tr("Kind of document"), tr("Document title"), tr("Subject"),
        tr("Issuer"), tr("Addressee"), tr("Parties"), tr("Document number"), tr("Total (yen)"), tr("Due date"),
        tr("Start of term"), tr("End of term"), tr("Renewal"), tr("Notice period"), tr("Last day for notice"),
        tr("Clause"), tr("File"),
    ))  # fmt: skip
    for facts in found:
        names = (facts.title, facts.subject, facts.issuer, facts.addressee, " / ".join(facts.parties), facts.number)
        deadline = facts.deadline()
        writer.writerow((
            facts.date, words.origins[facts.date_from], words.kinds[facts.kind], *map(inert, names), facts.total,
            facts.due, facts.term_start, facts.term_end, words.renewals[facts.renews], words.notice(facts),
            deadline and deadline.notice_by, inert(" ".join(facts.clause or ()).strip()), inert(_where(facts)),
        ))  # fmt: skip
    console.say_csv(output.getvalue())
