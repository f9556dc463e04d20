"""Changes to the library, one at a time: text first, so that searching can begin, then vectors, then OCR."""

import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from fumikura import CatalogueEntry, Library, Monitor, Progress, Status
from fumikura.base.i18n import tr
from fumikura.base.monitor import describe_size
from fumikura.gui.jobs import Jobs
from fumikura.gui.notices import Notices
from fumikura.gui.progress_row import ProgressRow

Step = tuple[Callable[[Monitor], Any], Callable[[Any], object]]


class Indexing(QObject):
    status_changed = Signal(object)

    def __init__(self, library: Library, jobs: Jobs, notices: Notices) -> None:
        super().__init__(jobs)
        self._library, self._jobs, self._notices = library, jobs, notices
        self.progress = ProgressRow(self.stop)
        self._waiting: deque[Step] = deque()
        self._cancel: threading.Event | None = None
        self._gives_way = False
        self._may_download: bool | None = None
        self._refreshes = 0

    def open(self) -> None:
        """Show what the library holds, then catch up with what changed while the window was closed."""
        self.refresh()
        self._jobs.start(lambda _: self._library.status(), lambda status: self.update() if status.folders else None)

    def update(self, *folders: Path) -> None:
        self._read_text(folders, "")

    def unlock(self, password: str) -> None:
        self._read_text((), password)

    def remove(self, folder: Path) -> None:
        self._enqueue(lambda _: self._library.forget(folder), self._text_is_read)

    def stop(self) -> None:
        self._waiting.clear()
        if self._cancel:
            self._cancel.set()

    def refresh(self) -> None:
        self._refreshes = mine = self._refreshes + 1
        self._jobs.start(
            lambda _: self._library.status(),
            lambda now: self.status_changed.emit(now) if mine == self._refreshes else None,
        )

    def _read_text(self, folders: tuple[Path, ...], password: str) -> None:
        def read(monitor: Monitor) -> None:
            self._library.index(folders, keywords_only=True, ocr=False, passwords=password, monitor=monitor)

        self._enqueue(read, self._text_is_read)

    def _text_is_read(self, _: object, then_scans: bool = True) -> None:
        def look(_: Monitor) -> tuple[Status, bool, CatalogueEntry | None]:
            return self._library.status(), self._library.needs_vectors(), self._library.pending_download()

        def plan(status: Status, missing: bool, download: CatalogueEntry | None) -> None:
            self._plan_vectors(missing, download)
            if then_scans and any(file.awaits_ocr for file in status.files):
                self._waiting.append((self._read_scans, lambda _: self._text_is_read(None, then_scans=False)))

        self._waiting.append((look, lambda found: plan(*found)))

    def _plan_vectors(self, missing: bool, download: CatalogueEntry | None) -> None:
        if not missing:
            self._jobs.start(lambda monitor: self._library.warm_up(monitor=monitor))
        elif download and self._may_download is None:
            offer = tr(
                "You can search by keywords now. To search by meaning too, Fumikura needs {title} (about {size}) from huggingface.co, or a larger substitute if that cannot be had. Nothing of your documents is sent.",
                title=download.title,
                size=describe_size(download.download_bytes),
            )
            self._notices.add(
                offer, [(tr("Download"), lambda: self._decide(True)), (tr("Not now"), lambda: self._decide(False))]
            )
        else:
            self._waiting.append((self._embed, lambda _: None))

    def _decide(self, may_download: bool) -> None:
        self._may_download = may_download
        self.update()

    def _embed(self, monitor: Monitor) -> None:
        self._library.index(download=bool(self._may_download), ocr=False, monitor=monitor)

    def _read_scans(self, monitor: Monitor) -> None:
        self._library.index(keywords_only=True, monitor=monitor)

    def _is_slow(self, work: Callable[[Monitor], Any]) -> bool:
        """Vectors and OCR can take hours. They give way to any other change, and are taken up again after it."""
        return work in (self._embed, self._read_scans)

    def _enqueue(self, work: Callable[[Monitor], Any], on_done: Callable[[Any], object]) -> None:
        self._waiting = deque([*(step for step in self._waiting if not self._is_slow(step[0])), (work, on_done)])
        if self._cancel is None:
            self._next()
        elif self._gives_way:
            self._cancel.set()

    def _next(self) -> None:
        self._cancel = None
        if not self._waiting:
            self.progress.hide()
            return
        work, on_done = self._waiting.popleft()
        self._gives_way = self._is_slow(work)
        self.progress.begin(tr("Updating the library"))
        self._cancel = self._jobs.start(work, on_done, on_progress=self._show_progress, on_end=self._ended)

    def _show_progress(self, progress: Progress) -> None:
        self.progress.show_progress(progress)
        if progress.stage == "read" and progress.done <= 1:
            self.refresh()

    def _ended(self) -> None:
        self.refresh()
        self._next()
