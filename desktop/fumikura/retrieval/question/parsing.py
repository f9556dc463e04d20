"""A question, taken apart: the words that say what it is about, and the kind of answer it wants."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from fumikura.base.errors import BadRequest
from fumikura.base.i18n import tr
from fumikura.japanese.normalize import printable
from fumikura.japanese.sentences import sentence_spans
from fumikura.japanese.spelling import canonical, exact_terms
from fumikura.japanese.terms import bigrams, segment, words
from fumikura.library.passages.index_terms import WORD_MARK
from fumikura.retrieval.question.operators import Operators, split_operators
from fumikura.retrieval.question.synonyms import stand_ins

MAX_QUESTION_CHARS = 4000

# Words that make it a question, and say nothing of its subject. UniDic's lemmas.
_ASKING_WORDS = frozenset(
    "為る 有る 居る 成る 出来 貰う 頂く 教える 下さる 知る 言う 良い 宜しい 無い 分かる 呉れる 願う 付く 因る 於く "
    "何 幾 幾ら 幾つ どう どんな 如何 何故 事 物 様 御 位 方 呼ぶ "
    "what when where who how which why is are do does the a an of to in can i".split()
)
# What people say around a question, and no document says back.
_COURTESY = re.compile(
    "(?:お手数|お忙しいところ恐縮|恐縮)(?:です|をおかけします)が、?|(?:すみません|すいません|恐れ入ります)(?:が、?|[、。])|質問(?:です|があります)。"
    "|(?:よろしく)?お願い(?:いた)?します。?|(?:教えて|ご教示)(?:ください|下さい|いただけますか)。?|(?:うち|私たち|わたしたち)の(?:会社|職場)(?:の|では|は)|^うちの|今年度?の"
)
_KIND_WEIGHTS = {"動詞": 0.5, "形容詞": 0.6, "副詞": 0.5, "接頭辞": 0.5, "接尾辞": 0.7}
_INTERROGATIVE = re.compile("何|なに|なん|誰|だれ|どこ|いつ|いくら|いくつ|どの|どれ|どちら|どんな|どう|なぜ")
_COUNTED = re.compile(r"[何幾](時間|[かヶカヵケ箇]月|[日年月時分円人名回件歳週割倍条%])")
_WANTED_UNITS = (
    (re.compile("いくら|幾ら|金額|料金|費用|値段|上限額"), ("円", "ドル")),
    (re.compile("いつ|期限|期日|締め?切"), ("年", "月", "日", "時", "か月", "週")),
    (re.compile("日数"), ("日",)),
    (re.compile("期間|どの[くぐ]らい|どれ[くぐ]らい|いくつ"), ("年", "日", "か月", "週", "時間", "分", "")),
    (re.compile("何(?:[ァ-ヶ]|文字|番|階|冊|台|本|個|枚|位)"), ("", "個", "枚", "%", "km", "kg")),
)
_SAME_UNIT = {"名": "人", **dict.fromkeys(("ヶ月", "カ月", "ヵ月", "ケ月", "箇月"), "か月")}
_WANTED_NAMES = ((re.compile("誰|だれ|人物"), "人名"), (re.compile("どこ|何処|どの[国県市]|何[県市]"), "地名"))
_SHORT_WORDS, _LONG_WORDS = 10, 30


@dataclass(frozen=True)
class Question:
    text: str
    operators: Operators
    words: dict[str, float]
    """Index terms, each with how much it says about the subject."""
    subject: frozenset[str]
    """The words, but none at all for a question that has only words of asking."""
    spellings: dict[str, list[str]]
    """For each word, the character pairs of how the question writes it."""
    stand_ins: dict[str, list[tuple[str, ...]]]
    """For some words, other words that together mean the same."""
    exact: frozenset[str]
    """The words that are figures or codes."""
    doing: frozenset[str]
    """The nouns that it uses as verbs, such as 支給 in 支給されますか."""
    closing: frozenset[str]
    """The words of its last sentence, where a long question asks what it wants."""
    pairs: list[str]
    focus: frozenset[str]
    """The character pairs on either side of 何 or 誰, which the answer tends to stand beside."""
    wanted_units: frozenset[str]
    """An answer should hold a figure in one of these."""
    wanted_name: str

    @property
    def longness(self) -> float:
        """0 for a short question, rising to 1 for one that describes a case."""
        return min(1, max(0, (len(self.words) - _SHORT_WORDS) / (_LONG_WORDS - _SHORT_WORDS)))


def parse_question(text: str) -> Question:
    if not printable(text).strip():
        raise BadRequest(tr("The question is empty. Type what you want to know."))
    if len(text) > MAX_QUESTION_CHARS:
        raise BadRequest(
            tr("The question is over the limit of {limit:,} characters. Shorten it.", limit=MAX_QUESTION_CHARS)
        )
    sought, operators = split_operators(text)
    plain = canonical(sought, typed=True)
    plain = _COURTESY.sub(" ", plain).strip(" 、。") or plain
    # MeCab reads straight across a space, and would make 「宿泊費 部長」 into 宿泊費部 and 長.
    found = [word for keyword in plain.split() for word in segment(keyword)]
    content = [word for word in found if word.has_content]
    subject = [word for word in content if word.lemma not in _ASKING_WORDS] or content
    repeats = Counter(word.lemma for word in subject)
    exact = _marked(exact_terms(plain))
    last_start = max((start for start, _ in sentence_spans(plain)), default=0)
    around = (
        plain[max(0, m.start() - 7) : m.start()] + " " + plain[m.end() : m.end() + 6]
        for m in _INTERROGATIVE.finditer(plain)
    )
    return Question(
        text=printable(text).strip(),
        operators=operators,
        words={WORD_MARK + w.lemma: _KIND_WEIGHTS.get(w.kind, 1.0) * repeats[w.lemma] ** 0.5 for w in subject}
        | dict.fromkeys(exact, 1.0),
        subject=frozenset([*_marked([word.lemma for word in content if word.lemma not in _ASKING_WORDS]), *exact]),
        spellings={WORD_MARK + word.lemma: bigrams(word.surface) for word in subject},
        stand_ins={
            WORD_MARK + lemma: list(map(_marked, others))
            for lemma, others in stand_ins([w.lemma for w in content]).items()
        },
        exact=frozenset(exact),
        doing=frozenset(_marked([word.lemma for word, after in pairwise(found) if after.lemma == "為る"])),
        closing=frozenset(_marked([word for keyword in plain[last_start:].split() for word in words(keyword)])),
        pairs=list(dict.fromkeys(bigrams(plain))),
        focus=frozenset(bigrams(" ".join(around) or plain[-9:])),
        wanted_units=_wanted_units(plain),
        wanted_name=next((kind for pattern, kind in _WANTED_NAMES if pattern.search(plain)), ""),
    )


def _marked(lemmas: list[str] | tuple[str, ...]) -> tuple[str, ...]:
    return tuple(WORD_MARK + lemma for lemma in lemmas)


def _wanted_units(text: str) -> frozenset[str]:
    if counted := _COUNTED.findall(text):
        return frozenset(_SAME_UNIT.get(unit, unit) for unit in counted)
    return frozenset(next((units for pattern, units in _WANTED_UNITS if pattern.search(text)), ()))
