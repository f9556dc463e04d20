"""Finding the whole of a list, of a table, or of the steps that have a heading each."""

import re

from fumikura.library.passages.store import StoredPassage
from fumikura.retrieval.units.lines import Kind, Line, marker_of
from fumikura.retrieval.units.reading import Reading

ANNOUNCES = re.compile(r"(?:次|つぎ|以下|下記|下|左)(?:の|に掲げる|に定める|表)|[:：]$|as follows|following")
NOTE = re.compile(r"※|[（(]注|注[0-9０-９]?[）):：]")
_OF_STEPS = re.compile("手順|ステップ|step|流れ|方法|やり方|し[かた]た|仕方", re.IGNORECASE)
_MAX_GAP = 8
"""Lines of explanation between two numbered items."""
_MAX_STEPS = 20

Entries = list[list[Line]]
"""Each item, row or step, with the lines that belong to it."""


def list_around(section: list[Line], item: Line) -> Entries:
    def neighbour(at: int, step: int) -> int | None:
        gap = range(at + step, max(-1, at - _MAX_GAP - 1) if step < 0 else min(len(section), at + _MAX_GAP + 1), step)
        for other in gap:
            if section[other].style == item.style:
                return other if not item.number or section[other].number == section[at].number + step else None
            is_outer = section[other].kind is Kind.LABEL or section[other].number
            if not item.number and (is_outer or not (section[other].style or NOTE.match(section[other].text))):
                return None
        return None

    places = [section.index(item)]
    while (earlier := neighbour(places[0], -1)) is not None:
        places.insert(0, earlier)
    while (later := neighbour(places[-1], 1)) is not None:
        places.append(later)
    end = places[-1] + 1
    above = {line.style for line in section[: places[0]]}
    while end < len(section) and (NOTE.match(section[end].text) or section[end].style not in (*above, "", item.style)):
        end += 1
    entries = (section[start:until] for start, until in zip(places, [*places[1:], end], strict=True))
    return [[line for line in entry if line.kind is not Kind.NOISE] for entry in entries]


def table_around(section: list[Line], row: Line) -> Entries:
    first = last = section.index(row)

    def is_its_row(at: int) -> bool:
        line = section[at] if 0 <= at < len(section) else None
        return bool(line and line.kind is Kind.ROW and line.stored.passage.columns == row.stored.passage.columns)

    while is_its_row(first - 1):
        first -= 1
    while is_its_row(last + 1):
        last += 1
    return [[line] for line in section[first : last + 1]]


def entries_around(section: list[Line], line: Line) -> Entries:
    return list_around(section, line) if line.kind is Kind.ITEM else table_around(section, line)


def lead_in(section: list[Line], first: Line) -> list[Line]:
    """The sentence or label that a list or a table hangs from. A heading goes with every quote anyway."""
    earlier = (line for line in reversed(section[: section.index(first)]) if line.kind is not Kind.NOISE)
    for line in earlier:
        if line.stored.passage.columns and line.kind is Kind.LABEL:
            continue
        is_above = (
            line.kind is Kind.ITEM and line.style != first.style and first.kind is Kind.ITEM and not line.is_ended
        )
        is_lead = ANNOUNCES.search(line.text) or (line.kind is Kind.LABEL and first.kind is Kind.ITEM) or is_above
        return [line] if is_lead and not line.is_heading else []
    return []


def headed_steps(reading: Reading, stored: StoredPassage) -> Entries:
    """Where each step is a numbered heading of its own, as in 「手順2　売上の確定」. Empty where it is not."""
    *above, own = stored.passage.headings or ("",)
    if not (style := marker_of(own)[0]) or not marker_of(own)[1]:
        return []
    if not ("step" in style or _OF_STEPS.search(above[-1] if above else stored.path.stem)):
        return []

    def step_of(one: StoredPassage) -> int:
        headings = one.passage.headings
        marker = marker_of(headings[len(above)]) if len(headings) > len(above) else ("", 0)
        return marker[1] if list(headings[: len(above)]) == above and marker[0] == style else 0

    def belongs(earlier: StoredPassage, later: StoredPassage) -> bool:
        return bool(step_of(earlier)) and step_of(later) - step_of(earlier) in (0, 1)

    steps: dict[int, list[Line]] = {}
    for one in reading.run(stored, belongs, _MAX_STEPS):
        lines = (line for line in reading.lines(one) if line.says_something or marker_of(line.text)[0] == style)
        steps.setdefault(step_of(one), []).extend(lines)
    return list(filter(None, steps.values())) if len(steps) > 1 else []
