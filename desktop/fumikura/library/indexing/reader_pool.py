"""Several files read at once, and handed over in the order asked for, so that every run stores the same."""

import os
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from fumikura.base.monitor import Monitor
from fumikura.library.indexing.reader import FileReader
from fumikura.library.indexing.reader_child import News, Outcome, Request
from fumikura.library.passages.store import Prepared
from fumikura.readers.problems import ReadError

_MAX_READERS = 4
_MAX_WAITING_PASSAGES = 5000
"""Read but not yet stored: about 20 MB."""
_POLL_SECONDS = 0.05


@dataclass
class _Job:
    request: Request
    batches: deque[list[Prepared]] = field(default_factory=deque)
    end: Outcome | BaseException | None = None


class ReaderPool:
    def __init__(self, requests: Sequence[Request], monitor: Monitor) -> None:
        self._monitor = monitor
        self._own = replace(monitor, cancel=threading.Event())
        self._jobs = deque(map(_Job, requests))
        self._unstarted = self._jobs.copy()
        self._waiting = 0
        self._changed = threading.Condition()
        readers = min(len(requests), _MAX_READERS, os.cpu_count() or 1)
        self._threads = [threading.Thread(target=self._work, daemon=True) for _ in range(readers)]

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._own.cancel.set()
        for thread in self._threads:
            thread.join()

    def is_whole(self, within: float) -> bool:
        """Has the next file been read to its end, or to its failure?"""
        job = self._jobs[0]
        with self._changed:
            self._changed.wait_for(lambda: job.end or (job.batches and self._is_full()), within)
        return job.end is not None

    def take(self) -> Iterator[list[Prepared] | Outcome]:
        """The next file's passages, then its outcome. One that has already failed raises before it yields anything."""
        job = self._jobs[0]
        try:
            while True:
                with self._changed:
                    self._changed.wait_for(lambda: job.batches or job.end, _POLL_SECONDS)
                    if isinstance(end := job.end, BaseException):
                        raise end
                    batch = job.batches.popleft() if job.batches else []
                    self._waiting -= len(batch)
                    self._changed.notify_all()
                if batch:
                    yield batch
                elif end:
                    yield end
                    return
                if end is None:
                    self._monitor.check()
        finally:
            with self._changed:
                self._waiting -= sum(map(len, self._jobs.popleft().batches))
                self._changed.notify_all()

    def _is_full(self) -> bool:
        return self._waiting >= _MAX_WAITING_PASSAGES

    def _work(self) -> None:
        with FileReader(self._own.cancel) as reader:
            while not self._own.cancel.is_set():
                try:
                    job = self._unstarted.popleft()
                except IndexError:
                    return
                end: Outcome | BaseException
                try:
                    self._own.check()
                    end = reader.prepare(job.request, lambda news, job=job: self._deliver(job, news))  # type: ignore[misc]
                except BaseException as error:
                    end = error.with_traceback(None) if isinstance(error, ReadError) else error
                with self._changed:
                    job.end = end
                    self._changed.notify_all()

    def _deliver(self, job: _Job, news: News) -> None:
        while isinstance(news, list):
            self._own.check()
            with self._changed:
                # The file that is being stored is never kept waiting by those behind it.
                if self._changed.wait_for(
                    lambda: not self._is_full() or (self._jobs and job is self._jobs[0] and not job.batches),
                    _POLL_SECONDS,
                ):
                    job.batches.append(news)
                    self._waiting += len(news)
                    self._changed.notify_all()
                    return
