"""A model as the writer needs it, wherever it comes from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from gguf import GGUFValueType
from numpy.typing import NDArray

from fumikura.models.gguf_header import Field

Rows = NDArray[np.float32]
CHUNK_VALUES = 8_000_000


@dataclass(frozen=True)
class Tensor:
    name: str
    """llama.cpp's name for it."""
    shape: tuple[int, ...]
    chunks: Callable[[], Iterator[Rows]]
    """Its rows in order, a few at a time."""


@dataclass(frozen=True)
class Plan:
    fields: dict[str, Field]
    tensors: list[Tensor]


def rows_per_chunk(width: int) -> int:
    return max(1, CHUNK_VALUES // width)


def as_fields(values: dict[str, Any]) -> dict[str, Field]:
    """With the types that llama.cpp expects of each kind of value. None is left out."""
    kinds = {
        bool: GGUFValueType.BOOL,
        int: GGUFValueType.UINT32,
        float: GGUFValueType.FLOAT32,
        str: GGUFValueType.STRING,
    }
    item_kinds = kinds | {int: GGUFValueType.INT32}
    return {
        key: Field(value, GGUFValueType.ARRAY, item_kinds[type(value[0])])
        if isinstance(value, list)
        else Field(value, kinds[type(value)])
        for key, value in values.items()
        if value is not None
    }
