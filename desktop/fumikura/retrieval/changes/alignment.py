"""Two versions side by side: first their articles are paired, then what stands within each, then what is left over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from fumikura.japanese.normalize import fold
from fumikura.japanese.sentences import Span
from fumikura.library.passages.cutting import Passage
from fumikura.retrieval.changes.marking import differences
from fumikura.retrieval.changes.pairing import Item, in_order, likeness, pair_up
from fumikura.retrieval.changes.units import Unit, units_of, unspaced, without_number

ChangeKind = Literal["changed", "added", "removed", "moved", "renumbered", "respelt"]
"""The last three say the same as before. `respelt` differs only in width, case or the form of a kanji."""

_ALIKE_ELSEWHERE = 0.7
_RELATED = 0.3


@dataclass(frozen=True)
class Step:
    """A unit of either version, with its counterpart if it has one."""

    old: Unit | None
    new: Unit | None
    kind: ChangeKind | None
    """None where nothing changed."""
    is_moved: bool = False

    def marks(self) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
        """What differs, as offsets into the old unit's text and the new one's."""
        if self.old and self.new and self.old.blanks == self.new.blanks:
            return differences(self.old.text, self.new.text)
        old, new = (((0, len(unit.text)),) if unit else () for unit in (self.old, self.new))
        return old, new


@dataclass(frozen=True)
class Alignment:
    steps: list[Step]
    """Every unit of both versions exactly once, in the new version's order."""
    in_common: float
    """The share of the shorter version that the other has too."""

    @property
    def changes(self) -> list[Step]:
        return [step for step in self.steps if step.kind]

    @property
    def is_related(self) -> bool:
        return self.in_common >= _RELATED


def align(old_passages: Sequence[Passage], new_passages: Sequence[Passage]) -> Alignment:
    """Each is all the passages of one document, in order, whether stored or freshly cut."""
    old, new = units_of(old_passages), units_of(new_passages)
    old_items, new_items = list(map(_item, old)), list(map(_item, new))
    pairs: dict[int, int] = {}

    def pair_among(olds: Sequence[int], news: Sequence[int], is_one_section: bool) -> None:
        items = [old_items[at] for at in olds], [new_items[at] for at in news]
        if is_one_section:
            found = pair_up(*items)
        else:  # A label says nothing across two tables.
            unlabelled = [[Item(item.text) for item in side] for side in items]
            found = pair_up(unlabelled[0], unlabelled[1], _ALIKE_ELSEWHERE, in_place=False)
        pairs.update((olds[one], news[other]) for one, other in found.items())

    old_sections, new_sections = _sections(old), _sections(new)
    summaries = [_summary(old, section) for section in old_sections], [_summary(new, s) for s in new_sections]
    for one, other in pair_up(*summaries).items():
        pair_among(old_sections[one], new_sections[other], True)
    pair_among(sorted({*range(len(old))} - pairs.keys()), sorted({*range(len(new))} - {*pairs.values()}), False)

    shared = sum(
        likeness(old_items[a], new_items[b]) * min(len(old[a].text), len(new[b].text)) for a, b in pairs.items()
    )
    shorter = min(sum(len(unit.text) for unit in side) for side in (old, new))
    return Alignment(list(_without_rewrapping(_steps(old, new, pairs))), shared / max(1, shorter))


def _item(unit: Unit) -> Item:
    label, is_row, _ = unit.wording.lstrip("\t").partition("\t")
    return Item(unit.wording, label if is_row else "", unit.written)


def _sections(units: list[Unit]) -> list[list[int]]:
    return [list(section) for _, section in groupby(range(len(units)), lambda at: units[at].passage.headings)]


def _summary(units: list[Unit], section: list[int]) -> Item:
    heading = fold("".join(units[section[0]].passage.headings[-1:]))
    wording, written = zip(*((units[at].wording, units[at].written) for at in section), strict=True)
    return Item("\n".join(wording), unspaced(without_number(heading)), "\n".join(written))


def _steps(old: list[Unit], new: list[Unit], pairs: dict[int, int]) -> Iterator[Step]:
    """What was removed stands after the unit that it followed."""
    staying = dict(in_order(pairs.items()))
    origins = {to: source for source, to in pairs.items()}
    removed_after: dict[int, list[Step]] = {}
    last = -1
    for at, unit in enumerate(old):
        if at not in pairs:
            removed_after.setdefault(last, []).append(Step(unit, None, "removed"))
        elif at in staying:
            last = staying[at]
    yield from removed_after.get(-1, ())
    for at, unit in enumerate(new):
        if at in origins:
            source, is_moved = old[origins[at]], origins[at] not in staying
            yield Step(source, unit, _kind(source, unit, is_moved), is_moved)
        else:
            yield Step(None, unit, "added")
        yield from removed_after.get(at, ())


def _kind(old: Unit, new: Unit, is_moved: bool) -> ChangeKind | None:
    if old.wording != new.wording and old.written != new.written:
        return "changed"
    if is_moved:
        return "moved"
    if old.written == new.written:
        return None
    return "respelt" if unspaced(fold(old.written)) == unspaced(fold(new.written)) else "renumbered"


def _without_rewrapping(steps: Iterator[Step]) -> Iterator[Step]:
    """A PDF breaks and joins lines where the Word file it came from does not."""
    for is_change, group in groupby(steps, lambda step: bool(step.kind) and not step.is_moved):
        run = list(group)
        olds, news = [step.old for step in run if step.old], [step.new for step in run if step.new]
        is_same = is_change and _run_on(olds) == _run_on(news)
        yield from (Step(step.old, step.new, None) for step in run) if is_same else run


def _run_on(units: list[Unit]) -> str:
    return unspaced(" ".join(f"{unit.written}\t" if unit.passage.columns else unit.written for unit in units))
