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
    weight: float = 0.6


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
    embedding: EmbeddingProfile = field(default_factory=EmbeddingProfile)

    @property
    def page(self) -> str:
        return f"https://huggingface.co/{self.repository}"


@cache
def catalogue() -> tuple[CatalogueEntry, ...]:
    entries = tomllib.loads(resource("models.toml").read_text(encoding="utf-8"))["model"]
    return tuple(CatalogueEntry(**e | {"embedding": EmbeddingProfile(**e.get("embedding", {}))}) for e in entries)


def catalogue_entry(name: str) -> CatalogueEntry | None:
    return next((entry for entry in catalogue() if entry.name == name), None)
