"""What the middle of the window shows before the first question."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from fumikura.base.i18n import tr
from fumikura.gui.widgets import button, label

SAMPLE_QUESTIONS = (
    "年次有給休暇は何日もらえますか",
    "部長の宿泊費の上限はいくらですか",
    "パソコンをなくしたときの連絡先は？",
)


class Welcome(QWidget):
    add_requested = Signal()
    samples_requested = Signal()
    question_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        heading = label(tr("Ask your own documents"), "title")
        font = heading.font()
        font.setPointSizeF(font.pointSizeF() * 1.6)
        heading.setFont(font)
        self._hint = label()
        self.samples_button = button(tr("Try the sample documents"), self.samples_requested.emit)
        self._starters = [button(tr("Add a folder…"), self.add_requested.emit), self.samples_button]
        self.examples = [button(text, partial(self.question_chosen.emit, text)) for text in SAMPLE_QUESTIONS]
        layout = QVBoxLayout(self)
        layout.setSpacing(12)
        layout.addStretch(2)
        for text in (heading, self._hint):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
            layout.addWidget(text)
        for choice in (*self._starters, *self.examples):
            choice.setMinimumSize(300, 36)
            layout.addWidget(choice, alignment=Qt.AlignmentFlag.AlignHCenter)
        layout.addStretch(3)
        self.show_state(has_documents=False, has_samples=False)

    def show_state(self, has_documents: bool, has_samples: bool) -> None:
        if has_documents:
            self._hint.setText(tr("Type a question below. The sentences that answer it are shown with their source."))
        else:
            self._hint.setText(
                tr(
                    "Add a folder of documents: PDF, Word, Excel, mail, scans and more.\nThey are only read, and nothing leaves this computer."
                )
            )
        for starter in self._starters:
            starter.setVisible(not has_documents)
        for example in self.examples:
            example.setVisible(has_samples)
