"""The result of a check-up."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from fumikura import Finding
from fumikura.base.i18n import tr
from fumikura.gui.parts.dialogs import Dialog
from fumikura.gui.parts.widgets import button, column, frame, label, picture, row, scrolling

_SYMBOLS = {"problem": "problem", "warning": "warning", "ok": "done"}


class FindingsDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Check-up"), 720, 480)
        self._report = ""
        self._waiting = label(tr("Checking this computer and the library"), "hint")
        self._rows = column(self._waiting, spacing=10)
        self._copy = button(tr("Copy"), lambda: QGuiApplication.clipboard().setText(self._report), symbol="copy")
        self._copy.setEnabled(False)
        body = scrolling(frame(column(self._rows, None)))
        body.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        body.setAccessibleName(self.windowTitle())
        self.lay_out(body, row(self._copy, None, self.close_button()), grows=body)

    def show_findings(self, findings: list[Finding]) -> None:
        self._waiting.hide()
        self._report = "\n".join(map(str, findings))
        self._copy.setEnabled(True)
        for finding in sorted(findings, key=lambda finding: list(_SYMBOLS).index(finding.level)):
            text = label(finding.text, selectable=True)
            text.setAccessibleName(str(finding))
            self._rows.addLayout(row(picture(_SYMBOLS[finding.level], 18), text, grows=text, spacing=10))
