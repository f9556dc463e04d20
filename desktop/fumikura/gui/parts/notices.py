"""Messages along the top of the window. They wait there and never block it."""

from PySide6.QtWidgets import QFrame, QWidget

from fumikura.base.i18n import tr
from fumikura.gui.parts.widgets import Action, button, column, discard, frame, label, row, tool

_MAX_MESSAGES = 3


class Notices(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._rows = column(spacing=0)
        self.setLayout(self._rows)
        self._shown: dict[str, QFrame] = {}
        self._said: set[str] = set()
        self.hide()

    @property
    def messages(self) -> list[str]:
        return list(self._shown)

    def add(self, message: str, offer: tuple[str, Action] | None = None) -> None:
        self._said.add(message)
        if message in self._shown:
            return
        text = label(message, selectable=True)
        layout = row(text, grows=text, margins=(14, 5))
        if offer:
            layout.addWidget(button(offer[0], lambda: self._take(message, offer[1])))
        layout.addWidget(tool("close", tr("Close"), lambda: self.remove(message)))
        self._shown[message] = frame(layout, "notice")
        self._rows.addWidget(self._shown[message])
        for oldest in self.messages[:-_MAX_MESSAGES]:
            self.remove(oldest)
        self.show()

    def add_once(self, message: str) -> None:
        """For work that nobody asked for, which would say the same every few minutes."""
        if message not in self._said:
            self.add(message)

    def remove(self, message: str) -> None:
        if shown := self._shown.pop(message, None):
            discard(shown)
        self.setVisible(bool(self._shown))

    def clear(self) -> None:
        for message in self.messages:
            self.remove(message)

    def _take(self, message: str, action: Action) -> None:
        self.remove(message)
        action()
