"""One file's text, read as the index would read it."""

import os
from collections.abc import Iterable

from fumikura.base.errors import PasswordNeeded, PathNotFound, UnreadableFile, explaining
from fumikura.base.i18n import tr
from fumikura.base.monitor import Monitor
from fumikura.base.places import absolute
from fumikura.library.indexing.reader import FileReader
from fumikura.library.indexing.reader_child import Request
from fumikura.readers.problems import ReadError, describe


@explaining
def extract(
    file: str | os.PathLike[str], *, passwords: str | Iterable[str] = (), monitor: Monitor | None = None
) -> str:
    """A file's text as the index reads it, OCR included."""
    path, monitor = absolute(file), monitor or Monitor()
    if not path.is_file():
        raise PathNotFound(tr("There is no file called {path}.", path=path))
    offered = tuple(filter(None, [passwords] if isinstance(passwords, str) else passwords))
    with FileReader(monitor.cancel, background=False) as reader:
        try:
            text, warnings = reader.extract(Request(path, passwords=offered))
        except ReadError as error:
            text, warnings = "", (error,)
    if not text:
        is_locked = any(warning.problem.needs_password for warning in warnings)
        raise (PasswordNeeded if is_locked else UnreadableFile)(f"{path}: {describe(warnings)}")
    if warnings:
        monitor.on_notice(f"{path}: {describe(warnings)}")
    return text
