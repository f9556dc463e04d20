"""Text to vectors."""

import threading

from fumikura.models.encoders.encoder import Encoder


class Embedder(Encoder):
    """Vectors are unit length, as little-endian float32 bytes."""

    def embed_question(self, question: str, cancel: threading.Event) -> bytes:
        return self.embed_questions([question], cancel)[0]

    def embed_questions(self, questions: list[str], cancel: threading.Event) -> list[bytes]:
        self.trial(cancel)
        return self._call("encode", [self.model.embedding.query_prefix + text for text in questions], cancel)

    def embed_passages(self, texts: list[str], cancel: threading.Event) -> list[bytes]:
        self.trial(cancel)
        return self._call("encode", [self.model.embedding.passage_prefix + text for text in texts], cancel)
