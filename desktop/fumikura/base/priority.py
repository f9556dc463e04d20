"""Background work gives way: to other programs by its priority, and to a question by waiting."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress


def lower_priority() -> None:
    """For this process. On Linux it reaches only the threads that start afterwards."""
    import psutil

    process = psutil.Process()
    with suppress(psutil.Error, OSError):
        if sys.platform == "win32":
            process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
            process.ionice(psutil.IOPRIO_LOW)
        else:
            process.nice(min(19, process.nice() + 10))


class RightOfWay:
    """Taken by any number of threads at once."""

    def __init__(self) -> None:
        self._holders: set[object] = set()

    def is_taken(self) -> bool:
        return bool(self._holders)

    @contextmanager
    def taken(self) -> Iterator[None]:
        self._holders.add(holder := object())
        try:
            yield
        finally:
            self._holders.discard(holder)
