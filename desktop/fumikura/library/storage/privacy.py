"""A library's files are for their owner alone."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock

FILE_MODE, FOLDER_MODE = 0o600, 0o700


def make_private_folder(folder: Path) -> Path:
    """On Windows, Python gives a new folder of this mode an access list of its owner alone."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    folder.mkdir(FOLDER_MODE, exist_ok=True)
    return folder


def make_private_file(path: Path) -> Path:
    """SQLite gives its journals the mode of the database."""
    # One that exists is not opened: closing it again would drop this process's SQLite locks on it.
    with suppress(FileExistsError):
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, FILE_MODE))
    return path


def close_to_others(path: Path) -> None:
    with suppress(OSError):  # Some disks have no modes.
        mode = stat.S_IMODE(path.stat().st_mode)
        if os.name == "posix" and mode & 0o077:
            path.chmod(mode & 0o700)


def private_lock(path: Path) -> BaseFileLock:
    return FileLock(path, mode=FILE_MODE, thread_local=False)
