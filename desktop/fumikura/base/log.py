"""A record of our own faults, for bug reports. It holds code positions and never document text."""

import contextlib
import sys
import traceback
from datetime import datetime
from pathlib import Path

from fumikura.base.errors import explained
from fumikura.base.i18n import tr
from fumikura.base.places import data_folder

MAX_BYTES = 1_000_000


def log_file() -> Path:
    return data_folder() / "faults.log"


def message_for(error: BaseException) -> str:
    """What to tell a person about any failure. A fault of ours is logged as well."""
    if ours := explained(error):
        return str(ours)
    return tr(
        "Something unexpected went wrong ({kind}). Try again; if it repeats, report it with the file {log}.",
        kind=type(error).__name__,
        log=log_fault(error),
    )


def log_fault(error: BaseException) -> str:
    """Append where `error` arose, without its message, which may quote a document. Returns the log's path."""
    path = log_file()
    entry = f"{datetime.now():%Y-%m-%d %H:%M:%S} {type(error).__name__} ({sys.platform})\n"
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        mode = "w" if path.exists() and path.stat().st_size > MAX_BYTES else "a"
        with path.open(mode, encoding="utf-8", errors="replace") as file:
            file.write(entry + "".join(traceback.format_tb(error.__traceback__)))
    return str(path)
