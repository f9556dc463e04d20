"""Keeping the history in step when a folder is removed from the library, or files move."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from fumikura.answering.answer import Answer
from fumikura.history.conversations import History
from fumikura.library.folders.paths import is_under
from fumikura.library.moving.redirections import NewPath
from fumikura.retrieval.results import Quote


def forget_folder(history: History, root: str) -> None:
    history.rewrite(lambda answer: _without(answer, lambda path: is_under(str(path), root)))


def follow_moves(history: History, new_path: NewPath) -> None:
    history.rewrite(lambda answer: _redirected(answer, lambda path: Path(new_path(str(path)) or path)))


def _without(answer: Answer, is_gone: Callable[[Path], bool]) -> Answer:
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
    return Answer(
        answer.question,
        hits,
        [],
        True,
        answer.seconds,
        searched=answer.searched,
        certain=True,
        answer="",
        forgotten=True,
    )


def _redirected(answer: Answer, new_path: Callable[[Path], Path]) -> Answer:
    def moved(quote: Quote) -> Quote:
        return replace(
            quote,
            path=new_path(quote.path),
            copies=tuple(map(new_path, quote.copies)),
            older=tuple(map(moved, quote.older)),
            newer=quote.newer and new_path(quote.newer),
        )

    return replace(answer, hits=list(map(moved, answer.hits)), evidence=list(map(moved, answer.evidence)))
