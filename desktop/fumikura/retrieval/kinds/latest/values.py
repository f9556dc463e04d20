"""The sort of value that a question wants, and those of that sort in a sentence. Of canonical text."""

import re
from dataclasses import dataclass

from fumikura.retrieval.question.parsing import Question
from fumikura.retrieval.question.wording import compounds, read_tokens

_NUMBER = r"(?<![0-9.])[0-9]+(?:\.[0-9]+)?"
_DAY = (
    r"(?:[0-9]{4}年)?(?:(?<![0-9])[0-9]{1,2}月(?:[0-9]{1,2}日|[上中下初]旬|末|(?![0-9]))|(?<![0-9/])[0-9]{1,2}/[0-9]{1,2}(?![0-9/]))"
    r"|(?<![0-9月])[0-9]{1,2}日(?![間あ当0-9])|[月火水木金土日]曜|月末|来[年春月]度?"
)
_SORTS = {
    "day": _DAY,
    "weekday": r"[月火水木金土日]曜|(?<=\()[月火水木金土日](?=\))",
    "hour": r"(?<![0-9])[0-9]{1,2}時(?!間)(?:[0-9]{1,2}分|半)?|正午|(?<![0-9])[0-9]{1,2}:[0-9]{2}",
    "money": rf"{_NUMBER}(?:円|ドル|%)|無料|無償",
    "length": rf"{_NUMBER}(?:年間|か月|週|日間|時間|分)|(?<![0-9月])[0-9]{{1,3}}[日年]",
    "count": rf"{_NUMBER}(?![0-9.]|[年月日時円/])[a-z%ァ-ヶー一-龠]?",
}
_ASKED = (
    ("weekday", "何曜"),
    ("hour", "何時(?!間)|時刻|(?:開始|集合|終了)時間"),
    ("money", "いくら|何円|金額|[費料代額]金?(?:は|って)?[? ]*$|予算|単価|価格|値段"),
    ("day", "いつ|何日|何月|日程|日時|日にち|日取り|期[限日]|納期|締め?切|時期|日(?:は|って)?[? ]*$"),
    ("length", "何(?:年|か月|ヶ月|週|時間|分)|期間"),
    ("person", "誰|だれ(?![のっ].)|どなた|(?:担当者?|責任者|幹事|講師|当番|[店部課所室院校会員]長)(?:は|って)?[? ]*$"),
    ("place", "どこ|どちら|場所|会場|行き?先"),
    ("choice", "どれ(?![くぐだ])|どっち|何色|何に(?:なっ|なり|決ま|し)|業者(?:は|って)?[? ]*$"),
    ("count", "いくつ|何(?![がをのでにとか故者処色])[%ァ-ヶa-z一-龠]|[人台個件枚回]数|定員"),
)
_COUNTER = re.compile("何([一-龠%])")
_PLAIN_NOUNS = {
    "day": "日|日程|日時|日にち|日取り?|期日|時期|予定日?|(?:開催|実施|開始|実行)(?:日時?|時期)|開催|実施|開始",
    "weekday": "曜日",
    "hour": "時刻|時間|日時|開始(?:時刻|時間)?",
    "money": "金?額|値段|幅|料金|費用|価格",
    "choice": "",
    "length": "期間|時間",
    "person": "担当者?",
    "place": "(?:開催)?場所|会場|開催地|行き?先|目的地|お?店",
    "count": "[人台個件枚回]?数",
}
_OF_ANY_SORT = (
    "件|事項|結果|話|予定|案|計画|方針|内容|結論|決定|最終|最新|現在|今|結局|変更|状況|正|誤|新|旧|(?:変更|訂正)[前後]"
)
_AT_A_PLACE = re.compile("[」)]?(?:で(?![すあき])|にて|へ|に(?:行|発注|依頼)|を(?:使|利用|押さ|予約)|の?まま)")
_CHOSEN = re.compile(
    "[」)]?(?:に(?:変[更え]|決|な[っりる]|す|し|移|切り?替|[替換代]え)|と(?:す|し|な)|を(?:採用|選)|で(?:決|確定))"
)
_NO_NAME = re.compile("(?:関係|都合|理由|事情|影響|方向|方針|予定|形|以上|満席|満室|中止|延期|変更|確定|決定)$")
_FORMER = re.compile(r"(?:誤|旧|(?:変更|訂正)前|当初[はの]?|これまでの?|従来の?|現行の?):? ?$")
_A_REASON = re.compile("[^、。]*(?:ため|ので|により|に伴い)、")
_GIVEN_UP = re.compile(
    r"(?:\([^()]*\))?[^、。0-9]{0,3}?(?:から(?=[^、。]*[0-9])(?![^、。]*まで)|→|では?なく|では[^、。]*(?:ない|ません)|のうち|でしたが|の?予定(?:だ|でし|して)|を予定して|と(?:して|ご?案内))"
)
_DEADLINE = re.compile(r"(?:\([^()]*\))?[^、。]{0,5}?まで")


@dataclass(frozen=True)
class Value:
    text: str
    start: int
    is_given_up: bool = False
    """The 4,000円 of 「4,000円から5,000円に改める」."""
    is_deadline: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def is_same(self, other: "Value") -> bool:
        """With or without its year."""
        short, long = sorted((re.sub(r"^(\d+)/(\d+)$", r"\1月\2日", one.text) for one in (self, other)), key=len)
        return long == short or long.endswith(f"年{short}")


@dataclass(frozen=True)
class Sort:
    name: str
    """Empty where the question does not say."""
    counter: str = ""

    @property
    def is_name(self) -> bool:
        return self.name in ("person", "place", "choice")

    def is_plain(self, noun: str) -> bool:
        """It says no more than the interrogative does, as 会場 beside どこ."""
        return bool(re.fullmatch(f"{_PLAIN_NOUNS.get(self.name, _OF_ANY_SORT)}|(?:{_OF_ANY_SORT})+", noun))

    def is_plain_to_any(self, noun: str) -> bool:
        return any(Sort(name).is_plain(noun) for name in _PLAIN_NOUNS)

    def has_other(self, text: str) -> bool:
        """A value of some other sort, which is then what the sentence is about."""
        return any(Sort(name).values(text, "") for name in ("", "place", "person") if name != self.name)

    def values(self, text: str, asked: str) -> list[Value]:
        """Not those that the question gives itself."""
        if self.is_name:
            return [value for value in self._names(text) if value.text not in asked]
        pattern = _NUMBER + self.counter if self.counter else _SORTS.get(self.name)
        return [
            Value(m[0], m.start(), _is_given_up(text, *m.span()), bool(_DEADLINE.match(text, m.end())))
            for m in re.finditer(pattern or "|".join(_SORTS.values()), text)
            if not re.search(f"(?<![0-9]){re.escape(m[0])}", asked)
        ]

    def _names(self, text: str) -> list[Value]:
        plain = _PLAIN_NOUNS[self.name]
        label = plain and re.search(f"(?:{plain})(?:[はを:\t ]|について)", text)
        quoted = [found.span(1) for found in re.finditer("「([^「」]+)」", text)] if self.name != "person" else []
        spans = list(quoted)
        for run in compounds(read_tokens(text)):
            start, end = run[0].start, run[-1].end
            is_counted = re.search("[0-9].{0,2}$", text[start:end])
            if is_counted or self.is_plain(text[start:end]) or _NO_NAME.search(text, start, end):
                continue
            kinds = {token.word.name_kind for token in run}
            if self.name == "person":
                fits = "人名" in kinds or bool(
                    re.match("さん|氏|様|先生|に(?:交|変更|内定)|が(?:担当|引き?継)", text[end:])
                )
            else:
                fits = bool(_CHOSEN.match(text, end)) and not text.endswith("こと", 0, end)
                fits |= self.name == "place" and ("地名" in kinds or bool(_AT_A_PLACE.match(text, end)))
            is_labelled = label and start >= label.end() and not re.search("[、。]", text[label.end() + 1 : start])
            if (fits or is_labelled) and not any(first <= start < last for first, last in quoted):
                spans.append((start, end))
        return [
            Value(text[start:end], start, _is_given_up(text, start, end) or text.startswith(("から", "」から"), end))
            for start, end in sorted(spans)
        ]


def _is_given_up(text: str, start: int, end: int) -> bool:
    """Or is only part of a reason, as in 「8日は休みのため、…」."""
    return bool(_GIVEN_UP.match(text, end) or _FORMER.search(text, 0, start) or _A_REASON.match(text, end))


def sort_wanted(question: Question) -> Sort:
    """An interrogative decides before a noun does: 「会費はいつまで」 wants a day."""
    for is_interrogative in (True, False):
        for name, pattern in _ASKED:
            found = re.findall(pattern, question.plain)
            if any(word.startswith(("何", "い", "ど", "誰", "だ")) == is_interrogative for word in found):
                counter = _COUNTER.search(question.plain) if name == "count" else None
                return Sort(name, re.sub("[人名]", "[人名]", counter[1]) if counter else "")
    return Sort("")
