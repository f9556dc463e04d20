"""A cross-encoder. It reads a question and a text together, so it is slow but exact."""

import threading

from fumikura.models.encoders.encoder import Encoder
from fumikura.models.installed import model_in_use


class Reranker(Encoder):
    def score(self, question: str, texts: list[str], cancel: threading.Event) -> list[float]:
        """On the scale of its trial: about 0 for an unrelated text, and 1 for an answer."""
        trial = self.trial(cancel)
        return list(map(float, trial.scaled(self._call("score", [(question, text) for text in texts], cancel))))


class RerankerInUse:
    """Follows the settings, and keeps the model loaded between questions."""

    def __init__(self) -> None:
        self._reranker: Reranker | None = None
        self._choosing = threading.Lock()

    def get(self) -> Reranker | None:
        model = model_in_use("reranking")
        with self._choosing:
            if (self._reranker and self._reranker.model) != model:
                self.close()
                self._reranker = Reranker(model) if model else None
            return self._reranker

    def close(self) -> None:
        if self._reranker:
            self._reranker.close()
