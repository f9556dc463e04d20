"""A library's two vector processes, the embedder and Chroma, started when they are first needed."""

import sqlite3
import threading
from pathlib import Path

from fumikura.base.errors import Cancelled, FumikuraError
from fumikura.base.i18n import tr
from fumikura.base.monitor import Monitor
from fumikura.library.embedding import (
    choose_embedder,
    embed_missing,
    missing_embedder_notice,
    needs_embedding,
    recorded_embedder,
)
from fumikura.library.vector_index import VectorIndex
from fumikura.models.embedder import Embedder
from fumikura.models.shelf import InstalledModel


class Vectors:
    def __init__(self, library: Path) -> None:
        self.index = VectorIndex(library)
        self._embedder: Embedder | None = None
        self._choosing = threading.Lock()

    @property
    def is_warm(self) -> bool:
        return self._embedder is not None and self._embedder.is_loaded

    def update(self, db: sqlite3.Connection, may_download: bool, monitor: Monitor) -> int:
        """Embed what lacks a vector, and return how many that was. Keyword search does not depend on it."""
        embedded = 0
        try:
            if needs_embedding(db) and (model := choose_embedder(db, may_download, monitor)):
                embedded = embed_missing(db, self._embedder_of(model), monitor)
            self.index.synchronise(monitor.cancel)
        except Cancelled:
            raise
        except FumikuraError as error:
            monitor.on_notice(tr("{cause} Searching goes by keywords.", cause=error))
        return embedded

    def embedder_for_search(self, db: sqlite3.Connection, monitor: Monitor) -> Embedder | None:
        """None for a library without vectors."""
        if not db.execute("SELECT 1 FROM vectors").fetchone():
            return None
        if (model := recorded_embedder(db)) is None:
            monitor.on_notice(missing_embedder_notice(db))
            return None
        embedder = self._embedder_of(model)
        if not embedder.is_loaded:
            monitor.report("load", item=model.title)
        return embedder

    def close(self) -> None:
        self.index.close()
        if self._embedder:
            self._embedder.close()

    def _embedder_of(self, model: InstalledModel) -> Embedder:
        with self._choosing:
            if self._embedder is None or self._embedder.model != model:
                if self._embedder:
                    self._embedder.close()
                self._embedder = Embedder(model)
            return self._embedder
