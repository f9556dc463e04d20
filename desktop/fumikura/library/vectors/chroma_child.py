"""Chroma, as its child process runs it: a copy of SQLite's vectors that is checked before every use."""

import os
import shutil
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from filelock import Timeout

from fumikura.base.errors import FumikuraError, is_disk_full
from fumikura.library.storage.database import CHROMA_FOLDER, Database
from fumikura.library.storage.meta import get_meta
from fumikura.library.storage.privacy import private_lock
from fumikura.library.vectors.chroma import IndexBusy
from fumikura.library.vectors.chroma_stamp import Stamp, read_stamp, remove_stamp, steps_behind

# Relative and ASCII: on Windows, Chroma loses an index whose path has other characters.
_HERE = Path()
_FOLDER = Path(CHROMA_FOLDER)
_WANTED = Path("chroma.wanted")
_BATCH = 1000
_BREADTH = 1000
"""Candidates that a search keeps. With Chroma's 100, it is caught among many passages that are alike."""
_POLL_SECONDS = 0.1

T = TypeVar("T")


class ChromaIndex:
    """Chroma is not safe across processes, so it is open only under a lock, given up when a writer asks for it."""

    def __init__(self, library: Path) -> None:
        # Before the import, too: Chroma reads a .env from the working folder.
        os.chdir(library)
        os.umask(0o077)
        self._database = Database(library)
        self._lock = private_lock(library / "chroma.lock")
        self._in_use = threading.RLock()
        self._client: Any = None
        self._collection: Any = None
        threading.Thread(target=self._hand_over_when_asked, daemon=True).start()

    def advance(self, wait: float) -> int:
        """Copy one batch of changes. Returns how many that was."""
        with self._held(wait):
            return self._checked(self._step)

    def nearest(self, vector: bytes, count: int, max_behind: int) -> list[int] | None:
        """None when catching up would keep a person waiting."""

        def query() -> list[int] | None:
            with self._database.reading() as db:
                if steps_behind(db, read_stamp(_HERE, db), max_behind) == max_behind:
                    return None
            while self._step():
                pass
            if self._collection is None:
                return []
            asked = [np.frombuffer(vector, "<f4")]
            found = self._collection.query(asked, n_results=max(count, _BREADTH), include=[])["ids"][0][:count]
            if not found and self._collection.count():
                raise LookupError("the index has lost its vectors")
            return [int(key) for key in found]

        with self._held(0):
            return self._checked(query)

    def discard(self, wait: float) -> None:
        with self._held(wait):
            self._wipe()

    def release(self) -> None:
        with self._in_use:
            self._close()
            self._lock.release(force=True)

    def _hand_over_when_asked(self) -> None:
        while True:
            time.sleep(_POLL_SECONDS)
            if self._lock.is_locked and _WANTED.exists():
                self.release()

    @contextmanager
    def _held(self, wait: float) -> Iterator[None]:
        with self._in_use:
            if not self._lock.is_locked:
                self._take_lock(wait)
            yield

    def _take_lock(self, wait: float) -> None:
        until = time.monotonic() + wait
        while True:
            with suppress(Timeout):
                self._lock.acquire(timeout=_POLL_SECONDS / 2 if wait else 0, poll_interval=0.01)
                _WANTED.unlink(missing_ok=True)
                return
            if time.monotonic() >= until:
                raise IndexBusy
            _WANTED.touch()

    def _checked(self, operation: Callable[[], T]) -> T:
        """Whatever is wrong with the folder, a new one cures it."""
        try:
            return operation()
        except FumikuraError:  # About SQLite's file.
            raise
        except BaseException as error:  # A Rust panic is not an Exception.
            self._wipe()
            if is_disk_full(error):
                raise
        return operation()

    def _step(self) -> int:
        with self._database.reading() as db:
            stamp = read_stamp(_HERE, db) or self._start_afresh(db)
            added = db.execute("SELECT id, vector FROM vectors WHERE id > ? LIMIT ?", (stamp.last_added, _BATCH))
            dropped = db.execute("SELECT * FROM dropped_vectors WHERE serial > ? LIMIT ?", (stamp.last_dropped, _BATCH))
            adding, dropping = dict(map(tuple, added)), dict(map(tuple, dropped))
        if self._collection is None and (adding or stamp.last_added) and self._open() != stamp.count:
            raise LookupError("the index has lost its vectors")
        if adding or dropping:
            remove_stamp(_HERE)  # If we are killed now, the next opener starts afresh.
            if dropping:
                self._collection.delete(ids=list(map(str, dropping.values())))
            if adding:
                vectors = np.frombuffer(b"".join(adding.values()), "<f4").reshape(len(adding), -1)
                self._collection.add(ids=list(map(str, adding)), embeddings=vectors)
            last_added, last_dropped = max(adding, default=stamp.last_added), max(dropping, default=stamp.last_dropped)
            Stamp(stamp.generation, last_added, last_dropped, self._collection.count()).write(_HERE)
        return len(adding) + len(dropping)

    def _start_afresh(self, db: sqlite3.Connection) -> Stamp:
        self._wipe()
        last_dropped = db.execute("SELECT max(serial) FROM dropped_vectors").fetchone()[0]
        return Stamp(get_meta(db, "vector_generation") or "", last_dropped=last_dropped or 0)

    def _open(self) -> int:
        """Returns how many vectors it holds."""
        for name in [name for name in os.environ if name.upper().startswith("CHROMA_")]:
            del os.environ[name]  # These could point it at a server.
        import chromadb

        self._client = chromadb.PersistentClient(str(_FOLDER), chromadb.Settings(anonymized_telemetry=False))
        self._collection = self._client.get_or_create_collection(
            "passages", embedding_function=None, configuration={"hnsw": {"space": "cosine"}}
        )
        return int(self._collection.count())

    def _close(self) -> None:
        client, self._client, self._collection = self._client, None, None
        if client is not None:
            client.close()
            client.clear_system_cache()

    def _wipe(self) -> None:
        self._close()
        if _FOLDER.is_dir():
            remove_stamp(_HERE)
            shutil.rmtree(_FOLDER)
        _FOLDER.unlink(missing_ok=True)
