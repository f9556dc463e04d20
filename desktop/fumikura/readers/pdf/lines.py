"""From a page's characters to its lines, horizontal or vertical, without ruby."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from fumikura.japanese.normalize import HIRAGANA, KANJI, KATAKANA
from fumikura.readers.pdf.glyphs import Glyph

_READING = re.compile(f"[{HIRAGANA}{KATAKANA}・]+")
_TAKES_RUBY = re.compile(f"[{KANJI}\u2e80-\u2fdfA-Za-z]")
_VERTICAL_FORMS = str.maketrans("︑︒︵︶﹁﹂﹃﹄︻︼︱︙", "、。（）「」『』【】—…")

# Distances are in characters of the type at hand.
_RUBY_SCALE = 0.68
_CELL_GAP = 1.6
_WORD_GAP = 0.8


@dataclass
class Line:
    """`start` and `end` run along the line, and `across` grows towards the next line, whichever way it is set."""

    text: str
    start: float
    end: float
    across: float
    size: float
    vertical: bool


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
    lines = [_line(run) for run in runs]
    kept = [line for line in lines if not _is_ruby(line, lines)]
    # Writers store horizontal text in reading order, but PDFium shuffles vertical columns.
    horizontal = _merged([line for line in kept if not line.vertical])
    vertical = _merged(_right_to_left([line for line in kept if line.vertical]))
    return vertical + horizontal if page_is_vertical else horizontal + vertical


def _step(a: Glyph, b: Glyph) -> str:
    """Which way `b` follows `a` in one run of type; empty when it does not."""
    size = max(a.size, b.size)
    right, down = (b.x - a.x) / size, (b.y - a.y) / size
    if min(a.size, b.size) < _RUBY_SCALE * size:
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
    for before, glyph in pairwise(run.glyphs):
        gap = (run.extent(glyph)[0] - run.extent(before)[1]) / size
        latin = before.text.isascii() and glyph.text.isascii()
        spaced = glyph.after_space and (latin or gap > 0.2)
        text += (" " if spaced or (gap > _WORD_GAP and not run.vertical) else "") + glyph.text
    start, end = run.extent(run.glyphs[0])[0], run.extent(run.glyphs[-1])[1]
    return Line(text.translate(_VERTICAL_FORMS), start, end, run.across, size, run.vertical)


def _is_ruby(line: Line, lines: list[Line]) -> bool:
    """Small kana just above kanji, or just to their right in vertical text."""
    return bool(_READING.fullmatch(line.text.replace(" ", ""))) and any(
        line.size < _RUBY_SCALE * base.size
        and 0.35 < (base.across - line.across) / base.size < 1.15
        and base.vertical == line.vertical
        and base.start < line.end
        and line.start < base.end
        and _TAKES_RUBY.search(base.text)
        for base in lines
    )


def _merged(pieces: list[Line]) -> list[Line]:
    """Join neighbours that continue one line. A wide gap parts table cells."""
    lines: list[Line] = []
    for piece in pieces:
        last = lines[-1] if lines else None
        size = max(piece.size, last.size) if last else 1
        if not last or abs(piece.across - last.across) > 0.55 * size or piece.start < last.end - size:
            lines.append(piece)
            continue
        gap = (piece.start - last.end) / size
        latin = last.text[-1].isascii() and piece.text[0].isascii()
        if len(piece.text) > len(last.text):
            last.size, last.across = piece.size, piece.across
        last.text += ("\t" if gap > _CELL_GAP else " " if gap > (0.15 if latin else _WORD_GAP) else "") + piece.text
        last.end = piece.end
    return lines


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
    ordered = []
    for tier in tiers:
        groups: list[list[Line]] = []
        for column in sorted(tier, key=lambda column: column.across):
            if not groups or column.across - groups[-1][0].across > 0.55 * column.size:
                groups.append([])
            groups[-1].append(column)
        ordered += [column for group in groups for column in sorted(group, key=lambda column: column.start)]
    return ordered
