"""Which model makes a library's vectors."""

import sqlite3

from fumikura.base.errors import Cancelled, FumikuraError
from fumikura.base.i18n import tr
from fumikura.base.monitor import Monitor
from fumikura.base.settings import load_settings, network_allowed
from fumikura.library.storage.meta import get_meta, has_meta
from fumikura.models.catalogue import CatalogueEntry, catalogue
from fumikura.models.installed import InstalledModel, installed_model, installed_models, model_in_use
from fumikura.models.installing.search_models import first_obtainable, offered


def recorded_embedder(db: sqlite3.Connection) -> InstalledModel | None:
    """The model that made this library's vectors, if those very weights are installed."""
    identity = get_meta(db, "embedder")
    return next((model for model in installed_models("embedding") if model.identity == identity), None)


def chosen_embedder() -> InstalledModel | None:
    return model_in_use("embedding") if load_settings().embedding_model else None


def pending_download(db: sqlite3.Connection) -> CatalogueEntry | None:
    """What `index` would try to download first."""
    embedders = [] if _installed_embedder(db) else _downloadable(db)
    return next(iter([*embedders, *_lacking_rerankers(db)]), None) if network_allowed() else None


def choose_embedder(db: sqlite3.Connection, may_download: bool, monitor: Monitor) -> InstalledModel | None:
    """The best model that can be had. With a library's first vectors comes a reranker too."""
    model = _installed_embedder(db)
    if model is None and may_download and (entries := _downloadable(db)):
        try:
            model = first_obtainable(entries, monitor)
        except Cancelled:
            raise
        except FumikuraError as cause:
            monitor.on_notice(
                tr(
                    "No model for search by meaning could be downloaded: {cause} Searching goes by keywords.",
                    cause=cause,
                )
            )
            return None
    if model is None:
        monitor.on_notice(missing_embedder_notice(db))
    elif may_download and network_allowed() and (entries := _lacking_rerankers(db)):
        try:
            first_obtainable(entries, monitor)
        except Cancelled:
            raise
        except FumikuraError as cause:
            monitor.on_notice(
                tr("No reranking model could be downloaded: {cause} Searching goes on without one.", cause=cause)
            )
    return model


def missing_embedder_notice(db: sqlite3.Connection) -> str:
    if identity := get_meta(db, "embedder"):
        return tr(
            "This library's vectors were made by {name}, which is not installed. Searching goes by keywords.",
            name=identity.rpartition("@")[0],
        )
    return tr("No model for search by meaning is installed. Searching goes by keywords.")


def _installed_embedder(db: sqlite3.Connection) -> InstalledModel | None:
    """A library keeps to its vectors' model, unless the user chose another."""
    own = recorded_embedder(db) if has_meta(db, "embedder") else next(iter(installed_models("embedding")), None)
    return chosen_embedder() or own


def _downloadable(db: sqlite3.Connection) -> list[CatalogueEntry]:
    if identity := get_meta(db, "embedder"):
        return [
            entry
            for entry in catalogue()
            if f"{entry.name}@{entry.revision}" == identity and not installed_model(entry.name)
        ]
    return offered("embedding")


def _lacking_rerankers(db: sqlite3.Connection) -> list[CatalogueEntry]:
    return [] if has_meta(db, "embedder") or installed_models("reranking") else offered("reranking")
