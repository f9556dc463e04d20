"""From a file to passages and their terms. Runs in a child process, as readers can hang or crash."""

import hashlib
from collections.abc import Generator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from fumikura.library import index_terms, passages
from fumikura.library.passages import Passage, split_passages
from fumikura.readers import formats
from fumikura.readers.problems import ReadError

RECIPE = f"{formats.VERSION}.{passages.VERSION}.{index_terms.VERSION}"
_BATCH = 200


@dataclass(frozen=True)
class Prepared:
    passage: Passage
    body_terms: str
    context_terms: str


@dataclass(frozen=True)
class Outcome:
    digest: str
    warning: ReadError | None = None


class Preparer:
    def prepare(self, path: Path, known_digest: str) -> Generator[list[Prepared], None, Outcome]:
        """Yields nothing when the file's bytes are still those of `known_digest`."""
        data = formats.load_bytes(path)
        digest = hashlib.sha256(data).hexdigest()
        if digest == known_digest:
            return Outcome(digest)
        document = formats.parse(data, formats.format_of(path))
        found = list(split_passages(document.blocks))
        for start in range(0, len(found), _BATCH):
            yield [
                Prepared(
                    p, " ".join(index_terms.index_terms(p.text)), _context_terms(path.stem, *p.headings, p.columns)
                )
                for p in found[start : start + _BATCH]
            ]
        return Outcome(digest, document.warning)

    def extract(self, path: Path) -> tuple[str, ReadError | None]:
        document = formats.read_file(path)
        return document.text, document.warning


@lru_cache(maxsize=16)
def _context_terms(*lines: str) -> str:
    return " ".join(dict.fromkeys(index_terms.index_terms("\n".join(lines))))
