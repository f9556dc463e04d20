"""An optional cross-encoder, in a child process. It reads question and passage together, so it is slow but exact."""

import threading

from fumikura.base.worker import Worker, WorkerFailed
from fumikura.models.encoders.embedder import load_failure
from fumikura.models.installed import InstalledModel, model_in_use


class Reranker:
    """Follows the settings: whichever reranking model is in use at the time of a call."""

    def __init__(self) -> None:
        self._running: tuple[InstalledModel, Worker] | None = None
        self._choosing = threading.Lock()

    def score(self, question: str, texts: list[str], cancel: threading.Event) -> list[float] | None:
        """Logits, or None when no reranking model is in use."""
        model = model_in_use("reranking")
        with self._choosing:
            if self._running and self._running[0] != model:
                self.close()
            if model is None:
                return None
            self._running = self._running or (
                model,
                Worker("fumikura.models.encoders.torch_child:PairScorer", model.path),
            )
            worker = self._running[1]
        try:
            return list(worker.call("score", question, texts, cancel=cancel, grace=2))
        except WorkerFailed as failure:
            raise load_failure(model, failure) from None

    def close(self) -> None:
        if self._running:
            self._running[1].close()
            self._running = None
