"""Adding folders to a library and forgetting them."""

import os
import sqlite3
from pathlib import Path

from fumikura.base.errors import FumikuraError, system_cause
from fumikura.base.i18n import tr
from fumikura.library.database import renew_vector_generation
from fumikura.library.scanning import is_under, storable_path
from fumikura.readers.problems import Problem


def list_folders(db: sqlite3.Connection) -> list[str]:
    return [row[0] for row in db.execute("SELECT path FROM folders ORDER BY path")]


def require_usable(folder: Path, known: list[str]) -> None:
    """A folder that the library already has may be offline; a new one must be there."""
    shown = storable_path(str(folder))
    if shown != str(folder):
        raise FumikuraError(tr("The name of {path} holds characters that cannot be decoded. Rename it.", path=shown))
    if shown in known:
        return
    if not os.path.lexists(folder):
        raise FumikuraError(
            tr("The folder {path} does not exist. Check the name, and that its drive is connected.", path=folder)
        )
    try:
        os.scandir(folder).close() if folder.is_dir() else folder.stat()
    except OSError as error:
        raise FumikuraError(tr("Cannot use {path}: {cause}", path=folder, cause=system_cause(error))) from None


def add_folder(db: sqlite3.Connection, folder: Path) -> None:
    if not any(is_under(str(folder), root) and is_under(root, str(folder)) for root in list_folders(db)):
        with db:
            db.execute("INSERT INTO folders VALUES (?, ?)", (str(folder), str(folder.stat().st_dev)))


def forget_folder(db: sqlite3.Connection, folder: Path) -> int:
    """Remove it, and the folders within it, leaving none of their text on disk. Returns how many files went."""
    path, roots = storable_path(str(folder)), list_folders(db)
    if outer := next((root for root in roots if is_under(path, root) and not is_under(root, path)), None):
        raise FumikuraError(
            tr(
                "{path} is part of {outer}, so it would be read again. Remove that folder instead.",
                path=path,
                outer=outer,
            )
        )
    if not (gone := [(root,) for root in roots if is_under(root, path)]):
        raise FumikuraError(tr("{path} is not in the library.", path=path))
    files = [(row["id"],) for row in db.execute("SELECT id, path FROM files") if is_under(row["path"], path)]
    with db:
        db.executemany("DELETE FROM folders WHERE path = ?", gone)
        db.executemany("DELETE FROM files WHERE id = ?", files)
        db.execute("DELETE FROM scans WHERE path NOT IN (SELECT path FROM files)")
        delete_unused_vectors(db)
        renew_vector_generation(db)
        # FTS5 only notes a deletion; the words themselves go when its segments are merged.
        db.execute("INSERT INTO terms (terms) VALUES ('rebuild')")
    db.execute("VACUUM")
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return len(files)


def delete_unused_vectors(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM vectors WHERE digest NOT IN (SELECT digest FROM passages)")


def delete_unused_scans(db: sqlite3.Connection) -> None:
    """Not while a file waits for OCR: it may be one that was renamed, and about to take over its pages."""
    if not db.execute("SELECT 1 FROM files WHERE instr(problems, ?)", (f'["{Problem.AWAITS_OCR}"',)).fetchone():
        db.execute("DELETE FROM scans WHERE (path, digest) NOT IN (SELECT path, digest FROM files)")
