"""The kinds of question, in the order in which each is offered one. The first to answer does."""

from collections.abc import Callable

from fumikura.retrieval.kinds.asking import Asking
from fumikura.retrieval.kinds.tables.answer import from_tables
from fumikura.retrieval.results import SearchResult

KINDS: tuple[Callable[[Asking], SearchResult | None], ...] = (from_tables,)
