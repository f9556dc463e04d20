"""Reading around the passages that were found, each of which is loaded and taken apart once."""

from collections.abc import Callable, Iterable

from fumikura.library.passages.store import StoredPassage
from fumikura.library.view import LibraryView
from fumikura.retrieval.units.lines import Line, lines_of

_SECTION_REACH = 8


class Reading:
    def __init__(self, view: LibraryView) -> None:
        self.view = view
        self._loaded: dict[int, StoredPassage | None] = {}
        self._lines: dict[int, list[Line]] = {}
        self._ids: dict[int, range] = {}

    def ids_in(self, file_id: int) -> range:
        if file_id not in self._ids:
            self._ids[file_id] = self.view.passage_ids(file_id)
        return self._ids[file_id]

    def passages(self, ids: Iterable[int]) -> list[StoredPassage]:
        ids = list(ids)
        if wanted := [key for key in ids if key not in self._loaded]:
            self._loaded |= dict.fromkeys(wanted) | {stored.id: stored for stored in self.view.passages(wanted)}
        return [stored for key in ids if (stored := self._loaded[key])]

    def lines(self, stored: StoredPassage) -> list[Line]:
        if stored.id not in self._lines:
            ids = self.ids_in(stored.file_id)
            is_alone = len(ids) == 1 and "\n" not in stored.passage.text
            self._lines[stored.id] = lines_of(stored, opens_file=stored.id == ids[0] and not is_alone)
        return self._lines[stored.id]

    def section(self, stored: StoredPassage, reach: int = _SECTION_REACH) -> list[Line]:
        """The lines under its heading. They run on across passages, but not past a heading, even one that reads the same."""

        def belongs(earlier: StoredPassage, later: StoredPassage) -> bool:
            return earlier.passage.headings == later.passage.headings and not later.passage.body_start

        return [line for one in self.run(stored, belongs, reach) for line in self.lines(one)]

    def run(
        self, stored: StoredPassage, belongs: Callable[[StoredPassage, StoredPassage], bool], reach: int
    ) -> list[StoredPassage]:
        """It and its neighbours on either side, for as long as each `belongs` with the one before it."""
        run, ids = [stored], self.ids_in(stored.file_id)
        while stored.id - run[0].id < reach and (one := self._at(run[0].id - 1, ids)) and belongs(one, run[0]):
            run.insert(0, one)
        while run[-1].id - stored.id < reach and (one := self._at(run[-1].id + 1, ids)) and belongs(run[-1], one):
            run.append(one)
        return run

    def after(self, stored: StoredPassage) -> StoredPassage | None:
        return self._at(stored.id + 1, self.ids_in(stored.file_id))

    def _at(self, key: int, within: range) -> StoredPassage | None:
        return next(iter(self.passages([key])), None) if key in within else None
