"""Handing a file to the system. Asking a network drive can take long, so that is done on another thread."""

import os
import subprocess
import sys
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from fumikura import FumikuraError
from fumikura.base.i18n import tr
from fumikura.base.opening import system_path
from fumikura.gui.parts.file_kinds import suffix_of, symbol_for
from fumikura.gui.work.jobs import Jobs

_OTHER_DOCUMENTS = (".zip", ".xdw", ".xbd", ".jtd", ".jtt", ".xlsb")


def open_file(jobs: Jobs, path: Path) -> None:
    """A folder may hold programs and scripts too, which a click here must never run."""
    if symbol_for(path.name) == "file" and suffix_of(path.name) not in _OTHER_DOCUMENTS:
        show_in_folder(jobs, path)
    else:
        jobs.start(lambda _: _require(path), lambda _: _open(jobs, path))


def show_in_folder(jobs: Jobs, path: Path) -> None:
    jobs.start(lambda _: _select(path), lambda is_shown: None if is_shown else _open(jobs, path.parent))


def _require(path: Path) -> None:
    if not os.path.exists(system_path(path)):
        raise FumikuraError(
            tr("{path} cannot be found. It has been moved or deleted, or its drive is not connected.", path=path)
        )


def _select(path: Path) -> bool:
    _require(path.parent)
    if sys.platform == "win32" and path.exists():
        # Explorer takes only this quoting. No Windows path can hold a quotation mark.
        subprocess.Popen(f'"{os.environ["SYSTEMROOT"]}\\explorer.exe" /select,"{path}"')
        return True
    if sys.platform == "darwin" and path.exists():
        return subprocess.run(["/usr/bin/open", "-R", path], check=False).returncode == 0
    return False


def _open(jobs: Jobs, path: Path) -> None:
    if not QDesktopServices.openUrl(QUrl.fromLocalFile(str(path))):
        jobs.notify(tr("{path} could not be opened.", path=path))
