"""The words of a question that name cells, and so pick rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from fumikura.base.i18n import tr
from fumikura.japanese.cells.values import match_key
from fumikura.library.tables.conditions import Condition, Contains, Equals, Not
from fumikura.library.tables.records import Column
from fumikura.retrieval.kinds.tables.binding.naming import Names, merged
from fumikura.retrieval.kinds.tables.binding.reading import Clause, some_of, stated
from fumikura.retrieval.kinds.tables.binding.times import headed_by
from fumikura.retrieval.kinds.tables.columns import holds_parties, holds_people, holds_remarks, is_worded
from fumikura.retrieval.kinds.tables.labels import SURE, Fit, label_of
from fumikura.retrieval.kinds.tables.request import Request
from fumikura.retrieval.kinds.tables.sheet import READ_WHOLE

_MAX_WAYS = 5
_A_TABLE = re.compile("の?(?:台帳|一覧表|名簿|管理表|表|簿)")
_LISTED = re.compile("[、,，/／\n]")


@dataclass(frozen=True)
class _Pick:
    column: Column
    drivers: frozenset[int]
    """The words for whose sake it is made."""
    fits: dict[str, Fit]
    """Of each value."""
    near: tuple[str, ...] = ()
    """Longer values that hold the same words, and are not taken."""
    part: str = ""
    """Where the values are too many to list, what they all hold."""

    @property
    def best(self) -> Fit:
        return max(self.fits.values(), key=lambda fit: fit.share)


def ways_of_picking(names: Names) -> list[tuple[Clause, ...]]:
    """The likeliest first. There are several where a word is in two columns, or is the name of two people."""
    request = names.request
    columns = [column for column in names.sheet.columns if is_worded(column) or column.type == "group"]
    if dated := [column for period in request.periods for column in headed_by(names.sheet, period)]:
        columns = [c for c in columns if c in dated or c not in names.sheet.heading_periods]  # Of a rota, the day's.
    picks = [pick for column in columns for pick in _picks(names, column) if not _is_outdone(names, pick)]
    whole = frozenset().union(*(pick.drivers for pick in picks if pick.best.grade))
    picks = [pick for pick in picks if pick.best.grade or not pick.drivers <= whole]
    picks.sort(key=lambda pick: (-request.weight(pick.best.strengths), *_standing(names, pick), -pick.best.share))
    ways = _ways(names, picks, frozenset())[:_MAX_WAYS]
    # 消耗品 may be the ledger, or one of its classes.
    loose = [c for c in ways[0] if c.terms.keys() <= names.titled or request.needed.isdisjoint(c.terms)]
    plain = tuple(clause for clause in ways[0] if clause not in loose)
    if not loose:
        return ways
    return [plain] if all(1 not in clause.terms.values() for clause in loose) else [*ways, plain]


def _ways(names: Names, picks: list[_Pick], used: frozenset[int]) -> list[tuple[Clause, ...]]:
    left = [
        pick
        for pick in picks
        if pick.drivers.isdisjoint(used) or any(r.is_whole and r.terms.isdisjoint(used) for r in pick.best.runs)
    ]
    if not left:
        return [()]
    first = left[0]
    equals = [p for p in left if p.drivers == first.drivers and _standing(names, p) == _standing(names, first)]
    rest = _ways(names, [pick for pick in left if pick not in equals], used | first.best.sure)
    clauses = [_clause(names.request, one) for pick in equals for one in _each_party(names.request, pick)]
    return [(clause, *others) for others in rest[:_MAX_WAYS] for clause in clauses[:_MAX_WAYS]]


def _standing(names: Names, pick: _Pick) -> tuple[bool, ...]:
    """The lower, the better."""
    fit = pick.best
    is_headed = any(abs(at - own) <= 2 for at in names.own(pick.column, fit.strengths) for own in pick.drivers)
    return not fit.opposed, not fit.grade, not is_headed, holds_remarks(pick.column)


def _picks(names: Names, column: Column) -> Iterator[_Pick]:
    request = names.request
    texts, parts = _values(names, column)
    is_a_heading = not (names.sheet.table.is_headed or column.position)  # As in a list of items and their values.
    fits = {
        text: fit
        for text in texts
        if (fit := label_of(text).fit(request.terms, by_meaning=is_a_heading)) and _is_fair(names, column, fit)
    }
    # A word of the title or of a heading, such as the 学科 of 美容学科, does not pick every cell that has it too.
    idle = names.titled | names.headed
    if request.is_computed and not names.grade(column):
        idle -= names.own(column)
    weighty = {term.at for term in request.terms if term.weight and not term.is_cue}

    def drivers(fit: Fit) -> frozenset[int]:
        needed = fit.sure & request.needed & weighty
        if fit.grade:
            return needed or (fit.sure & weighty if fit.grade == 3 else frozenset())
        return frozenset() if all(request.terms[at].is_affix for at in needed - idle) else needed - idle

    for terms, part in parts.items():
        if own := drivers(fit := Fit(dict.fromkeys(terms, 1))):
            yield _Pick(column, own, {part: fit}, part=part)
    for own in dict.fromkeys(filter(None, map(drivers, fits.values()))):
        holding = {text: fit for text, fit in fits.items() if own <= fit.sure}
        if any(fit.opposed for fit in holding.values()):
            holding = {text: fit for text, fit in holding.items() if fit.opposed}
        if not names.sheet.is_log:  # 配偶者の父母 is not the row of 父母、配偶者.
            longest = max((_longest_run(fit) for fit in holding.values() if drivers(fit) == own), default=0)
            holding = {
                text: fit for text, fit in holding.items() if _longest_run(fit) == longest or drivers(fit) != own
            }
        named = {text: fit for text, fit in holding.items() if fit.grade and drivers(fit) == own}
        if any(own <= terms for terms in parts) and (not named or holds_remarks(column)):
            continue
        if (
            named
            and not names.sheet.is_log
            and request.operation in ("value", "sum")
            and not names.sheet.repeats(column)
        ):
            most = max((len(fit.sure), fit.grade) for fit in named.values())
            yield _Pick(column, own, {text: fit for text, fit in named.items() if (len(fit.sure), fit.grade) == most})
        elif named and not holds_remarks(column):
            yield _Pick(column, own, named, tuple(text for text in holding if text not in named))
        else:
            # Others may be named by more words, which are then not this pick's.
            yield _Pick(column, own, {text: fit if drivers(fit) == own else Fit() for text, fit in holding.items()})


def _longest_run(fit: Fit) -> int:
    return max(len(run.terms) for run in fit.runs)


def _values(names: Names, column: Column) -> tuple[list[str], dict[frozenset[int], str]]:
    """Those that may be named, and the words that too many hold."""
    sheet, request = names.sheet, names.request
    terms = [term for term in request.terms if term.weight and term.text and not term.is_cue]
    if not sheet.is_vast(column):
        needles = {
            other
            for term in terms
            for other in (term.text, *term.same, *term.kindred, *(term.text if term.is_verb else ""))
        }
        pattern = re.compile("|".join(map(re.escape, needles)) or "(?!)")
        return [cell.text for cell, _ in sheet.values(column) if pattern.search(match_key(cell.text))], {}
    probes = {frozenset(run): request.words(run) for run in request.compounds}
    if column.type == "code":
        probes = {run: re.sub("[^!-~]", "", text) for run, text in probes.items() if re.search("[0-9]", text)}
    else:
        probes |= {frozenset([term.at]): term.text for term in terms if term.is_needed and not term.is_affix}
    found = {run: sheet.values(column, text) for run, text in probes.items() if text}
    parts = {run: probes[run] for run, cells in found.items() if len(cells) >= READ_WHOLE and column.type != "code"}
    return list(dict.fromkeys(cell.text for cells in found.values() for cell, _ in cells)), parts


def _is_fair(names: Names, column: Column, fit: Fit) -> bool:
    """The 12 of 12km is not row number 12."""
    for amount in names.request.amounts:
        if (number := min(amount.terms)) in fit.strengths:
            if not amount.terms & names.request.needed <= fit.sure:
                return False
            is_alone = fit.sure == {number} and len(names.request.terms[number].text) < 3
            if is_alone and not names.own(column):
                return False
    return True


def _is_outdone(names: Names, pick: _Pick) -> bool:
    """A title or a heading has its words and more, or a heading is just those words."""
    own = pick.best.sure
    runs = [*names.title_runs, *(run for fit in names.headings.values() for run in fit.runs)]
    if all(any(mine.terms < run.terms for run in runs) for mine in pick.best.runs or ()) and pick.best.runs:
        return True
    if own <= names.titled and _A_TABLE.match(names.request.following(own)):
        return True
    return any(fit.grade > 1 and fit.sure == own for fit in names.headings.values())


def _each_party(request: Request, pick: _Pick) -> list[_Pick]:
    """高橋一郎 and 高橋花子 are not added together, but ㈱見本 and 見本株式会社 are."""
    if request.operation == "list" or not (holds_people(pick.column) or holds_parties(pick.column)):
        return [pick]
    if any(request.terms[at].is_negated for at in pick.drivers):
        return [pick]
    terms = [request.terms[at] for at in sorted(pick.drivers)]
    parties: dict[str, dict[str, Fit]] = {}
    for text, fit in sorted(pick.fits.items(), key=lambda pair: -pair[1].grade):
        one = next((piece for piece in _LISTED.split(text) if label_of(piece).fit(terms)), text)
        parties.setdefault(label_of(one).core, {})[text] = fit if fit.share else pick.best
    return [replace(pick, fits=fits) for fits in parties.values()]


def _clause(request: Request, pick: _Pick) -> Clause:
    fit, column = pick.best, pick.column
    terms = {at: strength for at, strength in fit.strengths.items() if strength >= SURE}
    condition: Condition = Contains(column, pick.part) if pick.part else Equals(column, tuple(pick.fits))
    denying = {at for own in terms for at in request.negations.get(own, ()) if at not in terms}
    terms = merged(terms, dict.fromkeys(denying, 1))
    texts = [f"…{pick.part}…"] if pick.part else list(pick.fits)
    if denying and not fit.opposed:
        return Clause("other than", column, Not(condition), stated(column, "≠", *texts), terms, fit.grade)
    remark = tr("Not included, though their names are alike: {names}", names=some_of(*pick.near)) if pick.near else ""
    return Clause("value", column, condition, stated(column, "＝", *texts), terms, fit.grade, remark)
