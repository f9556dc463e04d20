"""Everyday vocabulary, from resources/dictionary/. packaging/dictionary.py makes those files, and says from what.

The tables are sorted by their first column and searched where they lie.
"""

import mmap
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Phrase = tuple[str, ...]
"""The lemmas of one term."""


class Dictionary:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def synonyms(self, term: Phrase) -> list[Phrase]:
        groups = self._listed("synonym-groups", " ".join(term))
        return _phrases([member for group in groups for member in self._listed("synonyms", group)], term)

    def related(self, term: Phrase) -> list[Phrase]:
        """Terms that share an English translation with it, those translations, and compounds such as 父母 for 父."""
        meanings = self._listed("meanings", key := " ".join(term))
        alike = [other for meaning in meanings for other in self._listed("words", meaning)]
        english = [meaning.removeprefix("to ").removeprefix("be ") for meaning in meanings]
        return _phrases([*alike, *english, *self._listed("compounds", key)], term)

    def spellings(self, sound: str) -> tuple[str, ...]:
        """The nouns that are read so, the commonest first. `sound` is in katakana."""
        return self._listed("spellings", sound)

    def sounds(self, kanji: str) -> tuple[str, ...]:
        return self._listed("sounds", kanji)

    def rows(self, lemmas: Iterable[str]) -> list[int]:
        """In the word vectors, for those that have one."""
        return [row for row in map(self._rows.get, lemmas) if row is not None]

    def likeness(self, rows: list[int], others: list[int]) -> NDArray[np.float32]:
        """Cosines: words that are used in the same places, as 寝坊 and 遅刻 are, but also 父 and 母."""
        ours, theirs = (self._vectors[listed].astype(np.float32) for listed in (rows, others))
        cosines: NDArray[np.float32] = np.einsum("ik,jk->ij", ours, theirs) / self._square_length
        return cosines

    @cached_property
    def _rows(self) -> dict[str, int]:
        cells = (self._folder / "vector-rows.tsv").read_text(encoding="utf-8").split()
        return dict(zip(cells[::2], map(int, cells[1::2]), strict=True))

    @cached_property
    def _vectors(self) -> NDArray[np.int8]:
        vectors: NDArray[np.int8] = np.load(self._folder / "vectors.npy")
        return vectors

    @cached_property
    def _square_length(self) -> float:
        return float(np.square(self._vectors[0], dtype=np.float32).sum())

    def _listed(self, table: str, key: str) -> tuple[str, ...]:
        return _looked_up(self._folder, table, key)


def _phrases(terms: list[str], but: Phrase) -> list[Phrase]:
    return [phrase for term in dict.fromkeys(terms) if (phrase := tuple(term.split())) != but]


@lru_cache(maxsize=8192)
def _looked_up(folder: Path, table: str, key: str) -> tuple[str, ...]:
    lines, sought = _mapped(folder, table), f"{key}\t".encode()

    def line_at(offset: int) -> bytes:
        return lines[lines.rfind(b"\n", 0, offset) + 1 : lines.find(b"\n", offset)]

    line = line_at(min(bisect_left(range(len(lines)), sought, key=line_at), len(lines) - 1))
    return tuple(line.decode().split("\t")[1:]) if line.startswith(sought) else ()


@cache
def _mapped(folder: Path, table: str) -> mmap.mmap:
    with (folder / f"{table}.tsv").open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
