"""One question with its answer and its evidence, or with every match."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from fumikura import Answer, Progress, Quote, SearchResult
from fumikura.base.i18n import tr
from fumikura.gui.conversation.answer_view import AnswerView
from fumikura.gui.conversation.cards import EvidenceCard, badges
from fumikura.gui.conversation.match_list import Matches, MatchList
from fumikura.gui.exporting.plain import copy_answer
from fumikura.gui.parts.flow import Flow
from fumikura.gui.parts.widgets import button, column, discard, frame, label, row, say

_CARDS_AT_FIRST = 3
_ROWS_IN_VIEW = 5
_COPIED_MILLISECONDS = 2000


class Turn(QWidget):
    chosen = Signal(object, int)
    """Quotes, and the index of the one to show."""
    suggested = Signal(object, int)
    """The same, unasked. With none, an earlier question's source must not seem to be this one's."""
    model_wanted = Signal()
    export_wanted = Signal(object)
    comparison_wanted = Signal(object, str)
    """An answer on what changed, and the suffix of the file that is to be saved."""

    def __init__(self, question: str, scope: str = "") -> None:
        super().__init__()
        self.question = question
        self.answer: Answer | None = None
        self.matches: MatchList | None = None
        self.cards: list[EvidenceCard] = []
        self._evidence: list[Quote] = []
        self._shows_all = False
        self.view = AnswerView()
        self.view.citation_clicked.connect(lambda index: self.chosen.emit(self._evidence, index))
        self.state, self.caution = label(tr("Searching"), "hint"), label(role="caution", selectable=True)
        self._scope, self.follow_up = label(scope, "remark"), label(role="quiet")
        self._heading = label(role="quiet")
        self._badges, self._actions = frame(Flow()), frame(Flow())
        self._cards = column(spacing=6)
        self._more = button("", self._show_all, "link")
        notes = (self._scope, self.follow_up, self._badges)
        rest = (self.state, self.caution, self._actions, self._heading, self._cards, row(self._more, None))
        self._layout = column(label(question, "question", selectable=True), *notes, self.view, *rest)
        self.setLayout(self._layout)
        for widget in (*notes, self.view, self.caution, self._actions, self._heading, self._more):
            widget.hide()
        say(self._scope, scope)

    def show_progress(self, progress: Progress) -> None:
        self.state.setText(str(progress))

    def show_evidence(self, found: SearchResult) -> None:
        say(self.follow_up, "\n".join(found.readings()))
        say(self._heading, (tr("Evidence") if found.certain else tr("Nearest passages")) * bool(found.evidence))
        if is_new := found.evidence != self._evidence:
            while self.cards:
                discard(self.cards.pop())
            self._evidence = found.evidence
        self._add_cards()
        if is_new and found.answerable and found.evidence:
            self.suggested.emit(self._evidence, 0)

    def add_text(self, text: str) -> None:
        self.state.setText(tr("Writing. The answer is checked when it is finished."))
        self.view.show()
        self.view.write(text)

    def show_answer(self, answer: Answer) -> None:
        self.answer = answer
        self.show_evidence(answer)
        self.view.show()
        self.view.show_answer(answer)
        self._fill(self._badges, badges(answer))
        is_quoted = bool(answer.certain and not answer.model and not answer.forgotten)
        cautions = answer.cautions()
        self.state.setObjectName("quiet")
        self.style().polish(self.state)
        if answer.answer is None:
            say(self.state, tr("This can be a miss. Look at the nearest passages, or try other words."))
        else:
            written = tr("Written by {model}", model=answer.model) if answer.model else ""
            say(self.state, cautions.pop(0) if is_quoted else written)
        if unread := [hit.path.name for hit in answer.hits if not hit.text]:
            cautions.append(tr("A file whose name matches could not be read: {names}", names=", ".join(unread)))
        say(self.caution, "\n".join(cautions))
        self._copy = button(tr("Copy with sources"), self._copy_answer, "link", "copy")
        may_gain = is_quoted and not answer.is_from_table
        offer = [button(tr("Set up a model that writes answers…"), self.model_wanted.emit, "link")] if may_gain else []
        offer[:0] = self._comparisons(answer)
        self._fill(self._actions, [self._copy, *offer] if answer.answer else offer)
        if answer.has_rows:
            self._offer_csv()
        if not answer.answerable or answer.forgotten:
            self.suggested.emit([], 0)
        elif answer.cited and answer.cited[0] != 0:  # The first is on show already.
            self.suggested.emit(self._evidence, answer.cited[0])

    def _comparisons(self, answer: Answer) -> list[QPushButton]:
        forms = {".docx": tr("Save the comparison for Word…"), ".xlsx": tr("Save the comparison for Excel…")}
        return [
            button(text, partial(self.comparison_wanted.emit, answer, suffix), "link", "export")
            for suffix, text in forms.items()
            if answer.compared
        ]

    def show_matches(self, matches: Matches) -> None:
        self.state.setText(tr("Passages that hold every word: {count:,}", count=len(matches.quotes)))
        if matches.quotes:
            self._offer_csv()
            self.matches = MatchList(tr("List every match"))
            self._layout.addWidget(self.matches)
            self.matches.ensurePolished()
            self.matches.setFixedHeight(self.matches.row_height * min(len(matches.quotes), _ROWS_IN_VIEW) + 2)
            self.matches.show_matches(matches)
            self.matches.chosen.connect(self.chosen)
        self.suggested.emit(matches.quotes, 0)

    def show_stopped(self) -> None:
        is_begun = bool(self.view.toPlainText())
        self._end_with(tr("Stopped. What was written has not been checked.") if is_begun else tr("Stopped."))

    def show_failure(self, message: str) -> None:
        unchecked = "\n" + tr("What was written has not been checked.") if self.view.toPlainText() else ""
        self._end_with(message + unchecked)

    def _offer_csv(self) -> None:
        self._fill(self._actions, [button(tr("Save as CSV…"), lambda: self.export_wanted.emit(self), "link", "export")])

    def _end_with(self, message: str) -> None:
        self.state.hide()
        say(self.caution, message)

    def follow(self, shown: object) -> None:
        """Mark the quote that the source pane shows."""
        if any(quote is shown for quote in self._evidence[len(self.cards) :]):
            self._show_all()
        for card in self.cards:
            card.set_current(card.quote is shown)
        if self.matches:
            self.matches.follow(shown)

    def _add_cards(self) -> None:
        cited = self.answer.cited if self.answer else []
        count = len(self._evidence) if self._shows_all else max(_CARDS_AT_FIRST, max(cited, default=0) + 1)
        for index, quote in list(enumerate(self._evidence))[len(self.cards) : count]:
            self.cards.append(card := EvidenceCard(index + 1, quote))
            card.chosen.connect(lambda index=index: self.chosen.emit(self._evidence, index))
            self._cards.addWidget(card)
        self._more.setText(tr("Show {count:,} more", count=len(self._evidence) - len(self.cards)))
        self._more.setVisible(len(self.cards) < len(self._evidence))

    def _show_all(self) -> None:
        first, had_focus, self._shows_all = len(self.cards), self._more.hasFocus(), True
        self._add_cards()
        if had_focus:
            self.cards[first].setFocus(Qt.FocusReason.TabFocusReason)

    def _fill(self, holder: QWidget, widgets: Sequence[QWidget]) -> None:
        layout = holder.layout()
        assert layout is not None
        for widget in widgets:
            layout.addWidget(widget)
        holder.setVisible(bool(widgets))

    def _copy_answer(self) -> None:
        if self.answer:
            copy_answer(self.answer)
            self._copy.setText(tr("Copied"))
            QTimer.singleShot(_COPIED_MILLISECONDS, self, lambda: self._copy.setText(tr("Copy with sources")))
