"""An answer as the history keeps it, key by key. Add keys, but never rename or remove one.

A key that this version does not know is passed over. One that an earlier version did not write has a default.
"""

import json
from pathlib import Path
from typing import Any

from fumikura.answering.answer import Answer, Usage
from fumikura.answering.checks import Sentence
from fumikura.base.i18n import tr
from fumikura.retrieval.results import Quote

Stored = dict[str, Any]


def to_stored(answer: Answer) -> str:
    usage = answer.usage
    stored = {
        "question": answer.question,
        "searched": answer.searched,
        "scope": answer.scope,
        "hits": list(map(_stored_quote, answer.hits)),
        "evidence": list(map(_stored_quote, answer.evidence)),
        "answerable": answer.answerable,
        "certain": answer.certain,
        "missing": answer.missing,
        "kind": answer.kind,
        "taken_as": answer.taken_as,
        "seconds": answer.seconds,
        "answer": answer.answer,
        "model": answer.model,
        "sentences": [{"start": s.start, "end": s.end, "sources": s.sources} for s in answer.sentences],
        "unsupported": answer.unsupported,
        "cut_short": answer.cut_short,
        "changed_sources": {str(path): warning for path, warning in answer.changed_sources.items()},
        "forgotten": answer.forgotten,
        "usage": {
            "prompt_tokens": usage.prompt_tokens,
            "cached_tokens": usage.cached_tokens,
            "answer_tokens": usage.answer_tokens,
            "first_token_seconds": usage.first_token_seconds,
        },
    }
    return json.dumps(stored, ensure_ascii=False)


def from_stored(text: str) -> Answer:
    stored = json.loads(text)
    usage, forgotten = stored["usage"], stored["forgotten"]
    return Answer(
        question=stored["question"],
        searched=stored["searched"],
        scope=stored.get("scope", ""),
        hits=list(map(_quote, stored["hits"])),
        evidence=list(map(_quote, stored["evidence"])),
        answerable=stored["answerable"],
        certain=stored.get("certain", stored["answerable"]),
        missing=stored.get("missing", []),
        kind=stored.get("kind", "statement"),
        taken_as=stored.get("taken_as", {}),
        seconds=stored["seconds"],
        answer=tr("This answer was removed together with the folder that it came from.")
        if forgotten
        else stored["answer"],
        model=stored["model"],
        sentences=[Sentence(s["start"], s["end"], tuple(s["sources"])) for s in stored["sentences"]],
        unsupported=stored["unsupported"],
        cut_short=stored["cut_short"],
        changed_sources={Path(path): warning for path, warning in stored["changed_sources"].items()},
        forgotten=forgotten,
        usage=Usage(
            usage["prompt_tokens"], usage["cached_tokens"], usage["answer_tokens"], usage["first_token_seconds"]
        ),
    )


def _stored_quote(quote: Quote) -> Stored:
    return {
        "path": str(quote.path),
        "location": quote.location,
        "text": quote.text,
        "headings": quote.headings,
        "columns": quote.columns,
        "page": quote.page,
        "passage_id": quote.passage_id,
        "start": quote.start,
        "ocr": quote.ocr,
        "member": quote.member,
        "boxes": quote.boxes,
        "chance": quote.chance,
        "completes": quote.completes,
        "copies": list(map(str, quote.copies)),
        "older": list(map(_stored_quote, quote.older)),
        "newer": quote.newer and str(quote.newer),
        "left_out": quote.left_out,
    }


def _quote(stored: Stored) -> Quote:
    return Quote(
        path=Path(stored["path"]),
        location=stored["location"],
        text=stored["text"],
        headings=tuple(stored["headings"]),
        columns=stored["columns"],
        page=stored["page"],
        passage_id=stored["passage_id"],
        start=stored["start"],
        ocr=stored["ocr"],
        member=stored["member"],
        boxes=tuple((page, tuple(box)) for page, box in stored["boxes"]),
        chance=stored["chance"],
        completes=stored["completes"],
        copies=tuple(map(Path, stored["copies"])),
        older=tuple(map(_quote, stored["older"])),
        newer=stored["newer"] and Path(stored["newer"]),
        left_out=stored.get("left_out", 0),
    )
