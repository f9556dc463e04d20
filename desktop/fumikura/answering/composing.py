"""Making the answer to a search: declining, quoting, or having a model write it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from fumikura.answering.answer import Answer, Usage
from fumikura.answering.checks import Sentence, attribute, find_unsupported
from fumikura.answering.prompts import build_prompt
from fumikura.base.errors import FumikuraError
from fumikura.base.i18n import tr
from fumikura.base.monitor import Monitor
from fumikura.japanese.normalize import printable
from fumikura.models.language_model import LanguageModel
from fumikura.retrieval.results import Quote, SearchResult

EVIDENCE_CHARS = 300
MAX_TOKENS = 200
BRIEF_MAX_TOKENS = 32
_QUOTED_CHARS = 120


@dataclass(frozen=True)
class Request:
    brief: bool
    max_tokens: int | None
    evidence_chars: int | None
    on_text: Callable[[str], object]


def compose(found: SearchResult, model: LanguageModel | None, request: Request, monitor: Monitor) -> Answer:
    evidence = leading_part(found.evidence, request.evidence_chars or EVIDENCE_CHARS)
    answer = Answer(found.question, found.hits, evidence, found.answerable, found.seconds)
    if not found.answerable:
        return answer
    return _written(answer, model, request, monitor) if model else _quoted(answer, request)


def leading_part(evidence: list[Quote], budget: int) -> list[Quote]:
    """Whole sentences only, and always the first: half a rule is worse than a slow answer."""
    kept: list[Quote] = []
    for quote in evidence:
        budget -= len(quote.text)
        if kept and budget < 0:
            break
        kept.append(quote)
    return kept


def _quoted(answer: Answer, request: Request) -> Answer:
    text, sentences = "", []
    for index, quote in enumerate(leading_part(answer.evidence, 0 if request.brief else _QUOTED_CHARS)):
        text += "\n" * bool(text)
        sentences.append(Sentence(len(text), len(text) + len(quote.text), (index,)))
        text += quote.text
    request.on_text(text)
    return replace(answer, answer=text, sentences=sentences)


def _written(answer: Answer, model: LanguageModel, request: Request, monitor: Monitor) -> Answer:
    if not model.is_loaded:
        monitor.report("load", item=model.file.name)
    window = model.window(monitor.cancel)
    started = time.perf_counter() - answer.seconds
    max_tokens = request.max_tokens or (BRIEF_MAX_TOKENS if request.brief else MAX_TOKENS)
    evidence, tokens = _fitted(answer, model, request.brief, window - min(max_tokens, window // 4), monitor)
    first_token: list[float] = []

    def show(text: str) -> None:
        if not first_token:
            first_token.append(round(time.perf_counter() - started, 3))
        if text := printable(text):
            request.on_text(text)

    monitor.report("prompt", total=len(tokens))
    completion = model.complete(tokens, max_tokens, show, monitor.cancel)
    text = printable(completion.text)
    written = replace(
        answer,
        evidence=evidence,
        seconds=time.perf_counter() - started,
        answer=text,
        model=model.file.name,
        sentences=attribute(text, evidence),
        unsupported=find_unsupported(text, evidence),
        cut_short=completion.ending != "finished",
        usage=Usage(len(tokens), completion.cached_tokens, completion.answer_tokens, first_token[0]),
    )
    if text:
        return written
    monitor.on_notice(tr("The model wrote nothing, so the best sentences are quoted."))
    return _quoted(replace(written, model=None, cut_short=False), request)


def _fitted(
    answer: Answer, model: LanguageModel, brief: bool, room: int, monitor: Monitor
) -> tuple[list[Quote], list[int]]:
    """The most evidence whose prompt fits in `room` tokens. The examples go only when one sentence will not fit."""
    for with_examples in (True, False):
        count = len(answer.evidence)
        while count:
            evidence = answer.evidence[:count]
            tokens = model.encode(build_prompt(answer.question, evidence, brief, with_examples), monitor.cancel)
            if len(tokens) <= room:
                return evidence, tokens
            count = min(count - 1, max(1, count * room // len(tokens) + 1))
    raise FumikuraError(
        tr("The question and its evidence are too long for {name}. Shorten the question.", name=model.file.name)
    )
