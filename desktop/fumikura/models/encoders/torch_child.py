"""sentence-transformers, as the child processes of the embedder and the reranker run it."""

import os
import threading
import unicodedata
from pathlib import Path
from typing import Any

_MAX_TOKENS = 512
_BATCH = 8
# Some models are stored in 16 bits, which few CPUs compute in and onnxruntime does not.
_LOADING: dict[str, Any] = {"device": "cpu", "local_files_only": True, "model_kwargs": {"dtype": "float32"}}


def _prepare_libraries() -> None:
    # Read when the libraries are imported.
    os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_DISABLE_TELEMETRY="1")
    from tqdm import tqdm

    tqdm.set_lock(threading.RLock())  # Its own lock is a named semaphore, which a killed process leaks.


class SentenceEncoder:
    def __init__(self, folder: Path) -> None:
        _prepare_libraries()
        from sentence_transformers import SentenceTransformer

        self.model = SentenceTransformer(str(folder), **_LOADING)
        self.model.max_seq_length = min(self.model.max_seq_length or _MAX_TOKENS, _MAX_TOKENS)

    def encode(self, texts: list[str]) -> list[bytes]:
        texts = [unicodedata.normalize("NFKC", text) for text in texts]
        # The prefixes are ours to add, so a model's own default prompt is switched off.
        vectors = self.model.encode(
            texts, prompt="", batch_size=_BATCH, normalize_embeddings=True, show_progress_bar=False
        )
        return [vector.astype("<f4").tobytes() for vector in vectors]

    def try_out(self) -> None:
        self.encode(["文書"])


class PairScorer:
    def __init__(self, folder: Path) -> None:
        _prepare_libraries()
        from sentence_transformers import CrossEncoder

        self.model = CrossEncoder(str(folder), **_LOADING, max_length=_MAX_TOKENS)

    def score(self, pairs: list[tuple[str, str]]) -> list[float]:
        pairs = [(unicodedata.normalize("NFKC", one), unicodedata.normalize("NFKC", other)) for one, other in pairs]
        scores = self.model.predict(
            pairs, batch_size=_BATCH, activation_fn=lambda logits: logits, show_progress_bar=False
        )
        return [float(score) for score in scores]

    def try_out(self) -> None:
        self.score([("質問", "文書")])
