"""Reading one file into the library, in one transaction."""

import sqlite3
from collections.abc import Callable, Sequence

from fumikura.library.preparation import RECIPE, News, Recognised, Request
from fumikura.library.reading import FileReader
from fumikura.library.scanning import Found
from fumikura.library.store import insert_passages
from fumikura.readers.problems import ReadError, to_stored


def record_file(
    db: sqlite3.Connection,
    reader: FileReader,
    file: Found,
    request: Request,
    on_recognised: Callable[[Recognised], None] = lambda _: None,
) -> bool:
    """Returns whether new text was stored. `on_recognised` is called before anything is written, so it may commit."""
    file_id = 0

    def store(news: News) -> None:
        nonlocal file_id
        if isinstance(news, Recognised):
            on_recognised(news)
        elif news:
            file_id = file_id or _replace_file(db, file, "indexed")
            insert_passages(db, file_id, news)

    with db:
        outcome = reader.prepare(request, store)
        if outcome.digest == request.known_digest:
            db.execute(
                "UPDATE files SET stamp = ?, modified = ? WHERE path = ?", (file.stamp, file.modified, file.path)
            )
            return False
        if not file_id:
            record_failure(db, file, outcome.warnings)
        db.execute(
            "UPDATE files SET digest = ?, problems = ? WHERE path = ?",
            (outcome.digest, to_stored(outcome.warnings), file.path),
        )
    return bool(file_id)


def record_failure(db: sqlite3.Connection, file: Found, errors: Sequence[ReadError]) -> None:
    """The old text goes too: an answer from a version that no longer exists would be worse than none."""
    _replace_file(db, file, "skipped" if all(error.problem.is_skip for error in errors) else "failed")
    note_problems(db, file.path, errors)


def note_problems(db: sqlite3.Connection, path: str, errors: Sequence[ReadError]) -> None:
    db.execute("UPDATE files SET problems = ? WHERE path = ?", (to_stored(errors), path))


def _replace_file(db: sqlite3.Connection, file: Found, state: str) -> int:
    db.execute("DELETE FROM files WHERE path = ?", (file.path,))
    file_id: int = db.execute(
        "INSERT INTO files (path, stamp, modified, digest, recipe, state) VALUES (?, ?, ?, '', ?, ?) RETURNING id",
        (file.path, file.stamp, file.modified, RECIPE, state),
    ).fetchone()[0]
    return file_id
