"""When two documents can never be versions of one another, whatever their names and wording share."""

from fumikura.japanese.normalize import fold
from fumikura.japanese.parties import has_legal_form, party_key
from fumikura.library.facts.facts import Facts
from fumikura.library.facts.kinds import FORMS

_RECORDS = (*FORMS, "minutes", "report", "mail")
"""Each stands for an occasion of its own: May's invoice does not replace April's."""


def are_never_versions(one: Facts, other: Facts) -> bool:
    """A fact that either lacks decides nothing, so false does not mean that they are versions."""
    if one.number and other.number and fold(one.number) != fold(other.number):
        return True
    if _have_other_parties(one, other):
        return True
    if one.kind not in _RECORDS and other.kind not in _RECORDS:
        return False
    if one.kind and other.kind and one.kind != other.kind:
        return True
    if (one.number and other.number) or "file" in (one.date_from, other.date_from):
        return False  # An invoice may be issued again under its number.
    return not (one.date.startswith(other.date) or other.date.startswith(one.date)) or one.time != other.time


def _have_other_parties(one: Facts, other: Facts) -> bool:
    if one.parties and other.parties:
        fewer, more = sorted((one.parties, other.parties), key=len)
        return not all(any(_is_same(name, another) for another in more) for name in fewer)
    # Rules pass from one department to another, and a notice from 従業員 to 社員, so there only firms count.
    is_form = one.kind in FORMS and other.kind in FORMS
    return any(
        ours
        and theirs
        and (is_form or (has_legal_form(ours) and has_legal_form(theirs)))
        and not _is_same(ours, theirs)
        for ours, theirs in ((one.issuer, other.issuer), (one.addressee, other.addressee))
    )


def _is_same(one: str, other: str) -> bool:
    return party_key(one) == party_key(other)
