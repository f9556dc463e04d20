"""`doctor`: the computer, the models and a library's health. It changes nothing."""

import os
import sqlite3
from collections import Counter
from collections.abc import Iterator

from fumikura.base.errors import FumikuraError
from fumikura.base.finding import Finding
from fumikura.base.i18n import tr
from fumikura.base.places import absolute, default_library_folder
from fumikura.library.database import Database
from fumikura.library.embedding import missing_embedder_notice, recorded_embedder
from fumikura.library.status import read_status
from fumikura.models.checkup import check_computer, check_models


def diagnose(library: str | os.PathLike[str] | None = None) -> list[Finding]:
    findings = [*check_computer(), *check_models()]
    try:
        with Database(absolute(library) if library else default_library_folder()).reading() as db:
            findings += _check_library(db)
    except FumikuraError as error:
        findings.append(Finding("library", "problem", str(error)))
    return findings


def _check_library(db: sqlite3.Connection) -> Iterator[Finding]:
    if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        yield Finding(
            "library",
            "problem",
            tr(
                "The library's database is damaged. Move its folder away and add your folders again; your documents are unharmed."
            ),
        )
        return
    status = read_status(db)
    if not status.folders:
        yield Finding("library", "warning", tr("The library has no documents yet. Add a folder first."))
        return
    states = Counter(file.state for file in status.files)
    yield Finding(
        "library",
        "ok",
        tr("The library is sound. Files searchable: {count:,}.", count=states["indexed"] + states["offline"]),
    )
    for folder in status.folders:
        if not os.path.exists(folder):
            yield Finding(
                "library",
                "warning",
                tr("{path} cannot be reached. Connect its drive, or remove it from the library.", path=folder),
            )
    if unread := states["failed"] + states["skipped"]:
        yield Finding(
            "library",
            "warning",
            tr("Files not read: {count:,}. The list of files gives each one's cause.", count=unread),
        )
    if status.passages and recorded_embedder(db) is None:
        yield Finding(
            "library",
            "warning",
            f"{missing_embedder_notice(db)} {tr('Install an embedding model, then update the library.')}",
        )
    elif status.embedded < status.passages:
        yield Finding(
            "library",
            "warning",
            tr("Passages without a vector: {count:,}. Update the library.", count=status.passages - status.embedded),
        )
