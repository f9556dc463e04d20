"""From a model's bytes to text that can be shown: whole characters, up to a stop mark or the start of a loop."""

import codecs
import re
from typing import Literal

_LOOP = re.compile(r"([^\d,，].+?)\1{3}$|(.{12,}?)\2$|(.)\3{19}$", re.DOTALL)
_LOOP_REACH = 400


class TextStream:
    def __init__(self, stops: tuple[str, ...]) -> None:
        self._stops = stops
        self._decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        self._shown = 0
        self.text = ""
        self.ending: Literal["finished", "loop"] | None = None

    def add(self, piece: bytes) -> str:
        """Returns the text that has become safe to show."""
        for character in self._decoder.decode(piece):
            self.text = (self.text + character).lstrip()
            if stop := next((stop for stop in self._stops if self.text.endswith(stop)), None):
                self.text, self.ending = self.text.removesuffix(stop).rstrip(), "finished"
            elif loop := _LOOP.search(self.text[-_LOOP_REACH:]):
                repeated = len(loop.group()) - len(loop[loop.lastindex or 0])
                self.text, self.ending = self.text[:-repeated], "loop"
            if self.ending:
                return self.rest()
        maybe_stop = max(
            (n for stop in self._stops for n in range(len(stop)) if self.text.endswith(stop[:n])), default=0
        )
        return self._release(len(self.text[: len(self.text) - maybe_stop].rstrip()))

    def rest(self) -> str:
        self.text = self.text.rstrip()
        return self._release(len(self.text))

    def _release(self, end: int) -> str:
        fresh, self._shown = self.text[self._shown : end], max(self._shown, end)
        return fresh
