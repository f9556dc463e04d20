"""A question in several parts is answered part by part, each with its own source."""

import re
from dataclasses import replace

from fumikura.base.i18n import tr
from fumikura.japanese.spelling import canonical
from fumikura.retrieval.kinds.asking import Asking
from fumikura.retrieval.kinds.parts.splitting import Part, split
from fumikura.retrieval.kinds.reply import Reply, first_unit, point_of
from fumikura.retrieval.question.wording import read_tokens
from fumikura.retrieval.results import Quote, SearchResult


def parts(asking: Asking) -> SearchResult | None:
    question, quoted = asking.question, asking.quoted
    if asking.is_a_part or question.longness > 0.5 or question.operators or not (several := split(question)):
        return None
    best = first_unit(quoted)
    written = canonical("|".join(f"{quote.path.stem}|{quote.text}" for quote in best))
    if several.joined and several.joined in written and not several.is_plainly_several:
        return None
    answers = _each_its_own(several.parts, [_answer_to(part, asking) for part in several.parts])
    is_certain = all(answer.certain for answer in answers)
    points = [point_of(answer) for answer in answers]
    if not any(answer.answerable and answer.evidence for answer in answers):
        return None
    if quoted.certain and not any(answer.composed for answer in answers):
        is_quoted_anyway = all(any(_is_within(one, other) for other in best) for _, own in points for one in own)
        has_them_all = not several.is_plainly_several and all(_names(part, best) for part in several.parts)
        if (is_quoted_anyway and is_certain) or (has_them_all and not is_certain):
            return quoted
    reply, missing, values = Reply(), [], []
    for part, answer, (text, quotes) in zip(several.parts, answers, points, strict=True):
        typed = re.search(re.escape(part.label), question.text, re.IGNORECASE)
        label = typed[0] if typed else part.label
        if answer.answerable and quotes:
            reply.say(f"【{label if answer.certain else tr('{part} (not certain)', part=label)}】{text}", *quotes)
            missing += answer.missing
            values.append(answer.composed.value if answer.composed else text)
        else:
            missing.append(label)
    return reply.instead_of(quoted, "parts", " / ".join(values), certain=is_certain, missing=missing)


def _each_its_own(parts: list[Part], answers: list[SearchResult]) -> list[SearchResult]:
    """One quote that answers two parts must name each."""
    quotes = [point_of(answer)[1] for answer in answers]
    return [
        replace(answer, certain=False)
        if not answer.composed and own in quotes[:at] + quotes[at + 1 :] and not _names(part, own)
        else answer
        for at, (part, answer, own) in enumerate(zip(parts, answers, quotes, strict=True))
    ]


def _names(part: Part, quotes: list[Quote]) -> bool:
    around = _around(quotes)
    return all(token.word.surface in around for token in read_tokens(part.label) if token.is_thing)


def _around(quotes: list[Quote]) -> str:
    return canonical("|".join(f"{quote.path.stem}|{quote.context}|{quote.text}" for quote in quotes))


def _answer_to(part: Part, asking: Asking) -> SearchResult:
    """By the first wording that is answered with certainty, or else the one that lacks the least."""
    tried = []
    for wording in part.wordings:
        tried.append(answer := asking.ask(wording))
        if answer.certain:
            return answer
    return min(tried, key=lambda answer: (not answer.answerable, len(answer.missing)))


def _is_within(quote: Quote, other: Quote) -> bool:
    return quote.passage_id == other.passage_id and quote.text in other.text
