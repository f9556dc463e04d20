"""Bringing a library's text up to date with its folders."""

import os
import sqlite3
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from fumikura.base.i18n import tr
from fumikura.base.monitor import Monitor
from fumikura.library.folders import delete_unused_scans, delete_unused_vectors
from fumikura.library.preparation import RECIPE, Request
from fumikura.library.reading import FileReader
from fumikura.library.recording import record_failure, record_file
from fumikura.library.scanning import Found, is_reachable, is_under, scan
from fumikura.readers.problems import Problem, ReadError, from_stored


@dataclass
class Changes:
    removed: int = 0
    added: set[str] = field(default_factory=set)
    changed: set[str] = field(default_factory=set)

    def note_read(self, path: str, was_indexed: bool) -> None:
        if path not in self.added:
            (self.changed if was_indexed else self.added).add(path)

    def counts(self, db: sqlite3.Connection) -> tuple[int, int, int, int]:
        """Readable files added, changed, removed and unchanged."""
        indexed = db.execute("SELECT count(*) FROM files WHERE state = 'indexed'").fetchone()[0]
        return len(self.added), len(self.changed), self.removed, indexed - len(self.added) - len(self.changed)


def update_text(
    db: sqlite3.Connection, excluded: Collection[Path], passwords: tuple[str, ...], unlock: bool, monitor: Monitor
) -> Changes:
    """Reads all that needs no OCR. With `unlock`, files that wanted a password are tried again."""
    known = {row["path"]: row for row in db.execute("SELECT * FROM files")}
    found, unreachable = _survey(db, excluded, monitor)
    missing = [path for path in known if path not in found]
    offline = {path for path in missing if any(is_under(path, folder) for folder in unreachable)}
    removed = [(path,) for path in missing if path not in offline]
    flipped = [(path in offline, path) for path, row in known.items() if row["offline"] != (path in offline)]
    with db:
        db.executemany("UPDATE files SET offline = ? WHERE path = ?", flipped)
        db.executemany("DELETE FROM files WHERE path = ?", removed)
    due = [file for file in found.values() if _is_due(file, known.get(file.path), unlock)]
    changes = Changes(removed=sum(known[path]["state"] == "indexed" for (path,) in removed))
    with FileReader(monitor.cancel) as reader:
        for done, file in enumerate(sorted(due, key=lambda file: -file.modified)):
            monitor.report("read", done, len(due), os.path.basename(file.path))
            row = known.get(file.path)
            was_indexed = row is not None and row["state"] == "indexed"
            may_keep = was_indexed and not _may_read_better(row, unlock)
            request = Request(Path(file.path), row["digest"] if row and may_keep else "", passwords, ocr=False)
            if _update_file(db, reader, file, request):
                changes.note_read(file.path, was_indexed)
    with db:
        delete_unused_scans(db)
        delete_unused_vectors(db)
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


def _is_due(file: Found, row: sqlite3.Row | None, unlock: bool) -> bool:
    return row is None or row["stamp"] != file.stamp or _may_read_better(row, unlock)


def _may_read_better(row: sqlite3.Row | None, unlock: bool) -> bool:
    """Might the same bytes yield more than they did?"""
    if row is None or row["recipe"] != RECIPE:
        return True
    errors = from_stored(row["problems"])
    return any((e.problem.may_pass and not e.member) or (unlock and e.problem.needs_password) for e in errors)


def _update_file(db: sqlite3.Connection, reader: FileReader, file: Found, request: Request) -> bool:
    try:
        if file.problem:
            raise file.problem
        return record_file(db, reader, file, request)
    except ReadError as error:
        with db:
            record_failure(db, file, [error])
        return False
