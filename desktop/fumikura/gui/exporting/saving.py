"""Asking where to save, and writing there whole or not at all."""

import re
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from fumikura import FumikuraError
from fumikura.base.errors import is_disk_full, system_cause
from fumikura.base.i18n import tr
from fumikura.base.writing import drafting

_NOT_IN_NAMES = re.compile(r'[\\/:*?"<>|\x00-\x1f]+')
_NAME_CHARS = 40


def documents_folder() -> str:
    return QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)


def choose_target(parent: QWidget, name: str, kind: str, suffix: str) -> Path | None:
    stem = _NOT_IN_NAMES.sub(" ", name)[:_NAME_CHARS].strip(" .") or "Fumikura"
    chosen = QFileDialog.getSaveFileName(
        parent, tr("Save as"), str(Path(documents_folder(), stem + suffix)), f"{kind} (*{suffix})"
    )[0]
    if not chosen or chosen.lower().endswith(suffix):
        return Path(chosen) if chosen else None
    # The dialog has not asked about replacing a file of the completed name.
    candidates = (Path(f"{chosen}{f' ({number})' if number > 1 else ''}{suffix}") for number in range(1, 1000))
    return next((path for path in candidates if not path.exists()), None)


def write_file(path: Path, content: bytes) -> None:
    try:
        with drafting(path) as draft:
            draft.write_bytes(content)
    except OSError as error:
        if is_disk_full(error):
            raise
        raise FumikuraError(
            tr(
                "{path} could not be saved: {cause} If another program has it open, close it there; or choose another place.",
                path=path,
                cause=system_cause(error),
            )
        ) from None
