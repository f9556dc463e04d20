"""Which words of a sentence, or which cells of a row, differ. A figure is marked whole."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from fumikura.japanese.normalize import KANJI, KATAKANA
from fumikura.japanese.sentences import Span

_WORD = re.compile(
    rf"\d+(?:[,.，．]\d+)*[十百千万億]*|(?<=\d)[年月日]|[A-Za-zＡ-Ｚａ-ｚ]+|[{KATAKANA}]+|[{KANJI}]+|\S|\t"
)
_CELL = re.compile(r"(?:^|(?<=\t))[^\t]*")
_IDLE = re.compile("[ぁ-ん、 　]?")
"""Two marks with no more than this between them read better as one."""


def differences(old: str, new: str) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
    cells = list(_CELL.finditer(old)), list(_CELL.finditer(new))
    if len(cells[0]) == len(cells[1]):
        found = [
            pair for one, other in zip(*cells, strict=True) for pair in _unlike(old, one.span(), new, other.span())
        ]
    else:
        found = list(_unlike(old, (0, len(old)), new, (0, len(new))))
    return _joined(old, [one for one, _ in found]), _joined(new, [other for _, other in found])


def _unlike(old: str, within_old: Span, new: str, within_new: Span) -> Iterator[tuple[list[Span], list[Span]]]:
    if old[slice(*within_old)] == new[slice(*within_new)]:
        return
    olds, news = list(_WORD.finditer(old, *within_old)), list(_WORD.finditer(new, *within_new))
    matcher = SequenceMatcher(None, [word[0] for word in olds], [word[0] for word in news], autojunk=False)
    for action, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if action != "equal":
            yield [word.span() for word in olds[old_start:old_end]], [word.span() for word in news[new_start:new_end]]


def _joined(text: str, runs: list[list[Span]]) -> tuple[Span, ...]:
    marks: list[Span] = []
    for start, end in (span for run in runs for span in run if text[span[0]] != "\t"):
        if marks and _IDLE.fullmatch(text, marks[-1][1], start):
            start = marks.pop()[0]
        marks.append((start, end))
    return tuple(marks)
