"""The commands that print and export."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QDialog

from fumikura import Answer, Library, compare
from fumikura.base.i18n import tr
from fumikura.gui.conversation.pane import ConversationPane
from fumikura.gui.conversation.turn import Turn
from fumikura.gui.exporting.plain import as_csv, as_markdown, copy_answer
from fumikura.gui.exporting.printing import as_document, as_pdf
from fumikura.gui.exporting.saving import choose_target, write_file
from fumikura.gui.parts.desktop import show_in_folder
from fumikura.gui.parts.notices import Notices
from fumikura.gui.work.jobs import Jobs


class Exports:
    def __init__(self, pane: ConversationPane, library: Library, jobs: Jobs, notices: Notices) -> None:
        self._pane, self._library, self._jobs, self._notices = pane, library, jobs, notices
        pane.export_wanted.connect(self.save_csv)
        pane.comparison_wanted.connect(self.save_comparison)

    @property
    def answers(self) -> list[Answer]:
        return self._pane.transcript.answers

    @property
    def last_list(self) -> Turn | None:
        lists = (turn for turn in reversed(self._pane.turns) if turn.matches or (turn.answer and turn.answer.has_rows))
        return next(lists, None)

    def copy(self) -> None:
        copy_answer(self.answers[-1])

    def save_pdf(self) -> None:
        answers = self.answers
        self._save(answers[0].question, "PDF", ".pdf", lambda: as_pdf(answers))

    def save_markdown(self) -> None:
        answers = self.answers
        self._save(answers[0].question, "Markdown", ".md", lambda: as_markdown(answers))

    def save_csv(self, turn: Turn | None = None) -> None:
        turn = turn or self.last_list
        if turn and (answer := turn.answer):
            self._save(turn.question, "CSV", ".csv", lambda: self._library.rows_as_csv(answer).encode("utf-8-sig"))
        elif turn and turn.matches:
            quotes = turn.matches.matches.quotes
            self._save(turn.question, "CSV", ".csv", lambda: as_csv(quotes))

    def save_comparison(self, answer: Answer, suffix: str) -> None:
        assert answer.compared
        old, new = answer.compared
        name, kind = tr("Comparison of {name}", name=new.stem), "Word" if suffix == ".docx" else "Excel"
        self._write(name, kind, suffix, lambda path: compare(old, new).save(path))

    def print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter  # Looking for printers would slow the start.

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName("Fumikura")
        if QPrintDialog(printer, self._pane).exec() == QDialog.DialogCode.Accepted:
            as_document(self.answers).print_(printer)
            if printer.printerState() == QPrinter.PrinterState.Error:
                self._notices.add(tr("It could not be printed. Check the printer, or save it as a PDF."))

    def _save(self, name: str, kind: str, suffix: str, make: Callable[[], bytes]) -> None:
        self._write(name, kind, suffix, lambda path: write_file(path, make()))

    def _write(self, name: str, kind: str, suffix: str, save: Callable[[Path], None]) -> None:
        def write(path: Path) -> str:
            save(path)
            if any(map(path.is_relative_to, self._library.folders())):
                return tr(
                    "Saved {name}. It lies in a folder of this library, so later answers may cite it.", name=path.name
                )
            return tr("Saved {name}.", name=path.name)

        if path := choose_target(self._pane, name, kind, suffix):
            offer = (tr("Show in its folder"), lambda: show_in_folder(self._jobs, path))
            self._jobs.start(lambda _: write(path), lambda said: self._notices.add(said, offer))
