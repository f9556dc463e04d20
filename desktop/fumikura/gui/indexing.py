"""Changes to the library, one at a time: text first, so that searching can begin, and vectors behind it."""

import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from fumikura import CatalogueEntry, Library, Monitor, Progress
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
        self._enqueue(
            lambda monitor: self._library.index(folders, keywords_only=True, monitor=monitor), self._text_is_read
        )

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

    def _text_is_read(self, _: object) -> None:
        def look(_: Monitor) -> tuple[bool, CatalogueEntry | None]:
            status = self._library.status()
            return status.embedded < status.passages, self._library.pending_download()

        self._waiting.append((look, lambda found: self._plan_vectors(*found)))

    def _plan_vectors(self, missing: bool, download: CatalogueEntry | None) -> None:
        if not missing:
            self._jobs.start(self._library.warm_up)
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
        self._library.index(download=bool(self._may_download), monitor=monitor)

    def _enqueue(self, work: Callable[[Monitor], Any], on_done: Callable[[Any], object]) -> None:
        self._waiting.append((work, on_done))
        if self._cancel is None:
            self._next()
        elif self._gives_way:  # Vectors can take an hour. They are taken up again afterwards.
            self._cancel.set()

    def _next(self) -> None:
        self._cancel = None
        if not self._waiting:
            self.progress.hide()
            return
        work, on_done = self._waiting.popleft()
        self._gives_way = work == self._embed
        self.progress.begin(tr("Updating the library"))
        self._cancel = self._jobs.start(work, on_done, on_progress=self._show_progress, on_end=self._ended)

    def _show_progress(self, progress: Progress) -> None:
        self.progress.show_progress(progress)
        if progress.stage == "read" and progress.done <= 1:
            self.refresh()

    def _ended(self) -> None:
        self.refresh()
        self._next()
