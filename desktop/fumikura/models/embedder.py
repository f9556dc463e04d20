"""Text to vectors, by a child process that holds the model."""

import threading

from fumikura.base.errors import FumikuraError
from fumikura.base.i18n import tr
from fumikura.base.worker import Worker, WorkerFailed
from fumikura.models.shelf import InstalledModel


def load_failure(model: InstalledModel, failure: WorkerFailed) -> FumikuraError:
    return FumikuraError(
        tr(
            "{title} could not be loaded ({cause}). Its files may be incomplete or damaged.",
            title=model.title,
            cause=failure,
        )
    )


class Embedder:
    """Vectors are unit length, as little-endian float32 bytes."""

    def __init__(self, model: InstalledModel, background: bool = False) -> None:
        self.model = model
        self._worker = Worker("fumikura.models.sentence_encoder:SentenceEncoder", model.path)
        self._has_answered = False

    @property
    def is_loaded(self) -> bool:
        return self._has_answered and self._worker.running

    def embed_question(self, question: str, cancel: threading.Event) -> bytes:
        return self._encode([self.model.embedding.query_prefix + question], cancel)[0]

    def embed_passages(self, texts: list[str], cancel: threading.Event) -> list[bytes]:
        return self._encode([self.model.embedding.passage_prefix + text for text in texts], cancel)

    def close(self) -> None:
        self._worker.close()

    def _encode(self, texts: list[str], cancel: threading.Event) -> list[bytes]:
        try:
            # A loaded model is worth a short wait: loading it again takes many seconds.
            vectors: list[bytes] = self._worker.call("encode", texts, cancel=cancel, grace=2 if self.is_loaded else 0)
        except WorkerFailed as failure:
            raise load_failure(self.model, failure) from None
        self._has_answered = True
        return vectors
