"""Copying one run of bytes from files cut in one way to files cut in another."""

import hashlib
import os
from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from fumikura.base.errors import FumikuraError
from fumikura.base.i18n import tr
from fumikura.base.monitor import Monitor

_CHUNK_BYTES = 8_000_000

Sizes = dict[Path, int]


class Recutter:
    def __init__(self, total: int, monitor: Monitor, summed: Path) -> None:
        """Notes the SHA-256 of each file that it reads or writes in the folder `summed`."""
        self._done, self._total, self._monitor, self._summed = 0, total, monitor, summed
        self._digests: dict[str, hashlib._Hash] = {}

    @property
    def sums(self) -> dict[str, str]:
        return {name: digest.hexdigest() for name, digest in self._digests.items()}

    def copy(self, sources: Sizes, targets: Sizes, title: str) -> None:
        chunks, spare = self._read(sources), memoryview(b"")
        with closing(chunks):
            for path, left in targets.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("wb") as file:
                    while left:
                        spare = spare or memoryview(next(chunks))
                        piece, spare = spare[:left], spare[left:]
                        file.write(piece)
                        self._note(path, piece)
                        left -= len(piece)
                        self._done += len(piece)
                        self._monitor.report("copy", self._done, self._total, title)
                    file.flush()
                    os.fsync(file.fileno())  # A stick is pulled out as soon as we say that it is done.

    def _read(self, sources: Sizes) -> Generator[bytes, None, None]:
        for path, left in sources.items():
            try:
                with path.open("rb") as file:
                    while left and (chunk := file.read(min(left, _CHUNK_BYTES))):
                        left -= len(chunk)
                        self._note(path, chunk)
                        yield chunk
            except OSError as error:  # A failing stick's error does not say which file it was.
                raise OSError(error.errno, error.strerror, str(path)) from None
            if left:
                raise FumikuraError(tr("{path} is damaged. Download or copy it again.", path=path))

    def _note(self, path: Path, content: bytes | memoryview) -> None:
        if path.parent == self._summed:
            self._digests.setdefault(path.name, hashlib.sha256()).update(content)
