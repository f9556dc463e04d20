"""Whether a statement speaks of the matter that was asked about, and what it says of it.

A question names a topic, and perhaps a side of it: the 会費 of the 新年会. A later word seldom repeats both. It is on
the topic by its own words, its heading or its mail's thread, and the noun that its value is said of shows the side.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto
from functools import cache, lru_cache

from fumikura.japanese.spelling import canonical
from fumikura.library.passages.index_terms import WORD_MARK, index_terms
from fumikura.retrieval.kinds.latest import signs
from fumikura.retrieval.kinds.latest.phrases import Phrase, clause_at, owners, phrases_in
from fumikura.retrieval.kinds.latest.statements import Statement
from fumikura.retrieval.kinds.latest.values import Sort, Value
from fumikura.retrieval.kinds.things import Thing, things_in
from fumikura.retrieval.matching.keywords import RELATED, Keywords
from fumikura.retrieval.question.parsing import term_of
from fumikura.retrieval.question.wording import Role
from fumikura.retrieval.results import Quote

_HELD, _WHOLLY = 0.5, 0.7
_ENOUGH = 0.55
"""Of the weight of what the fullest statement holds of the question."""
_OPENING_ROWS = 6
_EACH = re.compile("1(?:[日人名回食泊台個年]|か月)(?:[あ当]たり)?|分")
_THE_TOPIC_ITSELF = re.compile("開催|実施|導入|購入|設置|販売|採用|計画|予定|制度|企画|件|話")


class Fit(IntEnum):
    MENTIONS = 1
    """It speaks of the matter, but gives no value."""
    PERHAPS = 2
    """It says something new of the topic, and we cannot tell whether that is what was asked."""
    ANSWERS = 3


class _Side(Enum):
    """What a value is said of."""

    ASKED = auto()
    TOPIC = auto()
    """The topic itself, or nothing that the sentence names."""
    LIKE = auto()
    """The side that was asked, but perhaps of something else: 二次会の会費."""
    OTHER = auto()


@dataclass(frozen=True, eq=False)
class Word:
    """What one statement says on the matter."""

    statement: Statement
    fit: Fit
    values: list[Value]
    weight: float
    calls_off: bool = False
    is_direct: bool = False
    """The matter is its subject."""
    said_of: str = ""
    is_inferred: bool = False
    """It does not name the side that was asked, but the topic had no other with such a value."""

    @property
    def changes(self) -> bool:
        return self.statement.changes or signs.calling_off(self.statement.text) is not None

    @property
    def is_talk(self) -> bool:
        return self.statement.is_talk

    @property
    def held_values(self) -> list[Value]:
        return [value for value in self.values if not value.is_given_up]

    def agrees_with(self, other: "Word") -> bool:
        if self.calls_off or other.calls_off:
            return self.calls_off == other.calls_off
        fewer, more = sorted((self.held_values, other.held_values), key=len)
        is_within = bool(fewer) and all(any(map(value.is_same, more)) for value in fewer)
        return is_within or self.statement.text == other.statement.text


class Matter:
    def __init__(self, keywords: Keywords, sort: Sort, wants_any_news: bool) -> None:
        self._keywords, self._plain, self.sort = keywords, keywords.question.plain, sort
        self.things = [
            thing
            for thing in things_in(keywords.question)
            if not (sort.is_plain(thing.text) or _EACH.fullmatch(thing.text))
        ]
        self.wants_any_news = wants_any_news and not sort.name
        self._known: list[Thing] = []
        self._anchor: Statement | None = None
        """It shows how the documents put the matter."""
        self._heads: set[str] = set()
        self._choices: set[str] = set()
        """Each stands for the topic, as in 「Aは取りやめ、Bにする」."""
        self._rivals: dict[str, _Side] = {}
        """What else has a value of the sort, beside the anchor."""
        self._spelt_out: set[str] = set()
        """The words that some statement has just as they were asked. No related word stands for these."""
        self._threads: dict[str, frozenset[str]] = {}
        deeds = (t for t in keywords.question.tokens if t.role is Role.ACTION and t.word.kind == "名詞")
        self._deeds = [term_of(token) for token in deeds if not sort.is_plain(token.word.surface)]
        self._wants_deadline = bool(re.search("まで|期限|締|期間|納期", self._plain))
        self._matched = cache(lambda text: frozenset(keywords.matches(_terms(text))))

    def share(self, things: Iterable[Thing], terms: Collection[str]) -> float:
        """Of their weight."""
        return self._share([word for thing in things for word in thing.words], terms)

    def around(self, statement: Statement) -> frozenset[str]:
        """The question's terms in it, in what it stands under, and in its document's title and name."""
        facts = statement.facts
        named = self._matched(" ".join(filter(None, (facts.title, facts.issuer))))
        return self._near(statement) | named | set(self._keywords.matches(statement.stored.context_terms.split()))

    def fullness(self, statement: Statement) -> tuple[float, bool, float]:
        """How well it would answer."""
        around = self.around(statement)
        held = (word for thing in self.things if self._holds(thing, around) for word in thing.words)
        has_value = bool(self.sort.name and self.sort.values(statement.text, self._plain))
        own = self.share(self.things, self._matched(statement.text))
        return sum(self._keywords.words.get(word, 0) for word in held), has_value, own

    def learn_from(self, best: Statement, others: list[Statement]) -> None:
        """Words that no statement has tell nothing apart. `best` is the one that the ranking chose."""
        for one in others:
            terms = self.around(one)
            self._spelt_out.update(w for thing in self.things if terms.issuperset(thing.stems) for w in thing.words)
            if one.thread:  # Not for what a mail only mentions.
                is_telling = not self.sort.name or self.sort.values(one.text, self._plain)
                told = terms if is_telling else terms - self._matched(f"{one.lead}|{one.text}")
                told |= self._matched(f"{one.facts.title}|{one.facts.issuer}")
                names = {name for thing in self.things for name in thing.names if name in terms}
                self._threads[one.thread] = self._threads.get(one.thread, frozenset()) | told | names
        self._anchor = anchor = max((best, *others), key=lambda one: self.fullness(one)[:2])
        self._known = [thing for thing in self.things if self._holds(thing, self._around_or_inherited(anchor))]
        if not self._known:
            return
        values = self.sort.values(anchor.text, self._plain)
        self._wants_deadline |= anchor is best and bool(values) and all(value.is_deadline for value in values)
        if self.sort.name == "choice":
            kin = (one for one in others if self._is_same_item(one) or self._is_in_thread(one))
            self._choices = {value.text for one in kin for value in self._values(one)}
        sides = [self._side(anchor, value) for value in values]
        if anchor is best and self.sort.name and _Side.ASKED not in sides:
            self._heads = {p.nouns[-1] for v in values[:1] for p in owners(anchor.text, v.start, v.end)}
        elif anchor is best and not self.sort.name:
            self._heads = {phrase.nouns[-1] for phrase in self._about(anchor) if phrase.is_subject}
        for one in others:
            if (
                one.voice == anchor.voice
                and (one.item, one.stored.id) == (anchor.item, anchor.stored.id)
                and not one.is_talk
            ):
                for value in self._values(one):
                    if (side := self._side(one, value)) is not _Side.ASKED:
                        self._rivals[_head(one, value) if side is _Side.OTHER else ""] = side

    def lacking(self, words: Iterable[Word], *, loosely: bool = False) -> list[Thing]:
        """`loosely` lets a related word stand for one of the question's."""
        terms: frozenset[str] = frozenset()
        for statement in (word.statement for word in words):
            terms |= self._around_or_inherited(statement)
            if statement.thread:  # Who writes is told only in the greeting.
                terms |= self._matched("|".join(statement.stored.passage.text.split("\n")[:_OPENING_ROWS]))

        def has(stem: str) -> bool:
            return self._keywords.presence(stem, terms) >= _HELD or (loosely and RELATED + stem in terms)

        return [thing for thing in self.things if not self._holds(thing, terms) or not all(map(has, thing.stems))]

    def word_in(self, statement: Statement) -> Word | None:
        around, near = self._around_or_inherited(statement), self._near(statement)
        if not self._known or any(thing.is_condition and not self._holds(thing, around) for thing in self._known):
            return None
        if not any(self._keywords.presence(stem, around) >= _WHOLLY for thing in self._known for stem in thing.stems):
            return None  # Related words alone lead anywhere.
        topical = [thing for thing in self._known if self._holds(thing, near)]
        topics = [thing for thing in self._known if thing is not self._focus and not thing.is_condition]
        main = [thing for thing in self._known if not thing.is_aside] or self._known
        is_named = self._focus in topical and self.share(main, around) >= _ENOUGH
        is_elliptic = not is_named and self._leaves_the_topic_out(statement)
        is_named |= is_elliptic
        is_on_topic = is_named or self._is_in_thread(statement)
        is_on_topic |= any(thing in topical for thing in topics) and self.share(topics, around) >= _ENOUGH
        is_on_topic |= self._is_same_item(statement) and any(self._is_in(t, statement.item) for t in self._known)
        weight = self.share(self._known, around) + self.share(self._known, self._matched(statement.text)) / 2
        word = Word(statement, Fit.PERHAPS, self._values(statement), weight, is_inferred=is_elliptic)
        if not is_on_topic:
            # Under the same heading as before, 「実施を4月に延期する」 names nothing at all.
            is_bare = any(self._side(statement, value) is not _Side.OTHER for value in word.values)
            is_open = (is_bare and word.changes) or self._is_called_off(statement, [])
            return word if self._is_same_item(statement) and is_open else None
        if self._is_called_off(statement, topical):
            return Word(statement, Fit.ANSWERS, [], weight, calls_off=True, is_direct=True)
        said = self._valued(word, is_named) if self.sort.name else self._told(word, is_named)
        is_under_it = self._is_same_item(statement) or self._is_in_thread(statement)
        if (not said or said.fit is Fit.MENTIONS) and is_under_it and signs.calling_off(statement.text) is not None:
            return replace(word, values=[])  # What is called off may be the topic under another name.
        return said

    def quote(self, word: Word) -> Quote:
        statement = word.statement
        is_all_ours = self.wants_any_news and self._is_in(self._focus, statement.item)
        return statement.with_its_item() if is_all_ours else statement.quote(from_the_start=self.wants_any_news)

    def _valued(self, word: Word, is_named: bool) -> Word | None:
        """For a question that wants a day, an amount, a name or the like."""
        statement, text = word.statement, word.statement.text
        sides = {value: self._side(statement, value) for value in word.values}
        of = {side: [value for value in sides if sides[value] is side] for side in _Side}
        is_meant = is_named or self._is_in_thread(statement)
        own = of[_Side.ASKED] or (of[_Side.TOPIC] if is_meant and self._is_of_the_topic else [])
        does_it = self._near(statement).issuperset(self._deeds)
        if not own and self._deeds and self._matched(text).issuperset(self._deeds):
            own = word.values  # 「…はどこに発注する」 is answered by what says 発注, whatever its subject.
        if own:
            is_apart = (
                not does_it and not word.changes and self._near(self._anchor or statement).issuperset(self._deeds)
            )
            is_direct = any(not p or p[-1].is_subject for p in (owners(text, v.start, v.end) for v in own))
            fit = Fit.PERHAPS if is_apart else Fit.ANSWERS
            return replace(word, fit=fit, values=own, is_direct=is_direct, said_of=_head(statement, own[-1]))
        is_ours = all(map(self._is_ours, about := self._about(statement)))
        if self.sort.name == "day" and signs.puts_off(text) and is_ours and (is_named or not self._rivals):
            return replace(word, fit=Fit.ANSWERS, values=[])
        is_new = word.changes or signs.decides(text)
        if of[_Side.TOPIC] and "" not in self._rivals and (is_new or not self.sort.is_name):
            is_the_only = (is_new or bool(statement.thread)) and (self.sort.is_name or not self._rivals)
            fit = Fit.ANSWERS if is_the_only else Fit.PERHAPS
            return replace(word, fit=fit, values=of[_Side.TOPIC], is_inferred=True)
        unknown = [value for value in of[_Side.OTHER] if _head(statement, value) not in self._rivals]
        if of[_Side.LIKE] or (unknown and word.changes):
            values = of[_Side.LIKE] or unknown
            return replace(word, values=values, said_of=_head(statement, values[-1]))
        if not word.values and is_named and is_ours and not signs.keeps(text):
            naming = [p for p in about if (p.is_subject or p.is_object) and self._is_in(self._focus, p.nouns[-1])]
            if self.sort.name == "choice" and any(phrase.is_subject for phrase in naming):
                return replace(word, fit=Fit.ANSWERS, is_direct=True)  # A choice may be put in any words.
            # Its value may be written in a way that we do not know.
            is_of_the_side = bool(naming) and not self._is_of_the_topic
            if is_of_the_side or signs.reopens(text) or (signs.changes(text) and not self.sort.has_other(text)):
                return word
        return replace(word, fit=Fit.MENTIONS, values=[]) if is_named and is_ours else None

    def _told(self, word: Word, is_named: bool) -> Word | None:
        """For a question that does not say what sort of answer it wants."""
        statement, text = word.statement, word.statement.text
        about = self._about(statement)
        naming = [phrase for phrase in about if self._is_in(self._focus, "の".join(phrase.nouns))]
        is_ours = not about or any(map(self._is_ours, naming or about))
        if not is_named or not self._near(statement).issuperset(self._deeds):
            return word if is_ours and signs.changes(text) and self._is_like_the_anchor(word) else None
        is_direct = is_ours and (not about or any(phrase.is_subject for phrase in about if self._is_ours(phrase)))
        is_said = self._is_in(self._focus, text) or word.changes
        if self.wants_any_news or (is_ours and is_said and not signs.keeps(text)):
            return replace(word, fit=Fit.ANSWERS, is_direct=is_direct or self.wants_any_news)
        return replace(word, fit=Fit.MENTIONS) if is_ours or word.changes else None

    def _is_like_the_anchor(self, word: Word) -> bool:
        """A new amount does not replace a day, nor a name."""
        assert self._anchor
        units = [{value.text[-1] for value in values} for values in (word.values, self._values(self._anchor))]
        return bool(units[0] & units[1]) or not (units[0] or units[1])

    @property
    def _focus(self) -> Thing:
        """The last thing that a question names is what it wants to know."""
        return max(
            reversed(self._known),
            key=lambda thing: (bool(thing.stems and thing.text[1:]), not thing.is_aside, not thing.is_condition),
        )

    @property
    def _is_of_the_topic(self) -> bool:
        """No side is asked for: the anchor has the focus only above it, or there is nothing else."""
        assert self._anchor
        is_alone = all(thing is self._focus or thing.is_condition or thing.is_aside for thing in self._known)
        is_above = self._is_in(self._focus, self._anchor.item or self._anchor.facts.title or "")
        return is_alone or is_above or not self._is_in(self._focus, self._anchor.text)

    def _values(self, statement: Statement) -> list[Value]:
        return [v for v in self.sort.values(statement.text, self._plain) if self._wants_deadline or not v.is_deadline]

    def _side(self, statement: Statement, value: Value) -> _Side:
        text = statement.text
        phrases = owners(text, value.start, value.end)
        if self._is_in(self._focus, re.split("[はがをにでとのもへかま、 (]", text[value.end :])[0]):
            return _Side.ASKED  # 「8%値上げする」
        if phrases and not self._is_ours(phrases[-1]):
            is_beside = self._is_in(self._focus, text[phrases[-1].end : value.start])
            return _Side.LIKE if is_beside else _Side.OTHER
        said = [text[slice(*clause_at(text, value.start))], *("の".join(phrase.nouns) for phrase in phrases)]
        is_anchors = any(phrase.nouns[-1] in self._heads for phrase in phrases[-1:])
        # 「値上げ幅を6%に圧縮し、実施を4月に延期する」: the 実施 is that of the 値上げ.
        if not phrases or self.sort.is_plain(phrases[-1].nouns[-1]):
            said.append(text[: value.start])
        if not is_anchors and not self._is_in(self._focus, "|".join(said)):
            is_strange = any(map(self._is_strange, phrases[-1].nouns[-2:-1])) if phrases else False
            return _Side.OTHER if is_strange else _Side.TOPIC
        nouns = [noun for phrase in phrases for noun in phrase.nouns]
        is_topics = any(self._is_in(t, "|".join(nouns)) for t in self._known if t is not self._focus)
        is_anothers = any(map(self._is_strange, nouns[-2:-1])) or self._is_under_another(statement, value.start)
        return _Side.LIKE if is_anothers and not is_topics else _Side.ASKED

    def _is_under_another(self, statement: Statement, at: int) -> bool:
        """Its paragraph opens with some other subject: 「二次会は駅前で、会費は…」."""
        said = phrases_in(f"{canonical(statement.before)} {statement.text[:at]}")
        first = next((phrase.nouns[-1] for phrase in said if phrase.is_subject), "")
        return bool(first) and first not in self._choices and self._is_strange(first)

    def _leaves_the_topic_out(self, statement: Statement) -> bool:
        """「椅子は8脚にする」 goes on about 待合室の椅子, where nothing gives it another topic."""
        assert self._anchor
        if statement.item or statement.facts.kind in ("mail", "notice") or not self._anchor.is_news:
            return False
        own = [p for p in phrases_in(statement.text) if p.is_subject or p.is_object]
        is_bare = any(len(p.nouns) == 1 and p.nouns[0] in self._focus.text for p in own)
        return is_bare and not self._is_under_another(statement, len(statement.text))

    def _is_strange(self, noun: str) -> bool:
        """Neither the question nor the anchor has it."""
        assert self._anchor
        known = "|".join((self._anchor.text, self._anchor.lead, self._anchor.item, self._anchor.facts.title or ""))
        return not (noun[:2] in known or noun[-2:] in known or self._is_asked(noun) or self.sort.is_plain_to_any(noun))

    def _share(self, words: list[str], terms: Collection[str]) -> float:
        keywords = self._keywords
        weights = {word: keywords.words.get(word, 0) for word in words}
        related = {word for word in words if RELATED + word in terms} - self._spelt_out
        held = (
            weight * max(keywords.presence(word, terms), _WHOLLY * (word in related))
            for word, weight in weights.items()
        )
        return sum(held) / (sum(weights.values()) or 1)

    def _holds(self, thing: Thing, terms: Collection[str]) -> bool:
        if not all(pair in terms for pair in thing.spelling):
            return False
        if thing.is_condition:
            has_names = not thing.names or self._share(thing.names, terms) >= _WHOLLY
            return has_names and all(figure in terms for figure in thing.figures)
        return self.share([thing], terms) >= _HELD

    def _is_in(self, thing: Thing, text: str) -> bool:
        return self._holds(thing, self._matched(text))

    def _near(self, statement: Statement) -> frozenset[str]:
        passage, facts = statement.stored.passage, statement.facts
        # A notice or a mail is about what its title says. Minutes are about many things.
        title = facts.title if facts.kind in ("mail", "notice") else ""
        headings = [heading for heading in passage.headings[-2:] if heading != facts.title]
        return frozenset().union(*map(self._matched, (statement.text, statement.lead, title or "", *headings)))

    def _around_or_inherited(self, statement: Statement) -> frozenset[str]:
        """A reply is about what its thread is, and an item of a meeting about what it was the last time."""
        terms = self.around(statement) | self._threads.get(statement.thread, frozenset())
        if self._anchor and self._is_same_item(statement):
            lent = (thing for thing in self._known if not thing.is_condition and thing is not self._focus)
            terms |= {term for thing in lent for term in (*thing.words, *thing.spelling)}
        return terms

    def _is_in_thread(self, statement: Statement) -> bool:
        main = [thing for thing in self._known if not thing.is_aside] or self._known
        return bool(statement.thread) and all(self._holds(t, self._threads.get(statement.thread, ())) for t in main)

    def _is_same_item(self, statement: Statement) -> bool:
        anchor = self._anchor
        return bool(anchor and anchor.is_news and anchor.item and statement.item == anchor.item)

    def _about(self, statement: Statement) -> list[Phrase]:
        """The phrases that name the things; where none does, its subject, or else its object."""
        phrases = phrases_in(statement.text)
        naming = [p for p in phrases if any(self._is_in(t, "の".join(p.nouns)) for t in self._known)]
        subjects = [p for p in phrases if p.is_subject]
        if naming and not any(p.is_subject or p.is_object for p in naming):
            # 「新年会で配る景品は…」 is about the 景品.
            return [p for p in subjects if p.start > naming[-1].start][:1] or naming
        return naming or subjects or [p for p in phrases if p.is_object][-1:]

    def _is_ours(self, phrase: Phrase) -> bool:
        """Its last noun is the question's, the anchor's, or says nothing."""
        head = phrase.nouns[-1]
        deed = re.escape(self._stem_of(head))
        is_verb = bool(self._anchor and re.search(f"{deed}(?:[すしさ]|でき)", self._anchor.text))
        return head in self._heads | self._choices or is_verb or self.sort.is_plain(head) or self._is_asked(head)

    def _stem_of(self, noun: str) -> str:
        """Without an ending that only names the sort of value: the 導入 of 導入台数, the 値上げ of 値上げ幅."""
        return next((noun[:at] for at in range(2, len(noun)) if self.sort.is_plain(noun[at:])), noun)

    def _is_asked(self, noun: str) -> bool:
        """By its last word."""
        rest = self._stem_of(noun)
        ends = (rest[at:] for at in range(max(1, len(rest) - 1)))
        last = [term for term in _terms(rest) if term.startswith(WORD_MARK)][-1:]
        last = [term for term in last if len(term) > len(WORD_MARK) + 1]  # Not the 会 of 二次会.
        return any(end in self._plain for end in ends) or bool(self._keywords.matches(last))

    def _is_called_off(self, statement: Statement, topical: list[Thing]) -> bool:
        """What is called off is the subject before the sign, or the object, or what the paragraph is about."""
        text = statement.text
        if (at := signs.calling_off(text)) is None:
            return False
        first = clause_at(text, at)[0]
        before = [p for p in phrases_in(text) if p.end <= at and (p.is_subject or (p.is_object and p.start >= first))]
        named = [[noun for noun in p.nouns if not _THE_TOPIC_ITSELF.fullmatch(noun)] for p in before]
        if not (heads := [nouns[-1] for nouns in named[-2:] if nouns]):
            return not topical or any(not thing.is_condition for thing in topical) or len(self._known) == 1
        is_ours = self._is_asked(heads[-1]) or heads[-1] in self._heads
        return is_ours and any(self._is_in(thing, "|".join(heads)) for thing in topical)


def _head(statement: Statement, value: Value) -> str:
    return "".join(phrase.nouns[-1] for phrase in owners(statement.text, value.start, value.end)[-1:])


@lru_cache(maxsize=2048)
def _terms(text: str) -> list[str]:
    return index_terms(text)
