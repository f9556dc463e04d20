"""The days on which a text says that it takes effect."""

import re

from fumikura.japanese.spelling import canonical

Day = tuple[int, ...]
"""A year, with its month and day where they are given."""

DATE = r"([12][0-9]{3})年(?:([0-9]{1,2})月)?(?:([0-9]{1,2})日)?"
_TAKES_EFFECT = "施行|適用|発効|改[定訂正]|制定"
_OF_EFFECT = re.compile(
    rf"{DATE}\)?(?:から|より|付け?|をもって|に)?[ 、]*(?:一部|これを)?(?:{_TAKES_EFFECT})"
    rf"|(?:{_TAKES_EFFECT})日?[ :\t]*(?:[明大昭平令]. )?{DATE}|{DATE}(?:から|より)実施する"
)
_HINT = re.compile(f"{_TAKES_EFFECT}|実施")


def days_of_effect(text: str) -> set[Day]:
    return set(map(day_of, _OF_EFFECT.finditer(canonical(text)))) if _HINT.search(text) else set()


def day_of(match: re.Match[str]) -> Day:
    return tuple(int(part) for part in match.groups() if part)
