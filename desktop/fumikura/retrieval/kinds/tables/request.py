"""What a question asks of a table, before any table is looked at: an operation, periods, amounts, and other words."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from functools import cached_property
from itertools import pairwise
from typing import Literal

from fumikura.japanese.cells.numbers import read_number
from fumikura.japanese.cells.units import UNIT, names_money, unit_named
from fumikura.japanese.courtesy import COURTESY
from fumikura.japanese.parties import LEGAL_FORM
from fumikura.japanese.periods import Period, periods_in
from fumikura.retrieval.kinds.tables.columns import kindred_headings
from fumikura.retrieval.kinds.tables.labels import Term, letters, spelt
from fumikura.retrieval.question.synonyms import OtherWords, other_words
from fumikura.retrieval.question.wording import FORM_OF_LIST, Role, Token, read_tokens

Operation = Literal["value", "list", "sum", "count", "mean", "greatest", "least"]
Operator = Literal["<", "<=", "=", ">=", ">"]
Wanted = Literal["", "money", "figure", "date", "time", "person", "thing"]

_COUNTERS = "件|人|名|台|社|個|回|本|枚|箱|冊|点|軒|棟|戸|室|部屋|店舗|[かヶ箇]所|種類|品目|行|通|袋|ケース|セット"
_COUNT = re.compile(
    rf"何({_COUNTERS})|(件|人|台|回|個|社|戸|室|棟|品目|種類|店舗|箱|枚|冊)数|(?:(?<=[者員生児])|(?<=スタッフ))(?P<people>数)|いくつ|総数|(?<=の)数(?![量値字])"
)
_SUM = re.compile(
    "合計|総額|総計|小計|累計|トータル|合算|(?:全部|ぜんぶ|全体|すべて|全て)で|[合あ]わせ(?:て|ると)|足(?:すと|して|したら)|(?<![^\\Wぁ-ん])計(?![^\\Wぁ-ん])|総(?=売|[^\\W務合]{2})"
)
_MEAN = re.compile("平均")
_MOST = re.compile(
    "(?:一番|いちばん|1番|最も|もっとも)(?!目)|最(?:高齢|年長|年少|安値?|高[額値]?|[大多長小低少短古])|最[後初]|直近"
    "|(?:トップ|上位|ベスト|ワースト|下位|top) ?(?P<count>[0-9]+)?(?:[件社名人位つ]|品目)?|ランキング|(?<=い)順"
)
_HOW = re.compile(
    "(?:高|多|大き|でか|長|重|遅|新し|少な|安|低|小さ|短|若|軽|古|早|広|狭|近)(?:い|かった|く)|古株|古参|ベテラン|たくさん|よく|年上|年下|高額|最近"
)
_LOW = re.compile("[少安低小短若軽早狭初下]|古(?![株参])|近[いく]|ワースト")
_TENURE = re.compile("(?:社歴|勤続|在籍|在職|勤務歴)(?:年数|期間)?|古株|古参|ベテラン|(?<=長く)(?:勤め|働い|い[るて])")
_OF_DAYS, _OF_AGE = re.compile("[新早遅後初近]|古(?![株参])"), re.compile("[齢若]|年[長少上下]")
_HOW_MANY = re.compile(r"(?<![0-9])([0-9]{1,2})(?:つ|件|社|名|人|位まで)(?![以未])")
_LIST = re.compile(
    "一覧(?![でのに表])|リスト(?:アップ)?(?![でのに])|全員|(?:全部|ぜんぶ|すべて|全て)(?!で)|挙げ|列挙|メンバー|誰と誰|誰がい|(?:何|なに|どんな.{1,8})があ"
)
_EACH = re.compile("(?<![性種個区識特差税判分])別(?![途紙表])|ごと|毎(?![日月年週回])|それぞれ|内訳")
_DIFFERENCE = re.compile(
    "差額?(?![引し出])|(?:いくら|どれだけ|ど[のれ][くぐ]らい|何.)(?:増え|減っ|違|多|高|安|少な)|比べ"
)
_RATIO = re.compile("何倍|割合|比率|何割|何(?:%|パーセント|パー)|占め|の比(?!べ)")
_AMOUNT = re.compile(
    rf"(?<![a-z0-9.])(?<![a-z0-9]-)(?P<number>[0-9]{{1,15}}(?:\.[0-9]+)?)(?![0-9a-z.]*-[0-9a-z]+(?![0-9円]))"
    rf"(?P<unit>年[0-9]+か月|時間[0-9]+分|(?:{UNIT})(?![a-z])|パー|代(?![金理表]))?(?![a-z0-9])"
    r"(?:(?P<least>以上)|(?P<most>以下|以内|まで)|(?P<under>未満|を?下回|を?切|に満たない|より(?:少な|安|低|小さ|短|下|若))"
    r"|(?P<over>を?[超越]え|超過?|を?上回|オーバー|より(?:多|高|大き|長|上))|(?P<since>から|~)|(?P<nth>(?<=年)目))?"
)
_AGAINST = re.compile(
    "(?P<under>を下回|を切|を割|に(?:届[かい]|満た|達し)て?い?な(?:い|かっ)|より(?:少な|安|低|小さ)|未満|未達)"
    "|(?P<over>を[超越]え|を?超過|を上回|を?オーバー|より(?:多|高|大き))|(?P<least>以上)|(?P<most>以下)"
)
_HALVES = {"(?<![0-9上下])半年": "6か月", "(?<=[0-9]年)半(?![ば期分])": "6か月", "(?<=[0-9]時間)半": "30分"}
_BESIDE_A_NAME = re.compile(rf"(?<=[^\sぁ-ん、])(?:{LEGAL_FORM})|(?:{LEGAL_FORM})(?![はのがを?]|$)")
"""A ledger writes the same firm with it, with (株), and without."""
_OPERATORS: dict[str, Operator] = {"least": ">=", "since": ">=", "most": "<=", "under": "<", "over": ">"}
_NEGATION = re.compile(
    "以外|を?除[いくき]|抜き|(?<!少)な(?:い|かっ|く(?![しなす]))|無[いし]|なし|ません|未(?![満来定達])"
)
_ASKED_UNIT = re.compile(rf"何({UNIT}|パー)")
_MONEY = frozenset("金額 額 値段 料金 費用 代 代金 料 費 金 価格 円".split())
_WANTED: tuple[tuple[Wanted, re.Pattern[str]], ...] = (
    ("person", re.compile("誰|だれ|どなた|(?:(?<![0-9何])人|(?<=[ぁ-ん])方|メンバー)(?:は|って|を教え.*|\\?)*$")),
    ("time", re.compile("何時(?!間)")),
    ("date", re.compile("いつ(?!も)|何月|何年何")),
    ("money", re.compile("いくら|幾ら|何円|総額|最高額|最安値")),
    ("figure", re.compile(f"{_ASKED_UNIT.pattern}|いくつ|どれだけ|ど[のれ][くぐ]らい")),
    ("thing", re.compile("どこ|どれ|どの|どちら")),
)
# Closed classes, as UniDic's lemmas: what any row is, has or does, and words for the table itself.
_IDLE = frozenset(
    "買う 売る 売れる 頼む 使う 掛かる 持つ 載る 乗る 入る 出る 出す 貰う 貰える 起きる 起こる 行く 来る 取る 取れる 受ける 要る 見る 見せる 教える "
    "辺り 住む 置く 送る 泊まる 残る 時 際 場合 後 行き メンバー "
    "調べる 働く 勤める 払う 支払 付く 付ける 当たる 当たり 記載 登録 在籍 発生 計算 集計 必要 支給 付与 該当 対象 適用 "
    "今 現在 時点 今迄 結局 大体 丁度 中 内 分 間 全 各 約 用 的 目 数 値 一 台帳 表 データ 記録 欄 名前 氏名 名 番号 品 品物 先生 等 "
    "社員 従業 員 職員 スタッフ 会社 当社 弊社 自社 決算".split()
)
_OPTIONAL = 0.3
_NAMED = re.compile("「[^「」]*」")


@dataclass(frozen=True)
class Amount:
    number: Decimal
    unit: str
    operator: Operator
    terms: frozenset[int]
    """The first is its number."""


@dataclass(frozen=True)
class Request:
    text: str
    tokens: list[Token]
    terms: list[Term]
    """One for each token."""
    operation: Operation
    cue: frozenset[int]
    """The words that ask for the operation or the comparison. A heading such as 平均年齢 may have them instead."""
    periods: list[Period]
    amounts: list[Amount]
    wanted: Wanted
    unit: str
    """That the answer is asked in, as the 日 of 何日."""
    counter: str | None
    """It asks how many: 件, 人, or empty."""
    manner: str
    """The words that say in what way something is the most, such as 一番高い."""
    top: int
    each: int | None
    """The word before 別 or ごと, or -1 for それぞれ."""
    comparison: Literal["", "difference", "ratio"]
    negations: dict[int, frozenset[int]]
    """For a word that is denied, the words that deny it."""
    against: tuple[Operator, frozenset[int]] | None
    """Words that compare with a column, and not with a figure: the を超え of 予算を超えた."""

    @property
    def tenure(self) -> frozenset[int]:
        """Words for the length of service, which a day of joining tells."""
        found = _TENURE.search(self.text) if self.manner or self.amounts else None
        return self.within(*found.span()) if found else frozenset()

    @property
    def implied(self) -> list[str]:
        """Headings that it means without saying them."""
        is_of_age = self.is_about_age or "歳" in (self.unit, *(amount.unit for amount in self.amounts))
        return ["年齢", "生年月日"] * is_of_age + ["入社", "入職", "採用"] * bool(self.tenure)

    @property
    def is_about_days(self) -> bool:
        return bool(_OF_DAYS.search(self.manner))

    @property
    def is_about_age(self) -> bool:
        return bool(_OF_AGE.search(self.manner))

    @property
    def speaks_of_money(self) -> bool:
        return self.wanted == "money" or any(names_money(self.words(run)) for run in self.compounds)

    @property
    def says_sum(self) -> bool:
        return bool(_SUM.search(self.text))

    @property
    def says_mean(self) -> bool:
        return bool(_MEAN.search(self.text))

    @property
    def is_computed(self) -> bool:
        return self.operation not in ("value", "list") or self.each is not None or bool(self.comparison)

    @cached_property
    def needed(self) -> frozenset[int]:
        return frozenset(term.at for term in self.terms if term.is_needed)

    @cached_property
    def compounds(self) -> list[list[int]]:
        """The runs of words that are written as one, such as 火災保険 or H-1137."""
        runs: list[list[int]] = []
        end = None
        for term, token in zip(self.terms, self.tokens, strict=True):
            if term.weight and term.text and not term.is_cue:
                runs += [[]] * (token.start != end)
                runs[-1].append(term.at)
                end = token.end
            elif token.start == end and token.word.surface in "-_.":
                end = token.end
        return runs

    def weight(self, strengths: Mapping[int, float]) -> float:
        return sum(self.terms[at].weight * strength for at, strength in strengths.items())

    def following(self, terms: Collection[int]) -> str:
        return self.text[self.tokens[max(terms)].end :]

    def within(self, start: int, end: int) -> frozenset[int]:
        return _within(self.tokens, start, end)

    def words(self, terms: Collection[int]) -> str:
        return self.text[self.tokens[min(terms)].start : self.tokens[max(terms)].end]

    def are_parted(self, one: Collection[int], other: Collection[int]) -> bool:
        """Do two stretches name two things, as in AとB?"""
        first, second = sorted((one, other), key=min)
        between = self.text[self.tokens[max(first)].end : self.tokens[min(second)].start]
        return bool(re.search("[とやか、,・/]|又は|または|及び|および|より|vs|対", between))

    def with_fact(self, fact: str, spent: Collection[int], known: Collection[int]) -> "Request":
        """What another table has said takes the place of the words that were `spent` on it."""
        longer = read_request(f"{self.text} {fact}", date.min, is_spelt=True)
        own = [
            Term(term.at, "") if term.at in spent else replace(term, is_needed=term.is_needed and term.at not in known)
            for term in self.terms
        ]
        added = [replace(term, related=()) for term in longer.terms[len(own) :]]
        return replace(
            self,
            text=longer.text,
            tokens=longer.tokens,
            terms=own + added,
            periods=[period for period in self.periods if self.within(period.start, period.end).isdisjoint(spent)],
            amounts=[amount for amount in longer.amounts if amount.terms.isdisjoint(spent)],
        )


def read_request(question: str, today: date, *, is_spelt: bool = False) -> Request:
    text = question if is_spelt else COURTESY.sub(" ", _BESIDE_A_NAME.sub("", spelt(question))).strip()
    for half, whole in () if is_spelt else _HALVES.items():
        text = re.sub(half, whole, text)
    periods = [] if is_spelt else periods_in(text, today)
    if len(periods) == 1 and _DIFFERENCE.search(text):  # 「7月から8月でいくら増えた」 names two months, and no stretch.
        periods = periods_in(text.replace("から", "と "), today)
    if soonest := re.search("(?:(?<=一番)|(?<=最も)|(?<=いちばん))近い", text):
        periods.append(Period(today, date.max, True, None, *soonest.span()))
    tokens = list(_split_at(read_tokens(text), {edge for period in periods for edge in (period.start, period.end)}))
    dated = frozenset().union(*(_within(tokens, period.start, period.end) for period in periods))
    free = _NAMED.sub(lambda name: "_" * len(name[0]), text)  # What stands in 「」 is a name, and asks for nothing.
    most, count, each = _MOST.search(free), _COUNT.search(free), _EACH.search(free)
    how = most and (_HOW.search(free, most.end()) or _HOW.search(free))
    how_many = most and _HOW_MANY.search(free, most.end())
    compared = _RATIO.search(free) or _DIFFERENCE.search(free)
    cues = [most, how, how_many, each, _ASKED_UNIT.search(free)]
    cues += (m for cue in (_COUNT, _SUM, _MEAN, _LIST, _DIFFERENCE, _RATIO) for m in cue.finditer(free))
    cued = frozenset().union(*(_within(tokens, *cue.span()) for cue in cues if cue))
    leading = compared or most or _MEAN.search(free) or count or _SUM.search(free)
    amounts = [amount for amount in _amounts(text, tokens) if min(amount.terms) not in dated | cued]
    counted = frozenset().union(*(amount.terms for amount in amounts))
    beside = next((m for m in _AGAINST.finditer(free) if _within(tokens, *m.span()).isdisjoint(counted | dated)), None)
    beside = None if compared else beside
    against = beside and (_OPERATORS[beside.lastgroup or ""], _within(tokens, *beside.span()))
    negations = _negations(free, tokens, counted | (against[1] if against else set()))
    denying = frozenset().union(*negations.values())
    others = other_words([token.word.lemma for token in tokens if token.word.has_content])
    terms = [_term(at, t, at in cued, at in negations, others.get(t.word.lemma)) for at, t in enumerate(tokens)]
    for at in denying:
        terms[at] = Term(at, terms[at].text, weight=_OPTIONAL, is_needed=True, is_cue=True)
    for at in {max(amount.terms) + 1 for amount in amounts if amount.unit} & {*range(len(terms))} - negations.keys():
        if terms[at].is_verb or (
            len(terms[at].text) == 1 and not terms[at].is_cue
        ):  # 250km走る and 10t車 say no more than the figure.
            terms[at] = replace(terms[at], weight=min(terms[at].weight, _OPTIONAL), is_needed=False)
    for period in periods:
        for at in (own := _within(tokens, period.start, period.end)):
            terms[at] = Term(at, "", weight=1 / len(own), is_needed=True)
    last = "".join(term.text for term in terms if term.weight and not term.is_cue)
    manner = "".join(match[0] for match in (most, how) if match)
    top = (most["count"] or (how_many and how_many[1]) or 5 * (most[0][0] in "トベワ上下ラ順t")) if most else 0
    unit = _ASKED_UNIT.search(text)
    unsaid: Wanted = "money" if names_money(last) else ""
    wanted = next((kind for kind, pattern in _WANTED if pattern.search(text)), unsaid)
    return Request(
        text,
        tokens,
        terms,
        _operation(free, manner),
        _within(tokens, *leading.span()) if leading else frozenset(),
        periods,
        amounts,
        wanted,
        _unit(unit[1]) if unit else "",
        unit_named(count[1] or count[2] or "人" * bool(count["people"])) if count else None,
        manner,
        max(1, int(top)),
        each and _word_before(tokens, each),
        "ratio" if _RATIO.search(free) else "difference" if compared else "",
        negations,
        against,
    )


def _operation(text: str, manner: str) -> Operation:
    if manner:
        return "least" if _LOW.search(manner) else "greatest"
    cues: tuple[tuple[Operation, re.Pattern[str]], ...] = (("mean", _MEAN), ("count", _COUNT), ("sum", _SUM))
    if found := next((operation for operation, cue in cues if cue.search(text)), None):
        return found
    if _LIST.search(text):
        return "sum" if re.search("いくら|何円", text) and not re.search("一覧|リスト", text) else "list"
    return "value"


def _term(at: int, token: Token, is_cue: bool, is_negated: bool, others: OtherWords | None) -> Term:
    word, text = token.word, letters(token.word.surface)
    # The A of 評価A is no English article, その他 is a row's name, and ヒヤリ no adverb.
    is_letter = (len(text) == 1 and text.isascii()) or bool(re.fullmatch("(?:その)?他|[ァ-ヶー]{3,}", text))
    is_time = word.subkind == "副詞可能" and word.kind == "名詞" and len(text) > 1
    if not (token.role or is_letter or (word.has_content and (is_cue or is_time or word.kind == "名詞"))):
        return Term(at, text)
    is_affix = word.kind in ("接頭辞", "接尾辞")
    is_idle = is_cue or word.lemma in _IDLE | _MONEY | FORM_OF_LIST
    is_needed = bool(token.role or is_letter or is_time) and not is_idle
    weight = 1.5 if token.role is Role.NAME else 0.5 if is_affix else 0.7 if token.role is Role.ACTION else 1
    is_plain = others and token.role not in (Role.NAME, Role.FIGURE) and not is_cue
    same, related = (
        tuple(other for phrase in listed if len(other := letters("".join(phrase))) > other.isascii())
        for listed in ((others.same, others.related) if others and is_plain else ((), ()))
    )
    return Term(
        at,
        text,
        word.lemma,
        weight if is_needed else _OPTIONAL,
        is_needed,
        is_cue,
        is_name=token.role is Role.NAME,
        is_verb=word.kind in ("動詞", "形容詞"),
        is_affix=is_affix,
        is_negated=is_negated,
        same=(word.lemma, *same) if word.lemma != text and len(word.lemma) > 1 else same,
        kindred=tuple(kindred_headings(text)),
        related=related,
    )


def _amounts(text: str, tokens: list[Token]) -> Iterator[Amount]:
    matches = list(_AMOUNT.finditer(text))
    for at, match in enumerate(matches):
        number, unit = Decimal(match["number"]), match["unit"] or ""
        if not (terms := _within(tokens, *match.span())):
            continue
        if unit == "代":
            yield from (Amount(number, "歳", ">=", terms), Amount(number + 10, "歳", "<", terms))
            continue
        if re.search("[0-9].", unit) and (in_two_parts := read_number(match["number"] + unit)):
            number, unit = in_two_parts
        if match["nth"]:  # In the third year, two and a part have passed.
            number -= Decimal("0.5")
        closes = at > 0 and matches[at - 1]["since"] and matches[at - 1].end() == match.start()
        yield Amount(number, _unit(unit), "<=" if closes else _OPERATORS.get(match.lastgroup or "", "="), terms)


def _unit(written: str) -> str:
    return "%" if written == "パー" else unit_named(written)


def _negations(text: str, tokens: list[Token], counted: frozenset[int]) -> dict[int, frozenset[int]]:
    """資格を持っていない denies 資格, as 持つ says nothing by itself."""
    negations = {}
    for match in _NEGATION.finditer(text):
        denying = _within(tokens, *match.span())
        if match[0] == "未":
            if tokens[at := min(denying)].word.surface == "未" and at + 1 < len(tokens):
                negations[at + 1] = denying
        elif denying and denying.isdisjoint(counted) and tokens[min(denying)].start == match.start():
            said = [
                at
                for at in range(min(denying))
                if tokens[at].role and tokens[at].word.lemma not in ("持つ", "取る", "受ける")
            ]
            negations[said[-1] if said else 0] = denying
    return negations


def _word_before(tokens: list[Token], each: re.Match[str]) -> int:
    before = [at for at, token in enumerate(tokens) if token.start < each.start() and token.word.has_content]
    return before[-1] if before and each[0] not in ("それぞれ", "内訳") else -1


def _within(tokens: list[Token], start: int, end: int) -> frozenset[int]:
    return frozenset(at for at, token in enumerate(tokens) if token.start < end and start < token.end)


def _split_at(tokens: list[Token], edges: set[int]) -> Iterator[Token]:
    """MeCab may join the end of a period to the next word, as in 7月|額."""
    for token in tokens:
        cuts = [token.start, *sorted(edge for edge in edges if token.start < edge < token.end), token.end]
        for start, end in pairwise(cuts):
            piece = token.word.surface[start - token.start : end - token.start]
            word = token.word._replace(surface=piece, lemma=piece) if len(cuts) > 2 else token.word
            yield Token(word, start, end, token.role)
