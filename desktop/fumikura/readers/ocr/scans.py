"""The pages of one file that need OCR: left waiting, recalled from an earlier reading, or recognised now."""

import hashlib
from collections.abc import Callable
from typing import TYPE_CHECKING

from fumikura.base.log import log_fault
from fumikura.readers.context import Context
from fumikura.readers.layout.lines import Line
from fumikura.readers.ocr.sighting import Sighting
from fumikura.readers.problems import Problem, ReadError

if TYPE_CHECKING:
    from PIL.Image import Image

VERSION = 2
"""Raise it when pictures are recognised differently: what was kept is then not used."""

MAX_PIXELS = 12_000_000
"""Larger pictures are scaled down to this, which is A3 at 250 dpi."""


class Scans:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._noted: dict[Problem, list[int]] = {}

    def read(self, page: int, render: Callable[[], "Image"]) -> list[Line]:
        if not self._context.ocr:
            self._noted.setdefault(Problem.AWAITS_OCR, []).append(page)
            return []
        picture = render()
        key = f"{VERSION}:{picture.width}:{hashlib.sha256(picture.tobytes()).hexdigest()}"
        if (found := self._context.recognised.get(key)) is None:
            try:
                from fumikura.readers.ocr.recognition import recognise

                found = recognise(picture).to_json()
            except (ImportError, FileNotFoundError) as error:
                log_fault(error)
                self._noted.setdefault(Problem.NO_OCR, []).append(page)
                return []
        self._context.on_recognised(key, found)
        sighting = Sighting.from_json(found)
        if sighting.is_illegible:
            self._noted.setdefault(Problem.ILLEGIBLE_PAGES, []).append(page)
        return sighting.lines()

    def warnings(self) -> tuple[ReadError, ...]:
        return tuple(ReadError.on_pages(problem, pages) for problem, pages in self._noted.items())
