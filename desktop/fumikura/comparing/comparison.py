"""Reading two files as the index would, and saying what differs. No library is needed."""

import json
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from fumikura.base.errors import BadRequest, PasswordNeeded, PathNotFound, UnreadableFile, explaining, path_error
from fumikura.base.i18n import tr
from fumikura.base.monitor import Monitor
from fumikura.base.places import absolute
from fumikura.base.writing import drafting
from fumikura.comparing.changes import Change, change_of
from fumikura.comparing.excel import excel_file
from fumikura.comparing.table import Table
from fumikura.comparing.word import word_file
from fumikura.library.indexing.reader import FileReader
from fumikura.library.indexing.reader_child import News, Request
from fumikura.library.passages.cutting import Passage
from fumikura.library.passages.store import Prepared
from fumikura.readers.document import Place
from fumikura.readers.problems import ReadError, describe
from fumikura.retrieval.changes.alignment import align

PathLike = str | os.PathLike[str]
_WRITERS = {".docx": word_file, ".xlsx": excel_file}


class Unrelated(BadRequest):
    """Two files have too little in common to be versions of one document."""


@dataclass(frozen=True)
class Comparison:
    old: Path
    new: Path
    changes: tuple[Change, ...]
    """In the order of the new file."""
    in_common: float
    """The share of the shorter file that the other has too."""
    cautions: tuple[str, ...]
    """Why the list may be incomplete, or hold what did not change."""

    def to_json(self) -> dict[str, Any]:
        return {
            "old": str(self.old),
            "new": str(self.new),
            "changes": [change.to_json() for change in self.changes],
            "in_common": round(self.in_common, 3),
            "cautions": list(self.cautions),
        }

    @explaining
    def save(self, file: PathLike) -> None:
        """Write the 新旧対照表, as a .docx or an .xlsx file."""
        path = absolute(file)
        if path.suffix.lower() not in _WRITERS:
            raise BadRequest(tr("The table can be saved as .docx or .xlsx, but not as {name}.", name=path.name))
        if path.exists() and any(source.exists() and path.samefile(source) for source in (self.old, self.new)):
            raise BadRequest(tr("{path} is one of the files being compared. Choose another name.", path=path))
        names = (self.old, self.new) if self.old.name == self.new.name else (self.old.name, self.new.name)
        content = _WRITERS[path.suffix.lower()](Table(str(names[0]), str(names[1]), self.changes, self.cautions))
        try:
            with drafting(path) as draft:
                draft.write_bytes(content)
        except OSError as error:  # It would name the draft.
            raise path_error(error, path) from error


@explaining
def compare(
    old: PathLike,
    new: PathLike,
    *,
    force: bool = False,
    passwords: str | Iterable[str] = (),
    monitor: Monitor | None = None,
) -> Comparison:
    """What changed between two files, which may be of different formats. `force` compares unrelated ones too."""
    paths, monitor = (absolute(old), absolute(new)), monitor or Monitor()
    for path in paths:
        if not path.is_file():
            raise PathNotFound(tr("There is no file called {path}.", path=path))
    offered = tuple(filter(None, [passwords] if isinstance(passwords, str) else passwords))
    versions, cautions = [], []
    with FileReader(monitor.cancel, background=False) as reader:
        for done, path in enumerate(paths):
            monitor.report("read", done, len(paths), path.name)
            passages, remarks = _read(reader, Request(path, passwords=offered))
            versions.append(passages)
            cautions += remarks
    alignment = align(*versions)
    if alignment.changes and not (alignment.is_related or force):
        raise Unrelated(
            tr(
                "{old} and {new} do not seem to be versions of one document: only {share:.0%} of their text is alike.",
                old=paths[0],
                new=paths[1],
                share=alignment.in_common,
            )
        )
    return Comparison(*paths, tuple(map(change_of, alignment.changes)), alignment.in_common, tuple(cautions))


def _read(reader: FileReader, request: Request) -> tuple[list[Passage], list[str]]:
    passages: list[Passage] = []

    def take(news: News) -> None:
        if isinstance(news, list):
            passages.extend(map(_passage, news))

    try:
        warnings = reader.prepare(request, take).warnings
    except ReadError as error:
        passages, warnings = [], (error,)
    if not passages:
        is_locked = any(warning.problem.needs_password for warning in warnings)
        raise (PasswordNeeded if is_locked else UnreadableFile)(f"{request.path}: {describe(warnings)}")
    name, cautions = request.path.name, []
    if warnings:
        cautions.append(tr("A part of {name} was not compared: {reason}", name=name, reason=describe(warnings)))
    if any(place.ocr for passage in passages for _, place in passage.marks):
        cautions.append(tr("{name} was read by OCR, so a misread character looks like a change.", name=name))
    return list(_with_names_of_parts(passages)), cautions


def _with_names_of_parts(passages: list[Passage]) -> Iterator[Passage]:
    """The name of a sheet or an attachment can change too, and is in no passage."""
    for (member, sheet), part in groupby(
        passages, lambda passage: (passage.marks[0][1].member, passage.marks[0][1].sheet)
    ):
        if name := " ".join(filter(None, (member, sheet))):
            yield Passage(name, len(name), (name,), "", ((0, Place(member=member, sheet=sheet)),))
        yield from part


def _passage(prepared: Prepared) -> Passage:
    text, body_start, headings, columns, marks = prepared.row
    places = tuple((offset, Place(**stated | {"box": None})) for offset, stated in json.loads(marks))
    return Passage(text, body_start, tuple(json.loads(headings)), columns, places)
