"""Keeping the list of files fresh while the library changes, at a small share of the computer's time."""

import time

from PySide6.QtCore import QObject, QTimer, Signal

from fumikura import Library, Monitor
from fumikura.base.worker import Worker
from fumikura.gui.documents.listing import Listing, list_files
from fumikura.gui.work.jobs import Jobs, ignore

_REST_SECONDS = 1
_REST_PER_SECOND = 10
_IDLE_MILLISECONDS = 120_000
MANY_FILES = 1000
"""More are listed in a child process: a thread would compete with the window for the interpreter's lock."""


class Stocktaking(QObject):
    listed = Signal(object)
    looked = Signal()
    """Whatever came of it."""

    def __init__(self, library: Library, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._library, self._jobs = library, jobs
        self._worker = Worker("fumikura.gui.documents.listing:Lister", library.folder)
        self._idle = QTimer(self, singleShot=True, interval=_IDLE_MILLISECONDS)
        self._idle.timeout.connect(lambda: jobs.start(lambda _: self.close()))
        self._last: Listing | None = None
        self._is_running = self._is_due = False
        self._rest_until = 0.0

    def refresh(self) -> None:
        self._is_due = True
        self._next()

    def refresh_if_rested(self) -> None:
        if not self._is_running and time.monotonic() > self._rest_until:
            self.refresh()

    def close(self) -> None:
        self._worker.close()

    def _next(self) -> None:
        if self._is_due and not self._is_running:
            self._is_due, self._is_running = False, True
            self._idle.stop()
            # A damaged library fails here. The update that mends it says so, and is followed by another look.
            self._jobs.start(self._list, self._show, on_failed=ignore, on_end=self._ended)

    def _list(self, monitor: Monitor) -> Listing | None:
        started, listing = time.monotonic(), None
        if self._last and len(self._last.parents) > MANY_FILES:
            listing = self._worker.call("list_if_changed", cancel=monitor.cancel)
        else:
            self.close()  # It would compare with a listing that is no longer the last.
            listing = list_files(self._library.status())
        self._rest_until = time.monotonic() + _REST_SECONDS + _REST_PER_SECOND * (time.monotonic() - started)
        return None if listing == self._last else listing

    def _show(self, listing: Listing | None) -> None:
        if listing:
            self._last = listing
            self.listed.emit(listing)

    def _ended(self) -> None:
        self._is_running = False
        self._idle.start()
        self.looked.emit()
        self._next()
