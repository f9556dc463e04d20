"""Chroma, as its child process runs it: a copy of SQLite's vectors that is checked before every use."""

import os
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock, Timeout

from fumikura.base.errors import is_disk_full
from fumikura.library.database import Database, get_meta
from fumikura.library.vector_index import IndexBusy

# Relative and ASCII: on Windows, Chroma loses an index whose path has other characters.
_FOLDER = Path("chroma")
_STAMP = _FOLDER / "in-step-with"
_BATCH = 2000
_LINGER_SECONDS = 1.5


class ChromaIndex:
    """Chroma is not safe across processes, so it is open only under a lock, which is given up when idle."""

    def __init__(self, library: Path) -> None:
        # Before the import, too: Chroma reads a .env from the working folder.
        os.chdir(library)
        self._database = Database(library)
        self._lock = FileLock(library / "chroma.lock", thread_local=False)
        self._in_use = threading.RLock()
        self._idle: threading.Timer | None = None
        self._client: Any = None
        self._collection: Any = None

    def synchronise(self, wait: float) -> None:
        with self._held(wait):
            self._checked(lambda: None)

    def nearest(self, vector: bytes, count: int, wait: float) -> list[int]:
        def query() -> list[int]:
            if self._collection is None:
                return []
            found = self._collection.query([np.frombuffer(vector, "<f4")], n_results=count, include=[])["ids"][0]
            if not found:
                raise LookupError("the index has lost its vectors")
            return [int(key) for key in found]

        with self._held(wait):
            found: list[int] = self._checked(query)
            return found

    def discard(self, wait: float) -> None:
        with self._held(wait):
            self._wipe()

    def release(self) -> None:
        with self._in_use:
            self._close()
            self._lock.release(force=True)

    @contextmanager
    def _held(self, wait: float) -> Iterator[None]:
        with self._in_use:
            if self._idle:
                self._idle.cancel()
            try:
                self._lock.acquire(timeout=wait)
            except Timeout:
                raise IndexBusy from None
            try:
                yield
            finally:
                self._idle = threading.Timer(_LINGER_SECONDS, self.release)
                self._idle.start()

    def _checked(self, operation: Any) -> Any:
        """Run it on an index that is in step. Whatever is wrong with the folder, a new one cures it."""
        try:
            self._bring_in_step()
            return operation()
        except BaseException as error:  # A Rust panic is not an Exception.
            self._wipe()
            if is_disk_full(error):
                raise
        self._bring_in_step()
        return operation()

    def _bring_in_step(self) -> None:
        with self._database.reading() as db:
            generation = get_meta(db, "vector_generation")
            # Ids only grow, so these two numbers change whenever the set does.
            count, last = db.execute("SELECT (SELECT count(*) FROM vectors), (SELECT max(id) FROM vectors)").fetchone()
            wanted = f"{generation} {count} {last}"
            stamp = _STAMP.read_text(encoding="ascii") if _STAMP.exists() else ""
            if not count or not stamp.startswith(f"{generation} "):
                self._wipe()
            if not count:
                return
            if self._collection is None:
                held = self._open()
                if stamp == wanted and held != count:
                    raise LookupError("the index has lost its vectors")
            if stamp != wanted:
                _STAMP.unlink(missing_ok=True)  # If we are killed now, the next opener starts afresh.
                self._copy_changes(db)
                _STAMP.write_text(wanted, encoding="ascii")

    def _copy_changes(self, db: sqlite3.Connection) -> None:
        pages = range(0, self._collection.count(), _BATCH)
        held = {int(key) for at in pages for key in self._collection.get(include=[], limit=_BATCH, offset=at)["ids"]}
        wanted = {row[0] for row in db.execute("SELECT id FROM vectors")}
        extra, missing = sorted(held - wanted), sorted(wanted - held)
        for start in range(0, len(extra), _BATCH):
            self._collection.delete(ids=[str(key) for key in extra[start : start + _BATCH]])
        for start in range(0, len(missing), _BATCH):
            keys = missing[start : start + _BATCH]
            stored = (db.execute("SELECT vector FROM vectors WHERE id = ?", (key,)).fetchone()[0] for key in keys)
            self._collection.add(ids=list(map(str, keys)), embeddings=[np.frombuffer(v, "<f4") for v in stored])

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
            shutil.rmtree(_FOLDER)
        _FOLDER.unlink(missing_ok=True)
