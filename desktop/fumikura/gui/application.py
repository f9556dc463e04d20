"""Starting Qt: the style, translations, one window only, and the last resort for errors."""

import gc
import signal
import sys
import threading
from typing import TYPE_CHECKING

from PySide6.QtCore import QLibraryInfo, QLocale, Qt, QTimer, QTranslator
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from fumikura.base.i18n import language
from fumikura.base.log import log_fault, message_for
from fumikura.base.places import absolute, resource
from fumikura.gui.instance import Instance

if TYPE_CHECKING:
    from fumikura.gui.main_window import MainWindow

_NEVER = 2**30
_COLLECTION_MILLISECONDS = 5 * 60_000
_SWITCH_SECONDS = 0.0002
"""Each call between Qt and Python waits this long for a busy thread. At Python's 5 ms, a repaint would stall."""


def prepare(application: QApplication) -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    application.setApplicationName("Fumikura")
    application.setDesktopFileName("fumikura")
    application.setWindowIcon(QIcon(str(resource("icon.svg"))))
    if not application.styleSheet():
        application.setStyle("Fusion")
    QLocale.setDefault(QLocale(language()))
    for earlier in application.findChildren(QTranslator):
        application.removeTranslator(earlier)
    standard = QTranslator(application)
    if standard.load(f"qtbase_{language()}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        application.installTranslator(standard)


def collect_only_when_unwatched(window: "MainWindow") -> None:
    """A full collection of garbage holds every thread up, for tens of milliseconds once thousands of files are listed."""
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], _NEVER)
    timer = QTimer(window, interval=_COLLECTION_MILLISECONDS)
    timer.timeout.connect(lambda: window.isActiveWindow() or gc.collect())
    timer.start()


def run(library_folder: str | None) -> int:
    application = QApplication(sys.argv[:1])
    library = str(absolute(library_folder)) if library_folder else ""
    prepare(application)
    instance = Instance()
    try:
        if not instance.claim(library):
            return 0
        from fumikura.gui.main_window import MainWindow  # A second start need not wait for the engine to load.

        window = MainWindow(library)
    except Exception as error:
        _tell_without_a_window(error)
        raise
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would never let Python see it.
    sys.excepthook = lambda kind, error, trace: window.notices.add(message_for(error))
    threading.excepthook = lambda failure: failure.exc_value and log_fault(failure.exc_value)
    instance.called.connect(window.come_forward)
    window.closing.connect(instance.stop_answering)
    application.commitDataRequest.connect(lambda _: window.remember())  # The person is signing out.
    window.present()
    collect_only_when_unwatched(window)
    try:
        return application.exec()
    finally:
        window.close()
        instance.release()


def _tell_without_a_window(error: Exception) -> None:
    """Started from its icon, the program has no terminal to print to."""
    if (sys.stderr is None or not sys.stderr.isatty()) and QApplication.platformName() != "offscreen":
        box = QMessageBox(QMessageBox.Icon.Warning, "Fumikura", message_for(error))
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.exec()
