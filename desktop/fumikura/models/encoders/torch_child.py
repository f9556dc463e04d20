"""sentence-transformers, as the child processes of the embedder and the reranker run it."""

import os
import threading
import unicodedata
from pathlib import Path

_MAX_TOKENS = 512
_BATCH = 8


def _prepare_libraries() -> None:
    # Read when the libraries are imported.
    os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_DISABLE_TELEMETRY="1")
    from tqdm import tqdm

    tqdm.set_lock(threading.RLock())  # Its own lock is a named semaphore, which a killed process leaks.


class SentenceEncoder:
    def __init__(self, folder: Path) -> None:
        _prepare_libraries()
        from sentence_transformers import SentenceTransformer

        self.model = SentenceTransformer(str(folder), device="cpu", local_files_only=True)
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

        self._model = CrossEncoder(str(folder), device="cpu", local_files_only=True, max_length=_MAX_TOKENS)

    def score(self, question: str, texts: list[str]) -> list[float]:
        """Logits: 0 is an even chance that the text answers the question."""
        pairs = [(question, text) for text in texts]
        scores = self._model.predict(
            pairs, batch_size=_BATCH, activation_fn=lambda logits: logits, show_progress_bar=False
        )
        return [float(score) for score in scores]

    def try_out(self) -> None:
        self.score("質問", ["文書"])
