"""Work on another thread, with its news delivered on the window's. The window itself never waits."""

import threading
import time
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from fumikura import Cancelled, Monitor, Progress
from fumikura.base.log import message_for

_PROGRESS_SECONDS = 0.05


def _ignore(*_: object) -> None:
    pass


class Jobs(QObject):
    _posted = Signal(object)

    def __init__(self, parent: QObject, on_notice: Callable[[str], object]) -> None:
        super().__init__(parent)
        self._on_notice = on_notice
        self._running: dict[threading.Event, threading.Thread] = {}
        self._closed = False
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def relay(self, callback: Callable[..., object]) -> Callable[..., None]:
        """A version of `callback` that any thread may call."""
        return lambda *arguments: None if self._closed else self._posted.emit(lambda: callback(*arguments))

    def start(
        self,
        work: Callable[[Monitor], Any],
        on_done: Callable[[Any], object] = _ignore,
        *,
        on_progress: Callable[[Progress], object] = _ignore,
        on_failed: Callable[[str], object] | None = None,
        on_cancelled: Callable[[], object] = _ignore,
        on_end: Callable[[], object] = _ignore,
    ) -> threading.Event:
        """Returns the event that cancels it. `on_end` is called last, however it ended."""
        monitor = Monitor(_thinned(self.relay(on_progress)), self.relay(self._on_notice))

        def run() -> None:
            try:
                self.relay(on_done)(work(monitor))
            except Cancelled:
                self.relay(on_cancelled)()
            except Exception as error:
                self.relay(on_failed or self._on_notice)(message_for(error))
            self.relay(on_end)()
            self.relay(self._running.pop)(monitor.cancel)

        self._running[monitor.cancel] = thread = threading.Thread(target=run, daemon=True)
        thread.start()
        return monitor.cancel

    def close(self) -> None:
        self._closed = True
        for cancel in self._running:
            cancel.set()
        for thread in self._running.values():
            thread.join(timeout=5)

    def _deliver(self, call: Callable[[], object]) -> None:
        if not self._closed:
            call()


def _thinned(report: Callable[[Progress], None]) -> Callable[[Progress], None]:
    """Thousands of small files must not flood the window with events."""
    last_stage, last_time = "", 0.0

    def thinned(progress: Progress) -> None:
        nonlocal last_stage, last_time
        if progress.stage != last_stage or time.monotonic() - last_time > _PROGRESS_SECONDS:
            last_stage, last_time = progress.stage, time.monotonic()
            report(progress)

    return thinned
