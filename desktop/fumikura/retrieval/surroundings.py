"""The text around a quote, so that a person can check it."""

import os
import sqlite3
from dataclasses import dataclass

from fumikura.base.errors import FumikuraError
from fumikura.base.i18n import tr
from fumikura.library.scanning import stamp_of
from fumikura.library.store import load_passages
from fumikura.retrieval.results import Quote

_NEIGHBOURS = 4


@dataclass(frozen=True)
class Surroundings:
    before: str
    after: str
    warning: str | None
    """Set when the file is no longer as it was read."""


def find_surroundings(db: sqlite3.Connection, quote: Quote) -> Surroundings:
    near = load_passages(db, range(quote.passage_id - _NEIGHBOURS, quote.passage_id + _NEIGHBOURS + 1))
    texts = {stored.id: stored.passage.text for stored in near if stored.path == quote.path}
    own = texts.get(quote.passage_id, "")
    if not own.startswith(quote.text, quote.start):
        raise FumikuraError(
            tr("{name} has been changed or removed since this was found. Ask again.", name=quote.path.name)
        )
    before = [text for key, text in texts.items() if key < quote.passage_id] + [own[: quote.start]]
    after = [own[quote.start + len(quote.text) :]] + [text for key, text in texts.items() if key > quote.passage_id]
    return Surroundings("\n".join(before), "\n".join(after), change_warning(db, str(quote.path)))


def change_warning(db: sqlite3.Connection, path: str) -> str | None:
    missing = tr("The file cannot be found now. This is its text as it was last read.")
    if db.execute(
        "SELECT 1 FROM files WHERE path = ? AND offline", (path,)
    ).fetchone():  # Asking its drive may take long.
        return missing
    try:
        stamp = stamp_of(os.stat(path))
    except OSError:
        return missing
    if db.execute("SELECT 1 FROM files WHERE path = ? AND stamp = ?", (path, stamp)).fetchone():
        return None
    return tr("The file has changed since it was read. Update the library to see its present text.")
