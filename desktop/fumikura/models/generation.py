"""A language model, as its child process runs it."""

from collections.abc import Generator
from pathlib import Path
from typing import Literal

from fumikura.models.gguf_header import Header, read_header
from fumikura.models.llama import Llama
from fumikura.models.machine import require_memory
from fumikura.models.prompt import Completion, Prompt
from fumikura.models.prompt_format import PromptFormat
from fumikura.models.text_stream import TextStream

MAX_WINDOW = 4096
_USUAL_TOKENS = 768


class Generation:
    def __init__(self, path: Path) -> None:
        header = read_header(path)
        self._window: int = min(header.get("{arch}.context_length") or MAX_WINDOW, MAX_WINDOW)
        require_memory(path.name, _memory_needed(header, _USUAL_TOKENS))
        self._llama = Llama(path, min(self._window, _USUAL_TOKENS))
        self._format = PromptFormat(header, self._llama)

    def window(self) -> int:
        return self._window

    def encode(self, prompt: Prompt) -> list[int]:
        return self._format.encode(prompt)

    def is_fugaku(self) -> bool:
        return self._format.is_fugaku

    def complete(self, tokens: list[int], max_tokens: int) -> Generator[str, None, Completion]:
        """Greedy, so that the same question and evidence give the same answer. Yields once a token, if only ""."""
        llama, stream = self._llama, TextStream(self._format.stops)
        max_tokens = min(max_tokens, self._window - len(tokens))
        llama.make_room(len(tokens) + max_tokens)
        cached = llama.keep_prefix_of(tokens)
        unread = tokens[cached:]
        ending: Literal["finished", "limit", "loop"] | None = None
        count = 0
        while count < max_tokens and not ending:
            token = int(llama.logits_after(unread).argmax())
            if llama.ends_text(token) or token in self._format.end_tokens:
                ending = "finished"
            else:
                count, unread = count + 1, [token]
                yield stream.add(llama.piece(token))
                ending = stream.ending
        yield stream.rest()
        return Completion(stream.text, ending or "limit", cached, count)


def _memory_needed(header: Header, window: int) -> int:
    """The weights, and 16-bit keys and values for that many tokens."""
    shape = [header.get(f"{{arch}}.{key}") for key in ("block_count", "embedding_length", "attention.head_count")]
    key_heads = header.get("{arch}.attention.head_count_kv", shape[2])
    cache = 0
    if all(isinstance(number, int) and number for number in (*shape, key_heads)):
        cache = 4 * window * shape[0] * shape[1] * key_heads // shape[2]
    return sum(tensor.size for tensor in header.tensors) + cache
