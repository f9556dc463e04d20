"""Where people add their office's own terms."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QVBoxLayout, QWidget

from fumikura import save_user_synonyms, user_synonyms
from fumikura.base.i18n import tr
from fumikura.gui.widgets import label


class SynonymsDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Words that mean the same"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.text = QPlainTextEdit(user_synonyms())
        self.text.setAccessibleName(self.windowTitle())
        self.text.setPlaceholderText("情報システム課、情シス\n稟議書、決裁書、伺い書")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self._save)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(
            label(
                tr(
                    "Write one group on each line, with commas between its words. A question that uses one of them finds the others. Common office terms are built in."
                )
            )
        )
        layout.addWidget(self.text)
        layout.addWidget(buttons)
        self.resize(520, 380)

    def _save(self) -> None:
        save_user_synonyms(self.text.toPlainText())
        self.accept()
