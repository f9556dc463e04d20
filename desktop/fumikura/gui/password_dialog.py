"""Asking for a protected file's password."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QVBoxLayout, QWidget

from fumikura.base.i18n import tr
from fumikura.gui.widgets import label


class PasswordDialog(QDialog):
    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Fumikura")
        self.setMinimumWidth(420)
        prompt = tr("Password for {name}:", name=name)
        self.field = QLineEdit()
        self.field.setEchoMode(QLineEdit.EchoMode.Password)
        self.field.setAccessibleName(prompt)
        note = tr(
            "The password is not saved. The file's text is kept in the library on this computer, where it can be searched without the password."
        )
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        for widget in (label(prompt), self.field, label(note, "quiet"), buttons):
            layout.addWidget(widget)
