"""The parent's side of reading: a reader that hangs or crashes costs one file."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from fumikura.base.worker import Worker, WorkerFailed, WorkerTimedOut
from fumikura.library.preparation import Outcome, Prepared
from fumikura.readers.problems import Problem, ReadError

SECONDS_PER_FILE = 300


class FileReader:
    def __init__(self, cancel: threading.Event | None = None) -> None:
        self._worker = Worker("fumikura.library.preparation:Preparer")
        self._cancel = cancel

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._worker.close()

    def prepare(self, path: Path, known_digest: str, on_batch: Callable[[list[Prepared]], None]) -> Outcome:
        outcome: Outcome = self._call("prepare", path, known_digest, on_item=on_batch)
        return outcome

    def extract(self, path: Path) -> tuple[str, ReadError | None]:
        text, warning = self._call("extract", path)
        return text, warning

    def _call(self, method: str, *arguments: object, on_item: Callable[[Any], None] | None = None) -> Any:
        try:
            return self._worker.call(method, *arguments, on_item=on_item, cancel=self._cancel, timeout=SECONDS_PER_FILE)
        except WorkerTimedOut:
            raise ReadError(Problem.TOO_SLOW, str(SECONDS_PER_FILE)) from None
        except WorkerFailed:
            raise ReadError(Problem.CRASHED) from None
