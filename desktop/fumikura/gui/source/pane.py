"""The right pane: one of a list of matches, marked on its page, in its sheet or in its text."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar

from fumikura import Grid, Library, Pages, Paragraph, Quote, Surroundings, Viewer
from fumikura.base.i18n import tr
from fumikura.gui.parts.desktop import open_file, show_in_folder
from fumikura.gui.parts.widgets import OneLine, button, caption, column, frame, label, picture, row, say, tool, tooltip
from fumikura.gui.source.grid_view import GridView
from fumikura.gui.source.page_view import PageView
from fumikura.gui.source.text_view import TextView
from fumikura.gui.work.jobs import Jobs, Latest, ignore

_ORIGINAL, _TEXT = range(2)
_ZOOM_STEP, _MIN_ZOOM, _MAX_ZOOM = 1.25, 0.5, 5
_REACH = 20
_SLOW_MILLISECONDS = 150


class SourcePane(QFrame):
    quote_shown = Signal(object)

    def __init__(self, library: Library, viewer: Viewer, jobs: Jobs) -> None:
        super().__init__()
        self._library, self._viewer, self._jobs = library, viewer, jobs
        self._texts, self._originals = Latest(jobs), Latest(jobs)
        self._matches: Sequence[Quote | Path] = ()
        self._index, self._reach = 0, _REACH
        self._around: Surroundings | None = None
        self._is_prepared = False
        self._slow = QTimer(self, singleShot=True, interval=_SLOW_MILLISECONDS)
        self._slow.timeout.connect(self._show_waiting)
        self.title, self.location = OneLine(role="heading"), OneLine(role="quiet")
        self.warning, self.counter, self.position = label(role="caution"), caption(role="hint"), caption(role="quiet")
        self.text, self.pages, self.grid = TextView(jobs), PageView(jobs), GridView(jobs)
        self._previous = tool("up", tr("Previous match"), lambda: self.step(-1), "Shift+F3")
        self._next = tool("down", tr("Next match"), lambda: self.step(1), "F3")
        self._more = button(tr("Show more"), self._read_further, "link")
        self.modes = QTabBar(expanding=False, drawBase=False, usesScrollButtons=False)
        self._lay_out()
        self.modes.currentChanged.connect(self._show_mode)
        self.pages.moved.connect(self._show_position)
        self.grid.sheet_chosen.connect(self._load_original)
        for view in (self.text, self.pages, self.grid.table):
            view.viewport().installEventFilter(self)
        self.clear()

    @property
    def path(self) -> Path | None:
        subject = self._matches[self._index] if self._matches else None
        return subject.path if isinstance(subject, Quote) else subject

    @property
    def view(self) -> TextView | PageView | GridView:
        shown = self._views.currentWidget()
        return shown if isinstance(shown, PageView | GridView) else self.text

    def show_match(self, matches: Sequence[Quote | Path], index: int = 0) -> None:
        if not matches:
            self.clear()
            return
        self._matches, self._index, self._reach = matches, index, _REACH
        self._originals.drop()
        self._slow.start()
        self._load_text()
        self.quote_shown.emit(matches[index])

    def prepare(self) -> None:
        """While a question is typed, so that the first page need not wait for its process."""
        if not self._is_prepared:
            self._is_prepared = True
            self._jobs.start(lambda monitor: self._viewer.warm_up(monitor=monitor), on_failed=ignore)

    def step(self, by: int) -> None:
        if 0 <= self._index + by < len(self._matches):
            self.show_match(self._matches, self._index + by)

    def zoom(self, steps: int) -> None:
        """0 goes back to the usual size."""
        self.view.set_zoom(min(_MAX_ZOOM, max(_MIN_ZOOM, self.view.zoom * _ZOOM_STEP**steps)) if steps else 1)

    def open_file(self) -> None:
        if self.path:
            open_file(self._jobs, self.path)

    def show_in_folder(self) -> None:
        if self.path:
            show_in_folder(self._jobs, self.path)

    def clear(self) -> None:
        self._matches, self._around = (), None
        self._slow.stop()
        self._texts.drop()
        self._originals.drop()
        self.text.show_paragraphs(())
        self.pages.show_pages(Pages([], [], []), None)
        self.grid.clear()
        self._content.hide()
        self._empty.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QWheelEvent) and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            if turned := event.angleDelta().y():
                self.zoom(1 if turned > 0 else -1)
            return True
        return False

    def _lay_out(self) -> None:
        self.setObjectName("source")
        self.modes.setAccessibleName(tr("How the source is shown"))
        self.modes.addTab(tr("Original"))
        self.modes.addTab(tr("Text"))
        self._waiting = label(tr("Opening the file"), "hint")
        hint = label(tr("Click a citation to see it here."), "hint")
        for centred in (self._waiting, hint):
            centred.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._views = QStackedWidget()
        self._views.setObjectName("well")
        for view in (self._waiting, self.text, self.pages, self.grid):
            self._views.addWidget(view)
        names = column(self.title, self.location, spacing=0)
        heading = row(names, self.counter, self._previous, self._next, grows=names, spacing=2)
        zooms = (
            tool("minus", tr("Zoom out"), lambda: self.zoom(-1), "Ctrl+-"),
            tool("fit", tr("Usual size"), lambda: self.zoom(0), "Ctrl+0"),
            tool("add", tr("Zoom in"), lambda: self.zoom(1), "Ctrl++"),
        )
        opening = (
            button(tr("Open the file"), self.open_file, "flat", "open"),
            button(tr("Show in its folder"), self.show_in_folder, "flat", "reveal"),
        )
        for shrinking in (*opening, self._more):
            shrinking.setMinimumWidth(1)
        top = column(heading, self.warning, spacing=6, margins=(12, 8))
        tools = row(self.modes, None, self.position, self._more, *zooms, spacing=2, margins=(8, 0))
        bottom = row(*opening, None, margins=(8, 5))
        self._content = frame(column(top, tools, self._views, bottom, grows=self._views, spacing=0))
        self._empty = frame(column(None, row(None, picture("source", 40), None), hint, None, margins=(24, 0)))
        self.setLayout(column(self._content, self._empty))

    def _load_text(self) -> None:
        subject, reach = self._matches[self._index], self._reach
        self._texts.request(lambda _: self._viewer.text(subject, reach), self._show, self._show_lost)

    def _read_further(self) -> None:
        self._reach *= 4
        self._load_text()

    def _show(self, around: Surroundings) -> None:
        misread = tr(
            "This text was recognised from a picture (OCR) and may hold misread characters. Check figures and dates against the file."
        )
        self._around = around
        self._show_heading(around.quote.location, around.warning, misread if around.quote.ocr else None)
        # A file that has changed is not what the answer came from, so the text as it was read comes first.
        self._set_modes(self._viewer.has_original(around), bool(around.warning) or self._reach > _REACH)

    def _show_waiting(self) -> None:
        """The source before must not pass for this one while a slow drive is asked."""
        self._around = None
        self._show_heading("")
        self.text.show_paragraphs(())
        self._views.setCurrentWidget(self._waiting)

    def _show_lost(self, message: str) -> None:
        subject, self._around = self._matches[self._index], None
        if isinstance(subject, Quote) and subject.text:
            self._show_heading(subject.location, message, tr("Below is the quotation as it was then."))
            self.text.show_paragraphs([Paragraph(subject.labelled)])
        else:
            self._show_heading("", tr("The library holds no text of this file."))
            self.text.show_paragraphs(())
        self._set_modes(False, True)

    def _show_heading(self, location: str, *warnings: str | None) -> None:
        assert self.path
        self._slow.stop()
        self.title.setText(self.path.name)
        self.title.setToolTip(tooltip(str(self.path)))
        self.location.setText(location or self.path.parent.name)
        self.location.setToolTip(tooltip(self.location.text()))
        say(self.warning, "\n".join(filter(None, warnings)))
        count = len(self._matches)
        self.counter.setText(f"{self._index + 1:,} / {count:,} ")
        for part in (self.counter, self._previous, self._next):
            part.setVisible(count > 1)
        self._previous.setEnabled(self._index > 0)
        self._next.setEnabled(self._index < count - 1)
        self._empty.hide()
        self._content.show()

    def _set_modes(self, has_original: bool, prefers_text: bool) -> None:
        self.modes.blockSignals(True)
        self.modes.setTabVisible(_ORIGINAL, has_original)
        self.modes.setCurrentIndex(_ORIGINAL if has_original and not prefers_text else _TEXT)
        self.modes.blockSignals(False)
        self.modes.updateGeometry()
        self._show_mode()

    def _show_mode(self) -> None:
        if self.modes.currentIndex() == _TEXT:
            self._originals.drop()
            self._views.setCurrentWidget(self.text)
            if self._around:
                self.text.show_paragraphs(self._around.paragraphs)
        else:
            self._views.setCurrentWidget(self._waiting)
            self._load_original()
        self._show_position()

    def _load_original(self, sheet: str | None = None) -> None:
        if around := self._around:
            passwords = self._library.passwords
            self._originals.request(
                lambda monitor: self._viewer.original(around, sheet=sheet, passwords=passwords, monitor=monitor),
                lambda original: self._show_original(around, original),
                self._show_text_instead,
            )

    def _show_original(self, around: Surroundings, original: Pages | Grid | None) -> None:
        if isinstance(original, Pages):
            self._views.setCurrentWidget(self.pages)
            self.pages.show_pages(
                original,
                lambda page, width, monitor: self._viewer.picture(
                    around, page, width, passwords=self._library.passwords, monitor=monitor
                ),
                around.place.page or 1,
            )
        elif original:
            self._views.setCurrentWidget(self.grid)
            self.grid.show_grid(original)
        else:
            self._set_modes(False, True)
        self._show_position()

    def _show_text_instead(self, message: str) -> None:
        cause = tr("Only its text can be shown. {cause}", cause=message)
        say(self.warning, "\n".join(dict.fromkeys(filter(None, (*self.warning.text().split("\n"), cause)))))
        self._set_modes(True, True)

    def _show_position(self) -> None:
        shown, text = self._views.currentWidget(), ""
        if shown is self.pages:
            text = tr("page {number:,} of {count:,}", number=self.pages.current_page, count=len(self.pages.pages.sizes))
        elif shown is self.grid and (grid := self.grid.grid) and grid.is_excerpt:
            text = tr("only rows {first:,}-{last:,}", first=grid.rows.start + 1, last=grid.rows.stop)
        say(self.position, text and f"{text}  ")
        self._more.setVisible(bool(shown is self.text and self._around and self._around.is_excerpt))
