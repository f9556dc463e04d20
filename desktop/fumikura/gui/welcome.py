"""What the middle of the window shows before the first question: first folders, then models, then examples."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from fumikura.base.i18n import tr
from fumikura.base.places import samples_copy
from fumikura.gui.documents.changes import Changes
from fumikura.gui.documents.listing import Listing
from fumikura.gui.models.first_run import ModelOffer
from fumikura.gui.parts.widgets import button, caption, column, frame, label, row, scrolling

SAMPLE_QUESTIONS = (
    "年次有給休暇は何日もらえますか",
    "部長の宿泊費の上限はいくらですか",
    "パソコンをなくしたときの連絡先は？",
)
_WIDTH_IN_LINES, _ROOMY_LINES = 27, 21


class Welcome(QWidget):
    question_chosen = Signal(str)

    def __init__(self, changes: Changes, offer: ModelOffer) -> None:
        super().__init__()
        self.offer = offer
        self._has_folders = False
        self._emblem = caption()
        self._emblem.setPixmap(QApplication.windowIcon().pixmap(QSize(56, 56)))
        self._heading, self._hint = label(tr("Ask your own documents"), "large"), label(role="hint")
        add = button(tr("Choose a folder…"), changes.choose_folder, "primary")
        self._start = frame(
            column(
                row(caption("1 / 2", "number"), title := label(tr("Choose your documents"), "heading"), grows=title),
                label(tr("PDF, Word, Excel, PowerPoint, mail and scans. You can also drop folders on this window.")),
                column(add, button(tr("Try the sample documents"), changes.add_samples)),
                spacing=10,
                margins=(18, 16),
            ),
            "panel",
        )
        examples = [button(text, partial(self.question_chosen.emit, text), "choice") for text in SAMPLE_QUESTIONS]
        self._examples = frame(column(label(tr("Questions to try on the samples"), "quiet"), *examples, spacing=6))
        for text in (self._heading, self._hint):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        pieces = (row(None, self._emblem, None), self._heading, self._hint, self._start, offer, self._examples)
        self._page = frame(column(None, *pieces, None, spacing=12, margins=(18, 12)))
        self.setLayout(column(scrolling(frame(row(self._page, grows=self._page)))))
        offer.toggled.connect(self._arrange)
        self._page.hide()  # Until it is known whether the library is empty.

    def show_listing(self, listing: Listing) -> None:
        self._has_folders = bool(listing.roots)
        self._examples.setVisible(str(samples_copy()) in listing.roots and listing.passages > 0)
        self.offer.set_due(self._has_folders)
        self._arrange()
        self._page.show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        self._page.setMaximumWidth(_WIDTH_IN_LINES * self.fontMetrics().lineSpacing() + 60)
        self._start.setVisible(not self._has_folders)
        for part in (self._heading, self._hint):
            part.setVisible(self.offer.isHidden())
        self._emblem.setVisible(
            self.offer.isHidden() and self.height() > _ROOMY_LINES * self.fontMetrics().lineSpacing()
        )
        self._hint.setText(
            tr("Type a question below. The sentences that answer it are shown with their source.")
            if self._has_folders
            else tr("Your files are only read, and nothing leaves this computer.")
        )
