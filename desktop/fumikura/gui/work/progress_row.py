"""What long work is doing, how far it is, and buttons to pause and stop it."""

from PySide6.QtWidgets import QFrame, QProgressBar

from fumikura.base.i18n import tr
from fumikura.gui.parts.widgets import OneLine, button, caption, row
from fumikura.gui.work.activity import Activity

_STEPS = 1000


class ProgressRow(QFrame):
    def __init__(self, activity: Activity, role: str = "progress") -> None:
        super().__init__()
        self._activity = activity
        self.setObjectName(role)
        self.text, self.time_left = OneLine(), caption(role="hint")
        self.bar = QProgressBar()
        self.bar.setTextVisible(False)
        self.bar.setFixedWidth(160)
        self.bar.setAccessibleName(tr("Progress"))
        self._pause = button("", lambda: activity.set_paused(not activity.pause.is_set()), "link")
        stop = button(tr("Stop"), activity.stop_requested.emit, "link")
        pieces = (self.text, self.time_left, self.bar, self._pause, stop)
        self.setLayout(row(*pieces, grows=self.text, spacing=10, margins=(14 if role else 0, 3)))
        activity.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        activity = self._activity
        is_paused = activity.pause.is_set()
        self.text.setText(activity.text)
        self.time_left.setText(tr("Paused") if is_paused else activity.time_left)
        self._pause.setText(tr("Resume") if is_paused else tr("Pause"))
        self.bar.setRange(0, 0 if activity.share is None and not is_paused else _STEPS)
        self.bar.setValue(round(_STEPS * (activity.share or 0)))
        self.setVisible(bool(activity.text))
