"""Search terms: MeCab's words, and character pairs for the compounds that it splits in more than one way."""

import re
import shlex
import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from fumikura.japanese.normalize import HIRAGANA, KANJI, KATAKANA, fold

_CONTENT = {"名詞", "動詞", "形容詞", "形状詞", "副詞", "接頭辞", "接尾辞", "記号"}
_NOT_WORD = re.compile(r"[\W_]+")
_RUN = re.compile(r"[^\W_]+")
# 「氏　名」: forms and PDFs space out their letters.
_SPACED_OUT = re.compile(rf"(?<=[{KANJI}{HIRAGANA}{KATAKANA}]) (?=[{KANJI}{HIRAGANA}{KATAKANA}])")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_tagging = threading.Lock()


@dataclass(frozen=True)
class Word:
    surface: str
    """As written, folded."""
    lemma: str
    """The dictionary form, which inflections and most spellings of a word share. Letters and digits only."""
    kind: str
    """UniDic's part of speech, such as 名詞."""
    is_name: bool

    @property
    def has_content(self) -> bool:
        return self.kind in _CONTENT and bool(self.lemma)


def segment(text: str) -> list[Word]:
    # A node points into the tagger's own buffer, so read it before another thread parses.
    with _tagging:
        return [_word(node.surface, node.feature_raw) for node in _tagger()(_THOUSANDS.sub("", fold(text)))]


def words(text: str) -> list[str]:
    return [word.lemma for word in segment(text) if word.has_content]


def bigrams(text: str) -> list[str]:
    runs = _RUN.findall(_SPACED_OUT.sub("", _THOUSANDS.sub("", fold(text))))
    return [run[i : i + 2] for run in runs for i in range(max(1, len(run) - 1))]


def _word(surface: str, features: str) -> Word:
    kind, subkind, *rest = features.split(",", 8)
    is_name = subkind == "固有名詞"
    # A name's lemma is its reading, which would make 伊藤 and 伊東 one; a loan word's has its origin after a hyphen.
    lemma = rest[5].split("-")[0] if len(rest) > 5 and not is_name and not surface.isascii() else surface
    lemma = _NOT_WORD.sub("", fold(lemma)) or _NOT_WORD.sub("", surface)
    if lemma and kind == "補助記号":  # A letter that the dictionary lacks.
        kind = "記号"
    return Word(surface, lemma, kind, is_name)


@cache
def _tagger() -> Any:
    import fugashi
    import unidic_lite

    # fugashi splits its options like a shell line.
    dictionary = Path(unidic_lite.DICDIR)
    options = ["-r", (dictionary / "mecabrc").as_posix(), "-d", dictionary.as_posix()]
    return fugashi.GenericTagger(shlex.join(options))
