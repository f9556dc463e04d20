"""The parent's side of reading: a reader that hangs or crashes costs one file."""

import threading
from collections.abc import Callable
from typing import Any, Self

from fumikura.base.worker import Worker, WorkerFailed, WorkerTimedOut
from fumikura.library.indexing.reader_child import News, Outcome, Request
from fumikura.readers.problems import Problem, ReadError

PREPARER = "fumikura.library.indexing.reader_child:Preparer"
SECONDS_PER_STEP = 180
"""For one page, member or run of rows; for a format that has none of these, the whole file."""


class FileReader:
    def __init__(self, cancel: threading.Event | None = None, background: bool = True) -> None:
        self._worker = Worker(PREPARER, background=background)
        self._cancel = cancel

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._worker.close()

    def prepare(self, request: Request, on_news: Callable[[News], None]) -> Outcome:
        outcome: Outcome = self._call("prepare", request, on_news)
        return outcome

    def extract(self, request: Request) -> tuple[str, tuple[ReadError, ...]]:
        text, warnings = self._call("extract", request)
        return text, warnings

    def _call(self, method: str, request: Request, on_news: Callable[[News], None] | None = None) -> Any:
        try:
            return self._worker.call(method, request, on_item=on_news, cancel=self._cancel, timeout=SECONDS_PER_STEP)
        except WorkerTimedOut:
            raise ReadError(Problem.TOO_SLOW, str(SECONDS_PER_STEP)) from None
        except WorkerFailed:
            raise ReadError(Problem.CRASHED) from None
        except ReadError as error:
            if error.problem is Problem.OUT_OF_MEMORY:  # Its reader is still running.
                self._worker.close()
            raise
