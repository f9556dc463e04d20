"""Search terms: MeCab's words, and character pairs for the compounds that it splits in more than one way."""

import re
import shlex
import threading
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from fumikura.japanese.normalize import HIRAGANA, KANJI, KATAKANA, fold

_CONTENT = {"名詞", "動詞", "形容詞", "形状詞", "副詞", "接頭辞", "接尾辞", "記号"}
_NOT_WORD = re.compile(r"[\W_]+")
_RUN = re.compile(r"[^\W_]+")
_COMPOUND = re.compile(f"(?:[{KANJI}][{HIRAGANA}]*){{2,}}")
_KANA = re.compile(f"[{HIRAGANA}{KATAKANA}]+")
_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_tagging = threading.Lock()


class Word(NamedTuple):
    surface: str
    lemma: str
    """The dictionary form, which inflections and most spellings of a word share. Letters and digits only."""
    kind: str
    """UniDic's part of speech, such as 名詞."""
    name_kind: str
    """For a proper noun, 人名, 地名 or 一般; otherwise empty."""
    reading: str
    """For a name written in kanji, what a person who does not know the kanji would type."""
    is_known: bool
    """The dictionary has it."""
    subkind: str
    """Such as 格助詞, 非自立可能 or, for a common noun, 副詞可能."""
    sound: str
    """The lemma in katakana."""

    @property
    def has_content(self) -> bool:
        return self.kind in _CONTENT and bool(self.lemma)


def segment(folded: str) -> list[Word]:
    # A node points into the tagger's own buffer, so read it before another thread parses.
    with _tagging:
        return [_word(node.surface, node.feature_raw) for node in _tagger()(folded)]


def words(folded: str) -> list[str]:
    return [word.lemma for word in segment(folded) if word.has_content]


def bigrams(folded: str) -> list[str]:
    return [run[i : i + 2] for run in _RUN.findall(folded) for i in range(max(1, len(run) - 1))]


@lru_cache(maxsize=50_000)
def _word(surface: str, features: str) -> Word:
    kind, subkind, name_kind, *rest = features.split(",", 8)
    subkind = name_kind if subkind == "普通名詞" else subkind
    name_kind = name_kind if subkind == "固有名詞" else ""
    lemma, reading = surface, ""
    if len(rest) > 4 and not surface.isascii():
        # A name's lemma is its reading, which would make 伊藤 and 伊東 one. A loan word's has its origin after a hyphen.
        lemma, reading = (surface, rest[3]) if name_kind else (rest[4].split("-")[0], "")
    lemma = _NOT_WORD.sub("", fold(lemma)) or _NOT_WORD.sub("", surface)
    if _COMPOUND.fullmatch(lemma):  # 申込, 申込み, 申し込み and 申し込む differ only in their okurigana.
        lemma = _KANA.sub("", lemma)
    elif _KANA.fullmatch(lemma) and (name_kind or len(rest) <= 4 or lemma[0] >= "ァ"):
        lemma, reading = _sound(lemma), ""
    if lemma and kind == "補助記号" and lemma != "ー":  # A letter that the dictionary lacks.
        kind = "記号"
    sound = rest[3] if len(rest) > 4 else katakana(surface)
    return Word(surface, lemma, kind, name_kind, _sound(_NOT_WORD.sub("", reading)), len(rest) > 4, subkind, sound)


def katakana(text: str) -> str:
    return text.translate(_TO_KATAKANA)


def _sound(kana: str) -> str:
    """Loan words that the dictionary lacks vary in their last long vowel and in ヴ."""
    sound = katakana(kana)
    for written, spoken in (("ヴァ", "バ"), ("ヴィ", "ビ"), ("ヴェ", "ベ"), ("ヴォ", "ボ"), ("ヴ", "ブ")):
        sound = sound.replace(written, spoken)
    return sound.removesuffix("ー") if len(sound) > 3 else sound


@cache
def _tagger() -> Any:
    import fugashi
    import unidic_lite

    # fugashi splits its options like a shell line.
    dictionary = Path(unidic_lite.DICDIR)
    options = ["-r", (dictionary / "mecabrc").as_posix(), "-d", dictionary.as_posix()]
    return fugashi.GenericTagger(shlex.join(options))
