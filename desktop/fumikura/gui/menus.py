"""The menu bar, and the settings that it holds."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QMessageBox

from fumikura import __version__
from fumikura.base.i18n import language, tr
from fumikura.base.settings import load_settings, save_settings
from fumikura.gui.notices import Notices
from fumikura.gui.synonyms_dialog import SynonymsDialog

Action = Callable[[], object]


def build_menus(
    window: QMainWindow,
    notices: Notices,
    *,
    add_folder: Action,
    add_samples: Action,
    update: Action,
    show_models: Action,
    diagnose: Action,
) -> None:
    file = window.menuBar().addMenu(tr("&File"))
    _add(file, tr("&Add a folder…"), add_folder, "Ctrl+O")
    _add(file, tr("Add the &sample documents"), add_samples)
    _add(file, tr("&Update the library"), update, "F5")
    file.addSeparator()
    _add(file, tr("E&xit"), window.close, "Ctrl+Q")

    settings = window.menuBar().addMenu(tr("&Settings"))
    _add(settings, tr("&Models…"), show_models)
    _add(settings, tr("&Words that mean the same…"), lambda: SynonymsDialog(window).open())
    network = settings.addAction(tr("Allow &downloading models"))
    network.setCheckable(True)
    network.setChecked(load_settings().allow_network)
    network.toggled.connect(lambda allowed: save_settings(allow_network=allowed))
    _add_languages(settings.addMenu("言語 / &Language"), notices)

    about = tr(
        "Fumikura {version}\nAnswers questions about your own documents, offline.\nMIT licence.", version=__version__
    )
    help_menu = window.menuBar().addMenu(tr("&Help"))
    _add(help_menu, tr("&Check this computer…"), diagnose)
    _add(help_menu, tr("&About Fumikura"), lambda: QMessageBox.about(window, "Fumikura", about))


def _add(menu: QMenu, text: str, action: Action, keys: str = "") -> None:
    added = menu.addAction(text)
    added.setShortcut(QKeySequence(keys))
    added.triggered.connect(lambda: action())


def _add_languages(menu: QMenu, notices: Notices) -> None:
    def choose(code: str) -> None:
        save_settings(language=code)
        notices.add(tr("The language changes when Fumikura is next started."))

    group = QActionGroup(menu)
    for code, name in (("ja", "日本語"), ("en", "English")):
        _add(menu, name, partial(choose, code))
        action = group.addAction(menu.actions()[-1])
        action.setCheckable(True)
        action.setChecked(code == language())
