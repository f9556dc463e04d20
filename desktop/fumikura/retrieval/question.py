"""A question, taken apart: the words that say what it is about, and the kind of answer it wants."""

import re
from dataclasses import dataclass

from fumikura.base.errors import FumikuraError
from fumikura.base.i18n import tr
from fumikura.japanese.normalize import fold, printable
from fumikura.japanese.terms import bigrams, segment
from fumikura.library.index_terms import WORD_MARK

MAX_QUESTION_CHARS = 4000

# Words that make it a question, and say nothing of its subject. UniDic's lemmas.
_ASKING_WORDS = frozenset(
    "為る 有る 居る 成る 出来る 貰う 頂く 教える 下さる 知る 言う 良い 宜しい 無い 分かる 呉れる 願う 付く 因る 於く "
    "何 幾 幾ら 幾つ どう どんな 如何 何故 事 物 様 御 位 方 呼ぶ "
    "what when where who how which why is are do does the a an of to in can i".split()
)
_KIND_WEIGHTS = {"動詞": 0.5, "形容詞": 0.6, "副詞": 0.5, "接頭辞": 0.5, "接尾辞": 0.7}
_COUNTED = re.compile(r"[何幾](時間|[かヶカヵケ箇]月|[日年月時分円人名回件歳週割倍条%])")
_WANTED_UNITS = (
    (re.compile("いくら|幾ら|金額|料金|費用|値段|上限額"), ("円",)),
    (re.compile("いつ|期限|期日|締め?切"), ("年", "月", "日", "時", "か月", "週")),
    (re.compile("日数"), ("日",)),
    (re.compile("期間|どの[くぐ]らい|どれ[くぐ]らい"), ("年", "日", "か月", "週", "時間", "分")),
)
_SAME_UNIT = {"名": "人", **dict.fromkeys(("ヶ月", "カ月", "ヵ月", "ケ月", "箇月"), "か月")}


@dataclass(frozen=True)
class Question:
    text: str
    words: dict[str, float]
    """Index terms, each with how much its kind of word says about the subject."""
    spellings: dict[str, list[str]]
    """For each word, the character pairs of how the question writes it."""
    pairs: list[str]
    wanted_units: frozenset[str]
    """An answer should hold a figure in one of these."""


def parse_question(text: str) -> Question:
    if not printable(text).strip():
        raise FumikuraError(tr("The question is empty. Type what you want to know."))
    if len(text) > MAX_QUESTION_CHARS:
        raise FumikuraError(
            tr("The question is over the limit of {limit:,} characters. Shorten it.", limit=MAX_QUESTION_CHARS)
        )
    content = [word for word in segment(text) if word.has_content]
    subject = [word for word in content if word.lemma not in _ASKING_WORDS] or content
    return Question(
        printable(text).strip(),
        {WORD_MARK + word.lemma: _KIND_WEIGHTS.get(word.kind, 1.0) for word in subject},
        {WORD_MARK + word.lemma: bigrams(word.surface) for word in subject},
        list(dict.fromkeys(bigrams(text))),
        _wanted_units(fold(text)),
    )


def _wanted_units(text: str) -> frozenset[str]:
    if counted := _COUNTED.findall(text):
        return frozenset(_SAME_UNIT.get(unit, unit) for unit in counted)
    return frozenset(next((units for pattern, units in _WANTED_UNITS if pattern.search(text)), ()))
