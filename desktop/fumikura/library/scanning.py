"""Listing what a folder holds now."""

import os
import stat
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from fumikura.base.monitor import Monitor
from fumikura.readers.formats import is_litter
from fumikura.readers.problems import Problem, ReadError

_WINDOWS_JUNCTION = 0xA0000003


@dataclass(frozen=True)
class Found:
    path: str
    stamp: str = ""
    modified: float = 0
    problem: ReadError | None = None


def scan(root: str, excluded: Collection[Path], monitor: Monitor) -> Iterator[Found]:
    """Every file under `root`, which may itself be a file. A folder that cannot be listed is yielded with why."""
    if not os.path.isdir(root):
        yield _examine(root)
        return
    pending = [root]
    while pending:
        folder = pending.pop()
        monitor.report("scan", item=folder)
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            yield Found(folder, problem=ReadError.from_system(error))
            continue
        for entry in entries:
            if is_litter(entry.name):
                continue
            if (storable := storable_path(entry.path)) != entry.path:
                yield Found(storable, problem=ReadError(Problem.BAD_NAME))
            elif not os.path.isdir(entry.path):
                yield _examine(entry.path)
            elif _is_link(entry):
                yield Found(entry.path, problem=ReadError(Problem.LINK))
            elif Path(entry.path) not in excluded:
                pending.append(entry.path)


def is_reachable(root: str, device: str) -> bool:
    """An empty folder on another device than before is a mount point with nothing mounted."""
    try:
        status = os.stat(root)
        if stat.S_ISDIR(status.st_mode):
            with os.scandir(root) as listing:
                return any(listing) or str(status.st_dev) == device
    except OSError:
        return False
    return True


def is_under(path: str, root: str) -> bool:
    path, root = os.path.normcase(path), os.path.normcase(root)
    return path == root or path.startswith(root.rstrip(os.sep) + os.sep)


def storable_path(path: str) -> str:
    return path.encode("utf-8", "backslashreplace").decode("utf-8")


def stamp_of(status: os.stat_result) -> str:
    # ctime changes with permissions, and when a copy puts the old mtime back.
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"


def _examine(path: str) -> Found:
    try:
        status = os.stat(path)
    except OSError as error:
        return Found(path, problem=ReadError.from_system(error))
    return Found(path, stamp_of(status), status.st_mtime)


def _is_link(entry: os.DirEntry[str]) -> bool:
    return entry.is_symlink() or getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0) == _WINDOWS_JUNCTION
