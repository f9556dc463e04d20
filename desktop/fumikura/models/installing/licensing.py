"""A model's licence, which must go wherever the model goes."""

import shutil
from fnmatch import fnmatchcase
from pathlib import Path

from fumikura.base.i18n import tr
from fumikura.models.catalogue import CatalogueEntry, catalogue_entry
from fumikura.models.installed import InstalledModel

_STANDARD_TEXTS = Path(__file__).with_name("licences")


def terms_patterns(entry: CatalogueEntry | None) -> list[str]:
    """Makers with terms of their own often state them only on the model's card."""
    names = ("license", "licence", "notice", "terms")
    patterns = [f"{name}{ending}" for name in names for ending in ("", "*.txt", "*.md")]
    return [*patterns, "readme.md"] if entry is None or entry.own_terms else patterns


def copy_terms(entry: CatalogueEntry | None, source: Path, target: Path) -> None:
    for file in _terms_files(entry, source):
        shutil.copyfile(file, target / file.name)


def licence_text(model: InstalledModel) -> str:
    entry = catalogue_entry(model.name)
    texts = _terms_files(entry, model.folder)
    if entry:
        heading = f"{entry.licence}\n{entry.page}"
        texts = texts or list(_STANDARD_TEXTS.glob(f"{entry.licence}.txt"))
    else:
        heading = tr("This model was imported from a disk. Check that its licence lets you pass it on.")
    bodies = (file.read_text(encoding="utf-8", errors="replace") for file in texts)
    return "\n\n".join([f"{'=' * 80}\n{model.title}\n{heading}", *bodies]) + "\n"


def _terms_files(entry: CatalogueEntry | None, folder: Path) -> list[Path]:
    files = (file for file in sorted(folder.iterdir()) if file.is_file())
    return [file for file in files if any(fnmatchcase(file.name.lower(), p) for p in terms_patterns(entry))]
