"""Words that mean the same in an office: a list that we ship, and the user's own."""

import re
from functools import lru_cache
from pathlib import Path

from fumikura.base.errors import FumikuraError, explaining
from fumikura.base.places import data_folder, resource
from fumikura.base.writing import write_whole
from fumikura.japanese.spelling import canonical
from fumikura.japanese.terms import words
from fumikura.readers.decoding.encoding import decode

Phrase = tuple[str, ...]
"""The lemmas of one term."""


def user_synonyms_file() -> Path:
    return data_folder() / "synonyms.txt"


@explaining
def user_synonyms() -> str:
    """One group a line, its terms parted by commas. Lines that begin with # are notes."""
    return _text_of(user_synonyms_file())


@explaining
def save_user_synonyms(text: str) -> None:
    write_whole(user_synonyms_file(), text)


def stand_ins(lemmas: list[str]) -> dict[str, list[Phrase]]:
    """For each word of a question that is part of a listed term, the other terms that can take its place."""
    own = user_synonyms_file()
    status = own.stat() if own.is_file() else None
    groups = _groups(own, status and (status.st_mtime_ns, status.st_size))
    found: dict[str, list[Phrase]] = {}
    start = 0
    while start < len(lemmas):
        # The longest term wins: 育児休業 is not 育児 and a 休業.
        spans = (tuple(lemmas[start:end]) for end in range(min(len(lemmas), start + 8), start, -1))
        term = next((span for span in spans if span in groups), ())
        for lemma in term:
            found.setdefault(lemma, []).extend(groups[term])
        start += max(1, len(term))
    return found


@lru_cache(maxsize=1)
def _groups(own: Path, _changed: object) -> dict[Phrase, list[Phrase]]:
    groups: dict[Phrase, list[Phrase]] = {}
    for line in f"{_text_of(resource('synonyms.txt'))}\n{_text_of(own)}".splitlines():
        if not line.lstrip().startswith("#"):
            terms = [term for part in re.split("[,、，\t=＝]", line) if (term := tuple(words(canonical(part))))]
            for term in terms:
                groups.setdefault(term, []).extend(other for other in terms if other != term)
    return groups


def _text_of(path: Path) -> str:
    try:
        return decode(path.read_bytes())[0] if path.is_file() else ""
    except FumikuraError as error:
        raise FumikuraError(f"{path}: {error}") from None
