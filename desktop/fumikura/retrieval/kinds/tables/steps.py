"""One step through another table: the staff list gives 中村さん's rank, and the rules give that rank's amount."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import chain, islice

from fumikura.base.i18n import tr
from fumikura.japanese.periods import of_days
from fumikura.library.tables.records import Column
from fumikura.retrieval.kinds.tables.binding.naming import Names
from fumikura.retrieval.kinds.tables.binding.picks import ways_of_picking
from fumikura.retrieval.kinds.tables.binding.reading import Reading, stated
from fumikura.retrieval.kinds.tables.binding.ways import readings_of
from fumikura.retrieval.kinds.tables.columns import JOINING, holds_people
from fumikura.retrieval.kinds.tables.labels import label_of, spelt
from fumikura.retrieval.kinds.tables.request import Request
from fumikura.retrieval.kinds.tables.sheet import READ_WHOLE, Sheet
from fumikura.retrieval.kinds.tables.working.lookups import cells
from fumikura.retrieval.kinds.tables.working.outcome import Outcome, Row, cell_text, chosen_rows, joined

_MAX_FIRSTS, _MAX_SECONDS, _MAX_FACTS = 3, 4, 12
_THE_REST = re.compile("その他|上記以外|それ以外|一般")
_AGAINST_A_GUESS = 0.05


def through_another(sheets: Sequence[Sheet], request: Request) -> list[Outcome]:
    outcomes: list[Outcome] = []
    named = {sheet: Names(sheet, request) for sheet in sheets if not sheet.is_form}
    for names, first, row in islice(chain(*map(_single_rows, named.values())), _MAX_FIRSTS):
        spent = {at for clause in first.clauses for at in clause.terms}
        left = request.needed - spent
        held = {
            sheet: len(left & (other.headed | other.titled)) for sheet, other in named.items() if sheet is not row.sheet
        }
        seconds = [sheet for sheet in held if held[sheet] or named[sheet].guess(spent)]
        for second in sorted(seconds, key=lambda sheet: -held[sheet])[:_MAX_SECONDS]:
            outcomes += _onward(names, first, row, second) or _as_the_rest(names, first, row, second)
    return outcomes


def _single_rows(names: Names) -> Iterator[tuple[Names, Reading, Row]]:
    request = names.request
    for picks in ways_of_picking(names):
        own = tuple(
            c for c in picks if c.kind == "value" and (c.grade or holds_people(c.column) or c.column.position < 2)
        )
        first = Reading(names.sheet, request, "value", own)
        # A ledger may have just one row of a customer, but that row does not describe the customer.
        is_a_thing = not names.sheet.is_log or any(clause.column.type == "code" for clause in own)
        if own and is_a_thing and not names.sheet.is_rule and len(rows := chosen_rows([first], at_most=2)) == 1:
            yield names, first, rows[0]


def _onward(names: Names, first: Reading, row: Row, second: Sheet) -> list[Outcome]:
    facts = _facts(first, row, second)
    spent = {at for clause in first.clauses for at in clause.terms}
    outcomes = []
    for column in [column for column in facts if names.own(column, spent) and holds_people(column)] or facts:
        asked = _with(names, first, column, facts[column])
        for reading in _using(second, asked, len(first.request.terms)):
            used = [column]
            for other in facts if len(reading.targets) > 1 else ():  # 常勤 may choose the column, as 看護師 the row.
                narrower = readings_of(second, asked.with_fact(spelt(facts[other]), (), ()))
                if found := [
                    r for r in narrower if r.unbound == reading.unbound and 0 < len(r.targets) < len(reading.targets)
                ]:
                    reading, used = found[0], [column, other]
                    break
            if outcome := cells(reading):
                outcomes.append(_after(outcome, first, row, [_stated(row, c, facts[c]) for c in used]))
    return outcomes


def _as_the_rest(names: Names, first: Reading, row: Row, second: Sheet) -> list[Outcome]:
    """Someone whose rank the rules do not list may come under その他の職員."""
    label = second.columns[0]
    is_of_a_person = any(holds_people(clause.column) for clause in first.clauses)
    texts = [cell.text for cell, _ in second.values(label)] if is_of_a_person and second.is_small else []
    outcomes = []
    for text in list(filter(_THE_REST.match, texts))[:1]:
        for reading in _using(second, _with(names, first, None, text), len(first.request.terms)):
            if outcome := cells(reading):
                doubts = [tr("No other row fits this person, so “{row}” was taken.", row=text)]
                outcomes.append(replace(_after(outcome, first, row, []), doubts=doubts, bonus=-_AGAINST_A_GUESS))
    return outcomes


def _facts(first: Reading, row: Row, second: Sheet) -> dict[Column, str]:
    """The row's cells that the second table may know: by their text, or as a figure for bands of the same name."""
    labels = [label_of(column.name).text for column in second.columns]
    worded = [column for column in second.columns if column.type in ("text", "code")]
    labels += (label_of(cell.text).text for c in worded if c.value_count <= READ_WHOLE for cell, _ in second.values(c))
    banded = [c.name for c in second.columns if c.type == "band" or any(v.kind == "band" for v in c.heading_values)]
    words = {lemma for name in banded for lemma in label_of(name).lemmas if len(lemma) > 1}
    is_vast = any(column.value_count > READ_WHOLE for column in worded)
    facts = {}
    for column in first.sheet.columns:
        text = cell_text(row.stored, column)
        if not text or any(clause.column == column for clause in first.clauses):
            continue
        if column.type == "number" and words.intersection(label_of(column.name).lemmas):
            facts[column] = text
        elif JOINING.search(column.name) and "勤続" in words and (served := _served(row, column)):
            facts[column] = served
        elif column.type in ("text", "code") and len(label_of(text).text) > 1:
            pieces = [label_of(piece).core for piece in re.split("[、,，/／]", text)]
            if is_vast or any(piece and piece in label for piece in pieces for label in labels):
                facts[column] = text
    return dict(list(facts.items())[:_MAX_FACTS])


def _served(row: Row, column: Column) -> str:
    """From the day of joining until today."""
    cell, today = row.stored.cells[column.position], date.today()
    if not (cell and cell.value.day and (since := of_days(cell.value.day, cell.value.day)).has_year):
        return ""
    day = since.first
    years, months = divmod(12 * (today.year - day.year) + today.month - day.month - (today.day < day.day), 12)
    return f"{years}年{months}か月" if years >= 0 else ""


def _with(names: Names, first: Reading, column: Column | None, fact: str) -> Request:
    spent = {at for clause in first.clauses for at in clause.terms}
    known = names.titled.union(*(names.of(clause.column) for clause in first.clauses if clause.column.position < 3))
    if column and holds_people(column):
        spent |= names.own(column)
    return first.request.with_fact(spelt(fact), spent, known | (names.of(column).keys() if column else set()))


def _using(second: Sheet, asked: Request, fact_start: int) -> Iterator[Reading]:
    """Those in which the fact chooses the row, and the question's own words name the answer."""
    fact = {at for at in asked.needed if at >= fact_start}
    for reading in readings_of(second, asked):
        chosen = {at for c in reading.clauses if c.grade or holds_people(c.column) for at in c.terms}
        if fact and fact <= chosen and reading.operation == "value" and reading.targets:
            yield reading


def _stated(row: Row, column: Column, fact: str) -> str:
    own = cell_text(row.stored, column)
    return stated(column, "＝", own) + f"（{fact}）" * (own != fact)


def _after(outcome: Outcome, first: Reading, row: Row, facts: list[str]) -> Outcome:
    step = f"{first.sheet.name}: {' → '.join(filter(None, (joined(first.conditions), joined(facts))))}"
    return replace(outcome, steps=[(step, row)])
