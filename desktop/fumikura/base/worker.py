"""An object that lives in a child process, so that native code may hang or crash and cost only that process."""

import importlib
import multiprocessing
import os
import queue
import signal
import sys
import threading
import time
import types
from collections.abc import Callable
from multiprocessing.process import BaseProcess
from typing import Any

from fumikura.base.errors import Cancelled, FumikuraError, explained
from fumikura.base.i18n import language, set_language, tr
from fumikura.base.log import log_fault
from fumikura.base.priority import lower_priority

POLL_SECONDS = 0.05
_starting = threading.Lock()

interrupted = threading.Event()
"""In the child: set when the parent wants the current call to end."""


class WorkerFailed(FumikuraError):
    """The child raised something unforeseen, or died."""


class WorkerTimedOut(WorkerFailed):
    """The child was silent for too long and was killed."""


class Worker:
    """Hosts `module:Class(*arguments)`. It starts on the first call, and again after it has died.

    Naming the class as text keeps its heavy imports out of the parent. Calls from several threads take turns.
    A `background` child runs at low priority.
    """

    def __init__(self, target: str, *arguments: object, background: bool = False) -> None:
        self._hosted = (target, arguments, background)
        self._turn = threading.Lock()
        self._child: tuple[BaseProcess, Any] | None = None

    @property
    def running(self) -> bool:
        child = self._child
        return child is not None and child[0].is_alive()

    def call(
        self,
        method: str,
        *arguments: object,
        on_item: Callable[[Any], object] | None = None,
        cancel: threading.Event | None = None,
        timeout: float | None = None,
        grace: float = 0,
    ) -> Any:
        """Run a method and return its result. What a generator yields goes to `on_item`.

        `timeout` is the longest silence allowed. After `cancel`, the child has `grace` seconds to end the call
        before it is killed; either way, Cancelled is raised.
        """
        cancel = cancel or threading.Event()
        while not self._turn.acquire(timeout=POLL_SECONDS):
            if cancel.is_set():
                raise Cancelled
        try:
            try:
                outcome, value = self._converse((method, arguments), on_item, cancel, timeout, grace)
            except BaseException:
                # A half-finished exchange would be taken for the reply to the next call.
                self.close()
                raise
        finally:
            self._turn.release()
        if cancel.is_set():
            raise Cancelled
        if outcome == "error":
            raise value
        return value

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child[0].kill()
            child[0].join()

    def _converse(
        self,
        request: tuple[str, tuple[object, ...]],
        on_item: Callable[[Any], object] | None,
        cancel: threading.Event,
        timeout: float | None,
        grace: float,
    ) -> tuple[str, Any]:
        if cancel.is_set():
            return "result", None
        process, pipe = self._child if self._child and self.running else self._start()
        _send(process, pipe, request)
        # Counted in polls: the clock runs on while the computer sleeps.
        silence, kill_at = 0.0, None
        while True:
            now = time.monotonic()
            if cancel.is_set() and kill_at is None:
                kill_at = now + grace
                _send(process, pipe, None)
            if kill_at is not None and now >= kill_at:
                raise Cancelled
            try:
                reply = pipe.recv() if pipe.poll(POLL_SECONDS) else None
            except (EOFError, OSError):
                raise _death_of(process) from None
            if reply is None:
                silence += POLL_SECONDS
                if timeout is not None and silence > timeout:
                    raise WorkerTimedOut(tr("A helper process did not respond."))
                continue
            kind, value = reply
            if kind != "item":
                return kind, value
            if on_item and kill_at is None:
                on_item(value)
            silence = 0

    def _start(self) -> tuple[BaseProcess, Any]:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs, language(), *self._hosted), daemon=True)
        # `spawn` would run the caller's main script again in the child. Nothing there is needed.
        with _starting:
            main, sys.modules["__main__"] = sys.modules["__main__"], types.ModuleType("__main__")
            try:
                process.start()
            finally:
                sys.modules["__main__"] = main
        theirs.close()
        self._child = (process, ours)
        return self._child


def _send(process: BaseProcess, pipe: Any, message: object) -> None:
    try:
        pipe.send(message)
    except OSError:
        raise _death_of(process) from None


def _death_of(process: BaseProcess) -> WorkerFailed:
    process.join(1)
    return WorkerFailed(tr("A helper process ended unexpectedly (code {code}).", code=process.exitcode))


def _serve(pipe: Any, spoken: str, target: str, arguments: tuple[object, ...], background: bool) -> None:
    if background:
        lower_priority()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    set_language(spoken)
    _silence_output()
    # OpenMP threads spin while they wait, which all but stops a model when another program has one of its cores.
    os.environ.setdefault("GOMP_SPINCOUNT", "3000")
    requests: queue.SimpleQueue[tuple[str, tuple[object, ...]]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, requests), daemon=True).start()
    hosted = None
    while True:
        method, method_arguments = requests.get()
        try:
            if hosted is None:
                module, name = target.split(":")
                hosted = getattr(importlib.import_module(module), name)(*arguments)
            pipe.send(("result", _drain(getattr(hosted, method)(*method_arguments), pipe)))
        except FumikuraError as error:
            pipe.send(("error", error))
        except BaseException as error:  # A Rust panic is not an Exception.
            log_fault(error)
            pipe.send(("error", explained(error) or WorkerFailed(type(error).__name__)))


def _drain(result: object, pipe: Any) -> object:
    if not isinstance(result, types.GeneratorType):
        return result
    while True:
        try:
            pipe.send(("item", next(result)))
        except StopIteration as end:
            return end.value


def _listen(pipe: Any, requests: "queue.SimpleQueue[Any]") -> None:
    """Take requests and interruptions while the main thread is busy, and end the process with its parent."""
    try:
        while True:
            if (request := pipe.recv()) is None:
                interrupted.set()
            else:
                interrupted.clear()
                requests.put(request)
    finally:
        os._exit(0)


def _silence_output() -> None:
    """Libraries print warnings and progress bars, which would land in the parent's JSON."""
    nowhere = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115  # Needed for the life of the process.
    for descriptor in (1, 2):
        os.dup2(nowhere.fileno(), descriptor)
    sys.stdout = sys.stderr = nowhere
