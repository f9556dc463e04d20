"""Writing a file so that a power cut, or a failure, leaves the old one or the new one."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def write_whole(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with drafting(path) as draft:
        draft.write_text(text, encoding="utf-8")


@contextmanager
def drafting(path: Path, draft: Path | None = None) -> Iterator[Path]:
    """A file to write, which becomes `path` unless the block fails.

    Give a large one a fixed name as `draft`, so that the next try clears what a power cut has left.
    """
    draft = draft or path.with_name(f".fumikura-{secrets.token_hex(4)}.tmp")
    draft.unlink(missing_ok=True)
    try:
        yield draft
        put_in_place(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def put_in_place(finished: Path, path: Path) -> None:
    with finished.open("rb+") as file:
        os.fsync(file.fileno())
    finished.replace(path)
