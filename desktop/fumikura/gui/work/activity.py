"""How a piece of long work stands, for whichever rows show it."""

import threading
import time
from collections import deque

from PySide6.QtCore import QObject, Signal

from fumikura import Progress
from fumikura.base.i18n import tr

_SETTLING_SECONDS = 3
_REMEMBERED_SECONDS = 120


class TimeLeft:
    """From the pace of the last two minutes, as large files and small ones come in runs."""

    def __init__(self) -> None:
        self._task: object = None
        self._seen: deque[tuple[float, int]] = deque()

    def forget(self) -> None:
        self._seen.clear()

    def seconds(self, progress: Progress, now: float) -> float | None:
        if self._task != (task := (progress.stage, progress.total)) or (
            self._seen and progress.done < self._seen[-1][1]
        ):
            self._task = task
            self.forget()
        self._seen.append((now, progress.done))
        while now - self._seen[0][0] > _REMEMBERED_SECONDS and self._seen[1][1] < progress.done:
            self._seen.popleft()
        since, done_then = self._seen[0]
        if progress.total <= progress.done or progress.done <= done_then or now - since < _SETTLING_SECONDS:
            return progress.seconds
        return (progress.total - progress.done) * (now - since) / (progress.done - done_then)


def describe_duration(seconds: float) -> str:
    minutes = round(seconds / 60)
    if seconds < 55:
        return tr("about {seconds} s", seconds=max(5, 5 * round(seconds / 5)))
    if minutes < 60:
        return tr("about {minutes} min", minutes=minutes)
    hours, tens = divmod(round(minutes / 10), 6)
    if tens and hours < 5:
        return tr("about {hours} h {minutes} min", hours=hours, minutes=10 * tens)
    return tr("about {hours:,} h", hours=round(minutes / 60))


class Activity(QObject):
    changed = Signal()
    stop_requested = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.pause = threading.Event()
        self.text = ""
        """Empty while there is nothing to show."""
        self.share: float | None = None
        self.time_left = ""
        self._pace = TimeLeft()

    def begin(self, text: str) -> None:
        self.text, self.share, self.time_left = text, None, ""
        self._pace.forget()
        self.changed.emit()

    def report(self, progress: Progress) -> None:
        seconds = self._pace.seconds(progress, time.monotonic())
        self.text, self.share = str(progress), progress.done / progress.total if progress.total else None
        self.time_left = tr("{duration} left", duration=describe_duration(seconds)) if seconds else ""
        self.changed.emit()

    def end(self) -> None:
        self.begin("")

    def set_paused(self, paused: bool) -> None:
        self.pause.set() if paused else self.pause.clear()
        self._pace.forget()
        self.changed.emit()
