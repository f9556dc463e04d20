"""The public API. The command line and the window use nothing else."""

import os
import shutil
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Self

from fumikura.answering.answer import Answer
from fumikura.answering.budget import SUMMARY_CHARS, Budget, choose_budget, leading_part
from fumikura.answering.composing import Request, compose, read_ahead, warm
from fumikura.answering.prompts import Style
from fumikura.backups import restore_backup, write_backup
from fumikura.base.errors import FumikuraError
from fumikura.base.i18n import tr
from fumikura.base.monitor import Monitor
from fumikura.base.places import absolute, default_library_folder, resource, samples_copy
from fumikura.base.priority import RightOfWay
from fumikura.history.conversations import History
from fumikura.history.stored_answers import redirected, without
from fumikura.library.folders.paths import Places, is_under
from fumikura.library.folders.watcher import Watcher
from fumikura.library.indexing.reader import FileReader
from fumikura.library.indexing.reader_child import Request as ReadRequest
from fumikura.library.indexing.text_pass import Update
from fumikura.library.moving.redirections import NewPath
from fumikura.library.scope import Scope, files_within
from fumikura.library.status import Status, read_status
from fumikura.library.storage.database import Database
from fumikura.library.upkeep import Depth, IndexReport, Upkeep
from fumikura.library.vectors.embedder_choice import pending_download
from fumikura.library.vectors.service import Vectors
from fumikura.models.catalogue import CatalogueEntry
from fumikura.models.encoders.reranker import Reranker
from fumikura.models.language.keeper import ModelKeeper
from fumikura.models.language.model import find_language_model
from fumikura.models.language.speed import reading_rate
from fumikura.readers.problems import ReadError, describe
from fumikura.retrieval.kinds.summary import asks_for_summary, choose_summary, summarised_file
from fumikura.retrieval.question.parsing import parse_question
from fumikura.retrieval.results import SearchResult
from fumikura.retrieval.search import EVIDENCE_CHARS, Search, search
from fumikura.viewing.surroundings import changed_sources

PathLike = str | os.PathLike[str]


class Library:
    """The index of some folders. Close it, or use `with`, to end its child processes.

    One thread may index while another searches or asks. Failures are raised as FumikuraError.
    """

    def __init__(self, folder: PathLike | None = None) -> None:
        self.folder = absolute(folder) if folder else default_library_folder()
        self._database = Database(self.folder)
        self._vectors = Vectors(self.folder)
        self._upkeep = Upkeep(self._database, self._vectors, self._redirect_history)
        self._question = RightOfWay()
        self.history = History(self.folder)
        self._reranker = Reranker()
        self._keeper = ModelKeeper()
        self._passwords: tuple[str, ...] = ()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._upkeep.close()
        self.history.close()
        self._vectors.close()
        self._reranker.close()
        self._keeper.close()

    def index(
        self,
        folders: PathLike | Iterable[PathLike] = (),
        *,
        only: Iterable[PathLike] | None = None,
        keywords_only: bool = False,
        download: bool = True,
        ocr: bool = True,
        passwords: str | Iterable[str] = (),
        monitor: Monitor | None = None,
    ) -> IndexReport:
        """Add folders or single files, and bring everything up to date; with `only`, no more is looked at than those paths.

        The embedding model is downloaded, with a notice, unless `download` is false or the settings forbid it.
        Scans are read last; with `ocr` false they are left waiting. `passwords` are tried on every protected file,
        and are remembered only in memory, for the life of this object.
        """
        monitor = monitor or Monitor()
        offered = _passwords(passwords)
        self._passwords = _passwords((*offered, *self._passwords))
        named = [folders] if isinstance(folders, str | os.PathLike) else list(folders)
        added = [absolute(_named(folder)) for folder in named]
        places = None if only is None else Places([*map(absolute, only), *added])
        update = Update(only=places, passwords=self._passwords, unlock=bool(offered))
        giving_way = replace(monitor, gives_way=self._question.is_taken)
        return self._upkeep.index(added, update, Depth(not keywords_only, download, ocr), giving_way)

    def watch(self, on_change: Callable[[list[Path]], object]) -> Watcher:
        """Calls `on_change`, on another thread, with paths to give to `index(only=...)`.

        They have changed and come to rest, or were locked a minute ago. Each folder is reported whole at the start,
        when it comes or goes, and every 15 minutes.
        """
        return self._upkeep.watch(on_change)

    def folders(self) -> list[Path]:
        """Quick, and known even of a damaged library. It includes those that an administrator has preset."""
        return self._upkeep.folders()

    def exclusions(self) -> list[str]:
        return self._upkeep.exclusions()

    def set_exclusions(self, patterns: str | Iterable[str]) -> None:
        """Names such as *.tmp or 下書き, or ends of paths. The next `index` removes what they match."""
        self._upkeep.set_exclusions([patterns] if isinstance(patterns, str) else patterns)

    def forget(self, folder: PathLike, *, monitor: Monitor | None = None) -> int:
        """Remove a folder and erase all that was stored from it, in the history too. Returns the number of files."""

        def clear_history(root: str) -> None:
            self.history.rewrite(lambda answer: without(answer, lambda path: is_under(str(path), root)))

        return self._upkeep.forget(_named(folder), clear_history, monitor or Monitor())

    def relocate(self, old: PathLike, new: PathLike, *, monitor: Monitor | None = None) -> int:
        """A folder, or a drive, is now in another place. Nothing is read again. Returns the files found there."""
        return self._upkeep.relocate(_named(old), absolute(_named(new)), monitor or Monitor())

    def backup(self, file: PathLike, *, monitor: Monitor | None = None) -> None:
        """Write the index, the history and the user's synonyms into one file, which holds the documents' text."""
        write_backup(self._database, self.history, absolute(file), monitor or Monitor())

    def restore(self, file: PathLike, *, monitor: Monitor | None = None) -> None:
        """Take over a backup. What the library held is set aside, and a notice says where."""
        restore_backup(absolute(file), self._database, monitor or Monitor())
        self._upkeep.note_restored(monitor or Monitor())

    def status(self) -> Status:
        with self._database.reading() as db:
            return read_status(db)

    def needs_vectors(self) -> bool:
        """Has `index` any embedding to do, for new text, another model, or a lost Chroma folder?"""
        with self._database.reading() as db:
            return self._vectors.is_due(db)

    def pending_download(self) -> CatalogueEntry | None:
        """The model that `index` would download, for a caller that wants to ask first."""
        with self._database.reading() as db:
            return pending_download(db)

    def warm_up(self, *, monitor: Monitor | None = None) -> None:
        """Load what search by meaning needs, which takes some seconds, so that the first question need not."""
        monitor = monitor or Monitor()
        with self._database.reading() as db:
            embedder = self._vectors.embedder_for_search(db, monitor)
        if embedder:
            self._vectors.index.nearest(embedder.embed_question("", monitor.cancel), 1, monitor.cancel)
        self._reranker.score("", [""], monitor.cancel)

    def search(
        self,
        question: str,
        *,
        top: int = 10,
        scope: Scope | None = None,
        every: bool = False,
        wait: bool = True,
        monitor: Monitor | None = None,
    ) -> SearchResult:
        """With `every`, the hits are all passages that hold each word of the question, in the order of their files.

        With `wait` false, go by keywords alone rather than wait for the embedding model to load.
        """
        return self._search(
            Search(parse_question(question), top, EVIDENCE_CHARS, scope, every), wait, monitor or Monitor()
        )

    def ask(
        self,
        question: str,
        *,
        model: PathLike | None = None,
        brief: bool = False,
        thorough: bool = False,
        after: str | SearchResult | None = None,
        max_tokens: int | None = None,
        evidence_chars: int | None = None,
        top: int = 10,
        scope: Scope | None = None,
        wait: bool = True,
        on_evidence: Callable[[SearchResult], object] = lambda found: None,
        on_text: Callable[[str], object] = lambda text: None,
        monitor: Monitor | None = None,
    ) -> Answer:
        """Search, then answer. `model` is an installed model's name or a GGUF file.

        `after` is the question or answer before this one, which a follow-up continues.
        `on_evidence` is called before any language model runs, and `on_text` with each piece of the answer.
        """
        monitor = monitor or Monitor()
        _require_positive(max_tokens=max_tokens, evidence_chars=evidence_chars)
        file = find_language_model(model)
        budget = choose_budget(evidence_chars, thorough, file is not None, reading_rate(file.path) if file else None)
        request = Search(parse_question(question), top, budget.chars, scope, earlier=_question_of(after))
        style: Style = "summary"
        found = self._summary(request, after, evidence_chars or SUMMARY_CHARS * (1 + thorough))
        if found is None:
            found, style = self._evidence(request, budget, wait, monitor), "brief" if brief else "full"
        on_evidence(found)
        with self._question.taken(), self._keeper.holding(file, monitor.cancel) as held:
            answer = compose(found, held, Request(style, max_tokens, on_text), monitor)
        return self.recheck(answer)

    def recheck(self, answer: Answer) -> Answer:
        """With `changed_sources` as they are now, as for an answer from the history."""
        with self._database.reading() as db:
            return replace(answer, changed_sources=changed_sources(db, answer.citations))

    def load_model(self, model: PathLike | None = None, *, monitor: Monitor | None = None) -> None:
        """Load the language model now, so that a question need not wait for it. It is let go after 30 idle minutes."""
        monitor = monitor or Monitor()
        with self._keeper.holding(find_language_model(model), monitor.cancel) as held:
            if held:
                warm(held, "full", monitor)

    def anticipate(
        self,
        draft: str,
        *,
        model: PathLike | None = None,
        thorough: bool = False,
        scope: Scope | None = None,
        after: str | SearchResult | None = None,
        monitor: Monitor | None = None,
    ) -> None:
        """Have the model read the evidence for a question still being typed. `ask` reuses whatever still holds."""
        monitor = monitor or Monitor()
        if (file := find_language_model(model)) is None:
            return
        budget = choose_budget(None, thorough, True, reading_rate(file.path))
        found = self._evidence(
            Search(parse_question(draft), 1, budget.chars, scope, earlier=_question_of(after)), budget, False, monitor
        )
        with self._keeper.holding(file, monitor.cancel) as held:
            if held and found.answerable:
                read_ahead(found, held, "full", monitor)

    @property
    def passwords(self) -> tuple[str, ...]:
        """Those given to `index` so far, for showing a protected file."""
        return self._passwords

    def _redirect_history(self, new_path: NewPath) -> None:
        self.history.rewrite(lambda answer: redirected(answer, lambda path: Path(new_path(str(path)) or path)))

    def _evidence(self, request: Search, budget: Budget, wait: bool, monitor: Monitor) -> SearchResult:
        found = self._search(request, wait, monitor)
        return replace(found, evidence=leading_part(found.evidence, budget))

    def _summary(self, request: Search, after: str | SearchResult | None, chars: int) -> SearchResult | None:
        if not asks_for_summary(request.question.text):
            return None
        current = after.evidence[0].path if isinstance(after, SearchResult) and after.evidence else None
        with self._database.reading() as db:
            file_id = summarised_file(db, request.question.text, files_within(db, request.scope), current)
            return None if file_id is None else choose_summary(db, request.question.text, file_id, chars)

    def _search(self, request: Search, wait: bool, monitor: Monitor) -> SearchResult:
        _require_positive(top=request.top)
        with self._question.taken(), self._database.reading() as db:
            vectors = self._vectors if wait or self._vectors.is_warm else None
            return search(db, request, vectors, self._reranker, monitor)


def extract(file: PathLike, *, passwords: str | Iterable[str] = (), monitor: Monitor | None = None) -> str:
    """A file's text as the index reads it, OCR included."""
    path, monitor = absolute(file), monitor or Monitor()
    if not path.is_file():
        raise FumikuraError(tr("There is no file called {path}.", path=path))
    with FileReader(monitor.cancel, background=False) as reader:
        try:
            text, warnings = reader.extract(ReadRequest(path, passwords=_passwords(passwords)))
        except ReadError as error:
            text, warnings = "", (error,)
    if not text:
        raise FumikuraError(f"{path}: {describe(warnings)}")
    if warnings:
        monitor.on_notice(f"{path}: {describe(warnings)}")
    return text


def sample_folder() -> Path:
    """A fictional company's rules to try, copied out of the program's own folder so that an upgrade cannot move them."""
    folder = samples_copy()
    shutil.copytree(resource("samples"), folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    return folder


def _named(path: PathLike) -> str:
    """An empty name, as from a script's unset variable, would mean the working folder."""
    if not os.fspath(path):
        raise FumikuraError(tr("The folder's name is empty."))
    return os.fspath(path)


def _question_of(earlier: str | SearchResult | None) -> str | None:
    return earlier.asked if isinstance(earlier, SearchResult) else earlier


def _passwords(given: str | Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, [given] if isinstance(given, str) else given)))


def _require_positive(**numbers: int | None) -> None:
    for name, number in numbers.items():
        if number is not None and number < 1:
            raise FumikuraError(tr("{name} must be 1 or more.", name=name))
