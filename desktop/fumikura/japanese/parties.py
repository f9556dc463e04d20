"""Names of firms and other bodies, known by their legal form. The text must be `narrowed`."""

import re
from collections.abc import Iterator
from functools import lru_cache

from fumikura.japanese.normalize import fold
from fumikura.japanese.sentences import Span

_FORM = (
    "(?:株式|有限|合同|合資|合名|相互)会社|(?:一般|公益)?(?:社団|財団)法人|(?:社会)?医療法人(?:社団|財団)?"
    "|(?:学校|社会福祉|宗教|特定非営利活動|NPO|(?:地方)?独立行政|国立研究開発|[国公]立大学|弁護士|税理士|司法書士|行政書士"
    "|社会保険労務士|監査|農事組合)法人|協同組合|[(][株有同][)]|[㈱㈲]"
)
LEGAL_FORM = _FORM.lower()
"""A pattern for folded text."""
_LETTERS = r"[^\s()\[\]「」【】、。:/]"
_NOT_A_NAME = (
    r"(?!に[対よ係つお]|[をが等及又]|の[^ぁ-ん]|TEL|FAX|Tel|〒|御中|様|殿|担当|代表|登録番号|No\.|[0-9]|令和|平成)"
)
_FIRM = re.compile(
    rf"(?<!{_LETTERS})(?:(?:{_FORM})(?: ?{_NOT_A_NAME}{_LETTERS}{{1,40}}?)|{_LETTERS}{{1,40}}?(?:{_FORM})"
    rf"|{_LETTERS}{{1,40}} (?:{_FORM})(?! {_NOT_A_NAME}{_LETTERS}))(?=御中|様|殿|(?!{_LETTERS}))"
)
_ANY_FORM = re.compile(_FORM)
_AROUND_A_NAME = re.compile(rf"{fold(_FORM)}|<[^>]*>|(?:御中|様|さま|殿|さん)$|[\W_]")
_BLANK = re.compile(r"[○〇●◯△▲□■×＊*_]{2}|^[\W_〇]*$")


def find_firms(text: str) -> Iterator[Span]:
    """Names that stand apart from other words, as at the head of a letter."""
    return (match.span() for match in _FIRM.finditer(text)) if has_legal_form(text) else iter(())


def has_legal_form(name: str) -> bool:
    return bool(_ANY_FORM.search(name))


def is_blank(name: str) -> bool:
    """○○株式会社, as a template has it."""
    return bool(_BLANK.search(_ANY_FORM.sub("", name)))


@lru_cache(maxsize=10_000)
def party_key(name: str) -> str:
    """The same for 株式会社見本, (株)見本 and 見本 御中."""
    return _AROUND_A_NAME.sub("", fold(name))
