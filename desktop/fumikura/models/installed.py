"""The models folder. A model is a folder with a manifest, and appears there whole or not at all.

The administrator's models, and those that ship with the program, lie in other folders and are only read.
"""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, get_args

from filelock import FileLock, Timeout

from fumikura.base.errors import Busy, FumikuraError
from fumikura.base.i18n import tr
from fumikura.base.places import models_folder, resource
from fumikura.base.policy import shared_models_folders
from fumikura.base.settings import load_settings
from fumikura.base.writing import write_whole
from fumikura.models.catalogue import EmbeddingProfile, Role, catalogue

FORMAT = 1
MANIFEST = "fumikura-model.json"
GGUF_NAME = "model.gguf"
_STAGING = ".staging"


@dataclass(frozen=True)
class InstalledModel:
    name: str
    role: Role
    title: str
    revision: str
    """Tells two sets of weights under one name apart."""
    embedding: EmbeddingProfile = field(default_factory=EmbeddingProfile)
    shared_in: Path | None = None
    """The folder of shared models that it lies in; None for the user's own."""

    @property
    def folder(self) -> Path:
        return (self.shared_in or models_folder()) / self.name

    @property
    def path(self) -> Path:
        """What a runner is given."""
        return self.folder / GGUF_NAME if self.role == "language" else self.folder

    @property
    def identity(self) -> str:
        return f"{self.name}@{self.revision}"

    def manifest(self) -> dict[str, Any]:
        return {"format": FORMAT} | {key: value for key, value in asdict(self).items() if key != "shared_in"}


def installed_models(role: Role | None = None) -> list[InstalledModel]:
    """In the catalogue's order of preference, then by name. The user's own hides a shared one of its name."""
    rank = {entry.name: index for index, entry in enumerate(catalogue())}
    roots = (resource("models"), *shared_models_folders())
    shared = [replace(model, shared_in=root) for root in roots for model in _held(root)]
    models = {model.name: model for model in (*shared, *_held(models_folder()))}.values()
    return sorted((m for m in models if role in (None, m.role)), key=lambda m: (rank.get(m.name, len(rank)), m.name))


def _held(root: Path) -> list[InstalledModel]:
    try:
        return list(filter(None, map(read_manifest, root.glob("[!.]*"))))
    except OSError:  # A server that is down.
        return []


def installed_model(name: str) -> InstalledModel | None:
    return next((model for model in installed_models() if model.name == name), None)


def model_in_use(role: Role) -> InstalledModel | None:
    """The one named in the settings; where none is named, the best installed."""
    named = getattr(load_settings(), f"{role}_model")
    return next((model for model in installed_models(role) if named in ("", model.name)), None)


def staged_bytes(name: str) -> int:
    return bytes_under(models_folder() / _STAGING / name)


def bytes_under(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def discard(name: str) -> None:
    """It is moved away first, so that a half-deleted model is never taken for a whole one."""
    with staging(name) as stage:
        shutil.rmtree(stage)
        if (models_folder() / name).exists():
            (models_folder() / name).rename(stage)
            shutil.rmtree(stage)


@contextmanager
def staging(name: str) -> Iterator[Path]:
    """A folder of one's own in which to put a model together. It outlives a failure, so that downloads resume."""
    folder = models_folder() / _STAGING / name
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder.with_name(f"{name}.lock"))
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise Busy(tr("Another Fumikura is installing {name}. Wait until it has finished.", name=name)) from None
    try:
        yield folder
    finally:
        lock.release()


def shelve(model: InstalledModel, staged: Path) -> InstalledModel:
    """Move a finished folder into place."""
    write_whole(staged / MANIFEST, json.dumps(model.manifest(), indent=2) + "\n")
    require_vacant(model)
    staged.rename(model.folder)
    return model


def require_vacant(model: InstalledModel) -> None:
    if model.folder.exists():
        raise FumikuraError(tr("{path} is in the way. Move it, and try again.", path=model.folder))


def read_manifest(folder: Path) -> InstalledModel | None:
    try:
        return model_from(json.loads((folder / MANIFEST).read_text(encoding="utf-8")), folder.name)
    except (OSError, ValueError, KeyError, TypeError):
        return None


def model_from(manifest: dict[str, Any], name: str) -> InstalledModel:
    if manifest["format"] > FORMAT or manifest["role"] not in get_args(Role):
        raise ValueError("from a later version")
    profile = EmbeddingProfile(manifest["embedding"]["query_prefix"], manifest["embedding"]["passage_prefix"])
    return InstalledModel(name, manifest["role"], manifest["title"], manifest["revision"], profile)
