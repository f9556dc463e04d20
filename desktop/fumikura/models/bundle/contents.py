"""What a bundle's folder holds. A model's files are laid end to end, and cut into parts."""

import hashlib
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fumikura.base.errors import FumikuraError, NewerFormat
from fumikura.base.i18n import tr
from fumikura.models.installed import InstalledModel, model_from

FORMAT = 1
FOLDER_NAME = "Fumikura-models"
INDEX = "fumikura-bundle.json"
LICENCES = "LICENCES.txt"
SUMS = "SHA256SUMS.txt"
PART_SUFFIX = ".fumikura-part"


@dataclass(frozen=True)
class PackedModel:
    model: InstalledModel
    files: dict[str, int]
    """Sizes by relative path, in the order that they are laid; `parts` likewise."""
    parts: dict[str, int]


@dataclass(frozen=True)
class Contents:
    models: list[PackedModel]
    sums: dict[str, str]


def index_text(models: list[PackedModel]) -> str:
    listed = [{"manifest": packed.model.manifest(), "files": packed.files, "parts": packed.parts} for packed in models]
    return json.dumps({"format": FORMAT, "models": listed}, indent=2) + "\n"


def sums_text(sums: dict[str, str]) -> str:
    """As `sha256sum --check` reads it."""
    return "".join(f"{digest}  {name}\n" for name, digest in sums.items())


def read_contents(bundle: Path) -> Contents:
    if missing := [name for name in (INDEX, SUMS) if not (bundle / name).is_file()]:
        raise incomplete(bundle, missing=missing)
    lines = (bundle / SUMS).read_text(encoding="utf-8-sig", errors="replace")
    sums = {name: digest for digest, name in re.findall(r"^([0-9a-f]{64})  (\S+)$", lines, re.MULTILINE)}
    index = (bundle / INDEX).read_bytes()
    if hashlib.sha256(index).hexdigest() != sums.get(INDEX):
        raise incomplete(bundle, damaged=[INDEX if INDEX in sums else SUMS])
    try:
        stored = json.loads(index)
        if stored["format"] > FORMAT:
            raise NewerFormat(tr("{path} was written by a newer Fumikura. Update this one first.", path=bundle))
        models = [_packed(entry) for entry in stored["models"]]
    except (ValueError, KeyError, TypeError, AttributeError):
        models = []
    if not models:
        raise incomplete(bundle, damaged=[INDEX])
    if not all(part in sums for packed in models for part in packed.parts):
        raise incomplete(bundle, damaged=[SUMS])
    return Contents(models, sums)


def incomplete(bundle: Path, missing: list[str] | None = None, damaged: list[str] | None = None) -> FumikuraError:
    faults = [tr("Missing: {names}.", names=", ".join(missing))] if missing else []
    faults += [tr("Damaged: {names}.", names=", ".join(damaged))] if damaged else []
    return FumikuraError(
        tr(
            "The bundle {path} cannot be used. {faults} Copy those files again. Nothing was installed.",
            path=bundle,
            faults=" ".join(faults),
        )
    )


def _packed(entry: dict[str, Any]) -> PackedModel:
    name, files, parts = entry["manifest"]["name"], entry["files"], entry["parts"]
    steps = [name, *parts, *(step for path in files for step in path.split("/"))]
    if name.startswith(".") or any(re.search(r"^[. ]*$|[/\\:\x00-\x1f]", step) for step in steps):
        raise ValueError("a name that leads out of its folder")
    sizes = [*files.values(), *parts.values()]
    if any(type(size) is not int or size < 0 for size in sizes) or sum(files.values()) != sum(parts.values()):
        raise ValueError("the parts do not hold the files")
    return PackedModel(model_from(entry["manifest"], name), files, parts)
