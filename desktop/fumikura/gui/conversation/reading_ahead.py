"""Putting the wait to use: the model loads in the background, and reads the evidence while the question is typed."""

import threading
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from fumikura import Library, Monitor
from fumikura.gui.work.jobs import Jobs, ignore

_PAUSE_MILLISECONDS = 700
_MIN_CHARS = 4


class ReadingAhead(QObject):
    """Failures are not shown: asking will meet them again, and say so then."""

    def __init__(self, library: Library, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._library, self._jobs = library, jobs
        self._work: Callable[[Monitor], object] | None = None
        self._reading: threading.Event | None = None
        self._loading: threading.Event | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._start)

    @property
    def is_waiting(self) -> bool:
        """For a pause in the typing."""
        return self._pause.isActive()

    def load_model(self) -> None:
        if self._loading is None:
            self._loading = self._jobs.start(
                lambda monitor: self._library.load_model(monitor=monitor),
                on_notice=ignore,
                on_failed=ignore,
                on_end=self._loaded,
            )

    def typed(self, draft: str, work: Callable[[Monitor], object]) -> None:
        self._work = work if len(draft.strip()) >= _MIN_CHARS else None
        self._pause.start()

    def stop(self) -> None:
        self._pause.stop()
        if self._reading:
            self._reading.set()

    def _start(self) -> None:
        self.stop()
        if self._work is None:
            return
        # Loading is a job of its own, because stopping it half-way would throw its work away.
        self.load_model()
        self._reading = self._jobs.start(self._work, on_notice=ignore, on_failed=ignore)

    def _loaded(self) -> None:
        self._loading = None
