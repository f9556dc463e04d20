"""Whether the user may still open a file, asked of the system at each search: on Windows no stamp shows it."""

import os
import threading
import time
from collections.abc import Collection

from fumikura.base.opening import is_locked, is_placeholder, open_shared, system_path

_SILENCE_SECONDS = 0.5
_THREADS = 8
_PATHS_PER_THREAD = 16
_MAX_UNANSWERED = 5000
_TRUST_PER_SECOND = 2000
"""An answer from a local disk is stale in an instant; one that took a file server 5 ms is good for 10 seconds."""
_MAX_TRUST_SECONDS = 60

_answers: dict[str, tuple[bool, float]] = {}
_unanswered: dict[str, "_Inquiry"] = {}
_starting = threading.Lock()


def denied_among(paths: Collection[str]) -> set[str]:
    """A share that has fallen silent counts as offline, and its text stays searchable."""
    with _starting:
        now = time.monotonic()
        due = [path for path in paths if _answers.get(path, (False, 0))[1] <= now and path not in _unanswered]
        count = min(_THREADS, -(-len(due) // _PATHS_PER_THREAD)) if len(_unanswered) < _MAX_UNANSWERED else 0
        for first in range(count):
            _Inquiry(due[first::count]).start()
    for inquiry in set(filter(None, map(_unanswered.get, paths))):
        inquiry.wait_while_it_answers()
    return {path for path in paths if _answers.get(path, (False, 0))[0]}


class _Inquiry(threading.Thread):
    def __init__(self, paths: list[str]) -> None:
        super().__init__(daemon=True)
        self._paths, self._heard = paths, time.monotonic()
        _unanswered.update(dict.fromkeys(paths, self))

    def run(self) -> None:
        for path in self._paths:
            started = time.monotonic()
            denied = _is_denied(path)
            self._heard = now = time.monotonic()
            _answers[path] = denied, now + min(_MAX_TRUST_SECONDS, (now - started) * _TRUST_PER_SECOND)
            del _unanswered[path]

    def wait_while_it_answers(self) -> None:
        while self.is_alive() and (left := self._heard + _SILENCE_SECONDS - time.monotonic()) > 0:
            self.join(left)


def _is_denied(path: str) -> bool:
    try:
        if not is_placeholder(os.stat(system_path(path))):
            open_shared(path).close()
    except OSError as error:
        return isinstance(error, PermissionError) and not is_locked(error)
    return False
