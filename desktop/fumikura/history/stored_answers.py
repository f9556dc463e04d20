"""An answer as the history keeps it. The keys are part of the history's format: add, but never rename."""

import json
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from fumikura.answering.answer import Answer, Usage
from fumikura.answering.checks import Sentence
from fumikura.base.i18n import tr
from fumikura.retrieval.results import Quote


def to_stored(answer: Answer) -> str:
    stored = asdict(replace(answer, changed_sources={}))
    stored["changed_sources"] = {str(path): warning for path, warning in answer.changed_sources.items()}
    return json.dumps(stored, ensure_ascii=False, default=str)


def from_stored(text: str) -> Answer:
    stored = json.loads(text)
    parts: dict[str, Any] = {
        "hits": list(map(_quote, stored["hits"])),
        "evidence": list(map(_quote, stored["evidence"])),
        "sentences": [Sentence(s["start"], s["end"], tuple(s["sources"])) for s in stored["sentences"]],
        "changed_sources": {Path(path): warning for path, warning in stored["changed_sources"].items()},
        "usage": Usage(**stored["usage"]),
    }
    if stored["forgotten"]:
        parts["answer"] = tr("This answer was removed together with the folder that it came from.")
    return Answer(**stored | parts)


def without(answer: Answer, is_gone: Callable[[Path], bool]) -> Answer:
    """With no trace of those files. Words that were drawn from them go too, as they may be a quotation."""

    def kept(quotes: list[Quote] | tuple[Quote, ...]) -> list[Quote]:
        return [
            replace(
                quote,
                copies=tuple(path for path in quote.copies if not is_gone(path)),
                older=tuple(kept(quote.older)),
                newer=None if quote.newer and is_gone(quote.newer) else quote.newer,
            )
            for quote in quotes
            if not is_gone(quote.path)
        ]

    hits, evidence = kept(answer.hits), kept(answer.evidence)
    if answer.answer is None or len(evidence) == len(answer.evidence):
        return replace(answer, hits=hits, evidence=evidence)
    return Answer(answer.question, hits, [], True, answer.seconds, searched=answer.searched, answer="", forgotten=True)


def redirected(answer: Answer, new_path: Callable[[Path], Path]) -> Answer:
    def moved(quote: Quote) -> Quote:
        return replace(
            quote,
            path=new_path(quote.path),
            copies=tuple(map(new_path, quote.copies)),
            older=tuple(map(moved, quote.older)),
            newer=quote.newer and new_path(quote.newer),
        )

    return replace(answer, hits=list(map(moved, answer.hits)), evidence=list(map(moved, answer.evidence)))


def _quote(stored: dict[str, Any]) -> Quote:
    parts: dict[str, Any] = {
        "path": Path(stored["path"]),
        "headings": tuple(stored["headings"]),
        "boxes": tuple((page, tuple(box)) for page, box in stored["boxes"]),
        "copies": tuple(map(Path, stored["copies"])),
        "older": tuple(map(_quote, stored["older"])),
        "newer": stored["newer"] and Path(stored["newer"]),
    }
    return Quote(**stored | parts)
