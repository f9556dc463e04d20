"""From a page's characters to its lines, horizontal or vertical, without ruby."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from fumikura.japanese.normalize import HIRAGANA, KANJI, KATAKANA
from fumikura.readers.layout.columns import in_stored_order
from fumikura.readers.layout.lines import RUBY_SCALE, WORD_GAP, Line, in_rows, merged, without_ruby
from fumikura.readers.pdf.glyphs import Glyph

_VERTICAL_FORMS = str.maketrans("︑︒︵︶﹁﹂﹃﹄︻︼︱︙", "、。（）「」『』【】—…")


@dataclass
class _Run:
    glyphs: list[Glyph]
    vertical: bool

    @property
    def size(self) -> float:
        return median(glyph.size for glyph in self.glyphs)

    @property
    def across(self) -> float:
        return median(-glyph.x if self.vertical else glyph.y for glyph in self.glyphs)

    def extent(self, glyph: Glyph) -> tuple[float, float]:
        if not self.vertical:
            return glyph.x - glyph.width / 2, glyph.x + glyph.width / 2
        half = glyph.size / (4 if glyph.text.isascii() else 2)
        return glyph.y - half, glyph.y + half


def find_lines(glyphs: list[Glyph]) -> list[Line]:
    steps = [_step(a, b) for a, b in pairwise(glyphs)]
    page_is_vertical = steps.count("down") > steps.count("right")
    runs = _runs(glyphs, steps, page_is_vertical)
    kept = without_ruby([_line(run) for run in runs])
    # PDFium shuffles vertical columns.
    horizontal = in_stored_order([line for line in kept if not line.vertical])
    vertical = merged(_right_to_left([line for line in kept if line.vertical]))
    return vertical + horizontal if page_is_vertical else horizontal + vertical


def _step(a: Glyph, b: Glyph) -> str:
    """Which way `b` follows `a` in one run of type; empty when it does not."""
    if a.y == b.y and a.size == b.size and 0 < b.x - a.x < 2.5 * a.size:  # Nearly always.
        return "right"
    size = max(a.size, b.size)
    right, down = (b.x - a.x) / size, (b.y - a.y) / size
    if min(a.size, b.size) < RUBY_SCALE * size:
        return ""
    if abs(down) < 0.4 and -0.3 < right < 2.5:
        return "right"
    return "down" if abs(right) < 0.3 and 0.3 < down < 1.9 else ""


def _runs(glyphs: list[Glyph], steps: list[str], page_is_vertical: bool) -> list[_Run]:
    runs: list[_Run] = []
    for index, glyph in enumerate(glyphs):
        step = steps[index - 1] if index else ""
        if step and (len(runs[-1].glyphs) == 1 or runs[-1].vertical == (step == "down")):
            # A short line above the first character of the next is not a column.
            turns_again = index < len(steps) and steps[index] not in ("", step)
            if len(runs[-1].glyphs) > 1 or not turns_again:
                runs[-1].vertical = step == "down"
                runs[-1].glyphs.append(glyph)
                continue
        runs.append(_Run([glyph], page_is_vertical))
    return [piece for run in runs for piece in _true_runs(run, page_is_vertical)]


def _true_runs(run: _Run, page_is_vertical: bool) -> list[_Run]:
    text = "".join(glyph.text for glyph in run.glyphs)
    if page_is_vertical and not run.vertical and len(text) <= 3 and text.isalnum() and text.isascii():
        # 縦中横: a short number set across a column fills one character's place.
        first, last = run.glyphs[0], run.glyphs[-1]
        return [_Run([Glyph(text, (first.x + last.x) / 2, first.y, first.size, first.size, False)], True)]
    if run.vertical and not page_is_vertical and not re.search(f"[{KANJI}{HIRAGANA}{KATAKANA}]", text):
        return [_Run([glyph], False) for glyph in run.glyphs]  # A table's column of digits.
    return [run]


def _line(run: _Run) -> Line:
    size = run.size
    text = run.glyphs[0].text
    extents = list(map(run.extent, run.glyphs))
    for (before, (_, end)), (glyph, (start, _)) in pairwise(zip(run.glyphs, extents, strict=True)):
        gap = (start - end) / size
        if gap <= WORD_GAP and not glyph.after_space:
            text += glyph.text
            continue
        latin = before.text.isascii() and glyph.text.isascii()
        spaced = glyph.after_space and (latin or gap > 0.2)
        text += (" " if spaced or (gap > WORD_GAP and not run.vertical) else "") + glyph.text
    start, end = extents[0][0], extents[-1][1]
    return Line(text.translate(_VERTICAL_FORMS), start, end, run.across, size, run.vertical)


def _right_to_left(columns: list[Line]) -> list[Line]:
    """Tier by tier from the top, and within a tier from the right."""
    tiers: list[list[Line]] = []
    bottom = 0.0
    for column in sorted(columns, key=lambda column: column.start):
        if not tiers or column.start > bottom + column.size:
            tiers.append([])
            bottom = column.end
        tiers[-1].append(column)
        bottom = max(bottom, column.end)
    return [column for tier in tiers for group in in_rows(tier) for column in group]
