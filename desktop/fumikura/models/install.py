"""Installing a model from the catalogue."""

from fumikura.base.monitor import Monitor
from fumikura.models.catalogue import CatalogueEntry
from fumikura.models.download import download
from fumikura.models.shelf import InstalledModel, shelve, staging


def install(entry: CatalogueEntry, monitor: Monitor) -> InstalledModel:
    with staging(entry.name) as folder:
        download(entry, folder, monitor)
        return shelve(InstalledModel(entry.name, entry.role, entry.title, entry.revision, entry.embedding), folder)
