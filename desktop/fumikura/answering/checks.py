"""Code vouches for the model: each sentence is tied to evidence, and its figures and names are looked for there."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from fumikura.answering.prompts import NOT_FOUND
from fumikura.japanese.figures import find_figures
from fumikura.japanese.normalize import fold, squeeze
from fumikura.japanese.sentences import sentence_spans
from fumikura.japanese.terms import bigrams, segment, words
from fumikura.retrieval.results import Quote

_SUPPORTED_SHARE = 0.5
_SECOND_SOURCE_SHARE = 0.25
_EMPTY_WORDS = {"為る", "有る", "居る", "成る", "出来る", "事", "物", "資料", "因る", "答え"}
_LIST_NUMBER = re.compile(r"^\s*[(（]?[0-9０-９]{1,2}[.．)）](?![0-9０-９])", re.MULTILINE)


@dataclass(frozen=True)
class Sentence:
    """A sentence of an answer."""

    start: int
    end: int
    sources: tuple[int, ...]
    """Indexes into the evidence. Empty when nothing there supports it."""


def attribute(answer: str, evidence: Sequence[Quote]) -> list[Sentence]:
    held = [_Held(quote) for quote in evidence]
    return [Sentence(start, end, _sources(answer[start:end], held)) for start, end in sentence_spans(answer)]


def find_unsupported(answer: str, evidence: Sequence[Quote]) -> list[str]:
    """Numbers, dates, amounts and names that the evidence does not hold, as the answer writes them."""
    texts = [_whole_text(quote) for quote in evidence]
    stated = [figure for text in texts for figure in find_figures(text)]
    unnumbered = _LIST_NUMBER.sub(lambda marker: " " * len(marker.group()), answer)
    found = [answer[f.start : f.end] for f in find_figures(unnumbered) if not any(map(f.is_stated_by, stated))]
    known = squeeze(fold("\n".join(texts)))
    eras = {"明治", "大正", "昭和", "平成", "令和"}  # Checked as part of their date.
    names = (w.surface for w in segment(answer) if w.is_name and w.surface not in known and w.surface not in eras)
    return list(dict.fromkeys([*found, *(_as_written(name, answer) for name in names)]))


class _Held:
    def __init__(self, quote: Quote) -> None:
        text = _whole_text(quote)
        self.folded = squeeze(fold(quote.text))
        self.terms = {*words(text), *bigrams(text)}
        self.figures = find_figures(text)


def _sources(sentence: str, evidence: list[_Held]) -> tuple[int, ...]:
    if NOT_FOUND in sentence:
        return ()
    bare = squeeze(fold(sentence)).rstrip("。.")
    if verbatim := [index for index, held in enumerate(evidence) if len(bare) > 1 and bare in held.folded]:
        return (verbatim[0],)
    figures = find_figures(sentence)
    prose = sentence
    for figure in reversed(figures):
        prose = f"{prose[: figure.start]} {prose[figure.end :]}"
    content = set(words(prose)) - _EMPTY_WORDS
    # A figure counts double: it is what the reader will act on.
    claims = [
        {
            *(content & held.terms),
            *((n, half) for n, f in enumerate(figures) if any(map(f.is_stated_by, held.figures)) for half in (0, 1)),
        }
        for held in evidence
    ]
    total = len(content) + 2 * len(figures)
    sources: list[int] = []
    covered: set[object] = set()
    while total and claims:
        best = max(range(len(claims)), key=lambda index: len(claims[index] - covered))
        if len(claims[best] - covered) < _SECOND_SOURCE_SHARE * total:
            break
        sources.append(best)
        covered |= claims[best]
    return tuple(sorted(sources)) if total and len(covered) >= _SUPPORTED_SHARE * total else ()


def _whole_text(quote: Quote) -> str:
    return f"{quote.path.stem}\n{quote.context}\n{quote.text}"


def _as_written(folded: str, text: str) -> str:
    pieces = (text[start : start + n] for start in range(len(text)) for n in (len(folded), len(folded) + 1))
    return next((piece for piece in pieces if fold(piece) == folded), folded)
