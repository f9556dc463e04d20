"""Drawing scans and photographs the way up that OCR saw them."""

import io
from collections.abc import Sequence

from PIL import Image

from fumikura.readers import limits
from fumikura.readers.document import Box
from fumikura.readers.image import KINDS, upright
from fumikura.readers.problems import Problem, damaged_on_error
from fumikura.viewing.marking import estimated
from fumikura.viewing.surroundings import QuotedLine


class ScannedPages:
    def __init__(self, data: bytes) -> None:
        with damaged_on_error():
            self._file = Image.open(io.BytesIO(data), formats=KINDS)
            count = getattr(self._file, "n_frames", 1) if self._file.format == "TIFF" else 1
        limits.require_count(count, limits.PAGES, Problem.TOO_MANY_PAGES)
        first = self._page(1)
        # Decoding every page of a long fax would take seconds. They are turned and stretched as the first is.
        stretch = first.height * self._file.width / (first.width * self._file.height)
        self.sizes: list[tuple[float, float]] = [first.size]
        for index in range(1, count):
            try:
                self._file.seek(index)
                self.sizes.append((max(1, self._file.width), max(1, self._file.height * stretch)))
            except (OSError, EOFError, ValueError, SyntaxError):
                self.sizes.append(first.size)

    def draw(self, number: int, width: int) -> Image.Image:
        page = self._page(number)
        page.thumbnail((width, page.height), Image.Resampling.LANCZOS)
        return page

    def marks(self, lines: Sequence[QuotedLine], quoted: str) -> list[tuple[int, Box]]:
        return [(line.page, estimated(line, self.sizes[line.page - 1])) for line in lines]

    def _page(self, number: int) -> Image.Image:
        with damaged_on_error():
            self._file.seek(number - 1)
        limits.require_count(self._file.width * self._file.height, limits.PIXELS, Problem.TOO_MANY_PIXELS)
        return upright(self._file)
