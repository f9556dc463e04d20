"""Results go to standard output; progress, notices and failures to standard error."""

import json
import re
import shutil
import sys
import time
from typing import Any

from fumikura import Monitor, Progress

_LOG_SECONDS = 10
# A file's name could otherwise drive the terminal.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Console:
    def __init__(self) -> None:
        self.monitor = Monitor(on_progress=self._show_progress, on_notice=self.warn_once)
        self._is_terminal = sys.stderr is not None and sys.stderr.isatty()
        self._shown_at = time.monotonic()
        self._progress_width = 0
        self._said: set[str] = set()

    def say(self, text: str = "", end: str = "\n") -> None:
        self.clear_progress()
        print(_CONTROL.sub("", text), end=end, flush=True)

    def say_csv(self, text: str) -> None:
        """With a byte order mark, without which Excel takes it for Shift_JIS."""
        self.say(("" if sys.stdout and sys.stdout.isatty() else "\ufeff") + text.replace("\r\n", "\n"), end="")

    def say_json(self, value: dict[str, Any]) -> None:
        # Some readers take these two for the end of a line.
        line = json.dumps(value, ensure_ascii=False).replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")
        self.say(_CONTROL.sub(lambda control: f"\\u{ord(control.group()):04x}", line))

    def warn(self, message: str) -> None:
        self.clear_progress()
        print(_CONTROL.sub("", message), file=sys.stderr, flush=True)

    def warn_once(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self.warn(message)

    def clear_progress(self) -> None:
        if self._progress_width:
            print("\r" + " " * self._progress_width, end="\r", file=sys.stderr, flush=True)
            self._progress_width = 0

    def _show_progress(self, progress: Progress) -> None:
        """A terminal gets one line that is rewritten; a log gets a line now and then."""
        waited = time.monotonic() - self._shown_at
        if self._is_terminal and (waited > 0.1 or progress.stage in ("load", "prompt")):
            self.clear_progress()
            width = shutil.get_terminal_size().columns - 1
            line = _CONTROL.sub("", str(progress))[:width]
            while sum(1 if character.isascii() else 2 for character in line) > width:
                line = line[:-1]
            print(line, end="", file=sys.stderr, flush=True)
            self._progress_width = width
        elif waited > _LOG_SECONDS and progress.stage not in ("load", "prompt"):
            self.warn(str(progress))
        else:
            return
        self._shown_at = time.monotonic()
