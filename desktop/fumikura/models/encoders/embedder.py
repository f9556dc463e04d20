"""Text to vectors, by a child process that holds the model."""

import threading
from pathlib import Path

from fumikura.base.errors import Cancelled, FumikuraError
from fumikura.base.i18n import tr
from fumikura.base.worker import Worker, WorkerFailed
from fumikura.models.encoders.onnx_copy import discard_copy, onnx_copy
from fumikura.models.installed import InstalledModel


def load_failure(model: InstalledModel, failure: WorkerFailed) -> FumikuraError:
    return FumikuraError(
        tr(
            "{title} could not be loaded ({cause}). Its files may be incomplete or damaged.",
            title=model.title,
            cause=failure,
        )
    )


class Embedder:
    """Vectors are unit length, as little-endian float32 bytes.

    They come from the model's ONNX copy, or from sentence-transformers where there can be none.
    """

    def __init__(self, model: InstalledModel, background: bool = False) -> None:
        self.model = model
        self._background = background
        self._worker: Worker | None = None
        self._copy: Path | None = None
        self._choosing = threading.Lock()
        self._has_answered = False

    @property
    def is_loaded(self) -> bool:
        return self._has_answered and self._worker is not None and self._worker.running

    def embed_question(self, question: str, cancel: threading.Event) -> bytes:
        return self._encode([self.model.embedding.query_prefix + question], cancel)[0]

    def embed_passages(self, texts: list[str], cancel: threading.Event) -> list[bytes]:
        return self._encode([self.model.embedding.passage_prefix + text for text in texts], cancel)

    def close(self) -> None:
        if self._worker:
            self._worker.close()

    def _encode(self, texts: list[str], cancel: threading.Event) -> list[bytes]:
        # A question's model is worth a short wait: loading it again takes seconds.
        grace = 2 if self.is_loaded and not self._background else 0
        try:
            vectors: list[bytes] = self._chosen(cancel).call("encode", texts, cancel=cancel, grace=grace)
        except Cancelled:
            raise
        except FumikuraError as failure:
            if self._copy is None:
                raise (load_failure(self.model, failure) if isinstance(failure, WorkerFailed) else failure) from None
            discard_copy(self._copy)
            self.close()
            self._copy, self._worker = None, self._original()
            return self._encode(texts, cancel)
        self._has_answered = True
        return vectors

    def _chosen(self, cancel: threading.Event) -> Worker:
        if self._worker is None:
            copy = onnx_copy(self.model, cancel, self._background)
            with self._choosing:
                if self._worker is None and copy:
                    target = "fumikura.models.encoders.onnx_child:OnnxEncoder"
                    self._copy, self._worker = copy, Worker(target, copy, background=self._background)
                self._worker = self._worker or self._original()
        return self._worker

    def _original(self) -> Worker:
        return Worker(
            "fumikura.models.encoders.torch_child:SentenceEncoder", self.model.path, background=self._background
        )
