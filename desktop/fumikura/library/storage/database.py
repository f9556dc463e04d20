"""A library's database: many readers, one writer, and a check after any end that was not clean."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import Timeout

from fumikura.base.errors import Busy, Cancelled, Damaged, FumikuraError
from fumikura.base.i18n import tr
from fumikura.base.monitor import Monitor
from fumikura.library.storage import recovery
from fumikura.library.storage.privacy import close_to_others, make_private_file, make_private_folder, private_lock
from fumikura.library.storage.schema import APPLICATION_ID, MIGRATIONS
from fumikura.library.storage.sqlite_file import SqliteFile, is_sound, stoppable

FILE_NAME = "library.sqlite3"
CHROMA_FOLDER = "chroma"
_LOCK = "writer.lock"
_WRITER_SETTINGS = """
PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST; PRAGMA cache_size = -32000;
PRAGMA wal_autocheckpoint = 10000; PRAGMA journal_size_limit = 64000000;
"""


class WriterBusy(Busy):
    def __str__(self) -> str:
        return tr("Another Fumikura is updating this library. Try again when it has finished.")


def library_file(path: Path) -> SqliteFile:
    return SqliteFile(path, APPLICATION_ID, MIGRATIONS, journal="WAL")


class Database:
    """Each operation has a connection of its own, so threads share nothing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        self._file = library_file(self.path)
        # Holds the database's size and time as its last writer left it, or that it was found damaged.
        self._seal = folder / "seal"

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view. A library that does not exist yet reads as empty, and is not created."""
        with self._noting_damage(), self._file.opened(create=False) as db:
            db.execute("BEGIN")
            yield db

    @contextmanager
    def writing(self, monitor: Monitor | None = None) -> Iterator[sqlite3.Connection]:
        """The only writer's connection; `with db:` makes a transaction. A damaged database is first set aside."""
        monitor = monitor or Monitor()
        with self.locked():
            aside = None if self._is_fit(monitor) else recovery.set_library_aside(self.path, monitor)
            self._seal.unlink(missing_ok=True)
            try:
                with self._noting_damage(), self._file.opened(create=True) as db:
                    db.executescript(_WRITER_SETTINGS)
                    recovery.refill(db, self.folder, aside)
                    yield db
            except Cancelled:
                self._write_seal(self._state())
                raise
            self._write_seal(self._state())

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other writers out."""
        with suppress(Damaged), self.reading():  # What is not ours to open is refused before any file is made.
            pass
        names = {path.name for path in make_private_folder(self.folder).iterdir()}
        if CHROMA_FOLDER in names and names.isdisjoint((FILE_NAME, _LOCK, self._seal.name)):  # We would empty it.
            raise FumikuraError(tr("{path} is not a Fumikura library. Choose another folder.", path=self.folder))
        lock = private_lock(self.folder / _LOCK)
        try:
            lock.acquire(timeout=1)
        except Timeout:
            raise WriterBusy from None
        try:
            for path in (self.path, self.folder / CHROMA_FOLDER, *([] if names else [self.folder])):
                close_to_others(path)
            recovery.remove_drafts(self.folder)
            yield
        finally:
            lock.release()

    def _is_fit(self, monitor: Monitor) -> bool:
        if not self.path.exists():
            return True
        seal = self._seal.read_text(encoding="ascii", errors="replace") if self._seal.exists() else ""
        if seal in (self._state(), self._damage_mark()):
            return seal == self._state()
        monitor.report("check")
        with suppress(Damaged), self.reading() as db, stoppable(db, monitor):
            return is_sound(db)
        return False

    @contextmanager
    def _noting_damage(self) -> Iterator[None]:
        """For the next writer, which might not touch the damaged part."""
        try:
            yield
        except Damaged:
            with suppress(OSError):
                self._write_seal(self._damage_mark())
            raise

    def _state(self) -> str:
        status = self.path.stat()
        return f"{status.st_size} {status.st_mtime_ns}"

    def _damage_mark(self) -> str:
        return f"{self._state()} damaged"

    def _write_seal(self, seal: str) -> None:
        with suppress(OSError):  # Without one, the next writer only checks more.
            make_private_file(self._seal).write_text(seal, encoding="ascii")
