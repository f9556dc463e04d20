"""The sort of value that a question wants, and those of that sort in a sentence. Of canonical text."""

import re
from dataclasses import dataclass

from fumikura.retrieval.question.parsing import Question
from fumikura.retrieval.question.wording import Role, compounds, read_tokens

_NUMBER = r"(?<![0-9.])[0-9]+(?:\.[0-9]+)?"
_DAY = (
    r"(?:[0-9]{4}年)?(?:(?<![0-9])[0-9]{1,2}月(?:[0-9]{1,2}日|[上中下初]旬|末|(?![0-9]))|(?<![0-9/])[0-9]{1,2}/[0-9]{1,2}(?![0-9/]))"
    r"|(?<![0-9月])[0-9]{1,2}日(?![間あ当0-9])|[月火水木金土日]曜|月末|来[年春月]度?"
)
_SORTS = {
    "day": _DAY,
    "weekday": r"[月火水木金土日]曜|(?<=\()[月火水木金土日](?=\))",
    "hour": r"(?<![0-9])[0-9]{1,2}時(?!間)(?:[0-9]{1,2}分)?|正午",
    "money": rf"{_NUMBER}(?:円|ドル|%)|無料|無償",
    "length": rf"{_NUMBER}(?:年間|か月|週|日間|時間|分)|(?<![0-9月])[0-9]{{1,3}}[日年]",
    "count": rf"{_NUMBER}(?![0-9.]|[年月日時円/])[a-z%ァ-ヶー一-龠]?",
}
_ASKED = (
    ("weekday", "何曜"),
    ("hour", "何時(?!間)|時刻"),
    ("money", "いくら|何円|金額|[費料代額]金?(?:は|って)?[? ]*$|予算|単価|価格|値段"),
    ("day", "いつ|何日|何月|日程|日時|日にち|日取り|期[限日]|納期|締め?切|時期|日(?:は|って)?[? ]*$"),
    ("length", "何(?:年|か月|ヶ月|週|時間|分)|期間"),
    ("person", "誰|だれ|どなた|担当者?(?:は|って)?[? ]*$"),
    ("place", "どこ|どちら|場所|会場|行き?先"),
    ("count", "いくつ|何[%ァ-ヶa-z人名台個本枚回件社冊部階歳度割]|[人台個件枚回]数|定員"),
)
_COUNTER = re.compile("何([人名台個本枚回件社冊部階歳度割%])")
_PLAIN_NOUNS = {
    "day": "日|日程|日時|日にち|日取り?|期日|時期|予定日?|(?:開催|実施|開始|実行)(?:日時?|時期)|開催|実施|開始",
    "weekday": "曜日",
    "hour": "時刻|時間|日時|開始(?:時刻|時間)?",
    "money": "金?額|値段|幅",
    "length": "期間|時間",
    "person": "担当者?",
    "place": "(?:開催)?場所|会場|開催地|行き?先|目的地|お?店",
    "count": "[人台個件枚回]?数",
}
_OF_ANY_SORT = "件|話|予定|案|計画|方針|内容|結論|決定|最終|最新|現在|今|結局|変更|状況"
_AT_A_PLACE = re.compile(
    "[」)]?(?:で(?![すあき])|にて|へ|に(?:変更|決|な[っりる]|す|し|移|発注|依頼)|と(?:す|し|な)|の?まま)"
)
_GIVEN_UP = re.compile(
    r"(?:\([^()]*\))?[^、。0-9]{0,3}?(?:から(?=[^、。]*[0-9])(?![^、。]*まで)|→|で(?:は|)なく|の?予定(?:だ|でし|して)|を予定して|と(?:して|ご?案内))"
)
_DEADLINE = re.compile(r"(?:\([^()]*\))?[^、。]{0,5}?まで")


@dataclass(frozen=True)
class Value:
    text: str
    start: int
    is_given_up: bool = False
    """The 4,000円 of 「4,000円から5,000円に改める」."""
    is_deadline: bool = False

    def is_same(self, other: "Value") -> bool:
        """With or without its year."""
        short, long = sorted((self.text, other.text), key=len)
        return long == short or long.endswith(f"年{short}")


@dataclass(frozen=True)
class Sort:
    name: str
    """Empty where the question does not say."""
    counter: str = ""

    def is_plain(self, noun: str) -> bool:
        """It says no more than the interrogative does, as 会場 beside どこ."""
        return bool(re.fullmatch(f"{_PLAIN_NOUNS.get(self.name, _OF_ANY_SORT)}|{_OF_ANY_SORT}", noun))

    def values(self, text: str, asked: str) -> list[Value]:
        """Not those that the question gives itself."""
        if self.name in ("person", "place"):
            return [value for value in self._names(text) if value.text not in asked]
        pattern = _NUMBER + self.counter if self.counter else _SORTS.get(self.name)
        return [
            Value(m[0], m.start(), bool(_GIVEN_UP.match(text, m.end())), bool(_DEADLINE.match(text, m.end())))
            for m in re.finditer(pattern or "|".join(_SORTS.values()), text)
            if not re.search(f"(?<![0-9]){re.escape(m[0])}", asked)
        ]

    def _names(self, text: str) -> list[Value]:
        tokens = read_tokens(text)
        is_labelled = re.search(f"(?:{_PLAIN_NOUNS[self.name]})(?:[はを:\t ]|について)", text)
        found = []
        for run in compounds(tokens):
            start, end = run[0].start, run[-1].end
            if any(token.role is Role.FIGURE for token in run) or self.is_plain(text[start:end]):
                continue
            kinds = {token.word.name_kind for token in run}
            if self.name == "person":
                fits = "人名" in kinds or re.match("さん|氏|様|先生|に(?:交|変更)|が担当", text[end:])
            else:
                fits = "地名" in kinds or _AT_A_PLACE.match(text, end)
            if fits or (is_labelled and start >= is_labelled.end()):
                found.append(Value(text[start:end], start, text.startswith(("から", "ではなく"), end)))
        return found


def sort_wanted(question: Question) -> Sort:
    """An interrogative decides before a noun does: 「会費はいつまで」 wants a day."""
    for is_interrogative in (True, False):
        for name, pattern in _ASKED:
            found = re.findall(pattern, question.plain)
            if any(word.startswith(("何", "い", "ど", "誰", "だ")) == is_interrogative for word in found):
                counter = _COUNTER.search(question.plain) if name == "count" else None
                return Sort(name, re.sub("[人名]", "[人名]", counter[1]) if counter else "")
    return Sort("")
