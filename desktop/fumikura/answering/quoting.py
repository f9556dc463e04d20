"""An answer in the documents' own words."""

from dataclasses import replace

from fumikura.answering.answer import Answer
from fumikura.answering.budget import units_in
from fumikura.answering.checks import Sentence, attribute
from fumikura.answering.spans import brief_options
from fumikura.base.i18n import tr
from fumikura.retrieval.question.parsing import parse_question
from fumikura.retrieval.results import Quote

_MAX_NEAREST = 3
_WORTH_ADDING = 0.08
"""The chance that another unit of the same section must have, to be quoted with the best."""
_CERTAIN_CHARS = 260


def quoted(answer: Answer) -> Answer:
    text, sentences = answer.doubt(), []
    for quote in answer.evidence if answer.kind == "summary" else _shown(answer):
        text += "\n" * bool(text)
        shown = quote.labelled + (" " + tr("({count:,} more not shown)", count=quote.left_out)) * bool(quote.left_out)
        source = next(at for at, other in enumerate(answer.evidence) if other is quote)
        sentences.append(Sentence(len(text), len(text) + len(shown), (source,)))
        text += shown
    return replace(answer, answer=text, sentences=sentences)


def briefly(answer: Answer) -> Answer:
    """The likeliest phrase, or else the quote."""
    if not (options := brief_options(parse_question(answer.asked), answer.evidence)):
        return quoted(answer)
    phrase, doubt = next(iter(options)), "" if answer.certain else tr("Not certain:") + " "
    sentences = [
        replace(s, start=s.start + len(doubt), end=s.end + len(doubt)) for s in attribute(phrase, answer.evidence)
    ]
    return replace(answer, answer=doubt + phrase, sentences=sentences)


def _shown(answer: Answer) -> list[Quote]:
    """A certain answer keeps to one section, and reads in its order. An uncertain one shows the nearest few places."""
    best, *others = units_in(answer.evidence)
    if not answer.certain:
        return [quote for unit in [best, *others][:_MAX_NEAREST] for quote in unit]
    units = [best]
    for unit in others:
        is_beside = (unit[0].path, unit[0].headings, unit[0].member) == (best[0].path, best[0].headings, best[0].member)
        length = sum(len(quote.labelled) for one in (*units, unit) for quote in one)
        if is_beside and unit[0].chance >= _WORTH_ADDING and length <= _CERTAIN_CHARS:
            units.append(unit)
    return [quote for unit in sorted(units, key=lambda unit: (unit[0].passage_id, unit[0].start)) for quote in unit]
