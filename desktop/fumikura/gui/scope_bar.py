"""Narrowing a question to a folder, a file, a type or a span of days."""

from datetime import date, timedelta
from pathlib import Path

from PySide6.QtCore import QDate
from PySide6.QtWidgets import QCheckBox, QComboBox, QDateEdit, QFileDialog, QGridLayout, QWidget

from fumikura import Scope, Status
from fumikura.base.i18n import tr

_PICK_FOLDER, _PICK_FILE, _PICK_DAYS = "?folder", "?file", -1


class ScopeBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.place, self.kind, self.period = QComboBox(), QComboBox(), QComboBox()
        self.since, self.until = QDateEdit(QDate.currentDate().addYears(-1)), QDateEdit(QDate.currentDate())
        self.every = QCheckBox(tr("List every match"))
        self.thorough = QCheckBox(tr("Thorough (slower)"))
        self._folders: list[Path] = []
        for text, days in (
            (tr("Any date"), 0),
            (tr("Changed in the past month"), 31),
            (tr("Changed in the past year"), 366),
            (tr("Changed between…"), _PICK_DAYS),
        ):
            self.period.addItem(text, days)
        self.period.currentIndexChanged.connect(self._show_days)
        self.place.activated.connect(self._pick)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for column, (box, name) in enumerate(
            ((self.place, tr("All folders")), (self.kind, tr("All types")), (self.period, tr("Any date")))
        ):
            box.setAccessibleName(name)
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            layout.addWidget(box, 0, column)
            layout.setColumnStretch(column, 1)
        layout.addWidget(self.thorough, 2, 0)
        layout.addWidget(self.every, 2, 1, 1, 2)
        for column, (day, name) in enumerate(((self.since, tr("First day")), (self.until, tr("Last day"))), start=1):
            day.setCalendarPopup(True)
            day.setDisplayFormat("yyyy/MM/dd")
            day.setAccessibleName(name)
            layout.addWidget(day, 1, column)
        self._show_days()
        self.hide()

    def show_status(self, status: Status) -> None:
        place, kind = self.place.currentData(), self.kind.currentData()
        self._folders = status.folders
        self.place.clear()
        self.kind.clear()
        places = [(tr("All folders"), ""), *((folder.name or str(folder), str(folder)) for folder in status.folders)]
        for text, value in (*places, (tr("Choose a folder…"), _PICK_FOLDER), (tr("Choose a file…"), _PICK_FILE)):
            self.place.addItem(text, value)
        self.kind.addItem(tr("All types"), "")
        for suffix in sorted({file.path.suffix.lower() for file in status.files if file.state != "skipped"} - {""}):
            self.kind.addItem(suffix, suffix)
        self.kind.setCurrentIndex(max(0, self.kind.findData(kind)))
        self._select(place if place and any(Path(place).is_relative_to(folder) for folder in status.folders) else "")
        self.setVisible(bool(status.files))

    def scope(self) -> Scope:
        days = self.period.currentData()
        since, until = date.today() - timedelta(days) if days else None, None
        if days == _PICK_DAYS:
            since, until = sorted(
                date(day.date().year(), day.date().month(), day.date().day()) for day in (self.since, self.until)
            )
        paths, types = (list(filter(None, [box.currentData()])) for box in (self.place, self.kind))
        return Scope(paths, types, since, until)

    def describe(self) -> str:
        """Shown with the question, so that nobody forgets that a filter was on."""
        chosen = [box.currentText() for box in (self.place, self.kind, self.period) if box.currentIndex() > 0]
        if self.period.currentData() == _PICK_DAYS:
            chosen[-1] = f"{self.since.text()} - {self.until.text()}"
        return tr("(only in: {scope})", scope=" / ".join(chosen)) if chosen else ""

    def _pick(self) -> None:
        start = str(self._folders[0]) if self._folders else ""
        if self.place.currentData() == _PICK_FOLDER:
            self._select(QFileDialog.getExistingDirectory(self, tr("Choose a folder…"), start))
        elif self.place.currentData() == _PICK_FILE:
            self._select(QFileDialog.getOpenFileName(self, tr("Choose a file…"), start)[0])

    def _select(self, path: str) -> None:
        if self.place.findData(path) < 0:
            self.place.insertItem(self.place.count() - 2, Path(path).name, path)
        self.place.setCurrentIndex(self.place.findData(path))

    def _show_days(self) -> None:
        for day in (self.since, self.until):
            day.setVisible(self.period.currentData() == _PICK_DAYS)
