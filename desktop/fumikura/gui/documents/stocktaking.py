"""Keeping the list of files fresh while the library changes, at a small share of the computer's time."""

import time

from PySide6.QtCore import QObject, Signal

from fumikura import Library, Monitor
from fumikura.gui.documents.listing import Listing, list_files
from fumikura.gui.work.jobs import Jobs, ignore

_REST_SECONDS = 1
_REST_PER_SECOND = 10


class Stocktaking(QObject):
    listed = Signal(object)

    def __init__(self, library: Library, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._library, self._jobs = library, jobs
        self._last: Listing | None = None
        self._is_running = self._is_due = False
        self._rest_until = 0.0

    def refresh(self) -> None:
        self._is_due = True
        self._next()

    def refresh_if_rested(self) -> None:
        if not self._is_running and time.monotonic() > self._rest_until:
            self.refresh()

    def _next(self) -> None:
        if self._is_due and not self._is_running:
            self._is_due, self._is_running = False, True
            # A damaged library fails here. The update that mends it says so, and is followed by another look.
            self._jobs.start(self._list, self._show, on_failed=ignore, on_end=self._ended)

    def _list(self, _: Monitor) -> Listing | None:
        started = time.monotonic()
        listing = list_files(self._library.status())
        self._rest_until = time.monotonic() + _REST_SECONDS + _REST_PER_SECOND * (time.monotonic() - started)
        return None if listing == self._last else listing

    def _show(self, listing: Listing | None) -> None:
        if listing:
            self._last = listing
            self.listed.emit(listing)

    def _ended(self) -> None:
        self._is_running = False
        self._next()
