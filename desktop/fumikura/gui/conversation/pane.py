"""The middle pane: the conversation, and the box in which it goes on."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QStackedWidget

from fumikura import Answer, FumikuraError, Library, Monitor, Quote
from fumikura.base.i18n import tr
from fumikura.gui.conversation.composer import Composer
from fumikura.gui.conversation.live_results import LiveResults
from fumikura.gui.conversation.match_list import Matches
from fumikura.gui.conversation.reading_ahead import ReadingAhead
from fumikura.gui.conversation.transcript import Transcript
from fumikura.gui.conversation.turn import Turn
from fumikura.gui.parts.widgets import column, discard
from fumikura.gui.welcome import Welcome
from fumikura.gui.work.jobs import Jobs, Latest, Work


class _Running(NamedTuple):
    transcript: Transcript
    turn: Turn
    cancel: threading.Event


class ConversationPane(QFrame):
    chosen = Signal(object, int)
    suggested = Signal(object, int)
    model_wanted = Signal()
    export_wanted = Signal(object)
    comparison_wanted = Signal(object, str)
    changed = Signal()
    """Another conversation is on show, or the history has grown."""

    def __init__(self, library: Library, jobs: Jobs, welcome: Welcome) -> None:
        super().__init__()
        self._library, self._jobs, self._openings = library, jobs, Latest(jobs)
        self._running: _Running | None = None
        self._to_reopen: int | None = None
        self._may_suggest = True
        self.welcome, self.transcript = welcome, Transcript()
        self.composer, self.live = Composer(), LiveResults(library, jobs)
        self.box = self.composer.box
        self.reading_ahead = ReadingAhead(library, jobs)
        self._pages = QStackedWidget()
        self._pages.addWidget(welcome)
        self._pages.addWidget(self.transcript)
        self.setObjectName("middle")
        self.setFocusProxy(self.box)
        self._below = column(self.live, self.composer, grows=self.live, margins=(14, 10))
        self._layout = column(self._pages, self._below, grows=self._pages, spacing=0)
        self.setLayout(self._layout)
        welcome.question_chosen.connect(self.ask)
        self.box.textChanged.connect(self._typed)
        self.box.submitted.connect(lambda: self._send(every=False))
        self.box.list_wanted.connect(lambda: self._send(every=True))
        self.box.left_downwards.connect(self._enter_live_results)
        self.composer.filters.changed.connect(self._search_draft)
        self.composer.stop_wanted.connect(self.stop)
        self.live.toggled.connect(self._arrange)
        self.live.list.chosen.connect(self._choose)

    @property
    def turns(self) -> list[Turn]:
        return self.transcript.turns

    @property
    def unanswered(self) -> str:
        """What would be lost if the window closed now."""
        return self.box.toPlainText() or (self._running.turn.question if self._running else "")

    def ask(self, question: str) -> None:
        if self._running:
            return
        narrowing, thorough = self.composer.filters.narrowing(), self.composer.thorough.isChecked()
        transcript, after, turn = self.transcript, self._last_answer(), self._begin(question, narrowing.words)
        on_evidence, on_text = self._jobs.relay(turn.show_evidence), self._jobs.relay(turn.add_text)

        def work(monitor: Monitor) -> Answer:
            answer = self._library.ask(
                question,
                scope=narrowing.scope(),
                after=after,
                thorough=thorough,
                wait=False,
                on_evidence=on_evidence,
                on_text=on_text,
                monitor=monitor,
            )
            monitor.check()  # Its folder may be on its way out of the library.
            answer = replace(answer, scope=narrowing.words)
            try:
                transcript.conversation = self._library.history.add(answer, transcript.conversation)
            except FumikuraError as error:
                monitor.on_notice(tr("This answer could not be kept in the history. {cause}", cause=error))
            return answer

        self._run(turn, work)

    def list_matches(self, query: str) -> None:
        narrowing = self.composer.filters.narrowing()

        def work(monitor: Monitor) -> Matches:
            found = self._library.search(query, scope=narrowing.scope(), every=True, wait=False, monitor=monitor)
            return Matches.of(query, found.hits)

        self._run(self._begin(query, narrowing.words), work)

    def start_afresh(self) -> None:
        self._openings.drop()
        self._switch(Transcript())
        self.suggested.emit([], 0)
        self.box.setFocus()

    def open(self, conversation: int) -> None:
        def recall(_: Monitor) -> list[Answer]:
            answers = self._library.history.answers(conversation)
            with suppress(FumikuraError):  # The history is still shown while the library is damaged.
                answers = list(map(self._library.recheck, answers))
            return answers

        def show(answers: list[Answer]) -> None:
            self._switch(transcript := Transcript(conversation if answers else None))
            self._may_suggest = True
            self._jobs.in_slices(self, self._retell(transcript, answers))

        self._openings.drop()
        if self._running and self._running.transcript.conversation == conversation:
            self._switch(self._running.transcript)
        else:
            self._openings.request(recall, show, self._jobs.notify)

    def reload(self) -> None:
        """What is on show may hold text that has since been erased."""
        conversation = self.transcript.conversation
        self.live.dismiss()
        self.stop()
        self._switch(Transcript())
        if self._running:
            self._to_reopen = conversation
        elif conversation is not None:
            self.open(conversation)

    def note_deleted(self, conversation: int | None) -> None:
        """None stands for all of them."""
        if self._running and conversation in (None, self._running.transcript.conversation):
            self.stop()
        if conversation in (None, self.transcript.conversation):
            self._openings.drop()
            self._switch(Transcript())

    def stop(self) -> None:
        if self._running:
            self._running.cancel.set()

    def escape(self) -> None:
        if self.live.list.hasFocus():
            self.box.setFocus()
        elif self.live.isVisible():
            self.live.dismiss()
        else:
            self.stop()

    def follow(self, shown: object) -> None:
        self.live.list.follow(shown)
        for turn in self.turns:
            turn.follow(shown)

    def _begin(self, question: str, scope: str) -> Turn:
        self.reading_ahead.stop()
        self._openings.drop()
        self._may_suggest = True
        self.transcript.add(turn := self._new_turn(self.transcript, question, scope))
        self._arrange()
        return turn

    def _new_turn(self, transcript: Transcript, question: str, scope: str = "") -> Turn:
        turn = Turn(question, scope)
        turn.chosen.connect(self._choose)
        turn.suggested.connect(lambda quotes, index: self._suggest(transcript, quotes, index))
        turn.model_wanted.connect(self.model_wanted)
        turn.export_wanted.connect(self.export_wanted)
        turn.comparison_wanted.connect(self.comparison_wanted)
        return turn

    def _retell(self, transcript: Transcript, answers: list[Answer]) -> Iterator[None]:
        for answer in reversed(answers):
            transcript.add(turn := self._new_turn(transcript, answer.question, answer.scope), is_earlier=True)
            turn.show_answer(answer)
            self._may_suggest = False
            self._arrange()
            yield
        self.changed.emit()

    def _run(self, turn: Turn, work: Work) -> None:
        cancel = self._jobs.start(
            work,
            lambda result: turn.show_answer(result) if isinstance(result, Answer) else turn.show_matches(result),
            on_progress=turn.show_progress,
            on_failed=turn.show_failure,
            on_cancelled=turn.show_stopped,
            on_end=self._ended,
        )
        self._running = _Running(self.transcript, turn, cancel)
        self.composer.set_running(True)

    def _ended(self) -> None:
        ended, self._running = self._running, None
        if ended and ended.transcript is not self.transcript:
            discard(ended.transcript)
        self.composer.set_running(False)
        conversation, self._to_reopen = self._to_reopen, None
        if conversation is not None and not self.turns:
            self.open(conversation)
        self.changed.emit()

    def _switch(self, transcript: Transcript) -> None:
        """An answer that is being written goes on out of sight, and is kept in its own conversation."""
        self._jobs.in_slices(self, iter(()))
        old, self.transcript = self.transcript, transcript
        if old is not transcript and not (self._running and self._running.transcript is old):
            discard(old)
        if self._pages.indexOf(transcript) < 0:
            self._pages.addWidget(transcript)
        self._arrange()
        self.changed.emit()

    def _arrange(self) -> None:
        is_live = not self.live.isHidden()
        self._pages.setCurrentWidget(self.transcript if self.turns else self.welcome)
        self._pages.setVisible(bool(self.turns) or not is_live)
        self._layout.setStretchFactor(self._below, int(is_live))

    def _choose(self, quotes: list[Quote], index: int) -> None:
        self._may_suggest = False
        self.chosen.emit(quotes, index)

    def _suggest(self, transcript: Transcript, quotes: list[Quote], index: int) -> None:
        if self._may_suggest and transcript is self.transcript:
            self.suggested.emit(quotes, index)

    def _last_answer(self) -> Answer | None:
        return next(reversed(self.transcript.answers), None)

    def _search_draft(self) -> None:
        self.live.typed(self.box.toPlainText(), self.composer.filters.narrowing())

    def _typed(self) -> None:
        self._search_draft()
        draft, after = self.box.toPlainText(), self._last_answer()
        narrowing, thorough = self.composer.filters.narrowing(), self.composer.thorough.isChecked()
        if not self._running:
            self.reading_ahead.typed(
                draft,
                lambda monitor: self._library.anticipate(
                    draft, thorough=thorough, scope=narrowing.scope(), after=after, monitor=monitor
                ),
            )

    def _send(self, every: bool) -> None:
        if not self._running and (question := self.box.toPlainText().strip()):
            self.box.clear()
            self.list_matches(question) if every else self.ask(question)
        self.box.setFocus()

    def _enter_live_results(self) -> None:
        if self.live.isVisible():
            self.live.list.setFocus()
            self.live.list.choose(0)
