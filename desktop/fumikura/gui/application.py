"""Starting Qt: fonts, translations, and the last resort for errors."""

import signal
import sys

from PySide6.QtCore import QLibraryInfo, QTranslator
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from fumikura import Library
from fumikura.base.i18n import language
from fumikura.base.log import message_for
from fumikura.base.places import resource
from fumikura.gui.main_window import MainWindow

# Named, or kanji get Chinese shapes on a system that is not set to Japanese.
_FONTS = ["Yu Gothic UI", "Meiryo UI", "Hiragino Sans", "Noto Sans CJK JP", "Noto Sans JP", "IPAexGothic"]
_MIN_POINTS = 10


def prepare(application: QApplication) -> None:
    application.setApplicationName("Fumikura")
    application.setWindowIcon(QIcon(str(resource("icon.svg"))))
    font = application.font()
    font.setFamilies(_FONTS)
    font.setPointSize(max(font.pointSize(), _MIN_POINTS))
    application.setFont(font)
    standard = QTranslator(application)
    if standard.load(f"qtbase_{language()}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        application.installTranslator(standard)


def run(library_folder: str | None) -> int:
    application = QApplication(sys.argv[:1])
    prepare(application)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would never let Python see it.
    window = MainWindow(Library(library_folder))
    sys.excepthook = lambda kind, error, trace: window.notices.add(message_for(error))
    window.show()
    return application.exec()
