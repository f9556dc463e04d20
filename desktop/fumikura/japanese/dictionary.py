"""Everyday vocabulary, from resources/dictionary/. packaging/dictionary.py makes those files, and says from what.

The tables are sorted by their first column and searched where they lie.
"""

import mmap
from bisect import bisect_right
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Phrase = tuple[str, ...]
"""The lemmas of one term."""
_BLOCK_BYTES = 4096


class Dictionary:
    def __init__(self, folder: Path, mark: str) -> None:
        self._folder, self._mark = folder, mark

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

    def rows(self, terms: Iterable[str]) -> list[int]:
        """In the word vectors, for those terms that have one. Each is a lemma after the `mark`."""
        return list(filter(None, map(self._rows.get, terms)))

    def cosines(self, rows: list[int], others: list[int]) -> NDArray[np.float32]:
        """High for words that are used in the same places, as 寝坊 and 遅刻 are, but also 父 and 母."""
        # Not @, whose threads would go on spinning while the encoders need the cores.
        cosines: NDArray[np.float32] = np.einsum("ik,jk->ij", self._vectors[rows], self._vectors[others])
        return cosines

    @property
    def row_count(self) -> int:
        return len(self._vectors)

    @cached_property
    def _rows(self) -> dict[str, int]:
        cells = (self._folder / "vector-rows.tsv").read_text(encoding="utf-8").split()
        return {self._mark + lemma: int(row) for lemma, row in zip(cells[::2], cells[1::2], strict=True)}

    @cached_property
    def _vectors(self) -> NDArray[np.float32]:
        vectors: NDArray[np.float32] = np.load(self._folder / "vectors.npy").astype(np.float32)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    def _listed(self, table: str, key: str) -> tuple[str, ...]:
        return _looked_up(self._folder, table, key)


def _phrases(terms: list[str], but: Phrase) -> list[Phrase]:
    return [phrase for term in dict.fromkeys(terms) if (phrase := tuple(term.split())) != but]


@lru_cache(maxsize=8192)
def _looked_up(folder: Path, table: str, key: str) -> tuple[str, ...]:
    (lines, starts, keys), sought = _mapped(folder, table), f"\n{key}\t".encode()
    block = max(0, bisect_right(keys, sought) - 1)
    at = lines.find(sought, starts[block], starts[block + 1] + len(sought))
    return tuple(lines[at : lines.find(b"\n", at + 1)].decode().split("\t")[1:]) if at >= 0 else ()


@cache
def _mapped(folder: Path, table: str) -> tuple[mmap.mmap, list[int], list[bytes]]:
    """With the start and the first key of each block of lines. Every line follows a line break."""
    with (folder / f"{table}.tsv").open("rb") as file:
        lines = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    starts = [lines.rfind(b"\n", 0, offset + 1) for offset in range(0, len(lines) - 1, _BLOCK_BYTES)]
    return lines, [*starts, len(lines)], [lines[start : lines.find(b"\t", start) + 1] for start in starts]
