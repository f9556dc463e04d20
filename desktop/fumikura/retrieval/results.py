"""What a search gives its caller."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from fumikura.base.i18n import tr
from fumikura.library.store import StoredPassage
from fumikura.readers.document import Place, place_at


@dataclass(frozen=True)
class Quote:
    """Text from a document, verbatim, and where it stands."""

    path: Path
    location: str
    """For a person: the page or line, and the heading."""
    text: str
    headings: tuple[str, ...]
    columns: str
    """For table rows, the table's first row."""
    page: int | None
    passage_id: int = field(repr=False)
    start: int = field(repr=False)

    @classmethod
    def of(cls, stored: StoredPassage, start: int = 0, end: int | None = None) -> "Quote":
        passage = stored.passage
        text = passage.text[start:end]
        first, last = place_at(passage.marks, start), place_at(passage.marks, start + len(text) - 1)
        location = " ".join((_describe(first, last), *passage.headings[-1:]))
        return cls(stored.path, location, text, passage.headings, passage.columns, first.page, stored.id, start)

    @property
    def context(self) -> str:
        return "\n".join(filter(None, (" > ".join(self.headings), self.columns)))

    def to_json(self) -> dict[str, Any]:
        return {
            "path": str(self.path),
            "location": self.location,
            "text": self.text,
            "context": self.context,
            "page": self.page,
        }


@dataclass(frozen=True)
class SearchResult:
    question: str
    hits: list[Quote]
    """Passages, best first."""
    evidence: list[Quote]
    """Sentences, best first."""
    answerable: bool
    seconds: float

    def to_json(self) -> dict[str, Any]:
        return {
            "question": self.question,
            "hits": [hit.to_json() for hit in self.hits],
            "evidence": [quote.to_json() for quote in self.evidence],
            "answerable": self.answerable,
            "seconds": round(self.seconds, 3),
        }


def _describe(first: Place, last: Place) -> str:
    if first.page:
        if last.page == first.page:
            return tr("page {number}", number=first.page)
        return tr("pages {first}-{last}", first=first.page, last=last.page)
    if first.line:
        return tr("line {number}", number=first.line)
    return tr("paragraph {number}", number=first.paragraph)
