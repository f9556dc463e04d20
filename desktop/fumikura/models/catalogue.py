"""The models that Fumikura offers, from resources/models.toml."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from fumikura.base.places import resource

Role = Literal["language", "embedding", "reranking"]


@dataclass(frozen=True)
class EmbeddingProfile:
    query_prefix: str = ""
    passage_prefix: str = ""


@dataclass(frozen=True)
class CatalogueEntry:
    name: str
    role: Role
    title: str
    repository: str
    revision: str
    files: list[str]
    download_bytes: int
    memory_bytes: int
    licence: str
    sha256: str = ""
    """Of a model that is one file, where we know it apart from what the server says."""
    gated: bool = False
    """Its makers give it only to those who have accepted their terms on Hugging Face."""
    own_terms: bool = False
    """Its licence is not a standard open one, so people must read and accept it."""
    quantized_bytes: int = 0
    """Its size after it is quantised here; 0 for a model that is used as it comes."""
    embedding: EmbeddingProfile = field(default_factory=EmbeddingProfile)
    superseded: bool = False
    """It is kept for the libraries that have its vectors, and their users are offered a better one."""

    @property
    def peak_bytes(self) -> int:
        """The disk space that installing it takes."""
        return self.download_bytes + self.quantized_bytes

    @property
    def page(self) -> str:
        return f"https://huggingface.co/{self.repository}"


@cache
def catalogue() -> tuple[CatalogueEntry, ...]:
    entries = tomllib.loads(resource("models.toml").read_text(encoding="utf-8"))["model"]
    return tuple(CatalogueEntry(**e | {"embedding": EmbeddingProfile(**e.get("embedding", {}))}) for e in entries)


def catalogue_entry(name: str) -> CatalogueEntry | None:
    return next((entry for entry in catalogue() if entry.name == name), None)
