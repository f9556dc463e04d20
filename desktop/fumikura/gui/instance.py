"""One window for each person: a second start raises the first and ends."""

import hashlib
import json
import sys
import time
from contextlib import suppress

from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from fumikura import FumikuraError
from fumikura.base.i18n import tr
from fumikura.base.places import data_folder

_PATIENCE_SECONDS = 20
_STEP_MILLISECONDS = 500


class Instance(QObject):
    called = Signal(str)
    """With the library that the second start named, if any."""

    def __init__(self) -> None:
        super().__init__()
        self._name = "fumikura-" + hashlib.sha256(bytes(data_folder())).hexdigest()[:16]
        self._lock = QLockFile(str(data_folder() / "window.lock"))
        self._lock.setStaleLockTime(0)  # It is stale when its process is gone, however old it is.
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._accept)

    def claim(self, library: str) -> bool:
        """False when another window has been raised instead. One that is starting or closing is waited for."""
        data_folder().mkdir(parents=True, exist_ok=True)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not self._lock.tryLock(0) and self._lock.error() == QLockFile.LockError.LockFailedError:
            if self._call(library):
                return False
            if time.monotonic() > deadline:
                raise FumikuraError(tr("Fumikura is already running, but does not answer. Wait, or end it."))
            time.sleep(0.1)
        QLocalServer.removeServer(self._name)
        self._server.listen(self._name)
        return True

    def stop_answering(self) -> None:
        self._server.close()

    def release(self) -> None:
        self.stop_answering()
        self._lock.unlock()

    def _call(self, library: str) -> bool:
        socket = QLocalSocket()
        socket.connectToServer(self._name)
        if not socket.waitForConnected(_STEP_MILLISECONDS):
            return False
        if sys.platform == "win32":  # Only the program that the person has just started may bring a window forward.
            import ctypes

            ctypes.windll.user32.AllowSetForegroundWindow(-1)
        socket.write(json.dumps(library).encode("ascii") + b"\n")
        socket.waitForBytesWritten(_STEP_MILLISECONDS)
        return socket.waitForReadyRead(10 * _STEP_MILLISECONDS)

    def _accept(self) -> None:
        socket = self._server.nextPendingConnection()
        socket.disconnected.connect(socket.deleteLater)
        socket.readyRead.connect(lambda: self._hear(socket))
        self._hear(socket)

    def _hear(self, socket: QLocalSocket) -> None:
        if socket.canReadLine():
            line = bytes(socket.readLine().data())
            socket.write(b"\n")
            socket.flush()
            with suppress(ValueError):
                self.called.emit(str(json.loads(line)))
