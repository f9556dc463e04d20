"""A question that leans on the one before is written out in full: 「11月は？」 becomes 「11月の請求額は？」.

The documents decide what it leans on. The best unit for both questions shows which of the earlier things still hold.
"""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from fumikura.japanese.figures import find_figures
from fumikura.japanese.normalize import fold
from fumikura.japanese.terms import segment
from fumikura.library.passages.index_terms import index_terms
from fumikura.retrieval.matching.keywords import RELATED, Keywords
from fumikura.retrieval.question.misspellings import mended
from fumikura.retrieval.question.parsing import Question, parse_question, term_of
from fumikura.retrieval.question.wording import Role, Token, compounds
from fumikura.retrieval.ranking.ranker import Ranker
from fumikura.retrieval.ranking.units import Candidate
from fumikura.retrieval.results import Quote
from fumikura.retrieval.units.unit import Form

_OPENER = re.compile("^(?:(?:じゃあ?|では|あと|また|ちなみに|それでは|それじゃあ?|それなら)[、 ]*)+")
_POINTER = re.compile(
    "^(?:(?P<person>その(?:人|方|かた)|彼女?)[のはがって]*|それ[のはがをって]*|そこ[のはが]*|その(?!他|ほか)|この(?!文書|資料|ファイル))"
)
_BARE = re.compile(
    r"(?P<thing>[^ ]+?(?: [^ ]+?)?)(?:の(?:ほう|方))?(?:(?P<case>の?(?:場合|とき|時)(?:は|だと|なら)?|なら|だと|ですと|では)|は|も|って)"
    r"(?:どう(?:なる|なります|です|でしょう)?か?|いくら(?:ですか)?)?[?。]?"
)
_MAX_OWN_THINGS = 2
_HOLDS, _HEADING_SHARE, _AS_WELL = 0.7, 0.6, 0.85
_KEPT_CHARS = 160


@dataclass(frozen=True)
class Continued:
    question: Question
    cited: Path | None = None
    """The document that it is most likely about."""
    is_rewritten: bool = False


def in_context(ranker: Ranker, question: Question, earlier: str, cited: Quote | None) -> Continued:
    text = _OPENER.sub("", question.plain) or question.plain
    pointer = _POINTER.match(text)
    text = text[pointer.end() :] if pointer and text[pointer.end() :].strip("?。 ") else text
    own, before = parse_question(text), mended(ranker.view, parse_question(earlier[-_KEPT_CHARS:]))
    bare, things, path = _BARE.fullmatch(text), _things(before), cited.path if cited else None
    if question.operators or question.longness or not things or (len(_things(own)) > _MAX_OWN_THINGS and not pointer):
        return Continued(question)

    def written(text: str, cited: Path | None) -> Continued:
        return Continued(replace(parse_question(text), taken_as=before.taken_as | question.taken_as), cited, True)

    def about(kept: list[list[Token]]) -> Continued:
        return written("の".join([*(_text(before, thing) for thing in kept), text]), path)

    if bare and (changed := _with_other_figure(before.plain, bare["thing"])):
        return written(changed, None)
    cannot_stand_alone = bool(pointer or (bare and bare["case"]) or not _things(own))
    unit, keywords = _best_for_both(ranker, own, before, path, cannot_stand_alone)
    if unit is None and pointer and pointer["person"] and cited and (name := _person_in(cited.text)):
        return written(f"{name}さんの{text}", None)
    if unit is None and not cannot_stand_alone:
        return Continued(question, path if len(_things(own)) == 1 else None)
    kept = [thing for thing in things if unit is None or _holds(unit.held, thing, keywords)]
    if not bare or pointer:
        return about(kept if pointer or len(kept) < len(things) or len(kept) == 1 else kept[:-1])
    if unit and len(things) > 1:
        # What was asked of the subject holds only where the unit or its headings repeat it, not the document's opening.
        beside = unit.own | keywords.matches(unit.hit.stored.context_terms.split()).keys()
        kept = [thing for thing in kept if thing is not things[-1] or _holds(beside, thing, keywords)]
    gone = [thing for thing in things if thing not in kept] or _parallel(things, before, bare["thing"], unit)
    if gone and (gone[0] is not things[-1] or bare["case"]) and len(things) > 1:
        return written(before.plain[: gone[0][0].start] + bare["thing"] + before.plain[gone[0][-1].end :], None)
    if bare["case"]:
        return written(f"{text[: bare.end('case')]}、{before.plain}", path)
    return about([thing for thing in kept if thing not in gone])


def _things(question: Question) -> list[list[Token]]:
    """What it names, including the 結婚 of 結婚したら."""
    nouns = [
        replace(token, role=Role.NOUN) if token.role is Role.ACTION and token.word.kind == "名詞" else token
        for token in question.tokens
    ]
    return compounds(nouns)


def _text(question: Question, thing: list[Token]) -> str:
    return question.plain[thing[0].start : thing[-1].end]


def _with_other_figure(earlier: str, thing: str) -> str | None:
    """11月 takes the place of 10月."""
    figures = find_figures(thing)
    if len(figures) != 1 or len(thing) - (figures[0].end - figures[0].start) > 2:
        return None
    unit, value = figures[0].parts[-1]
    old = re.search(f"[0-9.]+(?={re.escape(unit)})", earlier) if unit else None
    return old and f"{earlier[: old.start()]}{value}{earlier[old.end() :]}"


def _best_for_both(
    ranker: Ranker, own: Question, before: Question, cited: Path | None, cannot_stand_alone: bool
) -> tuple[Candidate | None, Keywords]:
    """One that holds some earlier thing, and the new words as well as any unit of the library does."""
    things = _things(before)
    both = ranker.rank(
        parse_question(" ".join([*(_text(before, thing) for thing in things), own.plain])), cited, reranking=False
    )
    keywords = both.keywords
    fresh = {word for word, role in own.roles.items() if role is not Role.LOOSE and word in keywords.words}

    def share(candidate: Candidate) -> float:
        held = (
            max(keywords.presence(word, candidate.held), 0.5 * (RELATED + word in candidate.held))
            * keywords.words[word]
            for word in fresh
        )
        return sum(held) / sum(map(keywords.words.__getitem__, fresh)) if fresh else 1

    def is_its_topic(candidate: Candidate) -> bool:
        heading = keywords.matches(index_terms("".join(candidate.hit.stored.passage.headings[-1:])))
        return len(fresh & heading.keys()) >= _HEADING_SHARE * len(fresh)

    alone = [] if cannot_stand_alone else ranker.rank(own, reranking=False).candidates[:1]
    needed = _AS_WELL * max([*map(share, alone), 0.5])
    fitting = [
        (round(share(unit), 2), held, unit)
        for unit in both.candidates
        # A whole table or list holds the earlier case beside the new one.
        if unit.unit.form not in (Form.TABLE, Form.LIST)
        if share(unit) >= needed and (held := sum(_holds(unit.held, thing, keywords) for thing in things))
        if is_its_topic(unit) or unit.hit.stored.passage.columns or not any(map(is_its_topic, alone))
    ]
    return max(fitting, key=lambda fit: fit[:2])[2] if fitting else None, keywords


def _holds(terms: set[str], thing: list[Token], keywords: Keywords) -> bool:
    weights = [keywords.words.get(term_of(token), 0) for token in thing]
    held = (weight * keywords.presence(term_of(token), terms) for token, weight in zip(thing, weights, strict=True))
    return sum(held) >= _HOLDS * sum(weights) > 0


def _parallel(things: list[list[Token]], before: Question, new: str, unit: Candidate | None) -> list[list[Token]]:
    """The thing that the new one stands beside: 早番 for 遅番, or one column of a table for another."""
    columns = fold(unit.hit.stored.passage.columns) if unit else ""
    alike = (
        thing for thing in things if (old := _text(before, thing))[-1] == new[-1] or (new in columns and old in columns)
    )
    return list(alike)[-1:]


def _person_in(text: str) -> str | None:
    names = [word.surface for word in segment(fold(text)) if word.name_kind == "人名"]
    return names[-1] if names else None
