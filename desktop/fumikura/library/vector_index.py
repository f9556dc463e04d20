"""The parent's side of Chroma."""

import contextlib
import threading
from pathlib import Path
from typing import Any

from fumikura.base.errors import FumikuraError
from fumikura.base.i18n import tr
from fumikura.base.worker import Worker, WorkerFailed

_SEARCH_WAIT_SECONDS = 2.5
_UPDATE_WAIT_SECONDS = 10


class IndexBusy(FumikuraError):
    def __str__(self) -> str:
        return tr("Another Fumikura is using this library's vectors.")


class VectorIndex:
    def __init__(self, library: Path) -> None:
        self._worker = Worker("fumikura.library.chroma:ChromaIndex", library)
        self._was_busy = False

    def nearest(self, vector: bytes, count: int, cancel: threading.Event) -> list[int]:
        """Ids from the vectors table, nearest first."""
        # Wait for another process once, not for each question of a batch.
        wait, self._was_busy = 0 if self._was_busy else _SEARCH_WAIT_SECONDS, True
        found: list[int] = self._call("nearest", vector, count, wait, cancel=cancel)
        self._was_busy = False
        return found

    def synchronise(self, cancel: threading.Event) -> None:
        # A process that holds the index brings it in step before its own next query.
        with contextlib.suppress(IndexBusy):
            self._call("synchronise", _UPDATE_WAIT_SECONDS, cancel=cancel)

    def close(self) -> None:
        if self._worker.running:
            with contextlib.suppress(FumikuraError):
                self._worker.call("release", timeout=5)
        self._worker.close()

    def _call(self, method: str, *arguments: object, cancel: threading.Event) -> Any:
        try:
            return self._worker.call(method, *arguments, cancel=cancel, grace=1)
        except WorkerFailed:  # A damaged index can crash Chroma outright.
            self._worker.close()
        try:
            self._worker.call("discard", _UPDATE_WAIT_SECONDS, cancel=cancel)
            return self._worker.call(method, *arguments, cancel=cancel, grace=1)
        except WorkerFailed as failure:
            raise FumikuraError(tr("The vector index could not be used ({cause}).", cause=failure)) from None
