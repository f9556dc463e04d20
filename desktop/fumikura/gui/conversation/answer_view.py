"""An answer's text, with its citations as links and its doubtful parts marked."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from PySide6.QtCore import QSizeF, Qt, QUrl, Signal
from PySide6.QtGui import QContextMenuEvent, QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QMenu, QTextBrowser

from fumikura import Answer
from fumikura.base.i18n import tr
from fumikura.gui.parts.marking import with_cell_bars
from fumikura.gui.parts.theme import CITATION, DOUBT, DOUBT_LINE, UNSURE
from fumikura.gui.parts.widgets import add_action, tooltip


class Piece(NamedTuple):
    text: str
    kind: Literal["plain", "gap", "doubt", "unsupported", "citation", "unfounded"] = "plain"
    """A gap keeps a mark on the line of its sentence."""
    source: int = 0
    """Of a citation, its index in the evidence."""


def pieces_of(answer: Answer) -> Iterator[Piece]:
    """The answer as it is shown, copied and printed."""
    if answer.answer is None:
        yield Piece(tr("The documents do not seem to say."))
        return
    text, written = answer.answer, 0
    if not answer.certain and answer.sentences:  # Its own first words say so.
        yield Piece(text[: (written := answer.sentences[0].start)], "doubt")
    doubtful = "|".join(map(re.escape, sorted(answer.unsupported, key=len, reverse=True))) or "(?!)"
    for sentence in answer.sentences:
        for index, part in enumerate(re.split(rf"(?<!\d)(?<!\d[,.，．])({doubtful})", text[written : sentence.end])):
            yield Piece(with_cell_bars(part), "unsupported" if index % 2 else "plain")
        written = sentence.end
        marks = [Piece(f"[{source + 1}]", "citation", source) for source in sentence.sources]
        for mark in marks or ([Piece(tr("[no source]"), "unfounded")] if sentence in answer.unfounded else []):
            yield from (Piece(" ", "gap"), mark)
        if text[written : written + 1].strip():
            yield Piece(" ")
    yield Piece(text[written:].rstrip())


def style_of(piece: Piece) -> QTextCharFormat:
    style = QTextCharFormat()
    if piece.kind not in ("plain", "gap"):
        style.setBackground({"citation": CITATION, "doubt": UNSURE}.get(piece.kind, DOUBT))
        style.setFontWeight(QFont.Weight.Bold)
    if piece.kind == "unsupported":  # Not by colour alone.
        style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        style.setUnderlineColor(DOUBT_LINE)
    return style


class AnswerView(QTextBrowser):
    """As tall as its text. It is written through a cursor, so nothing in it is parsed as markup."""

    citation_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("answer")
        self.setAccessibleName(tr("Answer"))
        self.setOpenLinks(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(1)
        self.document().setDocumentMargin(2)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.anchorClicked.connect(self._follow)

    def write(self, text: str, style: QTextCharFormat | None = None) -> None:
        cursor, spacing = QTextCursor(self.document()), QTextBlockFormat()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        spacing.setLineHeight(112, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        cursor.setBlockFormat(spacing)
        cursor.insertText(text, style or QTextCharFormat())

    def show_answer(self, answer: Answer) -> None:
        self.clear()
        for piece in pieces_of(answer):
            style = style_of(piece)
            if piece.kind == "citation":
                quote = answer.evidence[piece.source]
                style.setAnchor(True)
                style.setAnchorHref(f"evidence:{piece.source}")
                style.setToolTip(tooltip(f"{quote.path.name} {quote.location}\n{quote.labelled}"))
            elif piece.kind in ("unsupported", "unfounded"):
                style.setToolTip(tr("The evidence does not say this."))
            self.write("\u00a0" if piece.kind == "gap" else piece.text, style)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """Qt's own menu would offer a citation's inner address."""
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        add_action(menu, tr("Copy"), self.copy, self.textCursor().hasSelection())
        add_action(menu, tr("Select all"), self.selectAll)
        menu.popup(event.globalPos())

    def _follow(self, link: QUrl) -> None:
        self.citation_clicked.emit(int(link.path()))

    def _fit(self, size: QSizeF) -> None:
        self.setFixedHeight(int(size.height()) + 2)
