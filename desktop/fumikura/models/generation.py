"""A language model, as its child process runs it."""

from collections.abc import Generator
from pathlib import Path
from typing import Literal

from fumikura.models.gguf_header import read_header
from fumikura.models.llama import Llama
from fumikura.models.prompt import Completion, Prompt
from fumikura.models.prompt_format import PromptFormat
from fumikura.models.text_stream import TextStream

MAX_WINDOW = 4096


class Generation:
    def __init__(self, path: Path) -> None:
        header = read_header(path)
        self._window: int = min(header.get("{arch}.context_length") or MAX_WINDOW, MAX_WINDOW)
        self._llama = Llama(path, self._window)
        self._format = PromptFormat(header, self._llama)

    def window(self) -> int:
        return self._window

    def encode(self, prompt: Prompt) -> list[int]:
        return self._format.encode(prompt)

    def complete(self, tokens: list[int], max_tokens: int) -> Generator[str, None, Completion]:
        """Greedy, so that the same question and evidence give the same answer. Yields once a token, if only ""."""
        llama, stream = self._llama, TextStream(self._format.stops)
        cached = llama.keep_prefix_of(tokens)
        unread = tokens[cached:]
        ending: Literal["finished", "limit", "loop"] | None = None
        count = 0
        while count < min(max_tokens, self._window - len(tokens)) and not ending:
            token = int(llama.logits_after(unread).argmax())
            if llama.ends_text(token) or token in self._format.end_tokens:
                ending = "finished"
            else:
                count, unread = count + 1, [token]
                yield stream.add(llama.piece(token))
                ending = stream.ending
        yield stream.rest()
        return Completion(stream.text, ending or "limit", cached, count)
