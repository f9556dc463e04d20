"""Messages and offers along the top of the window. They wait there and never block it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout, QWidget

from fumikura.base.i18n import tr
from fumikura.gui.widgets import button, discard, label

Choice = tuple[str, Callable[[], object]]
_MAX_MESSAGES = 3


class Notices(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._rows = QVBoxLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._shown: dict[str, QFrame] = {}
        self._offers: set[str] = set()
        self.hide()

    @property
    def messages(self) -> list[str]:
        return list(self._shown)

    def add(self, message: str, choices: Sequence[Choice] = ()) -> None:
        if message in self._shown:
            return
        if choices:
            self._offers.add(message)
        self._shown[message] = row = QFrame()
        row.setObjectName("notice")
        layout = QHBoxLayout(row)
        layout.addWidget(label(message, selectable=True), 1)
        for text, action in choices or [(tr("Close"), lambda: None)]:
            layout.addWidget(button(text, partial(self._choose, message, action)))
        self._rows.addWidget(row)
        for oldest in [shown for shown in self._shown if shown not in self._offers][:-_MAX_MESSAGES]:
            self.remove(oldest)
        self.show()

    def remove(self, message: str) -> None:
        if row := self._shown.pop(message, None):
            discard(row)
        self.setVisible(bool(self._shown))

    def _choose(self, message: str, action: Callable[[], object]) -> None:
        self.remove(message)
        action()
