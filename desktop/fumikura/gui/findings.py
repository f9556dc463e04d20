"""The result of a check-up."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QVBoxLayout, QWidget

from fumikura import Finding
from fumikura.base.i18n import tr
from fumikura.gui.widgets import button


def show_findings(parent: QWidget, findings: list[Finding]) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(tr("Check-up"))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    text = QPlainTextEdit("\n\n".join(map(str, findings)))
    text.setReadOnly(True)
    layout = QVBoxLayout(dialog)
    layout.addWidget(text)
    layout.addWidget(button(tr("Close"), dialog.close), alignment=Qt.AlignmentFlag.AlignRight)
    dialog.resize(720, 480)
    dialog.show()
