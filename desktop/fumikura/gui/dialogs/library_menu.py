"""The menu that switches, makes, renames and deletes libraries."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from fumikura.base.i18n import tr
from fumikura.base.places import default_library_folder
from fumikura.gui.libraries import Libraries
from fumikura.gui.parts.dialogs import TextPrompt, confirm
from fumikura.gui.parts.widgets import add_action, literal

_NAME_CHARS = 40


class LibraryMenu(QMenu):
    chosen = Signal(object)
    renamed = Signal()
    deletion_wanted = Signal()

    def __init__(self, window: QWidget, libraries: Libraries) -> None:
        super().__init__(tr("&Library"), window)
        self._window, self._libraries = window, libraries
        self.aboutToShow.connect(self._fill)

    @property
    def _open(self) -> Path:
        return Path(self._libraries.state.library)

    def _fill(self) -> None:
        self.clear()
        for folder in self._libraries.folders():
            add_action(self, literal(self._libraries.name_of(folder)), partial(self.chosen.emit, folder))
            self.actions()[-1].setCheckable(True)
            self.actions()[-1].setChecked(folder == self._open)
        self.addSeparator()
        add_action(self, tr("New library…"), self._create)
        add_action(self, tr("Rename this library…"), self._rename)
        add_action(self, tr("Delete this library…"), self._delete, self._open != default_library_folder())

    def _create(self) -> None:
        note = tr("Each library has its own folders and history: one for work and one for home, say.")
        prompt = TextPrompt(
            self._window,
            tr("Name of the new library"),
            note,
            lambda name: self.chosen.emit(self._libraries.create(name)),
        )
        prompt.field.setMaxLength(_NAME_CHARS)
        prompt.open()

    def _rename(self) -> None:
        name, rename = self._libraries.name_of(self._open), partial(self._libraries.rename, self._open)
        prompt = TextPrompt(self._window, tr("Name of this library"), "", rename, name)
        prompt.field.setMaxLength(_NAME_CHARS)
        prompt.field.selectAll()
        prompt.accepted.connect(self.renamed)
        prompt.open()

    def _delete(self) -> None:
        explanation = (
            tr("Its index and its history are erased. Your documents are not touched.")
            if self._libraries.is_own(self._open)
            else tr("It is only taken off this list. Its folder stays: {path}", path=self._open)
        )
        question = tr("Delete the library “{name}”?", name=self._libraries.name_of(self._open))
        confirm(self._window, question, explanation, tr("Delete"), self.deletion_wanted.emit)
