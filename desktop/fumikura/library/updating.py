"""Bringing a library's text up to date with its folders. Each file is one transaction."""

import os
import sqlite3
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import Literal

from fumikura.base.i18n import tr
from fumikura.base.monitor import Monitor
from fumikura.library.folders import delete_unused_vectors
from fumikura.library.preparation import RECIPE, Prepared
from fumikura.library.reading import FileReader
from fumikura.library.scanning import Found, is_reachable, is_under, scan
from fumikura.library.store import insert_passages
from fumikura.readers.formats import format_of
from fumikura.readers.problems import Problem, ReadError

Change = Literal["added", "changed", "removed", "unchanged"]

_SKIPPED = (Problem.UNSUPPORTED, Problem.LINK)


def update_text(db: sqlite3.Connection, excluded: Collection[Path], monitor: Monitor) -> Counter[Change]:
    known = {row["path"]: row for row in db.execute("SELECT * FROM files")}
    found, unreachable = _survey(db, excluded, monitor)
    missing = [path for path in known if path not in found]
    offline = {path for path in missing if any(is_under(path, folder) for folder in unreachable)}
    removed = [(path,) for path in missing if path not in offline]
    flipped = [(path in offline, path) for path, row in known.items() if row["offline"] != (path in offline)]
    with db:
        db.executemany("UPDATE files SET offline = ? WHERE path = ?", flipped)
        db.executemany("DELETE FROM files WHERE path = ?", removed)
    due = sorted((f for f in found.values() if _is_due(f, known.get(f.path))), key=lambda file: -file.modified)
    changes: Counter[Change] = Counter()
    changes["removed"] = sum(known[path]["state"] == "indexed" for (path,) in removed)
    with FileReader(monitor.cancel) as reader:
        for done, file in enumerate(due):
            monitor.report("read", done, len(due), os.path.basename(file.path))
            if change := _update_file(db, reader, file, known.get(file.path)):
                changes[change] += 1
    with db:
        delete_unused_vectors(db)
    indexed = db.execute("SELECT count(*) FROM files WHERE state = 'indexed'").fetchone()[0]
    changes["unchanged"] = indexed - changes["added"] - changes["changed"]
    return changes


def _survey(db: sqlite3.Connection, excluded: Collection[Path], monitor: Monitor) -> tuple[dict[str, Found], list[str]]:
    """The files that are there, and the folders whose contents cannot be known."""
    found: dict[str, Found] = {}
    unreachable = []
    for root, device in db.execute("SELECT path, device FROM folders").fetchall():
        if is_reachable(root, device):
            found |= {file.path: file for file in scan(root, excluded, monitor)}
        elif _was_deleted(db, root, device):
            continue
        else:
            unreachable.append(root)
            monitor.on_notice(tr("{path} cannot be reached. What was read from it earlier is kept.", path=root))
    unlisted = (f.path for f in found.values() if f.problem and f.problem.problem is Problem.UNREADABLE)
    return found, [*unreachable, *unlisted]


def _was_deleted(db: sqlite3.Connection, root: str, device: str) -> bool:
    """Is it a single file, or a folder inside another of ours, that is gone while its parent is still there?"""
    is_file = db.execute("SELECT 1 FROM files WHERE path = ?", (root,)).fetchone()
    is_inner = any(is_under(os.path.dirname(root), outer) for (outer,) in db.execute("SELECT path FROM folders"))
    return bool(is_file or is_inner) and not os.path.lexists(root) and is_reachable(os.path.dirname(root), device)


def _is_due(file: Found, row: sqlite3.Row | None) -> bool:
    if row is None or (row["stamp"], row["recipe"]) != (file.stamp, RECIPE):
        return True
    return bool(row["problem"]) and Problem(row["problem"]).may_pass


def _update_file(db: sqlite3.Connection, reader: FileReader, file: Found, row: sqlite3.Row | None) -> Change | None:
    was_indexed = row is not None and row["state"] == "indexed"
    known_digest = row["digest"] if row and was_indexed and row["recipe"] == RECIPE else ""
    try:
        if file.problem:
            raise file.problem
        format_of(Path(file.path))
        with db:
            file_id: int | None = None

            def store(batch: list[Prepared]) -> None:
                nonlocal file_id
                file_id = file_id or _replace_file(db, file, "indexed")
                insert_passages(db, file_id, batch)

            outcome = reader.prepare(Path(file.path), known_digest, store)
            if file_id is None:
                db.execute(
                    "UPDATE files SET stamp = ?, modified = ? WHERE path = ?", (file.stamp, file.modified, file.path)
                )
                return None
            db.execute("UPDATE files SET digest = ? WHERE id = ?", (outcome.digest, file_id))
            _note_problem(db, file_id, outcome.warning)
        return "changed" if was_indexed else "added"
    except ReadError as error:
        # The old text goes too: an answer from a version that no longer exists would be worse than none.
        with db:
            _note_problem(db, _replace_file(db, file, "skipped" if error.problem in _SKIPPED else "failed"), error)
        return None


def _replace_file(db: sqlite3.Connection, file: Found, state: str) -> int:
    db.execute("DELETE FROM files WHERE path = ?", (file.path,))
    file_id: int = db.execute(
        "INSERT INTO files (path, stamp, modified, digest, recipe, state) VALUES (?, ?, ?, '', ?, ?) RETURNING id",
        (file.path, file.stamp, file.modified, RECIPE, state),
    ).fetchone()[0]
    return file_id


def _note_problem(db: sqlite3.Connection, file_id: int, error: ReadError | None) -> None:
    if error:
        db.execute(
            "UPDATE files SET problem = ?, detail = ? WHERE id = ?", (error.problem.value, error.detail, file_id)
        )
