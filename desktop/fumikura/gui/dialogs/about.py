"""What Fumikura is, and the licences of what it is built on."""

import re
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata

from PySide6.QtCore import QSize
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from fumikura import __version__
from fumikura.base.i18n import tr
from fumikura.base.log import log_file
from fumikura.base.places import resource
from fumikura.gui.parts.desktop import show_in_folder
from fumikura.gui.parts.dialogs import Dialog
from fumikura.gui.parts.widgets import button, caption, column, label, row
from fumikura.gui.work.jobs import Jobs

_CHUNK_CHARS = 20_000


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget, jobs: Jobs) -> None:
        super().__init__(parent, tr("About Fumikura"), 680, 560)
        emblem = caption()
        emblem.setPixmap(QApplication.windowIcon().pixmap(QSize(64, 64)))
        summary = label(tr("Answers questions about your own documents, offline. MIT licence."), "hint")
        names = column(label(f"Fumikura {__version__}", "large", selectable=True), summary, spacing=0)
        self.licences = QPlainTextEdit(readOnly=True, undoRedoEnabled=False)
        self.licences.setAccessibleName(tr("Licences"))
        built_on = tr(
            "Fumikura is built on the software below, and uses Qt under the GNU LGPL, version 3. Each model has its own licence, shown under Models."
        )
        log = button(tr("Show the log of faults"), lambda: show_in_folder(jobs, log_file()), "link")
        log.setToolTip(tr("It holds no text of your documents."))
        buttons = row(log, None, self.close_button())
        self.lay_out(row(emblem, names, grows=names, spacing=16), label(built_on), self.licences, buttons)
        self._is_open = True
        self.finished.connect(lambda: setattr(self, "_is_open", False))
        jobs.start(lambda _: licence_text(), lambda text: jobs.in_slices(self, self._write(text)))

    def _write(self, text: str) -> Iterator[None]:
        for start in range(0, len(text), _CHUNK_CHARS):
            if not self._is_open:
                return
            cursor = QTextCursor(self.licences.document())
            cursor.movePosition(QTextCursor.MoveOperation.End)
            cursor.insertText(text[start : start + _CHUNK_CHARS])
            if not start:
                self.licences.moveCursor(QTextCursor.MoveOperation.Start)
            yield


def licence_text() -> str:
    """An installer brings the full texts. Otherwise each package names its own."""
    if (collected := resource("third-party-licences.txt")).is_file():
        return collected.read_text(encoding="utf-8", errors="replace")
    lines: dict[str, str] = {}
    pending, seen = ["fumikura"], {"fumikura"}
    while pending:
        with suppress(metadata.PackageNotFoundError):
            about = metadata.metadata(pending.pop())
            kinds = [c.rpartition(" :: ")[2] for c in about.get_all("Classifier", []) if c.startswith("License ::")]
            stated = [*about.get_all("License-Expression", []), ", ".join(kinds), *about.get_all("License", [])]
            licence = next(filter(None, stated), tr("see the package")).strip().partition("\n")[0]
            lines[about["Name"].casefold()] = f"{about['Name']} {about['Version']}: {licence}"
            required = (line for line in about.get_all("Requires-Dist", []) if "extra" not in line.partition(";")[2])
            names = {re.split(r"[^\w.-]", line)[0].lower() for line in required} - seen
            seen |= names
            pending += names
    dictionaries = resource("dictionary", "NOTICE.txt").read_text(encoding="utf-8")
    return "\n".join([*(lines[name] for name in sorted(lines)), "", dictionaries])
