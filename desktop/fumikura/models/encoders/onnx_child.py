"""onnxruntime and `tokenizers`, as the embedder's child process runs them."""

import json
import os
import unicodedata
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from fumikura.base.onnx import load_onnxruntime

GRAPH, TOKENIZER, SETTINGS, PROBE = "model.onnx", "tokenizer.json", "settings.json", "probe.bin"
_TOKENS_PER_BATCH = 512
"""More is no faster: a batch should stay in the CPU's cache."""
_MAX_THREADS = 8
_PROBE_TEXT = "年次有給休暇は、入社の日から六か月後に十日を与える。"
_SAME_COSINE = 0.98


class OnnxEncoder:
    """Each thread takes a batch of its own, which loses less than sharing one when another program has a core."""

    def __init__(self, folder: Path, check: bool = True) -> None:
        os.environ["TOKENIZERS_PARALLELISM"] = "false"
        from tokenizers import Tokenizer

        onnxruntime = load_onnxruntime()
        settings = json.loads((folder / SETTINGS).read_bytes())
        self._pad = settings["pad"]
        self._tokenizer = Tokenizer.from_buffer((folder / TOKENIZER).read_bytes())
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(settings["max_tokens"])
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(str(folder / GRAPH), options, ["CPUExecutionProvider"])
        self._threads = ThreadPoolExecutor(min(_MAX_THREADS, os.cpu_count() or 1))
        if check and not np.fromfile(folder / PROBE, "<f4") @ np.frombuffer(self.probe(), "<f4") > _SAME_COSINE:
            raise ValueError("the copy no longer gives the vector that it gave")

    def encode(self, texts: list[str]) -> list[bytes]:
        tokens = [self._tokenizer.encode(unicodedata.normalize("NFKC", text).strip()).ids for text in texts]
        batches = list(batches_by_length([len(ids) for ids in tokens]))
        results = self._threads.map(self._run, ([tokens[at] for at in batch] for batch in batches))
        vectors = {
            at: row for batch, rows in zip(batches, results, strict=True) for at, row in zip(batch, rows, strict=True)
        }
        return [vectors[at].astype("<f4").tobytes() for at in range(len(texts))]

    def probe(self) -> bytes:
        return self.encode([_PROBE_TEXT])[0]

    def _run(self, batch: list[list[int]]) -> Any:
        ids = np.full((len(batch), max(1, *map(len, batch))), self._pad, np.int64)
        mask = np.zeros_like(ids)
        for row, tokens in enumerate(batch):
            ids[row, : len(tokens)], mask[row, : len(tokens)] = tokens, 1
        vectors = self._session.run(None, {"ids": ids, "mask": mask})[0]
        return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)


def batches_by_length(lengths: list[int]) -> Iterator[list[int]]:
    """Indexes, the longest first, so that little is padded and the threads end together."""
    order = sorted(range(len(lengths)), key=lambda at: -lengths[at])
    while order:
        size = max(1, _TOKENS_PER_BATCH // max(1, lengths[order[0]]))
        yield order[:size]
        order = order[size:]
