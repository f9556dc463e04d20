"""A piece of evidence as a card, and the badges that say at a glance how far an answer can be trusted."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QLabel

from fumikura import Answer, Quote
from fumikura.base.i18n import tr
from fumikura.gui.parts.marking import with_cell_bars
from fumikura.gui.parts.widgets import OneLine, caption, column, label, row, tooltip


def badges(answer: Answer) -> list[QLabel]:
    if answer.answer is None or answer.forgotten:
        return []
    cited = answer.citations
    is_doubtful = bool(answer.unsupported or answer.unfounded or any(quote.newer for quote in cited))
    possible = (
        (not answer.certain, tr("Not certain"), "pill-caution"),
        (answer.unsupported, tr("Figures or names not in the evidence"), "pill-danger"),
        (answer.unfounded, tr("Sentences with no source"), "pill-danger"),
        (any(quote.newer for quote in cited), tr("From an older version"), "pill-danger"),
        (answer.changed_sources, tr("The file has changed or gone"), "pill-caution"),
        (any(quote.older for quote in cited), tr("An older version differs"), "pill-caution"),
        (any(quote.ocr for quote in cited), tr("Read by OCR"), "pill-caution"),
        (answer.cut_short, tr("Cut short"), "pill-caution"),
        (answer.is_from_table, tr("From a table"), "pill"),
        (
            answer.certain and not (answer.model or answer.is_from_table or answer.is_of_documents),
            tr("Only quoting"),
            "pill",
        ),
        (answer.model and cited and not is_doubtful, tr("Each sentence has a source"), "pill-good"),
    )
    return [caption(text, role) for holds, text, role in possible if holds]


class EvidenceCard(QFrame):
    chosen = Signal()

    def __init__(self, number: int, quote: Quote) -> None:
        super().__init__()
        self.quote = quote
        self.setObjectName("card")
        self.setAccessibleName(f"[{number}] {quote.path.name} {quote.location} {quote.labelled}")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        source = OneLine(f"{quote.path.name}　{quote.location}", "quiet")
        source.setToolTip(tooltip(f"{quote.path}\n{quote.location}"))
        heading = row(caption(str(number), "number"), source, grows=source)
        for holds, text in ((quote.newer, tr("Older version")), (quote.ocr, "OCR")):
            if holds:
                heading.addWidget(caption(text, "pill-caution"))
        self.setLayout(layout := column(heading, label(with_cell_bars(quote.labelled)), spacing=3, margins=(10, 8)))
        if remarks := quote.remarks():
            layout.addWidget(label("\n".join(remarks), "remark" if quote.older or quote.newer else "quiet"))

    def set_current(self, is_current: bool) -> None:
        if bool(self.property("current")) != is_current:
            self.setProperty("current", is_current)
            self.style().polish(self)
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.chosen.emit()
        else:
            super().keyPressEvent(event)
