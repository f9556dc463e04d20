"""Noticing changes in a library's folders."""

import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from fumikura.base.errors import FumikuraError
from fumikura.base.worker import Worker

SETTLE_SECONDS = 2.0
RETRY_SECONDS = 60.0
RESCAN_SECONDS = 15 * 60.0
"""Events get lost, and some file servers send none."""
_RESTART_SECONDS = 30.0


class Watcher:
    """Made by `Library.watch`. Close it, or use `with`."""

    def __init__(self, roots: list[Path], own_folders: list[str], on_change: Callable[[list[Path]], object]) -> None:
        self._roots, self._on_change = roots, on_change
        self._worker = Worker(
            "fumikura.library.folders.watcher_child:Sentry", own_folders, SETTLE_SECONDS, background=True
        )
        self._changing: set[str] = set()
        self._later: dict[Path, float] = {}
        self._rescan_at = time.monotonic() + RESCAN_SECONDS
        self._closed, self._restart = threading.Event(), threading.Event()
        self._threads = [threading.Thread(target=run, daemon=True) for run in (self._listen, self._keep_time)]
        for thread in self._threads:
            thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_closed(self) -> bool:
        return self._closed.is_set()

    def close(self) -> None:
        self._closed.set()
        self._restart.set()
        for thread in self._threads:
            if thread is not threading.current_thread():
                thread.join()

    def retry_later(self, paths: Iterable[str | Path]) -> None:
        """Have these reported again in a minute, as when the library was busy."""
        self._later.update(dict.fromkeys(map(Path, paths), time.monotonic() + RETRY_SECONDS))

    def is_changing(self, path: str) -> bool:
        return path in self._changing

    def follow(self, roots: list[Path]) -> None:
        if roots != self._roots:
            self._roots = roots
            self._restart.set()

    def _listen(self) -> None:
        while True:
            self._restart.clear()
            if self.is_closed:
                return
            if self._roots:
                with suppress(FumikuraError):  # Cancelled to follow other roots, or the child died.
                    self._worker.call("watch", list(map(str, self._roots)), on_item=self._hear, cancel=self._restart)
                self._worker.close()
            self._changing = set()
            self._restart.wait(_RESTART_SECONDS)

    def _hear(self, news: tuple[list[str], list[str]]) -> None:
        settled, changing = news
        self._changing = set(changing)
        if settled:
            self._on_change(list(map(Path, settled)))

    def _keep_time(self) -> None:
        while not self._closed.wait(min(1, RETRY_SECONDS)):
            now = time.monotonic()
            due = [path for path, at in self._later.copy().items() if at <= now]
            for path in due:
                del self._later[path]
            if now >= self._rescan_at:
                due, self._rescan_at = self._roots, now + RESCAN_SECONDS
            if due:
                self._on_change(due)
