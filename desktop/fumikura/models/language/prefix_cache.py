"""The fixed start of the prompt, as llama.cpp holds it, kept on disk for the next run. It has no document text."""

import contextlib
import hashlib
from pathlib import Path

import llama_cpp

from fumikura.base.places import data_folder
from fumikura.models.language.llama import Llama
from fumikura.models.language.speed import model_key

WORTH_SECONDS = 1.0
"""Loading it takes about a tenth of this, so a quicker reading is simply done again."""
_KEPT_FILES = 4


def restore(llama: Llama, model: Path, tokens: list[int]) -> bool:
    try:
        stored = _file(model, tokens).read_bytes()
    except OSError:
        return False
    return hashlib.sha256(stored[32:]).digest() == stored[:32] and llama.load_state(stored[32:], tokens)


def keep(llama: Llama, model: Path) -> None:
    """A full disk costs only the time that this would have saved."""
    path, state = _file(model, llama.held), llama.state()
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(hashlib.sha256(state).digest() + state)
        for old in sorted(path.parent.glob("*.prefix"), key=lambda file: file.stat().st_mtime)[:-_KEPT_FILES]:
            old.unlink()


def _file(model: Path, tokens: list[int]) -> Path:
    name = hashlib.sha256(f"{model_key(model)} {llama_cpp.__version__} {tokens}".encode()).hexdigest()[:24]
    return data_folder() / "cache" / f"{name}.prefix"
