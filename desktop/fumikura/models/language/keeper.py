"""Keeping one language model loaded between questions, and letting its memory go when it has long been idle."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from fumikura.base.errors import Cancelled
from fumikura.models.language.model import LanguageModel, ModelFile

IDLE_SECONDS = 30 * 60


class ModelKeeper:
    def __init__(self) -> None:
        self._model: LanguageModel | None = None
        self._turn = threading.Lock()
        self._idle: threading.Timer | None = None

    @contextmanager
    def holding(self, file: ModelFile | None, cancel: threading.Event) -> Iterator[LanguageModel | None]:
        """One caller at a time. Another model's memory is freed before this one's is needed."""
        while not self._turn.acquire(timeout=0.05):
            if cancel.is_set():
                raise Cancelled
        try:
            if self._model and self._model.file != file:
                self.close()
            self._model = self._model or (LanguageModel(file) if file else None)
            yield self._model
        finally:
            self._count_idle_time()
            self._turn.release()

    def close(self) -> None:
        if self._idle:
            self._idle.cancel()
        model, self._model = self._model, None
        if model:
            model.close()

    def _count_idle_time(self) -> None:
        if self._idle:
            self._idle.cancel()
        if self._model:
            self._idle = threading.Timer(IDLE_SECONDS, self._close_if_free)
            self._idle.daemon = True
            self._idle.start()

    def _close_if_free(self) -> None:
        if self._turn.acquire(blocking=False):
            self.close()
            self._turn.release()
