"""The folders, their files, and the files that could not be read."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QStyle, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from fumikura import FileStatus, Status
from fumikura.base.i18n import tr
from fumikura.gui.password_dialog import PasswordDialog
from fumikura.gui.widgets import button, label, tooltip

_PATH, _INDEX = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
_OPEN_AT_ONCE = 200
_OPEN_BESIDE_PROBLEMS = 10


class FoldersPane(QWidget):
    add_requested = Signal()
    update_requested = Signal()
    remove_requested = Signal(object)
    password_entered = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.tree = QTreeWidget()
        self.tree.setHeaderHidden(True)
        self.tree.setUniformRowHeights(True)
        self.tree.setIndentation(14)
        self.tree.setAccessibleName(tr("Folders and files"))
        self.tree.currentItemChanged.connect(self._show_detail)
        self.tree.itemExpanded.connect(self._fill)
        self.detail, self._summary = label(role="caution", selectable=True), label(role="quiet")
        self.add_button = button(tr("Add a folder…"), self.add_requested.emit)
        self._update = button(tr("Update"), self.update_requested.emit)
        self.remove_button = button(tr("Remove"), self._remove)
        self.password_button = button(tr("Enter the password…"), self._ask_password)
        self._groups: list[list[FileStatus]] = []
        buttons = QHBoxLayout()
        buttons.addWidget(self._update)
        buttons.addWidget(self.remove_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (label(tr("Documents"), "title"), self.add_button, self.tree, self.detail):
            layout.addWidget(widget)
        layout.addWidget(self.password_button)
        layout.addWidget(self._summary)
        layout.addLayout(buttons)
        self._show_detail(None)

    def show_status(self, status: Status) -> None:
        self.tree.clear()
        self._groups = []
        searchable = [file for file in status.files if file.state in ("indexed", "offline")]
        noted = [file for file in status.files if file.reason and file.state != "offline"]
        waiting = [file for file in noted if file.awaits_ocr and not file.needs_password]
        troubled = [file for file in noted if file.needs_password or not file.awaits_ocr]
        unread, partial = ([f for f in troubled if (f.state == "indexed") is is_read] for is_read in (False, True))
        icons = QStyle.StandardPixmap
        for folder in status.folders:
            files = [f for f in searchable if f.path != folder and f.path.parts[: len(folder.parts)] == folder.parts]
            group = self._add_group(folder.name or str(folder), str(folder), icons.SP_DirIcon, files)
            # A long folder must not push what needs attention out of sight.
            group.setExpanded(len(files) <= (_OPEN_BESIDE_PROBLEMS if noted else _OPEN_AT_ONCE))
        for title, icon, files in (
            (tr("Not read ({count:,})", count=len(unread)), icons.SP_MessageBoxWarning, unread),
            (tr("Read in part ({count:,})", count=len(partial)), icons.SP_MessageBoxWarning, partial),
            (tr("Waiting for OCR ({count:,})", count=len(waiting)), icons.SP_MessageBoxInformation, waiting),
        ):
            if files:
                self._add_group(title, "", icon, files).setExpanded(len(files) <= _OPEN_BESIDE_PROBLEMS)
        self._summary.setText(tr("Files searchable: {count:,}", count=len(searchable)))
        self._update.setEnabled(bool(status.folders))

    def _add_group(
        self, title: str, folder: str, icon: QStyle.StandardPixmap, files: list[FileStatus]
    ) -> QTreeWidgetItem:
        group = QTreeWidgetItem(self.tree, [title])
        group.setIcon(0, self.style().standardIcon(icon))
        group.setData(0, _PATH, folder)
        group.setData(0, _INDEX, len(self._groups))
        group.setToolTip(0, tooltip(folder or title))
        self._groups.append(files)
        if files:
            group.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        return group

    def _fill(self, group: QTreeWidgetItem) -> None:
        """A large folder's rows are made only when it is opened."""
        plain, warning = map(
            self.style().standardIcon, (QStyle.StandardPixmap.SP_FileIcon, QStyle.StandardPixmap.SP_MessageBoxWarning)
        )
        rows = []
        for index, file in enumerate([] if group.childCount() else self._groups[group.data(0, _INDEX)]):
            row = QTreeWidgetItem([file.path.name])
            row.setIcon(0, warning if file.reason and not file.awaits_ocr else plain)
            row.setToolTip(0, tooltip(f"{file.path}\n{file.reason or ''}".strip()))
            row.setData(0, _INDEX, index)
            rows.append(row)
        group.addChildren(rows)

    def _file_at(self, item: QTreeWidgetItem | None) -> FileStatus | None:
        if item is None or (group := item.parent()) is None:
            return None
        file: FileStatus = self._groups[group.data(0, _INDEX)][item.data(0, _INDEX)]
        return file

    def _show_detail(self, item: QTreeWidgetItem | None) -> None:
        file = self._file_at(item)
        self.detail.setText(f"{file.path.name}\n{file.reason}" if file and file.reason else "")
        self.detail.setVisible(bool(self.detail.text()))
        self.password_button.setVisible(bool(file and file.needs_password))
        self.remove_button.setEnabled(bool(item and item.data(0, _PATH)))

    def _ask_password(self) -> None:
        if file := self._file_at(self.tree.currentItem()):
            dialog = PasswordDialog(self, file.path.name)
            dialog.accepted.connect(lambda: self.password_entered.emit(dialog.field.text()))
            dialog.finished.connect(dialog.deleteLater)
            dialog.open()

    def _remove(self) -> None:
        self.remove_requested.emit(Path(self.tree.currentItem().data(0, _PATH)))
