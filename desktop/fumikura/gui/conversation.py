"""The middle pane: questions and their answers."""

import threading

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QScrollArea, QSizePolicy, QStackedWidget, QVBoxLayout, QWidget

from fumikura import Answer, Library, Monitor, SearchResult
from fumikura.base.i18n import tr
from fumikura.gui.jobs import Jobs
from fumikura.gui.question_box import QuestionBox
from fumikura.gui.reading_ahead import ReadingAhead
from fumikura.gui.scope_bar import ScopeBar
from fumikura.gui.turn import Turn
from fumikura.gui.welcome import Welcome
from fumikura.gui.widgets import button


class Conversation(QWidget):
    quote_chosen = Signal(object)
    model_wanted = Signal()

    def __init__(self, library: Library, jobs: Jobs) -> None:
        super().__init__()
        self._library, self._jobs = library, jobs
        self._cancel: threading.Event | None = None
        self.turns: list[Turn] = []
        self.welcome = Welcome()
        self.welcome.question_chosen.connect(self.ask)
        self.scope_bar = ScopeBar()
        self.box = QuestionBox()
        self.reading_ahead = ReadingAhead(library, jobs)
        self.box.textChanged.connect(self._typed)
        self.box.submitted.connect(self._send)
        self.send_button, self.stop_button = button(tr("Ask"), self._send), button(tr("Stop"), self.stop)
        self.stop_button.hide()

        page = QWidget()
        self._column = QVBoxLayout(page)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addStretch(1)
        self._scroll = QScrollArea()
        self._scroll.setWidget(page)
        self._scroll.setWidgetResizable(True)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._following = False
        self._scroll.verticalScrollBar().rangeChanged.connect(self._keep_newest_in_view)
        self._scroll.verticalScrollBar().actionTriggered.connect(self._stop_following)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self._scroll)

        entry = QHBoxLayout()
        entry.addWidget(self.box, 1)
        for action in (self.send_button, self.stop_button):
            action.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
            entry.addWidget(action)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 0, 4, 0)
        layout.addWidget(self._pages, 1)
        layout.addWidget(self.scope_bar)
        layout.addLayout(entry)

    def ask(self, question: str) -> None:
        self.reading_ahead.stop()
        after, thorough = self._last_answer(), self.scope_bar.thorough.isChecked()
        turn = Turn(question, self.scope_bar.describe())
        turn.quote_chosen.connect(self.quote_chosen)
        turn.model_wanted.connect(self.model_wanted)
        self._column.insertWidget(len(self.turns), turn)
        self.turns.append(turn)
        self._pages.setCurrentWidget(self._scroll)
        self._following = True
        on_evidence, on_text = self._jobs.relay(turn.show_evidence), self._jobs.relay(turn.add_text)

        scope, every = self.scope_bar.scope(), self.scope_bar.every.isChecked()

        def work(monitor: Monitor) -> SearchResult:
            if every:
                return self._library.search(question, scope=scope, every=True, wait=False, monitor=monitor)
            return self._library.ask(
                question,
                scope=scope,
                after=after,
                thorough=thorough,
                wait=False,
                on_evidence=on_evidence,
                on_text=on_text,
                monitor=monitor,
            )

        self._set_running(
            self._jobs.start(
                work,
                turn.show_matches if every else turn.show_answer,
                on_progress=turn.show_progress,
                on_failed=turn.show_failure,
                on_cancelled=turn.show_stopped,
                on_end=lambda: self._set_running(None),
            )
        )

    def stop(self) -> None:
        if self._cancel:
            self._cancel.set()

    def _last_answer(self) -> Answer | None:
        return next((turn.answer for turn in reversed(self.turns) if turn.answer), None)

    def _typed(self) -> None:
        draft, after, bar = self.box.toPlainText(), self._last_answer(), self.scope_bar
        scope, thorough = bar.scope(), bar.thorough.isChecked()
        if self._cancel is None and not bar.every.isChecked():
            self.reading_ahead.typed(
                draft,
                lambda monitor: self._library.anticipate(
                    draft, thorough=thorough, scope=scope, after=after, monitor=monitor
                ),
            )

    def _send(self) -> None:
        if self._cancel is None and (question := self.box.toPlainText().strip()):
            self.box.clear()
            self.ask(question)
        self.box.setFocus()

    def _set_running(self, cancel: threading.Event | None) -> None:
        self._cancel = cancel
        self.send_button.setVisible(cancel is None)
        self.stop_button.setVisible(cancel is not None)

    def _keep_newest_in_view(self) -> None:
        """The newest question goes to the top, so that its answer is not pushed out by its evidence."""
        if self._following and self.turns:
            self._column.activate()
            self._scroll.verticalScrollBar().setValue(self.turns[-1].y())

    def _stop_following(self) -> None:
        self._following = False
