"""Code vouches for the model: each sentence is tied to evidence, and its figures and names are looked for there."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from fumikura.answering.contrasts import contradictions
from fumikura.answering.prompts import NOT_FOUND
from fumikura.japanese.figures import Figure, find_figures
from fumikura.japanese.normalize import KATAKANA, fold, squeeze
from fumikura.japanese.sentences import sentence_spans
from fumikura.japanese.spelling import canonical
from fumikura.japanese.terms import segment, words
from fumikura.retrieval.results import Quote

_SUPPORTED_SHARE = 0.5
_SECOND_SOURCE_SHARE = 0.25
_EMPTY_WORDS = {"為る", "有る", "居る", "成る", "出来", "事", "物", "資料", "因る", "答え"}
_KATAKANA = re.compile(f"[{KATAKANA}]+")
_NO_UNIT = "none"
_OFFICES = {"部", "課", "室", "係", "局", "省", "庁", "支店", "支社", "銀行", "大学", "病院", "商事", "委員会"}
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
    stated = [figure for quote in evidence for figure in _stated_figures(quote)]
    unnumbered = _LIST_NUMBER.sub(lambda marker: " " * len(marker.group()), answer)
    found = [answer[f.start : f.end] for f in find_figures(unnumbered) if not any(map(f.is_stated_by, stated))]
    text = "\n".join(map(_whole_text, evidence))
    known, lemmas = squeeze(fold(text)), set(words(canonical(text)))
    names = (name for name, lemma in _names(answer) if name not in known and lemma not in lemmas)
    turned = contradictions(answer.replace(NOT_FOUND, ""), text)
    return list(dict.fromkeys([*found, *(_as_written(piece, answer) for piece in (*names, *turned))]))


def _stated_figures(quote: Quote) -> list[Figure]:
    """Only in a table may a bare number have any unit. Elsewhere it numbers a clause, or counts something else."""
    text = _whole_text(quote)
    return [
        figure if figure.parts[0][0] or quote.columns else replace(figure, parts=((_NO_UNIT, figure.parts[0][1]),))
        for figure in find_figures(text)
    ]


def _names(answer: str) -> Iterator[tuple[str, str]]:
    """(as written, lemma): proper nouns, words in katakana or in no dictionary, and offices such as 経理部."""
    text, figures = fold(answer), find_figures(fold(answer))
    for figure in figures:
        text = text[: figure.start] + " " * (figure.end - figure.start) + text[figure.end :]
    found = segment(text)
    for before, word in zip([None, *found], found, strict=False):
        if word.name_kind or (
            word.has_content and len(word.surface) > 2 and (not word.is_known or _KATAKANA.fullmatch(word.surface))
        ):
            yield word.surface, word.lemma
        elif word.surface in _OFFICES and before and before.kind == "名詞":
            yield before.surface + word.surface, ""


class _Held:
    def __init__(self, quote: Quote) -> None:
        text = _whole_text(quote)
        self.folded = squeeze(fold(quote.text))
        self.terms = set(words(canonical(text)))
        self.figures = _stated_figures(quote)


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
    content = set(words(canonical(prose))) - _EMPTY_WORDS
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
