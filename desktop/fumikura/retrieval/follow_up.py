"""Questions that lean on the one before, such as 「パートの場合は？」. They borrow its subject for the search."""

import re
from dataclasses import replace

from fumikura.japanese.normalize import fold
from fumikura.retrieval.matching.keywords import Keywords
from fumikura.retrieval.question.parsing import Question, parse_question
from fumikura.retrieval.ranking.statements import Statement

_POINTS_BACK = re.compile("(?:じゃあ?|では)?[、 ]*(?:それ|その|これ|この(?!文書|資料|ファイル)|そこ|そちら)")
_LEFT_UNSAID = re.compile(
    r"^(?:じゃあ?|では|あと|また|ほかに|他に)|(?:は|も|なら|だと|では|って|場合|とき)(?:どう(?:なる|なります|です|でしょう)?か?|いくら|いつ(?:まで)?|何.)?(?:ですか)?[?。]?$"
)
_FRAMING = re.compile("^(?:じゃあ?|では|あと|また)[、 ]*|の?(?:場合|とき)(?=[はもにだで?]|$)")
_NAMES_A_CASE = re.compile("[^ぁ-ん](?:の(?:場合|とき)|なら|だと)")
_HEADING_SHARE = 0.6
_MAX_OWN_WORDS = 4
_EARLIER_WEIGHT = 0.6
_OWN_FOUND, _EARLIER_FOUND = 0.6, 0.5
_KEPT_CHARS = 160


def merged(question: Question, earlier: str) -> tuple[Question, set[str]] | None:
    """The two as one question, and which of its words are new. None when the question stands alone."""
    text = fold(question.text)
    if question.operators or not (_POINTS_BACK.match(text) or _LEFT_UNSAID.search(text)):
        return None
    own, before = parse_question(_FRAMING.sub("", text) or text), parse_question(earlier[-_KEPT_CHARS:])
    fresh = own.subject - before.words.keys()
    if len(fresh) > _MAX_OWN_WORDS and not _POINTS_BACK.match(text):
        return None
    both = replace(
        own,
        text=f"{before.text} → {question.text}",
        words={word: _EARLIER_WEIGHT * weight for word, weight in before.words.items()}
        | {word: own.words[word] for word in own.subject},
        spellings=before.spellings | own.spellings,
        stand_ins=before.stand_ins | own.stand_ins,
        pairs=list(dict.fromkeys(before.pairs + own.pairs)),
        wanted_units=own.wanted_units or before.wanted_units,
        wanted_name=own.wanted_name or before.wanted_name,
    )
    return both, set(fresh)


def needs_earlier(question: Question) -> bool:
    """「パートの場合は？」 and 「それはいつ？」 mean nothing alone, whatever a search for their words would find."""
    text = fold(question.text)
    return bool(_POINTS_BACK.match(text) or _NAMES_A_CASE.search(text))


def is_topic_of_its_own(statements: list[Statement]) -> bool:
    """Does a heading name what it asks about?"""
    return bool(statements) and statements[0].about >= _HEADING_SHARE


def continuing(statements: list[Statement], keywords: Keywords, fresh: set[str]) -> list[Statement]:
    """The statements that speak of the new words and of the old subject. None do when the topic has changed."""

    def share(words: set[str], terms: set[str]) -> float:
        total = sum(keywords.words[word] for word in words)
        return sum(keywords.words[word] * keywords.presence(word, terms) for word in words) / total if total else 1

    earlier = keywords.words.keys() - fresh
    return [
        s
        for s in statements
        if share(fresh, s.matched) >= _OWN_FOUND and share(earlier, set(s.hit.matched)) >= _EARLIER_FOUND
    ]
