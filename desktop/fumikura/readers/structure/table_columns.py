"""Setting the cells of each row into a table's columns, of which a header may name only some."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence

from fumikura.readers.document import Cell
from fumikura.readers.structure.table_headings import Header

_MAX_UNNAMED = 256


class Columns:
    """A heading may stand over two cells, as 回次 does over 売上高 and （百万円）, and a cell under no heading."""

    def __init__(self, header: Header, rows: list[list[Cell]]) -> None:
        self._header = header
        self._names = "\t".join(cell.text for cell in header.leaves)
        # A slot is the place before the first heading, under one heading, or after the last.
        self._edges = [*header.starts, header.leaves[-1].end]
        parts = {slot: [start] for slot, start in enumerate(header.starts, start=1)}
        beyond: set[int] = set()
        for cells in rows:
            if [cell.column for cell in cells] != header.starts:
                for slot, starts in self._by_slot(cells).items():
                    if slot == len(self._edges):
                        beyond.update(starts)
                    elif len(starts) > len(parts.get(slot, ())):
                        parts[slot] = starts
        parts[len(self._edges)] = sorted(beyond)[:_MAX_UNNAMED]
        self._parts = parts
        self._first: dict[int, int] = {}
        self.stacks: list[tuple[str, ...]] = []
        for slot, starts in sorted(parts.items()):
            self._first[slot] = len(self.stacks)
            self.stacks += [header.stacks[slot - 1] if 0 < slot < len(self._edges) else ()] * len(starts)
        self._is_plain = len(self.stacks) == len(header.starts)

    def arranged(self, cells: list[Cell]) -> tuple[str, str, Sequence[Cell | None]]:
        """A row's text, the headings of its cells, and its cell in each column."""
        if self._is_plain and [cell.column for cell in cells] == self._header.starts:
            return "\t".join([cell.text for cell in cells]), self._names, cells
        placed: list[Cell | None] = [None] * len(self.stacks)
        leaves, done = self._header.leaves, -1
        for cell in cells:
            slot = bisect_right(self._edges, cell.column)
            at = self._first[slot] + max(0, bisect_right(self._parts[slot], cell.column) - 1)
            at = max(at, min(done + 1, self._first[slot] + len(self._parts[slot]) - 1))
            placed[at], done = placed[at] or cell, at
            while slot < len(leaves) and leaves[slot].column + leaves[slot].end < 2 * cell.end:  # Merged across.
                slot += 1
                placed[self._first[slot]] = cell if slot > 1 or cell.column >= leaves[0].column else None
        return *self._under(cells), placed

    def _by_slot(self, cells: list[Cell]) -> dict[int, list[int]]:
        slots = defaultdict(list)
        for cell in cells:
            slots[bisect_right(self._edges, cell.column)].append(cell.column)
        return slots

    def _under(self, cells: list[Cell]) -> tuple[str, str]:
        """Cell for cell. A cell that is merged across columns takes all their headings."""
        header, starts = self._header.leaves, self._header.starts
        pairs: list[tuple[str, str]] = []
        done = 0
        for cell in cells:
            first, end = bisect_right(starts, cell.column) - 1, bisect_right(starts, cell.end - 1)
            if first < 0 or (cell.column >= header[-1].end):
                pairs.append((cell.text, ""))
                continue
            if first > done:
                pairs += (("", skipped.text) for skipped in header[done:first])
            pairs.append((cell.text, "・".join(c.text for c in header[first:end])))
            done = end
        texts, names = zip(*pairs, strict=True)
        return "\t".join(texts), "\t".join((*names, *(cell.text for cell in header[done:])))


def without_header(rows: list[list[Cell]]) -> list[list[Cell | None]]:
    """By their columns where they keep to some, as a ledger's rows do. A form's cells only follow one another."""
    starts = Counter(cell.column for cells in rows for cell in cells)
    width = max(map(len, rows))
    if len(starts) > width + 1:
        return [[*cells, *[None] * (width - len(cells))] for cells in rows]
    by_column = ({cell.column: cell for cell in cells} for cells in rows)
    ordered = sorted(starts)
    return [[cells.get(start) for start in ordered] for cells in by_column]
