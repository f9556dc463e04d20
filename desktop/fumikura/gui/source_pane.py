"""The right pane: a quote, marked, within the text around it."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QColor, QDesktopServices, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QHBoxLayout, QTextEdit, QVBoxLayout, QWidget

from fumikura import Library, Quote, Surroundings
from fumikura.base.i18n import tr
from fumikura.gui.jobs import Jobs
from fumikura.gui.widgets import button, label, marked, tooltip

_HIGHLIGHT = QColor(255, 210, 0, 110)


class SourcePane(QWidget):
    def __init__(self, library: Library, jobs: Jobs) -> None:
        super().__init__()
        self._library, self._jobs = library, jobs
        self._quote: Quote | None = None
        self.title, self.location = label(tr("Source"), "title"), label(role="quiet", selectable=True)
        self.warning = label(role="caution")
        self.text = QTextEdit()
        self.text.setReadOnly(True)
        self.text.setAccessibleName(tr("Source"))
        self.text.setPlaceholderText(tr("Click a citation to see it here."))
        self.text.document().setDocumentMargin(10)
        self._buttons = [button(tr("Open the file"), self._open_file), button(tr("Open its folder"), self._open_folder)]
        row = QHBoxLayout()
        for action in self._buttons:
            action.setEnabled(False)
            row.addWidget(action)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self.title, self.location, self.warning, self.text):
            layout.addWidget(widget)
        layout.addLayout(row)
        self.location.hide()
        self.warning.hide()

    def show_quote(self, quote: Quote) -> None:
        self._quote = quote
        self._jobs.start(
            lambda _: self._library.surroundings(quote),
            lambda found: self._show(quote, found),
            on_failed=lambda message: self._show(quote, Surroundings("", "", message)),
        )

    def _show(self, quote: Quote, around: Surroundings) -> None:
        if quote is not self._quote:
            return
        self.title.setText(quote.path.name)
        self.title.setToolTip(tooltip(str(quote.path)))
        self.location.setText(quote.location)
        self.location.show()
        misread = tr(
            "This text was recognised from a picture (OCR) and may hold misread characters. Check figures and dates against the file."
        )
        self.warning.setText("\n".join(filter(None, (around.warning, misread if quote.ocr else None))))
        self.warning.setVisible(bool(self.warning.text()))
        for action in self._buttons:
            action.setEnabled(True)
        self.text.clear()
        cursor, spacing = self.text.textCursor(), QTextBlockFormat()
        spacing.setBottomMargin(6)
        cursor.setBlockFormat(spacing)
        # Written piece by piece, as Qt's offsets are UTF-16 units and ours are not.
        cursor.insertText(around.before.replace("\t", " | "), QTextCharFormat())
        start = cursor.position()
        cursor.insertText(quote.text.replace("\t", " | "), marked(_HIGHLIGHT))
        cursor.insertText(around.after.replace("\t", " | "), QTextCharFormat())
        cursor.setPosition(start, QTextCursor.MoveMode.MoveAnchor)
        self.text.setTextCursor(cursor)
        bar = self.text.verticalScrollBar()
        bar.setValue(bar.value() + self.text.cursorRect().top() - self.text.viewport().height() // 3)

    def _open_file(self) -> None:
        if self._quote:
            self._open(str(self._quote.path))

    def _open_folder(self) -> None:
        if self._quote:
            self._open(str(self._quote.path.parent))

    def _open(self, path: str) -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
            self.warning.setText(tr("{path} could not be opened.", path=path))
            self.warning.show()
