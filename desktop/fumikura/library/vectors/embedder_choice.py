"""Which model makes a library's vectors."""

import sqlite3

from fumikura.base.errors import Cancelled, FumikuraError
from fumikura.base.i18n import tr
from fumikura.base.monitor import Monitor
from fumikura.base.settings import load_settings, network_allowed
from fumikura.library.storage.meta import get_meta
from fumikura.models.catalogue import CatalogueEntry, catalogue
from fumikura.models.installed import InstalledModel, installed_models, model_in_use
from fumikura.models.installing.install import install


def recorded_embedder(db: sqlite3.Connection) -> InstalledModel | None:
    """The model that made this library's vectors, if those very weights are installed."""
    identity = get_meta(db, "embedder")
    return next((model for model in installed_models("embedding") if model.identity == identity), None)


def chosen_embedder() -> InstalledModel | None:
    return model_in_use("embedding") if load_settings().embedding_model else None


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


def _candidates(db: sqlite3.Connection) -> list[InstalledModel | CatalogueEntry]:
    """The installed, then those still to be downloaded. A library keeps to its vectors' model, unless the user chose another."""
    installed = {model.identity: model for model in installed_models("embedding")}
    offered = {f"{entry.name}@{entry.revision}": entry for entry in catalogue() if entry.role == "embedding"}
    known: dict[str, InstalledModel | CatalogueEntry] = installed | {
        key: entry for key, entry in offered.items() if key not in installed
    }
    if chosen := chosen_embedder():
        return [chosen]
    if identity := get_meta(db, "embedder"):
        return [known[identity]] if identity in known else []
    return list(known.values())
