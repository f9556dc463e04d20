"""Columns that say whether: of ○ and ×, of 済 and 未, or of days that are blank until the thing is done."""

import re
from collections.abc import Collection, Iterator

from fumikura.base.i18n import tr
from fumikura.japanese.cells.values import match_key
from fumikura.library.tables.conditions import AnyOf, Compares, Condition, Equals, Filled, Not
from fumikura.library.tables.records import Column
from fumikura.retrieval.kinds.tables.binding.naming import Names
from fumikura.retrieval.kinds.tables.binding.reading import Clause
from fumikura.retrieval.kinds.tables.binding.targets import Aim
from fumikura.retrieval.kinds.tables.columns import NO, is_figure
from fumikura.retrieval.kinds.tables.sheet import Sheet

_HAS = re.compile("[がのは]?(?:あ[るりっ]|有|残って)")


def filled(names: Names, clauses: list[Clause], aim: Aim) -> Iterator[Clause]:
    """A column that is named, with no value, asks for the rows that have something in it: 「玉掛けを持つ人」."""
    request, sheet = names.request, names.sheet
    taken = {at for clause in clauses for at in clause.terms}.union(*map(names.of, aim.targets))
    taken = taken.union(*(names.of(clause.column) for clause in clauses))
    used = {*aim.targets, aim.group if aim.operation != "list" else None, *(clause.column for clause in clauses)}
    free, telling = [c for c in sheet.columns if c not in used], request.needed | request.negations.keys()
    named = {c: own for c in free if (own := _naming(names, c, taken) & telling)}
    for column, own in named.items():
        rivals = (
            theirs for other, theirs in named.items() if other != column and names.grade(other) >= names.grade(column)
        )
        if any(own <= theirs for theirs in rivals):
            continue
        denying = {at for term in own for at in request.negations.get(term, ())}
        is_said = denying or _HAS.match(request.following(names.of(column)))
        is_of_figures = aim.operation in ("sum", "mean", "greatest", "least")
        if is_figure(column):
            is_wanted = is_said or not (is_of_figures or aim.targets)
        else:
            is_wanted = is_said or (
                _has_gaps(sheet, column) and not any(map(is_figure, aim.targets[: not is_of_figures]))
            )
        if is_wanted:
            yield _clause(names, column, bool(denying), own | denying)
    for term in request.terms:
        # 未払い is one word, and means the rows that have 未 under 支払.
        if term.text[:1] == "未" and len(term.text) > 1 and term.at not in taken:
            columns = [c for c in free if term.text[1] in c.name and c.type in ("text", "date") and _has_gaps(sheet, c)]
            yield from [_clause(names, column, True, {term.at}) for column in columns if len(columns) == 1]


def under(names: Names, within: list[Column], taken: Collection[int], headed: Collection[int]) -> Clause | None:
    """「11月に入金していない人」, where 11月 heads a column of marks."""
    request, sheet, column = names.request, names.sheet, within[0]
    is_of_rows = request.wanted == "person" or request.operation in ("count", "list")
    if len(within) > 1 or not (is_of_rows and sheet.holds_marks(column)):
        return None
    denying = {at for denied, words in request.negations.items() if denied not in taken for at in words}
    denying |= {term.at for term in request.terms if term.text[:1] == "未" and term.at in names.titled}
    return _clause(names, column, bool(denying), {*headed, *denying})


def _naming(names: Names, column: Column, taken: Collection[int]) -> set[int]:
    """A word that is denied names its column even if the title has it too."""
    return names.own(column, taken) | (names.of(column, taken).keys() & names.request.negations.keys())


def _clause(names: Names, column: Column, is_denied: bool, terms: set[int]) -> Clause:
    has: Condition = AnyOf([Compares(column, ">", 0), Compares(column, "<", 0)])
    if not is_figure(column):
        has = Not(Equals(column, _noes(names.sheet, column)))
    lacks = AnyOf([Not(Filled(column)), Not(has)])
    words = tr("no {column}", column=column.name) if is_denied else tr("has {column}", column=column.name)
    return Clause(
        "filled", column, lacks if is_denied else Not(lacks), words, dict.fromkeys(terms, 1), names.grade(column)
    )


def _noes(sheet: Sheet, column: Column) -> list[str]:
    values = sheet.values(column, "未" if sheet.is_vast(column) else "")
    return [cell.text for cell, _ in values if NO.fullmatch(match_key(cell.text))]


def _has_gaps(sheet: Sheet, column: Column) -> bool:
    if sheet.is_vast(column):
        return False
    noes = _noes(sheet, column)
    said = sum(rows for cell, rows in sheet.values(column) if cell.value.kind != "nil" and cell.text not in noes)
    return said < sum(own.table.row_count for own in sheet.kin)
