"""Downloading a catalogue entry's files: announced, resumable and checked."""

import shutil
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from fumikura.base.errors import FumikuraError
from fumikura.base.i18n import tr
from fumikura.base.monitor import Monitor, describe_size
from fumikura.base.settings import network_allowed
from fumikura.base.worker import Worker
from fumikura.models.catalogue import CatalogueEntry

_SPARE_BYTES = 200_000_000


class DownloadError(FumikuraError):
    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message, status)
        self.message, self.status = message, status

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class RemoteFile:
    name: str
    size: int
    checksum: str

    def partial_path(self, folder: Path) -> Path:
        return folder / f"{self.name}.{self.checksum[:12]}.part"

    def bytes_in(self, folder: Path) -> int:
        return max((p.stat().st_size for p in (folder / self.name, self.partial_path(folder)) if p.exists()), default=0)


def download(
    entry: CatalogueEntry, folder: Path, monitor: Monitor, token: str | None = None, extra_bytes: int = 0
) -> None:
    """Fill `folder`, going on from what it holds. `extra_bytes` is room that the caller will need afterwards."""
    if not network_allowed():
        raise DownloadError(tr("Using the network is switched off in the settings."))
    size = describe_size(entry.download_bytes)
    monitor.on_notice(
        tr(
            "Downloading {title} (about {size}) from huggingface.co. Nothing of your documents is sent.",
            title=entry.title,
            size=size,
        )
    )
    worker = Worker("fumikura.models.hub:Hub", entry.repository, entry.revision, token)
    try:
        names = [name for name in worker.call("list_files", cancel=monitor.cancel) if _wanted(name, entry.files)]
        files: list[RemoteFile] = [worker.call("describe", name, cancel=monitor.cancel) for name in names]
        if not any(name.endswith((".safetensors", ".gguf", ".onnx")) for name in names):
            raise DownloadError(tr("{page} no longer holds the model's files.", page=entry.page))
        total, finished = sum(file.size for file in files), 0
        require_space(folder, total - sum(file.bytes_in(folder) for file in files) + extra_bytes)
        for file in files:

            def report(have: int, before: int = finished) -> None:
                monitor.report("download", before + have, total, entry.title)

            worker.call("fetch", file, folder, on_item=report, cancel=monitor.cancel)
            report(file.size)
            finished += file.size
    finally:
        worker.close()


def require_space(folder: Path, needed: int) -> None:
    free = shutil.disk_usage(folder).free
    if free < needed + _SPARE_BYTES:
        sizes = {"needed": describe_size(needed + _SPARE_BYTES), "free": describe_size(free)}
        raise FumikuraError(
            tr("There is not enough room in {folder}: {needed} is needed and {free} is free.", folder=folder, **sizes)
        )


def _wanted(name: str, patterns: list[str]) -> bool:
    return any(name.count("/") == p.count("/") and fnmatchcase(name.lower(), p.lower()) for p in patterns)
