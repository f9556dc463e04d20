"""A sentence's noun phrases, and which of them a value is said of: the 会費 of 「会場は本館、会費は4,500円」."""

import re
from dataclasses import dataclass
from functools import lru_cache

from fumikura.retrieval.question.wording import read_tokens

_SUBJECT = re.compile(r"[」)]?(?:は|について|に関して|の件|ですが|:)")
_OBJECT = re.compile(r"[」)]?(?:[をがも]|として(?![いお]))")
_OF = re.compile(r"[」)]?(?:への|での|の|・)[「(]?|[」「 ]?")
_BREAK = re.compile("、|ため|ので")
_PER = re.compile(r"[月年日総]額|税[込抜別]み?|各自|お?[1一].*|.?")
"""It stands before an amount, and says nothing of whose it is."""


@dataclass(frozen=True)
class Phrase:
    """Nouns joined by の, without those that only say when, as 今年度 does."""

    nouns: list[str]
    is_subject: bool
    is_object: bool
    start: int
    end: int


@lru_cache(maxsize=1024)
def phrases_in(text: str) -> list[Phrase]:
    """Of canonical text."""
    runs: list[tuple[int, int, bool]] = []
    for token in read_tokens(text):
        word = token.word
        if word.kind in ("名詞", "接頭辞", "接尾辞", "記号") and word.has_content and word.lemma not in ("為", "事"):
            start, _, is_time = runs.pop() if runs and runs[-1][1] == token.start else (token.start, 0, True)
            is_time &= word.subkind in ("副詞可能", "数詞", "助数詞可能", "助数詞") or word.surface in "今来本年度"
            runs.append((start, token.end, is_time or bool(re.fullmatch("[0-9年月]+[日月]", text[start : token.end]))))
    phrases: list[Phrase] = []
    first = 0
    for at, (_, end, _) in enumerate(runs):
        is_subject = bool(_SUBJECT.match(text, end))
        if is_subject or at + 1 == len(runs) or not _OF.fullmatch(text, end, runs[at + 1][0]):
            if not runs[at][2]:
                nouns = [text[a:b] for a, b, is_time in runs[first : at + 1] if not is_time]
                phrases.append(Phrase(nouns, is_subject, bool(_OBJECT.match(text, end)), runs[first][0], end))
            first = at + 1
    return phrases


def clause_at(text: str, at: int) -> tuple[int, int]:
    breaks = [found.end() for found in _BREAK.finditer(text)]
    return max((b for b in breaks if b <= at), default=0), min((b for b in breaks if b > at), default=len(text))


def owners(text: str, start: int, end: int) -> list[Phrase]:
    """Of the value that stands there, the nearest last. A subject holds past a comma, and an object does not."""
    first, last = clause_at(text, start)
    before = [phrase for phrase in phrases_in(text) if phrase.end <= start]
    subject = [phrase for phrase in before if phrase.is_subject][-1:]
    after_it = max([first, *(phrase.end for phrase in subject)])
    # Not the object of another verb, as in 「高騰を受け2,400円とする」.
    verbs = (
        token.end for token in read_tokens(text[:start]) if token.word.kind == "動詞" and token.word.lemma != "為る"
    )
    after_it = max([after_it, *verbs])
    marked = subject + [phrase for phrase in before if phrase.is_object and phrase.end > after_it][-1:]
    if marked and marked[-1].start >= first:
        return marked
    # 「会費 4,000円」, or else 「1月16日に補講を行う」.
    labels = (phrase for phrase in phrases_in(text[:start].rstrip("「 ")) if phrase.start >= first)
    label = [p for p in labels if not text[p.end : start].strip("「 ") and not _PER.fullmatch(p.nouns[-1])]
    following = [
        p for p in phrases_in(text) if p.is_object and end < p.end <= last and p.nouns[-1] not in text[start:end]
    ]
    return marked or label or [phrase for phrase in following[:1] if not re.search("[0-9]", phrase.nouns[-1])]
