"""The kinds of question, in the order in which each is offered one. The first to answer does."""

from collections.abc import Callable

from fumikura.japanese.periods import periods_in
from fumikura.retrieval.kinds.asking import Asking
from fumikura.retrieval.kinds.documents.changes import changes
from fumikura.retrieval.kinds.documents.contracts import contracts
from fumikura.retrieval.kinds.documents.file import file
from fumikura.retrieval.kinds.documents.totals import totals
from fumikura.retrieval.kinds.documents.within import within
from fumikura.retrieval.kinds.latest.answer import latest
from fumikura.retrieval.kinds.parts.answer import parts
from fumikura.retrieval.kinds.parts.person import person
from fumikura.retrieval.kinds.tables.answer import from_tables
from fumikura.retrieval.results import SearchResult

_BEFORE_A_CELL = (
    file,
    parts,
    person,
    within,  # It puts the rest of the question to one file, which may be a table.
)


def _tables_or_others(asking: Asking) -> SearchResult | None:
    """Only a total or a list that accounts for every word goes first."""
    found = from_tables(asking)
    if found and found.certain and found.kind != "cell":
        return found
    if other := next(filter(None, (kind(asking) for kind in _BEFORE_A_CELL)), None):
        return other
    # A notice may have changed a table, but not its figure for a year that is named.
    is_of_a_year = found and any(period.year for period in periods_in(asking.question.plain))
    return found if is_of_a_year else latest(asking) or found


KINDS: tuple[Callable[[Asking], SearchResult | None], ...] = (changes, contracts, totals, _tables_or_others)
