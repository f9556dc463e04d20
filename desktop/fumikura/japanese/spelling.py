"""One way of writing what has several, beyond single characters: numerals, eras, spaced-out letters and codes."""

import re

from fumikura.japanese.figures import Figure, find_figures
from fumikura.japanese.normalize import HIRAGANA, KANJI, KATAKANA, fold

_LETTER = f"[{KANJI}{HIRAGANA}{KATAKANA}]"
# OCR and wrapped lines part words anywhere. In a question, a space parts keywords, unless it spaces out 「氏 名」.
_ANY_GAP = re.compile(rf"(?<={_LETTER})(?: ?\n ?| )(?={_LETTER})|(?<=[0-9]) (?={_LETTER})|(?<=第) (?=[0-9])")
_SPACED_OUT = re.compile(rf"(?<!{_LETTER})(?:{_LETTER} )+{_LETTER}(?!{_LETTER})")
_ERA_NAME = re.compile("明治|大正|昭和|平成|令和")
_BARE_ERA = re.compile(r"(?<![a-z0-9-])[rh][0-9]{1,2}(?![a-z0-9年.-])")
_CODE = re.compile(r"[a-z0-9]+(?:[-_/.ー][a-z0-9]+)*")
_COUNTED = re.compile(r"([0-9]+(?:\.[0-9]+)?)(条(?:の[0-9]+)?|円|時間|か月|[年月日時分歳人回項号章%])")
_BRANCH = re.compile(r"(?<=条の)[一二三四五六七八九十]+")


def canonical(text: str, typed: bool = False) -> str:
    """Folded, with every figure in Arabic digits and every year in the Western calendar. `typed` is for questions."""
    text = fold(text)
    text = _SPACED_OUT.sub(lambda run: run.group().replace(" ", ""), text) if typed else _ANY_GAP.sub("", text)
    text = _BRANCH.sub(lambda number: _spelt(find_figures(f"{number.group()}条")[0], "")[:-1], text)
    pieces, written = [], 0
    for figure in find_figures(text):
        pieces += [text[written : figure.start], _spelt(figure, text[figure.start : figure.end])]
        written = figure.end
    text = "".join(pieces) + text[written:]
    # R6 may be a year or a part number, so it is kept as both.
    return _BARE_ERA.sub(lambda era: f"{era.group()} {_spelt(find_figures(era.group() + '年')[0], '')}", text)


def exact_terms(text: str) -> list[str]:
    """In canonical text, what must be found whole: 2024年, 12条の2, a part number."""
    counted = [number.replace(".", "点") + unit.replace("%", "pct") for number, unit in _COUNTED.findall(text)]
    codes = filter(_is_code, _CODE.findall(text))
    return counted + [re.sub("[-_/.ー]", "", code) for code in codes]


def exact_spans(text: str) -> list[tuple[int, int]]:
    """Where in canonical text its `exact_terms` stand."""
    codes = (code for code in _CODE.finditer(text) if _is_code(code[0]))
    return [match.span() for match in (*_COUNTED.finditer(text), *codes)]


def _is_code(text: str) -> bool:
    return bool(re.search("[0-9]", text) and re.search("[a-z]|-", text))


def _spelt(figure: Figure, written: str) -> str:
    era = _ERA_NAME.match(written)
    plain = "".join(f"{value.normalize():f}{unit}" for unit, value in figure.parts)
    # A bare number keeps its own digits: 007 and 1.10 are names.
    if not figure.parts[0][0] and re.fullmatch("[0-9.]+", written):
        return written
    return f"{era.group()} {plain}" if era else plain
