"""Where a bundle lies."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from fumikura.base.errors import FumikuraError
from fumikura.base.i18n import tr
from fumikura.base.places import program_folder
from fumikura.models.bundle.contents import FOLDER_NAME, INDEX, LICENCES, PART_SUFFIX, SUMS, read_contents
from fumikura.models.bundle.unpacking import receipt
from fumikura.models.installed import installed_model


def find_bundle(path: Path) -> Path | None:
    if not path.is_dir():
        is_ours = path.name in (INDEX, LICENCES, SUMS) or path.suffix == PART_SUFFIX
        return path.parent if is_ours and _is_bundle(path.parent) else None
    if _is_bundle(path):
        return path
    if (path / "config.json").exists() or any(path.glob("*.gguf")):  # The model in it is what was meant.
        return None
    within = [folder for folder in sorted(path.glob("[!.]*")) if _is_bundle(folder)]
    if len(within) > 1:
        raise FumikuraError(tr("{path} holds several bundles. Choose one of them.", path=path))
    return next(iter(within), None)


def pending_bundle() -> Path | None:
    return next((bundle for place in _places() if _is_pending(bundle := place / FOLDER_NAME)), None)


def _is_bundle(folder: Path) -> bool:
    """Parts alone count, so that a lost index is named as such."""
    try:
        return any(name == INDEX or name.endswith(PART_SUFFIX) for name in os.listdir(folder))
    except OSError:
        return False


def _is_pending(bundle: Path) -> bool:
    if not _is_bundle(bundle):
        return False
    try:
        contents = read_contents(bundle)
    except (FumikuraError, OSError):  # Importing it will say what is wrong.
        return True
    return not receipt(contents).exists() and not all(installed_model(p.model.name) for p in contents.models)


def _places() -> Iterator[Path]:
    if (program := program_folder()) is None:
        return
    yield from (program, program.parent)
    with contextlib.suppress(OSError, ValueError):
        yield Path((program / "installed-from.txt").read_text(encoding="utf-16"))
    # A .deb or a .dmg cannot note where it lay, so these are the likely places.
    if sys.platform == "linux":
        yield platformdirs.user_downloads_path()
        yield from (stick for root in ("/media", "/run/media") for stick in Path(root).glob(f"{Path.home().name}/*"))
    elif sys.platform == "darwin":
        yield program.parents[2]  # Around Fumikura.app/Contents/Resources.
        yield from Path("/Volumes").glob("*")
