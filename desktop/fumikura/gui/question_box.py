"""Where the question is typed."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit

from fumikura.base.i18n import tr


class QuestionBox(QPlainTextEdit):
    """Enter sends and Shift+Enter breaks the line. While an IME is composing, Enter is the IME's."""

    submitted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._composing = False
        self.setAccessibleName(tr("Question"))
        self.setPlaceholderText(tr("Ask about your documents"))
        self.setTabChangesFocus(True)
        self.setFixedHeight(self.fontMetrics().lineSpacing() * 2 + 16)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._composing = bool(event.preeditString())
        super().inputMethodEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not is_enter or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            super().keyPressEvent(event)
        elif not self._composing:
            self.submitted.emit()
