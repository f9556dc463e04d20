"""The parent's side of viewing. Files are opened in a child process, as they are for reading."""

import os
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from fumikura.base.errors import FumikuraError, explaining_methods
from fumikura.base.i18n import tr
from fumikura.base.monitor import Monitor
from fumikura.base.places import absolute
from fumikura.base.worker import Worker, WorkerFailed
from fumikura.library.storage.database import Database
from fumikura.library.view import LibraryView
from fumikura.readers import formats
from fumikura.retrieval.results import Quote
from fumikura.viewing.surroundings import Surroundings, find_surroundings
from fumikura.viewing.views import Grid, Pages, Picture

_PATIENCE_SECONDS = 60
_IDLE_SECONDS = 300
_WITH_A_LAYOUT = (formats.PDF, formats.IMAGE, formats.XLSX, formats.XLS, formats.CSV)


@explaining_methods
class Viewer:
    """Shows the quotes of one library. Close it, or use `with`, to end its child process."""

    def __init__(self, library: str | os.PathLike[str]) -> None:
        self._database = Database(absolute(library))
        self._worker = Worker("fumikura.viewing.viewer_child:Originals")
        self._turn = threading.Lock()
        self._idle: threading.Timer | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._idle:
            self._idle.cancel()
        self._worker.close()

    def warm_up(self, *, monitor: Monitor | None = None) -> None:
        """Start the child process, which ends again after five idle minutes."""
        self._call("start", monitor=monitor)

    def text(self, subject: Quote | Path, reach: int = 20) -> Surroundings:
        """From the library, so it is there even when the file is not. A path gives the start of that file."""
        quote = subject if isinstance(subject, Quote) else Quote(subject, "", "", (), "", None, 0, 0)
        with self._database.reading() as db:
            return find_surroundings(LibraryView(db), quote, reach)

    @staticmethod
    def has_original(around: Surroundings) -> bool:
        """Is there a page or a grid to show?"""
        place = around.place
        suffix = Path(place.member or around.quote.path).suffix.lower()
        return bool(place.box or place.sheet is not None or formats.FORMATS.get(suffix) in _WITH_A_LAYOUT)

    def original(
        self,
        around: Surroundings,
        *,
        sheet: str | None = None,
        passwords: Sequence[str] = (),
        monitor: Monitor | None = None,
    ) -> Pages | Grid | None:
        """The file as it is now; unmarked if it has changed. None for a format that has only text."""
        view: Pages | Grid | None = self._call("view", around, tuple(passwords), sheet, monitor=monitor)
        return view

    def picture(
        self,
        around: Surroundings,
        page: int,
        width: int,
        *,
        passwords: Sequence[str] = (),
        monitor: Monitor | None = None,
    ) -> Picture:
        """One of the `Pages`, from 1, about `width` pixels across."""
        picture: Picture = self._call("picture", around, tuple(passwords), page, width, monitor=monitor)
        return picture

    def _call(self, method: str, *arguments: object, monitor: Monitor | None) -> Any:
        with self._turn:
            if self._idle:
                self._idle.cancel()
            try:
                cancel = monitor.cancel if monitor else None
                return self._worker.call(method, *arguments, cancel=cancel, timeout=_PATIENCE_SECONDS)
            except WorkerFailed:
                raise FumikuraError(tr("This file cannot be drawn here. Open it in its own program.")) from None
            finally:
                self._idle = threading.Timer(_IDLE_SECONDS, self._free_memory)
                self._idle.daemon = True
                self._idle.start()

    def _free_memory(self) -> None:
        with self._turn:
            self._worker.close()
