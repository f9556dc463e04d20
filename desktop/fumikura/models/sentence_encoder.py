"""sentence-transformers, as the embedder's child process runs it."""

import os
import threading
import unicodedata
from pathlib import Path

_MAX_TOKENS = 512
_BATCH = 8


class SentenceEncoder:
    def __init__(self, folder: Path) -> None:
        # Read when the libraries are imported.
        os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_DISABLE_TELEMETRY="1")
        from sentence_transformers import SentenceTransformer
        from tqdm import tqdm

        tqdm.set_lock(threading.RLock())  # Its own lock is a named semaphore, which a killed process leaks.

        self._model = SentenceTransformer(str(folder), device="cpu", local_files_only=True)
        self._model.max_seq_length = min(self._model.max_seq_length or _MAX_TOKENS, _MAX_TOKENS)

    def encode(self, texts: list[str]) -> list[bytes]:
        texts = [unicodedata.normalize("NFKC", text) for text in texts]
        # The prefixes are ours to add, so a model's own default prompt is switched off.
        vectors = self._model.encode(
            texts, prompt="", batch_size=_BATCH, normalize_embeddings=True, show_progress_bar=False
        )
        return [vector.astype("<f4").tobytes() for vector in vectors]
