"""The errors that reach a person. Each message names the cause and the remedy, in their language."""

import errno
import sqlite3

from fumikura.base.i18n import tr


class FumikuraError(Exception):
    """A failure whose text is fit to show as it is."""


class Cancelled(FumikuraError):
    """The work was stopped on request. What it had finished is kept."""

    def __str__(self) -> str:
        return tr("Stopped.")


def explain(error: BaseException) -> str | None:
    """Words for a failure whose cause a person can act on; None for a fault of ours."""
    if isinstance(error, FumikuraError):
        return str(error)
    if isinstance(error, MemoryError):
        return tr("There is not enough memory. Close other programs and try again.")
    if is_disk_full(error):
        return tr("The disk is full. Free some space and try again.")
    if isinstance(error, OSError) and error.filename:
        return tr("Cannot use {path}: {cause}", path=error.filename, cause=system_cause(error))
    return None


def is_disk_full(error: BaseException) -> bool:
    if isinstance(error, sqlite3.Error):
        return getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def system_cause(error: OSError) -> str:
    if isinstance(error, PermissionError) or error.errno == errno.EROFS:
        return tr("permission was denied.")
    if isinstance(error, FileNotFoundError):
        return tr("it does not exist.")
    if isinstance(error, IsADirectoryError):
        return tr("it is a folder, not a file.")
    if isinstance(error, NotADirectoryError | FileExistsError):
        return tr("a file is in the place where a folder is needed.")
    return error.strerror or str(error)
