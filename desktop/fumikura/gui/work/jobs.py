"""Work on another thread, with its news delivered on the window's. The window itself never waits."""

import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from fumikura import Cancelled, Monitor, Progress
from fumikura.base.log import message_for

Work = Callable[[Monitor], Any]

_PROGRESS_SECONDS = 0.1
_SLICE_SECONDS = 0.008
_CLOSING_SECONDS = 10


def ignore(*_: object) -> None:
    pass


class Jobs(QObject):
    _posted = Signal(object)

    def __init__(self, parent: QObject, notify: Callable[[str], object]) -> None:
        super().__init__(parent)
        self.notify = notify
        self._running: dict[threading.Event, threading.Thread] = {}
        self._sliced: dict[object, Iterator[object]] = {}
        self._slices = QTimer(self, interval=1)
        self._slices.timeout.connect(self._slice)
        self._closed = False
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._running or self._sliced)

    def relay(self, callback: Callable[..., object]) -> Callable[..., None]:
        """A version of `callback` that any thread may call."""
        return lambda *arguments: None if self._closed else self._posted.emit(lambda: callback(*arguments))

    def start(
        self,
        work: Work,
        on_done: Callable[[Any], object] = ignore,
        *,
        on_progress: Callable[[Progress], object] = ignore,
        on_notice: Callable[[str], object] | None = None,
        on_failed: Callable[[str], object] | None = None,
        on_cancelled: Callable[[], object] = ignore,
        on_end: Callable[[], object] = ignore,
        pause: threading.Event | None = None,
    ) -> threading.Event:
        """Returns the event that cancels it. `on_end` is called last, however it ended."""
        report, notify = _thinned(self.relay(on_progress)), self.relay(on_notice or self.notify)
        monitor = Monitor(report, notify, pause=pause or threading.Event())

        def run() -> None:
            try:
                self.relay(on_done)(work(monitor))
            except Cancelled:
                self.relay(on_cancelled)()
            except Exception as error:
                self.relay(on_failed or self.notify)(message_for(error))
            self.relay(on_end)()
            self.relay(self._running.pop)(monitor.cancel)

        if not self._closed:
            self._running[monitor.cancel] = thread = threading.Thread(target=run, daemon=True)
            thread.start()
        return monitor.cancel

    def in_slices(self, owner: object, steps: Iterator[object]) -> None:
        """For filling widgets, which only the window's thread may do. It replaces what `owner` had under way."""
        if not self._closed:
            self._sliced[owner] = steps
            self._slices.start()

    def cancel_all(self) -> None:
        """No more news is delivered."""
        self._closed = True
        self._slices.stop()
        self._sliced.clear()
        for cancel in self._running:
            cancel.set()

    def wait(self) -> None:
        """After `cancel_all`, from any thread."""
        deadline = time.monotonic() + _CLOSING_SECONDS
        for thread in self._running.values():
            thread.join(max(0, deadline - time.monotonic()))

    def _deliver(self, call: Callable[[], object]) -> None:
        if not self._closed:
            call()

    def _slice(self) -> None:
        deadline = time.monotonic() + _SLICE_SECONDS
        while self._sliced and time.monotonic() < deadline:
            owner, steps = next(reversed(self._sliced.items()))  # The newest is what the person waits for.
            if next(steps, self) is self and self._sliced.get(owner) is steps:
                del self._sliced[owner]
        if not self._sliced:
            self._slices.stop()


class Latest:
    """Of requests that come faster than they are served, serves the newest.

    One under way is let finish and its result dropped: cancelling would end a child process that the next needs.
    """

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._next: Callable[[], object] | None = None
        self._serial = 0
        self._is_running = False

    def request(
        self, work: Work, on_done: Callable[[Any], object], on_failed: Callable[[str], object] = ignore
    ) -> None:
        self._serial = mine = self._serial + 1
        self._next = lambda: self._jobs.start(
            work,
            lambda result: mine == self._serial and on_done(result),
            on_notice=ignore,
            on_failed=lambda message: mine == self._serial and on_failed(message),
            on_end=self._serve,
        )
        if not self._is_running:
            self._serve()

    def drop(self) -> None:
        self._serial += 1
        self._next = None

    def _serve(self) -> None:
        start, self._next = self._next, None
        self._is_running = start is not None
        if start:
            start()


def _thinned(report: Callable[[Progress], None]) -> Callable[[Progress], None]:
    """Thousands of small files must not flood the window with events."""
    last_stage, last_time = "", 0.0

    def thinned(progress: Progress) -> None:
        nonlocal last_stage, last_time
        if progress.stage != last_stage or time.monotonic() - last_time > _PROGRESS_SECONDS:
            last_stage, last_time = progress.stage, time.monotonic()
            report(progress)

    return thinned
