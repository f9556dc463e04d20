"""Compound files, the container of Office 97-2003 and of Outlook's messages."""

import io
from typing import Any

from fumikura.readers.problems import damaged_on_error

SIGNATURE = b"\xd0\xcf\x11\xe0"


class Compound:
    def __init__(self, data: bytes) -> None:
        import olefile

        with damaged_on_error():
            self._file = olefile.OleFileIO(io.BytesIO(data))
            # olefile looks a name up by walking its folder, which is slow for a message's hundreds of streams.
            self._names: dict[str, Any] = {"/".join(path).lower(): path for path in self._file.listdir(storages=True)}

    def has(self, name: str) -> bool:
        return name.lower() in self._names

    def read(self, name: str) -> bytes:
        """Empty where there is no such stream."""
        if not self.has(name):
            return b""
        with damaged_on_error():
            return bytes(self._file.openstream(self._names[name.lower()]).read())

    def children(self, prefix: str) -> list[str]:
        """The entries whose path is `prefix` and the rest of one name."""
        return sorted(
            name for name in self._names if name.startswith(prefix.lower()) and "/" not in name[len(prefix) :]
        )
