"""One question with its answer and its evidence."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from fumikura import Answer, Progress, Quote, SearchResult
from fumikura.base.i18n import tr
from fumikura.gui.answer_view import AnswerView
from fumikura.gui.match_list import MatchList
from fumikura.gui.widgets import button, discard, label


class EvidenceCard(QFrame):
    chosen = Signal(object)

    def __init__(self, number: int, quote: Quote) -> None:
        super().__init__()
        self.quote = quote
        source = f"[{number}] {quote.path.name}　{quote.location}"
        self.setObjectName("card")
        self.setAccessibleName(f"{source} {quote.text}")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        layout = QVBoxLayout(self)
        layout.setSpacing(2)
        layout.addWidget(label(source, "quiet"))
        if quote.columns not in quote.text:
            layout.addWidget(label(quote.columns.replace("\t", " | "), "quiet"))
        layout.addWidget(label(quote.text.replace("\t", " | ")))
        if remarks := quote.remarks():
            layout.addWidget(label("\n".join(remarks), "caution" if quote.older or quote.newer else "quiet"))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(self.quote)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.chosen.emit(self.quote)
        else:
            super().keyPressEvent(event)


class Turn(QWidget):
    quote_chosen = Signal(object)
    model_wanted = Signal()

    def __init__(self, question: str, scope: str) -> None:
        super().__init__()
        self.answer: Answer | None = None
        self.cards: list[EvidenceCard] = []
        self.view = AnswerView()
        self.view.citation_clicked.connect(lambda index: self.quote_chosen.emit(self.cards[index].quote))
        self.state, self.caution = label(tr("Searching"), "quiet"), label(role="caution", selectable=True)
        self._heading, self._follow_up = label(role="title"), label(role="quiet")
        self._layout = QVBoxLayout(self)
        for widget in (
            label(f"{question}\n{scope}".strip(), "question", selectable=True),
            self._follow_up,
            self.view,
            self.state,
            self.caution,
            self._heading,
        ):
            self._layout.addWidget(widget)
        for widget in (self._follow_up, self.view, self.caution, self._heading):
            widget.hide()

    def show_progress(self, progress: Progress) -> None:
        self.state.setText(str(progress))

    def show_evidence(self, found: SearchResult) -> None:
        if found.searched:
            self._follow_up.setText(tr("Taken as a follow-up: {question}", question=found.searched))
            self._follow_up.show()
        if [card.quote for card in self.cards] == found.evidence:
            return
        while self.cards:
            discard(self.cards.pop())
        self._heading.setText(tr("Evidence") if found.answerable else tr("Nearest passages"))
        self._heading.setVisible(bool(found.evidence))
        for number, quote in enumerate(found.evidence, start=1):
            self.cards.append(card := EvidenceCard(number, quote))
            card.chosen.connect(self.quote_chosen)
            self._layout.addWidget(card)

    def add_text(self, text: str) -> None:
        self.state.setText(tr("Writing. The answer is checked when it is finished."))
        self.view.show()
        self.view.write(text)

    def show_answer(self, answer: Answer) -> None:
        self.answer = answer
        self.show_evidence(answer)
        self.view.show()
        self.view.show_answer(answer)
        if answer.answer is None:
            self.view.write(tr("The documents do not seem to say."))
        self.state.setText(tr("Written by {model}", model=answer.model))
        self.state.setVisible(answer.model is not None)
        unread = [hit.path.name for hit in answer.hits if not hit.text]
        missed = [tr("A file whose name matches could not be read: {names}", names=", ".join(unread))] if unread else []
        self._warn("\n".join(answer.cautions() + missed))
        if answer.answer and not answer.model:
            offer = button(tr("Set up a model that writes answers…"), self.model_wanted.emit)
            self._layout.insertWidget(self._layout.indexOf(self._heading), offer, alignment=Qt.AlignmentFlag.AlignLeft)

    def show_matches(self, found: SearchResult) -> None:
        self.state.setText(tr("Passages that hold every word: {count:,}", count=len(found.hits)))
        if found.hits:
            self._layout.addWidget(matches := MatchList(found.hits))
            matches.quote_chosen.connect(self.quote_chosen)

    def show_stopped(self) -> None:
        self.show_failure(
            tr("Stopped. What was written has not been checked.") if self.view.toPlainText() else tr("Stopped.")
        )

    def show_failure(self, message: str) -> None:
        self.state.hide()
        self._warn(message)

    def _warn(self, message: str) -> None:
        self.caution.setText(message)
        self.caution.setVisible(bool(message))
