"""The phrases of the evidence that could be a brief answer, each with how likely it is before any model looks."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fumikura.japanese.figures import find_figures
from fumikura.japanese.normalize import fold, printable
from fumikura.japanese.terms import Word, bigrams, segment
from fumikura.retrieval.question.parsing import Question
from fumikura.retrieval.ranking.scoring import Features, Score
from fumikura.retrieval.results import Quote

_MAX_WORDS, _MAX_CHARS, _MAX_OPTIONS = 12, 40, 150
_NOMINAL = {"名詞", "接頭辞", "接尾辞", "形状詞", "記号", "代名詞"}
_WITHIN_NAME = set("・-=.,ー〜~/:")
_BRACKETS = ("「」", "『』", "（）", "()")
_ASKED_KIND = re.compile(
    r"(?:何|どの|何という|どんな)([^\Wぁ-ん]{1,5})|([^\Wぁ-ん]{1,2})(?:の名[前称])?は(?:何|なに|なん|どこ|どれ|誰|\?|$)"
)


@dataclass(frozen=True)
class _Token:
    start: int
    end: int
    word: Word

    @property
    def is_nominal(self) -> bool:
        return self.word.kind in _NOMINAL


def brief_options(question: Question, evidence: Sequence[Quote]) -> dict[str, float]:
    """Text as the document writes it, and its prior in logits; likeliest first."""
    options: dict[str, float] = {}
    for text, features in measured_spans(question, evidence):
        options[text] = max(options.get(text, -math.inf), Score("span", features).total)
    return dict(sorted(options.items(), key=lambda option: -option[1])[:_MAX_OPTIONS])


def measured_spans(question: Question, evidence: Sequence[Quote]) -> Iterator[tuple[str, Features]]:
    asked = fold(question.text)
    kinds = tuple(first or second for first, second in _ASKED_KIND.findall(asked))
    chance = 0.0
    for quote in evidence:
        text, chance = quote.text, chance if quote.completes else quote.chance
        tokens = _tokens(text)
        echoes = [at for at, token in enumerate(tokens) if token.word.has_content and token.word.surface in asked]
        figures = find_figures(text)
        for first, last in _phrases(tokens, text):
            start, end = tokens[first].start, tokens[last].end
            inside, phrase = tokens[first : last + 1], fold(text[start:end])
            if not phrase:  # Such as a lone variation selector.
                continue
            content = [token.word for token in inside if token.word.has_content]
            held = [figure for figure in figures if start <= figure.start and figure.end <= end]
            before, after = fold(text[max(0, start - 8) : start]), fold(text[end : end + 8])
            wanted = [figure for figure in held if question.wanted_units & {unit for unit, _ in figure.parts}]
            yield text[start:end], {
                "chance": math.log(max(chance, 0.002)),
                "repeats_question": sum(word.surface in asked for word in content) / max(1, len(content)),
                "all_in_question": float(phrase in asked),
                "cuts_start": float(_joins(tokens, first - 1, -1)),
                "cuts_end": float(_joins(tokens, last + 1, 1)),
                "cuts_figure": float(any(f.start < edge < f.end for f in figures for edge in (start, end))),
                "particles": sum(token.word.kind == "助詞" for token in inside),
                "verbs": sum(token.word.kind in ("動詞", "助動詞", "形容詞") for token in inside),
                "commas": phrase.count("、"),
                "length": math.log(len(phrase)),
                "bracketed": float(any(before[-1:] + after[:1] == pair or phrase[0] + phrase[-1] == pair for pair in _BRACKETS[:2])),
                "name": float(any(word.name_kind or not word.is_known for word in content)),
                "wanted_name": float(any(word.name_kind == question.wanted_name != "" for word in content)),
                "wanted_figure": float(bool(wanted)),
                "ends_in_wanted_figure": float(any(figure.end == end for figure in wanted)),
                "wanted_kind": float(phrase.endswith(kinds) and phrase not in asked),
                "focus_before": _share(before, question.focus),
                "focus_after": _share(after, question.focus),
                "wording_after": _share(after, question.pairs),
                "nearness": sum(1 / (1 + min(abs(at - first), abs(at - last))) for at in echoes if not first <= at <= last),
                "is_predicate": float(after.startswith(("である", "と呼", "という", "。", "とする", "であ", "だ"))),
                "is_subject": float(after.startswith(("が", "は"))),
                "modifies": float(after.startswith("の")),
            }  # fmt: skip


def _tokens(text: str) -> list[_Token]:
    """MeCab on the text as written, so that offsets hold."""
    tokens, at = [], 0
    for word in segment(printable(text)):
        at = text.find(word.surface, at)
        tokens.append(_Token(at, at + len(word.surface), word._replace(surface=fold(word.surface))))
        at = tokens[-1].end
    return tokens


def _phrases(tokens: list[_Token], text: str) -> Iterator[tuple[int, int]]:
    for first, opening in enumerate(tokens):
        if not (opening.word.has_content and opening.word.kind != "接尾辞") and opening.word.surface not in "「『":
            continue
        for last in range(first, min(len(tokens), first + _MAX_WORDS)):
            closing, phrase = tokens[last], text[opening.start : tokens[last].end]
            if len(phrase) > _MAX_CHARS or re.search("[。\t\n]", phrase):
                break
            can_end = (closing.is_nominal and closing.word.kind != "接頭辞") or closing.word.surface in "」』%"
            if can_end and all(phrase.count(pair[0]) == phrase.count(pair[1]) for pair in _BRACKETS):
                yield first, last


def _joins(tokens: list[_Token], index: int, step: int) -> bool:
    """Is the token at `index` part of the same compound as its neighbour inside the phrase?"""
    if not 0 <= index < len(tokens):
        return False
    token, inner = tokens[index], tokens[index - step]
    touches = token.end == inner.start or inner.end == token.start
    if token.word.surface in _WITHIN_NAME:
        return touches and _joins(tokens, index + step, step)
    return touches and token.is_nominal and (inner.is_nominal or inner.word.surface in _WITHIN_NAME)


def _share(text: str, pairs: Sequence[str] | frozenset[str]) -> float:
    return sum(pair in pairs for pair in bigrams(text)) / 7
