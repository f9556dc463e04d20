"""Comparing paths as the library stores them."""

import os
from collections.abc import Iterable, Iterator


def is_under(path: str, root: str) -> bool:
    path, root = os.path.normcase(path), os.path.normcase(root)
    return path == root or path.startswith(root.rstrip(os.sep) + os.sep)


def is_same(one: str, other: str) -> bool:
    return os.path.normcase(one) == os.path.normcase(other)


def storable_path(path: str) -> str:
    return path.encode("utf-8", "backslashreplace").decode("utf-8")


def lineage(path: str) -> Iterator[str]:
    """The path, then each folder above it."""
    yield path
    while (parent := os.path.dirname(path)) != path:
        yield (path := parent)


class Places:
    """Folders and files, with all that lies under them. Quick for any number of them."""

    def __init__(self, paths: Iterable[str | os.PathLike[str]]) -> None:
        self._paths = {os.path.normcase(path) for path in paths}
        self._ways = {step for path in self._paths for step in lineage(path)}
        self._covered: dict[str, bool] = {}

    def __bool__(self) -> bool:
        return bool(self._paths)

    def cover(self, path: str) -> bool:
        if not self._paths:
            return False
        folder = os.path.dirname(path := os.path.normcase(path))
        if folder not in self._covered:
            self._covered[folder] = not self._paths.isdisjoint(lineage(folder))
        return self._covered[folder] or path in self._paths

    def touch(self, path: str) -> bool:
        """Is it among them, under one, or on the way to one?"""
        return self.cover(path) or os.path.normcase(path) in self._ways
