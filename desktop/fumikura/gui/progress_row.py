"""What long work is doing, how far it is, and a button to stop it."""

import time
from collections.abc import Callable

from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QWidget

from fumikura import Progress
from fumikura.base.i18n import tr
from fumikura.gui.widgets import button, label

_STEPS = 1000
_SETTLING_SECONDS = 5


class ProgressRow(QWidget):
    def __init__(self, on_stop: Callable[[], object]) -> None:
        super().__init__()
        self.text = label()
        self._bar = QProgressBar()
        self._bar.setTextVisible(False)
        self._bar.setFixedWidth(200)
        self.stop_button = button(tr("Stop"), on_stop)
        self._first: tuple[Progress, float] | None = None
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.text, 1)
        layout.addWidget(self._bar)
        layout.addWidget(self.stop_button)
        self.hide()

    def begin(self, text: str) -> None:
        self._first = None
        self.text.setText(text)
        self._bar.setRange(0, 0)
        self.show()

    def show_progress(self, progress: Progress) -> None:
        if self._first is None or (self._first[0].stage, self._first[0].total) != (progress.stage, progress.total):
            self._first = (progress, time.monotonic())
        first, since = self._first
        elapsed, left = time.monotonic() - since, ""
        if progress.done > first.done and elapsed > _SETTLING_SECONDS:
            minutes = (progress.total - progress.done) / (progress.done - first.done) * elapsed / 60
            left = tr("about {minutes:,} min left", minutes=max(1, round(minutes)))
        self.text.setText(f"{progress}  {left}".strip())
        self._bar.setRange(0, _STEPS if progress.total else 0)
        self._bar.setValue(_STEPS * progress.done // max(1, progress.total))
