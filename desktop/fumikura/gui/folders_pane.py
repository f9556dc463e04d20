"""The folders, their files, and the files that could not be read."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QStyle, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from fumikura import FileStatus, Status
from fumikura.base.i18n import tr
from fumikura.gui.widgets import button, label, tooltip

_PATH, _DETAIL = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
_OPEN_AT_ONCE = 200


class FoldersPane(QWidget):
    add_requested = Signal()
    update_requested = Signal()
    remove_requested = Signal(object)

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
        self._unlisted: dict[str, list[FileStatus]] = {}
        buttons = QHBoxLayout()
        buttons.addWidget(self._update)
        buttons.addWidget(self.remove_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (label(tr("Documents"), "title"), self.add_button, self.tree, self.detail, self._summary):
            layout.addWidget(widget)
        layout.addLayout(buttons)
        self._show_detail(None)

    def show_status(self, status: Status) -> None:
        self.tree.clear()
        self._unlisted.clear()
        for folder in status.folders:
            files = [f for f in status.files if f.path != folder and f.path.parts[: len(folder.parts)] == folder.parts]
            icon = QStyle.StandardPixmap.SP_DirIcon
            self._add_group(
                folder.name or str(folder), str(folder), icon, [f for f in files if f.state in ("indexed", "offline")]
            )
        if unread := [file for file in status.files if file.state in ("failed", "skipped")]:
            self._add_group(
                tr("Not read ({count:,})", count=len(unread)), "", QStyle.StandardPixmap.SP_MessageBoxWarning, unread
            )
        self._summary.setText(tr("Files searchable: {count:,}", count=len(status.files) - len(unread)))
        self._update.setEnabled(bool(status.folders))

    def _add_group(self, title: str, folder: str, icon: QStyle.StandardPixmap, files: list[FileStatus]) -> None:
        group = QTreeWidgetItem(self.tree, [title])
        group.setIcon(0, self.style().standardIcon(icon))
        group.setData(0, _PATH, folder)
        group.setToolTip(0, tooltip(folder or title))
        if files:
            self._unlisted[folder] = files
            group.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
            group.setExpanded(len(files) <= _OPEN_AT_ONCE)

    def _fill(self, group: QTreeWidgetItem) -> None:
        """A large folder's rows are made only when it is opened."""
        plain, warning = map(
            self.style().standardIcon, (QStyle.StandardPixmap.SP_FileIcon, QStyle.StandardPixmap.SP_MessageBoxWarning)
        )
        rows = []
        for file in self._unlisted.pop(group.data(0, _PATH), []):
            row = QTreeWidgetItem([file.path.name])
            row.setIcon(0, warning if file.reason else plain)
            row.setToolTip(0, tooltip(f"{file.path}\n{file.reason or ''}".strip()))
            row.setData(0, _DETAIL, file.reason and f"{file.path.name}\n{file.reason}")
            rows.append(row)
        group.addChildren(rows)

    def _show_detail(self, item: QTreeWidgetItem | None) -> None:
        detail = item.data(0, _DETAIL) if item else None
        self.detail.setText(detail or "")
        self.detail.setVisible(bool(detail))
        self.remove_button.setEnabled(bool(item and item.data(0, _PATH)))

    def _remove(self) -> None:
        self.remove_requested.emit(Path(self.tree.currentItem().data(0, _PATH)))
