"""Other words for those of a question: the dictionary's, and the user's own."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from fumikura.base.errors import FumikuraError, explaining
from fumikura.base.places import data_folder, resource
from fumikura.base.writing import write_whole
from fumikura.japanese.dictionary import Dictionary, Phrase
from fumikura.japanese.spelling import canonical
from fumikura.japanese.terms import words
from fumikura.library.passages.index_terms import WORD_MARK
from fumikura.readers.decoding.encoding import decode

DICTIONARY = Dictionary(resource("dictionary"), WORD_MARK)
_LONGEST_TERM = 8


@dataclass(frozen=True)
class OtherWords:
    same: list[Phrase]
    related: list[Phrase]


def user_synonyms_file() -> Path:
    return data_folder() / "synonyms.txt"


@explaining
def user_synonyms() -> str:
    """One group a line, its terms parted by commas. Lines that begin with # are notes."""
    return _text_of(user_synonyms_file())


@explaining
def save_user_synonyms(text: str) -> None:
    write_whole(user_synonyms_file(), text)


def other_words(lemmas: list[str], with_related: bool = True) -> dict[str, OtherWords]:
    """For each word, the terms that can take its place, or the place of the longer term that it is part of."""
    own = user_synonyms_file()
    status = own.stat() if own.is_file() else None
    groups = _groups(own, status and (status.st_mtime_ns, status.st_size))
    found = {lemma: OtherWords([], []) for lemma in lemmas}
    covered = 0
    for start in range(len(lemmas)):
        for end in range(min(len(lemmas), start + _LONGEST_TERM), start, -1):
            term = tuple(lemmas[start:end])
            same, related = (
                [*groups.get(term, ()), *DICTIONARY.synonyms(term)],
                DICTIONARY.related(term) if with_related else [],
            )
            # The longest term wins: within 育児休業, a word for 休業 alone is only related.
            same, related = (same, related) if end > covered else ([], same + related)
            for lemma in term:
                found[lemma].same.extend(same)
                found[lemma].related.extend(related)
            covered = end if same else covered
    return found


@lru_cache(maxsize=1)
def _groups(own: Path, _changed: object) -> dict[Phrase, list[Phrase]]:
    groups: dict[Phrase, list[Phrase]] = {}
    for line in _text_of(own).splitlines():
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
