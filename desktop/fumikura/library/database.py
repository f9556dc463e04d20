"""The SQLite file: its format, and connections to it."""

import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from fumikura.base.errors import FumikuraError, is_disk_full
from fumikura.base.i18n import tr

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"Fumi")

_SCHEMA = f"""
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE folders (path TEXT PRIMARY KEY, device TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE files (
    id INTEGER PRIMARY KEY,
    path TEXT NOT NULL UNIQUE,
    stamp TEXT NOT NULL,            -- size and times when it was read
    modified REAL NOT NULL,
    digest TEXT NOT NULL,           -- of its bytes
    recipe TEXT NOT NULL,           -- versions of the code that read it
    state TEXT NOT NULL,
    problems TEXT NOT NULL DEFAULT '[]',    -- why it, or a part of it, was not read
    offline INTEGER NOT NULL DEFAULT 0,
    passage_count INTEGER NOT NULL DEFAULT 0,
    term_count INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE passages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,   -- consecutive within a file, and never reused
    file_id INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    text TEXT NOT NULL,
    body_start INTEGER NOT NULL,
    headings TEXT NOT NULL,
    columns TEXT NOT NULL,
    marks TEXT NOT NULL,
    digest BLOB NOT NULL            -- of the text that is embedded
);
CREATE INDEX passages_by_file ON passages (file_id);
CREATE INDEX passages_by_digest ON passages (digest);
CREATE VIRTUAL TABLE terms USING fts5 (body, context, tokenize = 'ascii');
CREATE VIRTUAL TABLE vocabulary USING fts5vocab (terms, 'row');
CREATE TRIGGER passage_deleted AFTER DELETE ON passages BEGIN DELETE FROM terms WHERE rowid = old.id; END;
CREATE TABLE vectors (id INTEGER PRIMARY KEY AUTOINCREMENT, digest BLOB NOT NULL UNIQUE, vector BLOB NOT NULL);
CREATE TABLE scans (                -- what OCR found, so that no page is recognised twice
    path TEXT NOT NULL,
    digest TEXT NOT NULL,           -- of the file
    picture TEXT NOT NULL,          -- digest of the page's pixels
    found TEXT NOT NULL,
    PRIMARY KEY (path, picture)
);
CREATE INDEX scans_by_digest ON scans (digest);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
"""


class Database:
    """Each operation has a connection of its own, so threads share nothing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / "library.sqlite3"

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view. A library that does not exist yet reads as empty, and is not created."""
        with self._plain_errors(), closing(self._connect(create=False)) as db:
            db.execute("BEGIN")
            yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """The only writer's connection; `with db:` makes a transaction."""
        self.folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.folder / "writer.lock")
        try:
            lock.acquire(timeout=1)
        except Timeout:
            raise FumikuraError(
                tr("Another Fumikura is updating this library. Try again when it has finished.")
            ) from None
        try:
            with self._plain_errors(), closing(self._connect(create=True)) as db:
                yield db
        finally:
            lock.release()

    def _connect(self, create: bool) -> sqlite3.Connection:
        if self.folder.is_file():
            raise FumikuraError(tr("{path} is a file. A library is a folder.", path=self.folder))
        db = sqlite3.connect(self.path if create or self.path.exists() else ":memory:", timeout=30)
        try:
            if self._is_blank(db):
                if not create:
                    db.close()
                    db = sqlite3.connect(":memory:")
                db.execute("PRAGMA journal_mode = WAL")
                db.executescript(f"BEGIN; {_SCHEMA}")
                with db:
                    renew_vector_generation(db)
            db.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;")
        except BaseException:
            db.close()
            raise
        db.row_factory = sqlite3.Row
        return db

    def _is_blank(self, db: sqlite3.Connection) -> bool:
        """Refuses, before anything is written, a file that is not ours or is newer than we are."""
        application, version, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and application != APPLICATION_ID:
            raise FumikuraError(tr("{path} is not a Fumikura library. Choose another folder.", path=self.path))
        if version > FORMAT:
            raise FumikuraError(
                tr("The library in {path} was made by a newer Fumikura. Update Fumikura to open it.", path=self.folder)
            )
        return not tables

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if is_disk_full(error):
                raise FumikuraError(tr("The disk is full. Free some space and try again.")) from None
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise FumikuraError(
                    tr(
                        "The library in {path} is damaged. Move that folder away and add your folders again; your documents are unharmed.",
                        path=self.folder,
                    )
                ) from None
            if code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_BUSY):
                raise FumikuraError(
                    tr(
                        "The library in {path} cannot be used ({cause}). Check the disk and the folder's permissions.",
                        path=self.folder,
                        cause=error,
                    )
                ) from None
            raise


def get_meta(db: sqlite3.Connection, key: str) -> str | None:
    row = db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def set_meta(db: sqlite3.Connection, key: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))


def renew_vector_generation(db: sqlite3.Connection) -> None:
    """Disown the Chroma folder: whoever opens it next starts it afresh."""
    set_meta(db, "vector_generation", uuid.uuid4().hex)
