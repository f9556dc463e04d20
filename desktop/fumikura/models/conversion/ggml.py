"""llama.cpp's own quantising routine, called on rows in memory.

Its file-to-file quantiser would need a 16-bit GGUF first, has no progress, and mangles Japanese paths on Windows.
"""

import ctypes
from collections.abc import Callable
from functools import cache

import numpy as np
from gguf import GGMLQuantizationType
from llama_cpp import llama_cpp
from llama_cpp._ctypes_extensions import load_shared_library

from fumikura.models.conversion.plan import Rows
from fumikura.models.gguf_header import stored_size


def quantize_rows(rows: Rows, kind: GGMLQuantizationType) -> memoryview:
    """Releases the GIL while it works."""
    rows = np.ascontiguousarray(rows, np.float32)
    packed = np.empty(stored_size(rows.shape, kind), np.uint8)
    _routine()(kind, rows.ctypes.data, packed.ctypes.data, 0, rows.shape[0], rows.shape[1], None)
    return packed.data


@cache
def _routine() -> Callable[..., int]:
    routine: ctypes._NamedFuncPointer = load_shared_library("ggml-base", llama_cpp._base_path).ggml_quantize_chunk
    pointer, count = ctypes.c_void_p, ctypes.c_int64
    routine.argtypes, routine.restype = [ctypes.c_int, pointer, pointer, count, count, count, pointer], ctypes.c_size_t
    return routine
