"""The settings files of a Hugging Face model folder, and what kind of model they describe."""

import json
from pathlib import Path
from typing import Any

from fumikura.base.errors import FumikuraError
from fumikura.base.i18n import tr
from fumikura.models.catalogue import Role

_ENCODERS = ("bert", "roberta", "mpnet", "electra", "luke")


def read_json(path: Path, absent: Any = None) -> Any:
    """A file that is not there reads as `absent`, or as an empty object."""
    expected = {} if absent is None else absent
    if not path.is_file():
        return expected
    try:
        content = json.loads(path.read_bytes())
    except ValueError:
        content = None
    if type(content) is not type(expected):
        raise FumikuraError(tr("{path} is damaged. Download or copy it again.", path=path))
    return content


def read_config(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = read_json(folder / "config.json")
    if not config:
        raise FumikuraError(tr("{path} is not a model folder: it has no config.json.", path=folder))
    return config


def role_of(folder: Path) -> Role:
    config = read_config(folder)
    if any(str(name).endswith("ForSequenceClassification") for name in config.get("architectures") or ()):
        return "reranking"
    is_encoder = any(name in str(config.get("model_type")) for name in _ENCODERS)
    return "embedding" if is_encoder or (folder / "modules.json").is_file() else "language"
