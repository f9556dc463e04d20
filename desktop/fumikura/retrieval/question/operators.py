"""`"a phrase"` and `-word` in a query of keywords. Inside a sentence they are only text."""

import re
from dataclasses import dataclass

from fumikura.japanese.normalize import fold, squeeze
from fumikura.japanese.spelling import canonical
from fumikura.japanese.terms import segment

_PHRASE = re.compile(r'(?:^|(?<=\s))(-?)["“”]([^"“”]*\w[^"“”]*)["“”](?=\s|$)')
_EXCLUDED = re.compile(r"(?:^|(?<=\s))-([^\W\d_]\S*)")
_JOINING_PARTICLES = {"の", "と", "や"}


@dataclass(frozen=True)
class Operators:
    phrases: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.phrases or self.excluded)

    def accept(self, text: str) -> bool:
        plain = squeeze(canonical(text))
        return all(p in plain for p in self.phrases) and not any(word in plain for word in self.excluded)


def split_operators(query: str) -> tuple[str, Operators]:
    """The query's words to search for, and what its results must and must not hold."""
    text = fold(query)
    quoted = _PHRASE.findall(text)
    unquoted = _PHRASE.sub(" ", text)
    rest = _EXCLUDED.sub(" ", unquoted)
    phrases = [phrase for minus, phrase in quoted if not minus]
    if _is_sentence(rest) or not (phrases or rest.strip()):
        return query, Operators()
    excluded = [phrase for minus, phrase in quoted if minus] + _EXCLUDED.findall(unquoted)
    return " ".join([*phrases, rest]), Operators(
        *(tuple(squeeze(canonical(p)) for p in part) for part in (phrases, excluded))
    )


def _is_sentence(text: str) -> bool:
    joining = (word for word in segment(text) if word.kind in ("助詞", "助動詞"))
    return bool(re.search("[?。]", text)) or any(word.surface not in _JOINING_PARTICLES for word in joining)
