"""An answer's text, with its citations as links and its doubtful parts marked."""

import re

from PySide6.QtCore import QSizeF, Qt, QUrl, Signal
from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QTextBrowser

from fumikura import Answer
from fumikura.base.i18n import tr
from fumikura.gui.widgets import marked

_DOUBT = QColor(230, 60, 60, 80)


class AnswerView(QTextBrowser):
    """As tall as its text. It is written through a cursor, so nothing in it is parsed as markup."""

    citation_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Answer"))
        self.setOpenLinks(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAutoFillBackground(False)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 1.15)
        self.setFont(font)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.anchorClicked.connect(self._follow)

    def write(self, text: str, style: QTextCharFormat | None = None) -> None:
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.insertText(text, style or QTextCharFormat())

    def show_answer(self, answer: Answer) -> None:
        self.clear()
        text, written = answer.answer or "", 0
        doubtful = "|".join(map(re.escape, sorted(answer.unsupported, key=len, reverse=True))) or "(?!)"
        for sentence in answer.sentences:
            for index, piece in enumerate(re.split(rf"(?<![\d,.])({doubtful})", text[written : sentence.end])):
                self.write(piece, marked(_DOUBT) if index % 2 else None)
            written = sentence.end
            for source in sentence.sources:
                self.write(" ")
                self.write(f"[{source + 1}]", self._link(source))
            if sentence in answer.unfounded:
                self.write(" ")
                self.write(tr("[no source]"), marked(_DOUBT))

    def _link(self, source: int) -> QTextCharFormat:
        style = QTextCharFormat()
        style.setAnchor(True)
        style.setAnchorHref(f"evidence:{source}")
        style.setForeground(self.palette().link())
        style.setFontUnderline(True)
        return style

    def _follow(self, link: QUrl) -> None:
        self.citation_clicked.emit(int(link.path()))

    def _fit(self, size: QSizeF) -> None:
        self.setFixedHeight(int(size.height()) + 2)
