"""The window: three panes, a menu, and the wiring between them."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QFileDialog, QMainWindow, QSplitter, QVBoxLayout, QWidget

from fumikura import Library, Status, diagnose, sample_folder
from fumikura.base.i18n import tr
from fumikura.base.places import samples_copy
from fumikura.gui.conversation import Conversation
from fumikura.gui.findings import show_findings
from fumikura.gui.folders_pane import FoldersPane
from fumikura.gui.indexing import Indexing
from fumikura.gui.jobs import Jobs
from fumikura.gui.menus import build_menus
from fumikura.gui.models_page import ModelsPage
from fumikura.gui.notices import Notices
from fumikura.gui.source_pane import SourcePane
from fumikura.gui.widgets import STYLE, confirm


class MainWindow(QMainWindow):
    def __init__(self, library: Library) -> None:
        super().__init__()
        self.library = library
        self.notices = Notices()
        self.jobs = Jobs(self, self.notices.add)
        self.indexing = Indexing(library, self.jobs, self.notices)
        self.folders = FoldersPane()
        self.conversation = Conversation(library, self.jobs)
        self.source = SourcePane(library, self.jobs)
        self.models = ModelsPage(self, self.jobs)
        self._lay_out()
        self._connect()
        build_menus(
            self,
            self.notices,
            add_folder=self.choose_folder,
            add_samples=self.add_samples,
            update=self.indexing.update,
            show_models=self.models.present,
            diagnose=self.diagnose,
        )
        self.conversation.box.setFocus()
        self.indexing.open()
        self.conversation.reading_ahead.load_model()

    def choose_folder(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self, tr("Choose a folder of documents")):
            self.indexing.update(Path(chosen))

    def add_samples(self) -> None:
        self.jobs.start(lambda _: sample_folder(), self.indexing.update)

    def diagnose(self) -> None:
        self.jobs.start(lambda _: diagnose(self.library.folder), lambda findings: show_findings(self, findings))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)  # Never a move, after which the sender deletes its files.
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.indexing.update(*(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.hide()
        self.models.close()
        self.jobs.close()
        self.library.close()
        event.accept()

    def _lay_out(self) -> None:
        self.setWindowTitle("Fumikura")
        self.setStyleSheet(STYLE)
        self.setAcceptDrops(True)
        self.resize(self.screen().availableSize().boundedTo(QSize(1240, 720)))
        panes = QSplitter()
        panes.setChildrenCollapsible(False)
        for index, (pane, stretch) in enumerate(((self.folders, 0), (self.conversation, 3), (self.source, 2))):
            panes.addWidget(pane)
            panes.setStretchFactor(index, stretch)
        panes.setSizes([240, 580, 380])
        self.setCentralWidget(page := QWidget())
        layout = QVBoxLayout(page)
        layout.addWidget(self.notices)
        layout.addWidget(panes, 1)
        layout.addWidget(self.indexing.progress)

    def _connect(self) -> None:
        self.indexing.status_changed.connect(self._show_status)
        self.folders.add_requested.connect(self.choose_folder)
        self.folders.update_requested.connect(self.indexing.update)
        self.folders.password_entered.connect(self.indexing.unlock)
        self.folders.remove_requested.connect(self._confirm_removal)
        self.conversation.welcome.add_requested.connect(self.choose_folder)
        self.conversation.welcome.samples_requested.connect(self.add_samples)
        self.conversation.quote_chosen.connect(self.source.show_quote)
        self.conversation.model_wanted.connect(self.models.present)
        self.models.embedder_changed.connect(self.indexing.open)
        QShortcut(QKeySequence(Qt.Key.Key_Escape), self, self.conversation.stop)

    def _show_status(self, status: Status) -> None:
        self.folders.show_status(status)
        self.conversation.scope_bar.show_status(status)
        has_documents = status.passages > 0
        self.conversation.welcome.show_state(has_documents, has_documents and samples_copy() in status.folders)

    def _confirm_removal(self, folder: Path) -> None:
        text = tr("Remove {path} from the library? The files themselves are not touched.", path=folder)
        if confirm(self, text):
            self.indexing.remove(folder)
