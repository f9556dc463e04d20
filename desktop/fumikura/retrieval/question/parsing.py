"""A question, taken apart: the words that say what it is about, and the kind of answer it wants."""

import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import date

from fumikura.base.errors import BadRequest
from fumikura.base.i18n import tr
from fumikura.japanese.courtesy import COURTESY
from fumikura.japanese.normalize import printable
from fumikura.japanese.sentences import sentence_spans
from fumikura.japanese.spelling import canonical, exact_terms
from fumikura.japanese.terms import bigrams
from fumikura.library.passages.index_terms import WORD_MARK
from fumikura.retrieval.question.operators import Operators, split_operators
from fumikura.retrieval.question.wording import FORM_OF_LIST, FORM_OF_STEPS, INTERROGATIVE, Role, Token, read_tokens

MAX_QUESTION_CHARS = 4000

_OUR_OWN = re.compile("(?:うち|私たち|わたしたち)の(?:会社|職場)(?:の|では|は|って)|^うち(?:の|って|は)")
_YEARS_FROM_NOW = {"今年": 0, "本年": 0, "去年": -1, "昨年": -1, "一昨年": -2, "来年": 1}
_WHICH_YEAR = re.compile(f"({'|'.join(_YEARS_FROM_NOW)})(度?)の")
_YEAR = re.compile("(?<![0-9])(?:19|20)[0-9]{2}(?=年|[^\\w]|の|$)")
_FIRST_MONTH_OF_FISCAL_YEAR = 4
_ROLE_WEIGHTS = {Role.ACTION: 0.6, Role.LOOSE: 0.4}
_AFFIX_WEIGHT = 0.6
_COUNTED = re.compile(r"[何幾](時間|[かヶカヵケ箇]月|[日年月時分円人名回件歳週割倍条%])")
_WANTED_UNITS = (
    (re.compile("いくら|幾ら|金額|料金|費用|値段|上限額"), ("円", "ドル")),
    (re.compile("いつ|期限|期日|締め?切"), ("年", "月", "日", "時", "か月", "週", "時間", "分")),
    (re.compile("日数"), ("日",)),
    (re.compile("期間|どの[くぐ]らい|どれ[くぐ]らい|いくつ"), ("年", "日", "か月", "週", "時間", "分", "")),
    (re.compile("何(?:[ァ-ヶ]|文字|番|階|冊|台|本|個|枚|位)"), ("", "個", "枚", "%", "km", "kg")),
)
_SAME_UNIT = {"名": "人", **dict.fromkeys(("ヶ月", "カ月", "ヵ月", "ケ月", "箇月"), "か月")}
_WANTED_NAMES = ((re.compile("誰|だれ|人物"), "人名"), (re.compile("どこ|何処|どの[国県市]|何[県市]"), "地名"))
_HOW_TO = re.compile(
    r"[いきぎしちびみりえけげせてねべめれ](?:方|かた)|どう(?:す[るれ]|し[たま]|や[っれ]|動)|何を?(?:す[るれ]|し[たま])|[うくぐすつぶむる]には\??$|\bhow (?:do|to|can)\b"
)
_WHICH_ONES = re.compile(
    "どんな|どのような|ぜんぶ|(?:何|なに)[がを]?(?:あ[るり]|いる|要|必要)|(?:もの|こと|書類)(?:って|は)?(?:何|なに)?\\??$"
)
_SHORT_WORDS, _LONG_WORDS = 10, 30
_RESPELT_CHARS = 120


@dataclass(frozen=True)
class Question:
    text: str
    plain: str
    """Canonical, and without its courtesies. `tokens` lie in this."""
    operators: Operators
    tokens: list[Token]
    words: dict[str, float]
    """Index terms, each with how much it says about the subject."""
    roles: dict[str, Role]
    spellings: dict[str, list[str]]
    """For each word, the character pairs of how the question writes it."""
    exact: frozenset[str]
    """The words that are figures or codes."""
    closing: frozenset[str]
    """The words of its last sentence, where a long question asks what it wants."""
    pairs: list[str]
    focus: frozenset[str]
    """The character pairs on either side of 何 or 誰, which the answer tends to stand beside."""
    wanted_units: frozenset[str]
    """An answer should hold a figure in one of these."""
    wanted_name: str
    wants_steps: bool
    wants_list: bool
    year: int | None
    """The one that it asks about, by its number or as 去年."""
    taken_as: dict[str, str] = field(default_factory=dict)
    """What was typed, and the word of the documents that stands for it in `text`."""

    @property
    def longness(self) -> float:
        """0 for a short question, rising to 1 for one that describes a case."""
        return min(1, max(0, (len(self.words) - _SHORT_WORDS) / (_LONG_WORDS - _SHORT_WORDS)))

    def as_typed(self, tokens: list[Token]) -> str:
        """The person's own spelling of a stretch, such as 20万円 for 200000円."""
        piece, text = self.plain[tokens[0].start : tokens[-1].end], self.text
        if piece in text or len(text) > _RESPELT_CHARS:
            return piece
        stretches = (
            text[at : at + length] for length in range(1, len(piece) + 6) for at in range(len(text) - length + 1)
        )
        return next((stretch for stretch in stretches if canonical(stretch).endswith(piece)), piece)


def term_of(token: Token) -> str:
    return WORD_MARK + token.word.lemma


def parse_question(text: str) -> Question:
    if not printable(text).strip():
        raise BadRequest(tr("The question is empty. Type what you want to know."))
    if len(text) > MAX_QUESTION_CHARS:
        raise BadRequest(
            tr("The question is over the limit of {limit:,} characters. Shorten it.", limit=MAX_QUESTION_CHARS)
        )
    sought, operators = split_operators(text)
    plain = canonical(sought, typed=True)
    plain = _OUR_OWN.sub(" ", COURTESY.sub(" ", plain)).strip(" 、。") or plain
    # A rule that names no year holds this year too, so this year only helps to choose.
    this_year = [_year_of(match) for match in _WHICH_YEAR.finditer(plain) if not _YEARS_FROM_NOW[match[1]]]
    plain = _WHICH_YEAR.sub(lambda match: f"{_year_of(match)}年の" if _YEARS_FROM_NOW[match[1]] else match[0], plain)
    tokens = read_tokens(plain)
    subject = [token for token in tokens if token.role]
    repeats, exact = Counter(map(term_of, subject)), [WORD_MARK + term for term in exact_terms(plain)]
    loose = [f"{WORD_MARK}{year}年" for year in this_year]
    last_start = max((start for start, _ in sentence_spans(plain)), default=0)
    around = (
        plain[max(0, m.start() - 7) : m.start()] + " " + plain[m.end() : m.end() + 6]
        for m in INTERROGATIVE.finditer(plain)
    )
    lemmas = {token.word.lemma for token in tokens if token.start >= last_start}
    return Question(
        text=printable(text).strip(),
        plain=plain,
        operators=operators,
        tokens=tokens,
        words={term_of(token): _weight(token) * repeats[term_of(token)] ** 0.5 for token in subject}
        | dict.fromkeys(loose, _ROLE_WEIGHTS[Role.LOOSE])
        | dict.fromkeys(exact, 1.0),
        roles={term_of(token): token.role for token in subject if token.role}
        | dict.fromkeys(loose, Role.LOOSE)
        | dict.fromkeys(exact, Role.FIGURE),
        spellings={term_of(token): bigrams(token.word.surface) for token in subject},
        exact=frozenset(exact),
        closing=frozenset(term_of(token) for token in subject if token.start >= last_start),
        pairs=list(dict.fromkeys(bigrams(plain))),
        focus=frozenset(bigrams(" ".join(around) or plain[-9:])),
        wanted_units=_wanted_units(plain),
        wanted_name=next((kind for pattern, kind in _WANTED_NAMES if pattern.search(plain)), ""),
        wants_steps=bool(lemmas & FORM_OF_STEPS or _HOW_TO.search(plain, last_start)),
        wants_list=bool(lemmas & FORM_OF_LIST or _WHICH_ONES.search(plain, last_start)),
        year=next(map(int, _YEAR.findall(plain)), None),
    )


def _weight(token: Token) -> float:
    is_affix = token.word.kind in ("接頭辞", "接尾辞")
    return _ROLE_WEIGHTS.get(token.role or Role.LOOSE, _AFFIX_WEIGHT if is_affix else 1.0)


def _year_of(match: re.Match[str]) -> int:
    today = date.today()
    return today.year + _YEARS_FROM_NOW[match[1]] - bool(match[2] and today.month < _FIRST_MONTH_OF_FISCAL_YEAR)


def _wanted_units(text: str) -> frozenset[str]:
    if counted := _COUNTED.findall(text):
        return frozenset(_SAME_UNIT.get(unit, unit) for unit in counted)
    return frozenset(next((units for pattern, units in _WANTED_UNITS if pattern.search(text)), ()))
