"""The list of a library's documents, with their facts."""

from fumikura.base.errors import NoDocuments
from fumikura.library.facts.facts import Facts, in_order_of_notice
from fumikura.library.facts.filters import Wanted
from fumikura.library.scope import Scope
from fumikura.library.storage.database import Database
from fumikura.library.view import LibraryView


def list_documents(database: Database, wanted: Wanted, scope: Scope | None, by_notice: bool) -> list[Facts]:
    with database.reading() as db:
        view = LibraryView(db, scope)
        if view.is_empty:
            raise NoDocuments
        found = view.facts.find(wanted)
    return in_order_of_notice(found) if by_notice else found
