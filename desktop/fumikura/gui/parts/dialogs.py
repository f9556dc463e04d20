"""Dialogs: the frame that they share, and the two short questions."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QPushButton, QWidget

from fumikura import FumikuraError
from fumikura.base.i18n import tr
from fumikura.gui.parts.widgets import Action, Piece, button, column, label, row, say


class Dialog(QDialog):
    """Never larger than the screen, and deleted when it is closed."""

    def __init__(self, parent: QWidget, title: str, width: int, height: int = 0) -> None:
        super().__init__(parent.window())  # A pane's style must not reach it.
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        scale = max(1, self.fontMetrics().height() / 20)
        self._first_size = (QSize(width, height) * scale).boundedTo(self.screen().availableSize() - QSize(20, 50))

    def lay_out(self, *pieces: Piece, grows: Piece = None) -> None:
        self.setLayout(layout := column(*pieces, grows=grows, spacing=12, margins=(20, 16)))
        self.resize(
            self._first_size.width(), self._first_size.height() or layout.totalHeightForWidth(self._first_size.width())
        )

    def close_button(self) -> QPushButton:
        return button(tr("Close"), self.reject)

    def cancel_button(self) -> QPushButton:
        return button(tr("Cancel"), self.reject)


def confirm(parent: QWidget, question: str, explanation: str, verb: str, action: Action) -> None:
    """The button says what will happen. Enter declines."""
    dialog = Dialog(parent, "Fumikura", 460)
    cancel = dialog.cancel_button()
    texts = [label(text, role) for text, role in ((question, "heading"), (explanation, "")) if text]
    dialog.lay_out(*texts, row(None, agree := button(verb, dialog.accept), cancel))
    for choice in (agree, cancel):
        choice.setAutoDefault(True)
    cancel.setDefault(True)
    cancel.setFocus()
    dialog.accepted.connect(lambda: action())
    dialog.open()


class TextPrompt(Dialog):
    """It stays open, and says why, while `use` refuses the text."""

    def __init__(self, parent: QWidget, prompt: str, note: str, use: Callable[[str], object], text: str = "") -> None:
        super().__init__(parent, "Fumikura", 460)
        self._use = use
        self.field = QLineEdit(text)
        self.field.setAccessibleName(prompt)
        self.refusal = label(role="danger")
        self.refusal.hide()
        agree = button("OK", self._submit, "primary")
        heading, cancel = label(prompt, "title"), self.cancel_button()
        self.lay_out(heading, self.field, self.refusal, label(note, "quiet"), row(None, agree, cancel))
        agree.setDefault(True)
        cancel.setAutoDefault(True)

    def _submit(self) -> None:
        try:
            self._use(self.field.text())
        except FumikuraError as error:
            say(self.refusal, str(error))
        else:
            self.accept()
