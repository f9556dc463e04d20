"""A library's vectors: which model makes them, and making those that are missing."""

import sqlite3

from fumikura.base.errors import Cancelled, FumikuraError
from fumikura.base.i18n import tr
from fumikura.base.monitor import Monitor
from fumikura.base.settings import load_settings, network_allowed
from fumikura.library.database import get_meta, renew_vector_generation, set_meta
from fumikura.library.store import load_passages
from fumikura.models.catalogue import CatalogueEntry, catalogue
from fumikura.models.embedder import Embedder
from fumikura.models.install import install
from fumikura.models.shelf import InstalledModel, installed_models, model_in_use

_BATCH = 16


def recorded_embedder(db: sqlite3.Connection) -> InstalledModel | None:
    """The model that made this library's vectors, if those very weights are installed."""
    identity = get_meta(db, "embedder")
    return next((model for model in installed_models("embedding") if model.identity == identity), None)


def chosen_embedder() -> InstalledModel | None:
    return model_in_use("embedding") if load_settings().embedding_model else None


def needs_embedding(db: sqlite3.Connection) -> bool:
    chosen = chosen_embedder()
    return bool(unembedded(db) or (chosen and get_meta(db, "embedder") not in (None, chosen.identity)))


def pending_download(db: sqlite3.Connection) -> CatalogueEntry | None:
    """What `choose_embedder` would try to download first."""
    first = next(iter(_candidates(db)), None)
    return first if isinstance(first, CatalogueEntry) and network_allowed() else None


def choose_embedder(db: sqlite3.Connection, may_download: bool, monitor: Monitor) -> InstalledModel | None:
    """The best model that can be had, saying so when that is not the first choice."""
    failures = []
    for candidate in _candidates(db):
        if isinstance(candidate, CatalogueEntry):
            if not may_download:
                continue
            try:
                candidate = install(candidate, monitor)
            except Cancelled:
                raise
            except FumikuraError as error:
                failures.append((candidate.title, str(error)))
                continue
        if failures:
            title, cause = failures[0]
            monitor.on_notice(
                tr(
                    "{title} could not be downloaded: {cause} {other} is used instead.",
                    title=title,
                    cause=cause,
                    other=candidate.title,
                )
            )
        return candidate
    if failures:
        monitor.on_notice(
            tr(
                "No model for search by meaning could be downloaded: {cause} Searching goes by keywords.",
                cause=failures[-1][1],
            )
        )
    else:
        monitor.on_notice(missing_embedder_notice(db))
    return None


def missing_embedder_notice(db: sqlite3.Connection) -> str:
    if identity := get_meta(db, "embedder"):
        return tr(
            "This library's vectors were made by {name}, which is not installed. Searching goes by keywords.",
            name=identity.rpartition("@")[0],
        )
    return tr("No model for search by meaning is installed. Searching goes by keywords.")


def unembedded(db: sqlite3.Connection) -> list[int]:
    """One passage for each text that lacks a vector; shortest first, as a batch is padded to its longest."""
    query = "SELECT min(id) FROM passages WHERE digest NOT IN (SELECT digest FROM vectors) GROUP BY digest ORDER BY length(text)"
    return [row[0] for row in db.execute(query)]


def embed_missing(db: sqlite3.Connection, embedder: Embedder, monitor: Monitor) -> int:
    if get_meta(db, "embedder") != embedder.model.identity:
        with db:  # Vectors of two models are never mixed.
            db.execute("DELETE FROM vectors")
            renew_vector_generation(db)
            set_meta(db, "embedder", embedder.model.identity)
    pending = unembedded(db)
    for start in range(0, len(pending), _BATCH):
        monitor.report(
            "embed" if embedder.is_loaded else "load", start, len(pending) if start else 0, embedder.model.title
        )
        passages = [stored.passage for stored in load_passages(db, pending[start : start + _BATCH])]
        vectors = embedder.embed_passages([passage.embedded_text for passage in passages], monitor.cancel)
        with db:
            rows = zip((passage.digest for passage in passages), vectors, strict=True)
            db.executemany("INSERT INTO vectors (digest, vector) VALUES (?, ?)", rows)
    return len(pending)


def _candidates(db: sqlite3.Connection) -> list[InstalledModel | CatalogueEntry]:
    """Best first, each installed or still to be downloaded. A library that has vectors keeps to their model, unless the user chose another."""
    installed = {model.identity: model for model in installed_models("embedding")}
    offered = {f"{entry.name}@{entry.revision}": entry for entry in catalogue() if entry.role == "embedding"}
    known: dict[str, InstalledModel | CatalogueEntry] = {**offered, **installed}
    if chosen := chosen_embedder():
        return [chosen]
    if identity := get_meta(db, "embedder"):
        return [known[identity]] if identity in known else []
    return list(known.values())
