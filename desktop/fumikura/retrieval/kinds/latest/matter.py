"""Whether a statement speaks of the matter that was asked about, and what it says of it.

A question names a topic, and perhaps a side of it: the 会費 of the 新年会. The noun phrase in which a sentence names
them shows whether it is about them, or about something else of theirs, such as 新年会の案内状.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache

from fumikura.library.passages.index_terms import WORD_MARK, index_terms
from fumikura.retrieval.kinds.latest import signs
from fumikura.retrieval.kinds.latest.statements import Statement
from fumikura.retrieval.kinds.latest.values import Sort, Value
from fumikura.retrieval.kinds.things import Thing, things_in
from fumikura.retrieval.matching.keywords import RELATED, Keywords
from fumikura.retrieval.question.parsing import term_of
from fumikura.retrieval.question.wording import Role

_IN_PART, _HELD, _WHOLLY = 0.4, 0.5, 0.7
_ENOUGH = 0.55
"""Of the weight of what the fullest statement holds of the question."""
_SUBJECT = re.compile(r"[」)]?(?:は|について|に関して|の件|ですが|:)")
_OBJECT = re.compile(r"[」)]?[をがも]")
_OF = re.compile(r"[」)]?(?:への|での|の|・)[「(]?|[」「 ]?")


class Fit(IntEnum):
    PERHAPS = 1
    """It changes something of the topic's, and we cannot tell whether that is what was asked."""
    MENTIONS = 2
    """It speaks of the matter, but gives no value."""
    ANSWERS = 3


@dataclass(frozen=True, eq=False)
class Word:
    """What one statement says on the matter."""

    statement: Statement
    fit: Fit
    values: list[Value]
    calls_off: bool
    is_direct: bool
    """The matter is its subject."""
    weight: float

    @property
    def changes(self) -> bool:
        return self.calls_off or signs.changes(self.statement.text)

    @property
    def held_values(self) -> list[Value]:
        return [value for value in self.values if not value.is_given_up] or self.values

    def agrees_with(self, other: "Word") -> bool:
        if self.calls_off or other.calls_off:
            return self.calls_off == other.calls_off
        fewer, more = sorted((self.held_values, other.held_values), key=len)
        is_within = bool(fewer) and all(any(map(value.is_same, more)) for value in fewer)
        return is_within or self.statement.text == other.statement.text


@dataclass(frozen=True)
class _Phrase:
    """Nouns joined by の."""

    nouns: list[str]
    is_subject: bool
    is_object: bool
    start: int


class Matter:
    def __init__(self, keywords: Keywords, sort: Sort) -> None:
        self._keywords, self._plain, self.sort = keywords, keywords.question.plain, sort
        self.things = [thing for thing in things_in(keywords.question) if not sort.is_plain(thing.text)]
        self._known: list[Thing] = []
        self._heads: set[str] = set()
        self._spelt_out: set[str] = set()
        """The words that some statement has just as they were asked. No related word stands for these."""
        tokens = keywords.question.tokens
        self._deeds = [term_of(token) for token in tokens if token.role is Role.ACTION and token.word.kind == "名詞"]
        self._wants_deadline = bool(re.search("まで|期限|締|期間|納期", self._plain))
        self._matched = cache(lambda text: frozenset(keywords.matches(_terms(text))))

    def share(self, things: Iterable[Thing], terms: Collection[str]) -> float:
        """Of their weight."""
        return self._share([word for thing in things for word in thing.words], terms)

    def _share(self, words: list[str], terms: Collection[str]) -> float:
        keywords = self._keywords
        weights = {word: keywords.words.get(word, 0) for word in words}
        related = {word for word in words if RELATED + word in terms} - self._spelt_out
        held = (
            weight * max(keywords.presence(word, terms), _WHOLLY * (word in related))
            for word, weight in weights.items()
        )
        return sum(held) / (sum(weights.values()) or 1)

    def around(self, statement: Statement) -> frozenset[str]:
        """The question's terms in it, in what it stands under, and in its document's title and name."""
        facts = statement.facts
        named = self._matched(" ".join(filter(None, (facts.title, facts.issuer))))
        return self._near(statement) | named | set(self._keywords.matches(statement.stored.context_terms.split()))

    def learn_from(self, best: Statement, others: list[Statement]) -> None:
        """Words that no statement has tell nothing apart. The best one shows how the documents name the matter."""
        for terms in map(self.around, others):
            self._spelt_out.update(w for thing in self.things if terms.issuperset(thing.stems) for w in thing.words)
        fullest = max((best, *others), key=lambda one: self.share(self.things, self.around(one)))
        self._known = [thing for thing in self.things if self._holds(thing, self.around(fullest))]
        if fullest is best or all(self._holds(thing, self.around(best)) for thing in self._known):
            self._heads = {
                phrase.nouns[-1] for phrase in self._about(best, self._known) if self.sort.name or phrase.is_subject
            }
            self._wants_deadline |= any(value.is_deadline for value in self.sort.values(best.text, self._plain))

    def lacking(self, words: Iterable[Word], *, loosely: bool = False) -> list[Thing]:
        """`loosely` lets a related word stand for one of the question's."""
        terms = frozenset().union(*(self.around(word.statement) for word in words))

        def has(stem: str) -> bool:
            return self._keywords.presence(stem, terms) >= _HELD or (loosely and RELATED + stem in terms)

        return [thing for thing in self.things if not self._holds(thing, terms) or not all(map(has, thing.stems))]

    def word_in(self, statement: Statement) -> Word | None:
        around, near, own = self.around(statement), self._near(statement), self._matched(statement.text)
        topical = [thing for thing in self._known if self._holds(thing, near)]
        if not topical or any(thing.is_condition and not self._holds(thing, around) for thing in self._known):
            return None
        if not any(self._keywords.presence(stem, around) >= _WHOLLY for thing in self._known for stem in thing.stems):
            return None  # Related words alone lead anywhere.
        text, focus = statement.text, next((t for t in reversed(self._known) if not t.is_aside), self._known[-1])
        values = [v for v in self.sort.values(text, self._plain) if self._wants_deadline or not v.is_deadline]
        about = self._about(statement, self._known)
        # 「講師の都合により、大会は…」 is about the 大会, but says nothing of its 講師.
        naming = [phrase for phrase in about if self._holds(focus, self._matched("の".join(phrase.nouns)))]
        is_ours = not about or any(map(self._is_ours, naming or about))
        is_direct = is_ours and (not about or any(phrase.is_subject for phrase in about if self._is_ours(phrase)))
        weight = self.share(self._known, around) + self.share(self._known, own) / 2
        if self._is_called_off(statement, topical):
            return Word(statement, Fit.ANSWERS, [], True, True, weight)
        is_named = focus in topical and self.share([t for t in self._known if not t.is_aside], around) >= _ENOUGH
        is_valued = bool(values) or (not self.sort.name and not signs.keeps(text))
        # 「…はどこに発注する」 is answered by what says 発注 under that topic, whatever its subject.
        does_it = bool(values and self.sort.name and self._deeds) and own.issuperset(self._deeds)
        if (is_named and is_ours) or does_it:
            is_put_off = self.sort.name == "day" and signs.puts_off(text)
            is_bare = not self.sort.name and not self._holds(focus, own) and not signs.changes(text)
            fit = Fit.ANSWERS if (is_valued or is_put_off) and not is_bare else Fit.MENTIONS
            return Word(statement, fit, values, False, is_direct, weight)
        is_in_part = any(self._holds(thing, own) for thing in self._known if not thing.is_aside)
        is_spoken_of = is_named or (is_in_part and self.share(self._known, around) >= _IN_PART)
        if is_spoken_of and values and self.sort.name and signs.changes(text):
            return Word(statement, Fit.PERHAPS, values, False, False, weight)
        return None

    def _holds(self, thing: Thing, terms: Collection[str]) -> bool:
        if not all(pair in terms for pair in thing.spelling):
            return False
        if thing.is_condition:
            has_names = not thing.names or self._share(thing.names, terms) >= _WHOLLY
            return has_names and all(figure in terms for figure in thing.figures)
        return self.share([thing], terms) >= _HELD

    def _near(self, statement: Statement) -> frozenset[str]:
        passage, facts = statement.stored.passage, statement.facts
        # A notice or a mail is about what its title says. Minutes are about many things.
        title = facts.title if facts.kind in ("mail", "notice") else ""
        headings = [heading for heading in passage.headings[-2:] if heading != facts.title]
        return frozenset().union(*map(self._matched, (statement.text, statement.lead, title or "", *headings)))

    def _about(self, statement: Statement, things: list[Thing]) -> list[_Phrase]:
        """The phrases that name the things; where none does, its subject, or else its object."""
        phrases = _phrases(statement)
        naming = [p for p in phrases if any(self._holds(t, self._matched("の".join(p.nouns))) for t in things)]
        subjects = [p for p in phrases if p.is_subject]
        if naming and not any(p.is_subject or p.is_object for p in naming):
            # 「新年会で配る景品は…」 is about the 景品.
            return [p for p in subjects if p.start > naming[-1].start][:1] or naming
        return naming or subjects or [p for p in phrases if p.is_object][:1]

    def _is_ours(self, phrase: _Phrase) -> bool:
        head = phrase.nouns[-1]
        return head in self._heads or self.sort.is_plain(head) or self._is_asked(head)

    def _is_asked(self, noun: str) -> bool:
        """By its last word, after any that only name the sort of value: 導入台数, 値上げ幅."""
        rest = next((noun[:at] for at in range(2, len(noun)) if self.sort.is_plain(noun[at:])), noun)
        ends = (rest[at:] for at in range(max(1, len(rest) - 1)))
        last = [term for term in _terms(rest) if term.startswith(WORD_MARK)][-1:]
        return any(end in self._plain for end in ends) or bool(self._keywords.matches(last))

    def _is_called_off(self, statement: Statement, topical: list[Thing]) -> bool:
        """What is called off is the subject before the sign, or the object, or what the paragraph is about."""
        if (at := signs.calling_off(statement.text)) is None:
            return False
        before = [p for p in _phrases(statement) if p.start < at and (p.is_subject or p.is_object)]
        marked = [p for p in before if p.is_subject][-1:] + before[-1:]
        if not marked:
            return any(not thing.is_condition for thing in topical)
        for phrase in marked:
            nouns = [
                noun for noun in phrase.nouns if not re.fullmatch("開催|実施|導入|購入|設置|計画|予定|制度|件", noun)
            ]
            terms = self._matched(nouns[-1]) if nouns else self._near(statement)
            if any(self._holds(thing, terms) for thing in topical) and (not nouns or self._is_topic(nouns[-1])):
                return True
        return False

    def _is_topic(self, noun: str) -> bool:
        return self._is_asked(noun) or noun in self._heads


@lru_cache(maxsize=256)
def _phrases(statement: Statement) -> list[_Phrase]:
    text, runs = statement.text, list[tuple[int, int]]()
    for token in statement.tokens:
        if token.word.kind in ("名詞", "接頭辞", "接尾辞", "記号") and token.word.has_content:
            runs.append((runs.pop()[0] if runs and runs[-1][1] == token.start else token.start, token.end))
    phrases: list[_Phrase] = []
    nouns: list[tuple[int, int]] = []
    for at, (start, end) in enumerate(runs):
        nouns.append((start, end))
        goes_on = at + 1 < len(runs) and _OF.fullmatch(text, end, runs[at + 1][0])
        if not goes_on or _SUBJECT.match(text, end):
            is_subject, is_object = bool(_SUBJECT.match(text, end)), bool(_OBJECT.match(text, end))
            phrases.append(_Phrase([text[a:b] for a, b in nouns], is_subject, is_object, nouns[0][0]))
            nouns = []
    return phrases


@lru_cache(maxsize=2048)
def _terms(text: str) -> list[str]:
    return index_terms(text)
