"""One open library: its three panes, and the wiring between them."""

from pathlib import Path

from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtWidgets import QApplication, QMenu, QSplitter, QTabWidget, QWidget

from fumikura import Library, Quote, Viewer
from fumikura.base.i18n import tr
from fumikura.gui.conversation.history_pane import HistoryPane
from fumikura.gui.conversation.pane import ConversationPane
from fumikura.gui.documents.changes import Changes
from fumikura.gui.documents.listing import TOP
from fumikura.gui.documents.pane import DocumentsPane
from fumikura.gui.documents.stocktaking import Stocktaking
from fumikura.gui.exporting.commands import Exports
from fumikura.gui.models.first_run import ModelOffer
from fumikura.gui.models.shelf import Shelf
from fumikura.gui.parts.notices import Notices
from fumikura.gui.parts.widgets import button, column, frame, row, tool
from fumikura.gui.source.pane import SourcePane
from fumikura.gui.state import WindowState
from fumikura.gui.welcome import Welcome
from fumikura.gui.work.indexing import Indexing
from fumikura.gui.work.jobs import Jobs, ignore
from fumikura.gui.work.progress_row import ProgressRow


class Workspace(QWidget):
    model_wanted = Signal(str)
    """With its role."""

    def __init__(self, folder: Path, state: WindowState, shelf: Shelf, notices: Notices, libraries: QMenu) -> None:
        super().__init__()
        self._state, self._is_started = state, False
        self.library, self._viewer = Library(folder), Viewer(folder)
        self.jobs = Jobs(self, notices.add)
        self.indexing = Indexing(self.library, self.jobs, notices)
        self.changes = Changes(self, self.library, self.jobs, self.indexing)
        self._stocktaking = Stocktaking(self.library, self.jobs)
        self.documents = DocumentsPane(self.jobs, self.changes, shelf)
        self.history = HistoryPane(self.library.history, self.jobs)
        welcome = Welcome(self.changes, ModelOffer(shelf, state, self.indexing.allow_download))
        self.conversation = ConversationPane(self.library, self.jobs, welcome)
        self.source = SourcePane(self.library, self._viewer, self.jobs)
        self.exports = Exports(self.conversation, self.library, self.jobs, notices)
        self.progress = ProgressRow(self.indexing.activity)
        self.switcher = button("", ignore, "library", "library")
        self.switcher.setMenu(libraries)
        self._lay_out()
        self._connect()

    def start(self) -> None:
        key, self._is_started = str(self.library.folder), True
        self._stocktaking.looked.connect(self._catch_up, Qt.ConnectionType.SingleShotConnection)
        self._stocktaking.refresh()
        self.history.refresh()
        if (conversation := self._state.conversations.get(key, "")).isdecimal():
            self.conversation.open(int(conversation))
        if draft := self._state.drafts.get(key):
            self.conversation.box.insertPlainText(draft)

    def remember(self) -> None:
        key, conversation = str(self.library.folder), self.conversation.transcript.conversation
        self._state.panes = bytes(self.panes.saveState().data()).hex()
        if self._is_started:
            self._state.drafts[key] = self.conversation.unanswered
            self._state.conversations[key] = str(conversation or "")

    def shut_down(self) -> None:
        """Once its jobs are cancelled, waits for them to end, on any thread."""
        self.jobs.wait()
        self._stocktaking.close()
        self._viewer.close()
        self.library.close()

    def show_panes(self) -> None:
        self.sidebar.setVisible(self._state.shows_sidebar)
        self.source.setVisible(self._state.shows_source)

    def go_to(self, pane: QWidget) -> None:
        self._state.shows_sidebar = True
        self.show_panes()
        self.tabs.setCurrentWidget(pane)
        pane.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def focus_next_pane(self) -> None:
        stops = [(self.sidebar, self.tabs.currentWidget()), (self.conversation, self.conversation.box)]
        shown = [stop for stop in (*stops, (self.source, self.source.view)) if stop[1].isVisible()]
        focus = QApplication.focusWidget()
        at = next((at for at, (pane, _) in enumerate(shown) if focus and pane.isAncestorOf(focus)), -1)
        shown[(at + 1) % len(shown)][1].setFocus(Qt.FocusReason.TabFocusReason)

    def _catch_up(self) -> None:
        """After the files are listed, which is what the person waits for."""
        self.indexing.open()
        self.conversation.reading_ahead.load_model()

    def _lay_out(self) -> None:
        self.tabs = QTabWidget()
        self.tabs.addTab(self.documents, tr("Documents"))
        self.tabs.addTab(self.history, tr("History"))
        self.switcher.setMinimumWidth(1)
        self.switcher.setToolTip(tr("Switch library"))
        afresh = tool("compose", tr("New conversation"), self.conversation.start_afresh, "Ctrl+N")
        top = row(self.switcher, afresh, grows=self.switcher, spacing=2, margins=(8, 6))
        self.sidebar = frame(column(top, self.tabs, grows=self.tabs, spacing=0), "sidebar")
        self.panes = QSplitter(childrenCollapsible=False, handleWidth=1)
        for index, (pane, stretch) in enumerate(((self.sidebar, 0), (self.conversation, 1), (self.source, 1))):
            self.panes.addWidget(pane)
            self.panes.setStretchFactor(index, stretch)
        self.source.setMinimumWidth(280)
        if not self.panes.restoreState(QByteArray.fromHex(self._state.panes.encode("utf-8", "replace"))):
            self.panes.setSizes([280, 540, 520])
        self.setLayout(column(self.panes, self.progress, grows=self.panes, spacing=0))
        self.show_panes()

    def _connect(self) -> None:
        conversation, tree = self.conversation, self.documents.tree
        self.indexing.changed.connect(self._stocktaking.refresh)
        self.indexing.advanced.connect(self._stocktaking.refresh_if_rested)
        self.indexing.stopped.connect(self.documents.show_stopped)
        self._stocktaking.listed.connect(self.documents.show_listing)
        self._stocktaking.listed.connect(conversation.welcome.show_listing)
        self._stocktaking.listed.connect(lambda listing: self.indexing.note_scans(listing.waiting > 0))
        self.changes.rewriting.connect(conversation.stop)
        self.changes.rewritten.connect(self.source.clear)
        self.changes.rewritten.connect(conversation.reload)
        self.documents.file_chosen.connect(lambda path: self._show_source([path], 0))
        tree.ticks_changed.connect(conversation.composer.filters.set_ticks)
        conversation.composer.everything_wanted.connect(lambda: tree.set_ticks(tree.ticks.choose(TOP, True)))
        conversation.live.toggled.connect(lambda is_shown: self.source.prepare() if is_shown else None)
        conversation.chosen.connect(self._show_source)
        conversation.suggested.connect(self.source.show_match)
        conversation.model_wanted.connect(lambda: self.model_wanted.emit("language"))
        self.documents.embedder_wanted.connect(lambda: self.model_wanted.emit("embedding"))
        conversation.changed.connect(lambda: self.history.set_current(conversation.transcript.conversation))
        self.history.chosen.connect(conversation.open)
        self.history.deleted.connect(conversation.note_deleted)
        self.history.deleted.connect(self.source.clear)
        self.source.quote_shown.connect(conversation.follow)

    def _show_source(self, matches: list[Quote] | list[Path], index: int) -> None:
        self._state.shows_source |= isinstance(matches[index], Quote)
        self.show_panes()
        self.source.show_match(matches, index)
