"""Whether the user may still open a file, asked of the system at each search: on Windows no stamp shows it."""

import os
import threading
import time
from collections.abc import Collection

from fumikura.base.opening import is_locked, is_placeholder, open_shared, system_path

_WAIT_SECONDS = 0.3
_THREADS = 8
_PATHS_PER_THREAD = 16
_MAX_STUCK = 32
_TRUST_PER_SECOND = 2000
"""An answer from a local disk is stale in an instant; one that took a file server 5 ms is good for 10 seconds."""
_MAX_TRUST_SECONDS = 60

_answers: dict[str, tuple[bool, float]] = {}
_asking = threading.BoundedSemaphore(_MAX_STUCK)
_unanswered: set[str] = set()


def denied_among(paths: Collection[str]) -> set[str]:
    """A share that does not answer in time counts as offline, and its text stays searchable."""
    now = time.monotonic()
    due = [path for path in paths if _answers.get(path, (False, 0))[1] <= now and path not in _unanswered]
    count = min(_THREADS, -(-len(due) // _PATHS_PER_THREAD))
    threads = []
    for first in range(count):
        if _asking.acquire(blocking=False):
            _unanswered.update(due[first::count])
            threads.append(threading.Thread(target=_ask, args=(due[first::count],), daemon=True))
            threads[-1].start()
    for thread in threads:
        thread.join(max(0, now + _WAIT_SECONDS - time.monotonic()))
    return {path for path in paths if _answers.get(path, (False, 0))[0]}


def _ask(paths: list[str]) -> None:
    try:
        for path in paths:
            started = time.monotonic()
            denied = _is_denied(path)
            now = time.monotonic()
            _answers[path] = denied, now + min(_MAX_TRUST_SECONDS, (now - started) * _TRUST_PER_SECOND)
    finally:
        _unanswered.difference_update(paths)
        _asking.release()


def _is_denied(path: str) -> bool:
    try:
        if not is_placeholder(os.stat(system_path(path))):
            open_shared(path).close()
    except OSError as error:
        return isinstance(error, PermissionError) and not is_locked(error)
    return False
