"""The page on which models are downloaded, imported, chosen and removed."""

import threading
from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QHBoxLayout,
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from fumikura import ModelInfo, Models, Monitor
from fumikura.base.i18n import tr
from fumikura.base.monitor import describe_size
from fumikura.gui.jobs import Jobs
from fumikura.gui.model_details import ModelDetails
from fumikura.gui.progress_row import ProgressRow
from fumikura.gui.widgets import button, confirm, label


class ModelsPage(QDialog):
    """Closing it only hides it: a download goes on while the person searches."""

    embedder_changed = Signal()

    def __init__(self, parent: QWidget, jobs: Jobs) -> None:
        super().__init__(parent)
        self._jobs, self._models = jobs, Models()
        self._listed: list[ModelInfo] = []
        self._cancel: threading.Event | None = None
        self.table = QTreeWidget()
        self.table.setStyleSheet("QTreeView::item { padding: 4px 8px; }")
        self.table.setRootIsDecorated(False)
        self.table.setHeaderLabels([tr("Model"), tr("Purpose"), tr("Size"), tr("Memory"), tr("State")])
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.currentItemChanged.connect(self._show_selection)
        self.details = ModelDetails()
        self.details.changed.connect(self._enable_buttons)
        self.message = label(role="caution", selectable=True)
        self.message.hide()
        self.progress = ProgressRow(lambda: self._cancel.set() if self._cancel else None)
        self._download, self._use = button(tr("Download"), self._install), button(tr("Use this model"), self._choose)
        self._delete = button(tr("Delete"), self._remove)
        self._imports = [
            button(tr("Import a GGUF file…"), self._import_file),
            button(tr("Import a folder…"), self._import_folder),
        ]
        self._lay_out()

    @property
    def selected(self) -> ModelInfo | None:
        row = self.table.currentIndex().row()
        return self._listed[row] if 0 <= row < len(self._listed) else None

    def present(self) -> None:
        self._refresh()
        self.show()
        self.raise_()

    def _lay_out(self) -> None:
        self.setWindowTitle(tr("Models"))
        self.resize(860, 600)
        row = QHBoxLayout()
        for action in (self._download, self._use, self._delete, None, *self._imports, button(tr("Close"), self.close)):
            row.addWidget(action) if action else row.addStretch()
        layout = QVBoxLayout(self)
        layout.addWidget(label(tr("Models run on this computer alone. Without internet, import one from a USB stick.")))
        layout.addWidget(self.table, 1)
        for widget in (self.details, self.message, self.progress):
            layout.addWidget(widget)
        layout.addLayout(row)

    def _refresh(self, select: str | None = None) -> None:
        self._jobs.start(lambda _: self._models.list(), lambda listed: self._show_list(listed, select))

    def _show_list(self, listed: list[ModelInfo], select: str | None) -> None:
        select = select or (self.selected.name if self.selected else None)
        self.table.blockSignals(True)  # Passing over other rows would untick the terms.
        self.table.clear()
        self._listed = listed
        for info in listed:
            QTreeWidgetItem(
                self.table,
                [
                    info.title,
                    info.describe_role(),
                    describe_size(info.size),
                    describe_size(info.memory),
                    info.describe_state(),
                ],
            )
        best = max(
            listed, key=lambda info: (info.name == select, info.in_use and info.role == "language", info.recommended)
        )
        self.table.setCurrentIndex(self.table.model().index(listed.index(best), 0))
        self.table.blockSignals(False)
        self._show_selection()

    def _show_selection(self) -> None:
        if self.selected:
            self.details.show_model(self.selected)
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        info = self.selected if self._cancel is None else None
        self._download.setEnabled(bool(info and not info.installed and self.details.is_complete))
        self._use.setEnabled(bool(info and info.installed and (not info.in_use or info.role == "embedding")))
        self._delete.setEnabled(bool(info and (info.installed or info.downloaded)))
        for action in self._imports:
            action.setEnabled(self._cancel is None)

    def _install(self) -> None:
        info = self.selected
        if info and (
            info.fits
            or confirm(
                self,
                tr("This computer has too little memory to run {title}. Download it all the same?", title=info.title),
            )
        ):
            token = self.details.token.text() if info.entry and info.entry.own_terms else None
            self._run(
                lambda monitor: self._models.install(info.name, token=token, force=True, monitor=monitor),
                self._installed,
            )

    def _import_file(self) -> None:
        self._import(QFileDialog.getOpenFileName(self, tr("Choose a GGUF file"), filter="GGUF (*.gguf)")[0])

    def _import_folder(self) -> None:
        self._import(QFileDialog.getExistingDirectory(self, tr("Choose a model's folder")))

    def _import(self, path: str) -> None:
        if path:
            self._run(lambda monitor: self._models.import_from(path, monitor=monitor), self._installed)

    def _installed(self, info: ModelInfo) -> None:
        self.details.token.clear()
        if info.in_use:
            self._say(tr("{title} is ready, and is now in use.", title=info.title))
        else:
            self._say(tr("{title} is ready. Press “Use this model” to switch to it.", title=info.title))
        self._refresh(info.name)
        if info.role == "embedding":
            self.embedder_changed.emit()

    def _choose(self) -> None:
        if (info := self.selected) is None:
            return
        if info.role != "embedding":
            self._run(lambda _: self._models.use(info.name))
        elif confirm(
            self,
            tr(
                "Libraries that use another model will prepare search by meaning again, which can take long. Switch to {title}?",
                title=info.title,
            ),
        ):
            self._run(lambda _: self._models.use(info.name), lambda _: self.embedder_changed.emit())

    def _remove(self) -> None:
        if (info := self.selected) and confirm(self, tr("Delete {title} from this computer?", title=info.title)):
            self._run(lambda _: self._models.remove(info.name))

    def _run(self, work: Callable[[Monitor], object], on_done: Callable[[ModelInfo], object] = lambda _: None) -> None:
        self._say("")
        self.progress.begin(tr("Starting"))
        self._cancel = self._jobs.start(
            work,
            on_done,
            on_progress=self.progress.show_progress,
            on_failed=self._fail,
            on_cancelled=lambda: self._say(tr("Stopped. A download goes on from here next time.")),
            on_end=self._ended,
        )
        self._enable_buttons()

    def _fail(self, message: str) -> None:
        self._say(message)
        self.show()

    def _ended(self) -> None:
        self._cancel = None
        self.progress.hide()
        self._refresh()

    def _say(self, message: str) -> None:
        self.message.setText(message)
        self.message.setVisible(bool(message))
