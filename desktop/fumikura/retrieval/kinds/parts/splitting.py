"""The questions within one: 「給食と清掃の委託料」 asks for 給食の委託料 and for 清掃の委託料."""

import re
from dataclasses import dataclass

from fumikura.retrieval.question.parsing import Question
from fumikura.retrieval.question.wording import Role, Token, compounds, read_tokens

_MAX_PARTS = 4
_ASKS = r"(?:いつ(?!も)|いくら|どこ|誰|だれ|何(?:曜日|時間|か月|[日時人名円回台個件分年月]))(?:から|まで)?"
_TWO_ASKED = re.compile(
    rf"(?P<topic>.+?)(?P<first>{_ASKS})(?P<joint>で、?|、| ?)(?P<between>[^、。?]*?)(?P<second>{_ASKS}|何[をが]|どう)(?P<rest>.*)"
)
_SENTENCE = re.compile(r"(?<=[?])|(?<=[すた]か。)")
_ALSO = re.compile("^(?:あと|それと|それから|また|ついでに|ちなみに|そして)?[、 ]*")
_EACH = re.compile("[はを、 ]*(?:それぞれの?|各々|両方)")
_COMPARING = re.compile(
    "(?:[はでの、 ]|って)*(?:(?:どう|何が|どこが|どの[くぐ]らい)?(?:違|ちが)[ういっ]|(?:どっち|どちら)(?:の(?:ほう|方))?が|を?比[べ較]|どう変わ).*"
)
_AN_AMOUNT = re.compile("[費料代額価金]$|手当$|日当$")
_WORKED_OUT = re.compile("合計|合わせ|あわせ|足[すし]|併用|同時|一緒|の間|差額|の差|関係")
_AFTER_THE_LAST = re.compile("$|[の はで、?。]|って|を(?:教|知|おし)|いくら|いつ|どこ|何")
_TOPICS = (".*[ 、]", ".*(?:とき|時|場合|際)の", ".+?の")
_CLOSING = re.compile("(?:[はを、 ]|って)*(?:教えて|おしえて|知りたい).*|[は?。 ]+$")


@dataclass(frozen=True)
class Part:
    label: str
    wordings: tuple[str, ...]
    """The likeliest first. What the parts share can be read in more than one way."""


@dataclass(frozen=True)
class Split:
    parts: list[Part]
    joined: str = ""
    """The words on either side of と, which may also be one name."""
    is_plainly_several: bool = False


def split(question: Question) -> Split | None:
    found = _by_sentences(question.plain) or _by_and(question.plain) or _by_interrogatives(question.plain)
    return found if found and 1 < len(found.parts) <= _MAX_PARTS else None


def _by_sentences(plain: str) -> Split | None:
    first, *others = [text.strip() for text in _SENTENCE.split(plain) if re.search(r"\w", text)] or [""]
    runs = compounds(read_tokens(first))
    if not others or not runs or not all(re.search(f"{_ASKS}|は[?]|か[。?]", text) for text in others):
        return None
    topics = dict.fromkeys(first[runs[0][0].start : token.end] for token in (runs[0][-1], runs[0][0]))
    later = (_ALSO.sub("", text) for text in others)
    parts = [_part(text, *(f"{topic} {text}" for topic in topics), *_alone(text)) for text in later]
    return Split([_part(first, first), *parts], is_plainly_several=True)


def _by_interrogatives(plain: str) -> Split | None:
    if not (asked := _TWO_ASKED.fullmatch(plain)) or not (runs := compounds(read_tokens(asked["topic"]))):
        return None
    topic, first, joint, between, second, rest = asked.groups()
    if (
        not between
        and re.fullmatch(_ASKS, second)
        and not second.startswith(first[:2])
        and (joint.strip() or not (first[0] == second[0] == "何" and first[1] in "年月日時"))
    ):
        return Split([_part(first, topic + first + rest), _part(second, topic + second + rest)])
    if (between or second[:2] in ("何を", "何が", "どう")) and joint.strip():
        own = between + second + rest
        return Split(
            [_part(topic + first, topic + first), _part(own, f"{topic[: runs[0][-1].end]}の{own}", *_alone(own))]
        )
    return None


def _by_and(plain: str) -> Split | None:
    if "と" not in plain or _WORKED_OUT.search(plain):
        return None
    is_marked = bool(_EACH.search(plain) or _COMPARING.search(plain))
    text = _CLOSING.sub("", _COMPARING.sub("", plain))
    text, tail = (*_EACH.split(text, maxsplit=1), "")[:2]
    if re.search("(?:どっち|どちら).*[高安]", plain) and not _AN_AMOUNT.search(text):
        tail = "いくら"
    tokens = read_tokens(text)
    joints = [token for at, token in enumerate(tokens) if _is_and(tokens, at, is_marked)]
    if not joints:
        return None
    starts, ends = [0, *(joint.end for joint in joints)], [*(joint.start for joint in joints), len(text)]
    left, *middle, right = (text[start:end].strip("、 ") for start, end in zip(starts, ends, strict=True))
    lefts, rights = _nouns(left), _nouns(right)
    if not lefts or not rights:
        return None
    before, one = left[: lefts[-1][0]], left[lefts[-1][0] :]
    other, after = right[: rights[0][1]], right[rights[0][1] :]
    if re.fullmatch("[一-龠][ぁ-ん]", after) and after[-1] == one[-1]:  # The 始め of 仕事始め is read as a verb.
        other, after = right, ""
    has_verb = any(token.role is Role.ACTION for token in read_tokens(right) if token.start >= len(other))
    if not is_marked and (not _AFTER_THE_LAST.match(after) or (has_verb and not re.search(_ASKS, after))):
        return None
    after, tail = re.sub("^では?、?", "の", after).removesuffix("の"), f" {tail}".rstrip()
    topic = next(
        (m[0] for pattern in _TOPICS if (m := re.match(pattern, before))), before and f"{left[: lefts[0][1]]} "
    )
    are_cases = bool(re.search("(?:とき|場合)$", left))
    if not are_cases and (len(rights) == 1 or one[-1] == other[-1] or before[-1:] in ("", " ", "、")):
        # One phrase with a choice in it. After a topic, what follows the last may be only its own.
        is_after_topic = before[-1:] in (" ", "、") and len(rights) > 1 and one[-1] != other[-1]
        parts = [_part(left, *[left + tail] * is_after_topic, left + after + tail)]
        parts += [_part(name, *(start + name + after + tail for start in (topic, before))) for name in (*middle, other)]
    else:
        parts = [_part(left, left + tail)]
        for own in (*middle, right):
            wordings = [topic + own + tail, *_alone(own + tail)]
            if topic.endswith("の") and topic[-2:] == own[len(topic) - 2 : len(topic)]:  # 今期の…と前期の…
                wordings = [own + tail]
            parts.append(_part(own, *(wordings[::-1] if are_cases or "と、" in text else wordings)))
    return Split(parts, f"{one}と{other}", is_marked)


def _alone(text: str) -> list[str]:
    """Without the topic, 「会費は」 could be any 会費. Only a part with a topic of its own may be asked so."""
    return [text] if len(compounds(read_tokens(text))) > 1 else []


def _is_and(tokens: list[Token], at: int, is_marked: bool) -> bool:
    """Between two nouns: not the と of 「Aとの契約」, 「Aと相談する」 or 「遅れると」."""
    if tokens[at].word.surface != "と" or not 0 < at < len(tokens) - 1 or tokens[at + 1].word.surface == "の":
        return False
    before, after = tokens[at - 1], tokens[at + 1]
    follows_noun = before.word.kind in ("名詞", "接尾辞", "記号") or bool(re.search("[ァ-ヶー]$", before.word.surface))
    is_noun = after.word.kind in ("名詞", "接頭辞", "記号") and after.role not in (Role.ACTION, None)
    is_noun |= bool(re.match("[ァ-ヶ]", after.word.surface)) and after.role is not Role.ACTION
    return follows_noun and (
        is_noun or after.word.surface in ("、", "お", "ご") or (is_marked and after.word.has_content)
    )


def _nouns(text: str) -> list[tuple[int, int]]:
    """Where each run of nouns stands, with its honorifics, and without those that only ask."""
    runs: list[tuple[int, int]] = []
    for token in read_tokens(text):
        if token.word.kind in ("名詞", "接頭辞", "接尾辞", "記号") or re.fullmatch("[-・ァ-ヶー]+", token.word.surface):
            runs.append((runs.pop()[0] if runs and runs[-1][1] == token.start else token.start, token.end))
    return [
        (start, end) for start, end in runs if not re.match(_ASKS, text[start:end]) and text[start - 1 : start] != "何"
    ]


def _part(label: str, *wordings: str) -> Part:
    return Part(label.strip("?。、 "), tuple(dict.fromkeys(wordings)))
