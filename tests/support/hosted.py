"""Classes for a Worker to host."""

import os
import sys
import time

from fumikura.base.errors import FumikuraError
from fumikura.base.worker import interrupted
from fumikura.library.indexing.reader_child import Preparer
from fumikura.readers import limits


class Subject:
    def pid(self):
        print("noise from a library")
        return os.getpid()

    def count(self, limit):
        yield from range(limit)
        return "done"

    def refuse(self):
        raise FumikuraError("a plain message")

    def stumble(self):
        return {}["a secret from a document".upper()]

    def crash(self):
        os._exit(9)

    def hang(self):
        yield "started"
        time.sleep(600)

    def wait_politely(self):
        yield "started"
        interrupted.wait(600)


class FragilePreparer(Preparer):
    def prepare(self, request):
        if request.path.stem == "crash":
            os._exit(9)
        if request.path.stem == "hang":
            time.sleep(600)
        limits.MEMORY_BYTES = 1 if request.path.stem == "greedy" else 10**12
        return super().prepare(request)


class BlindPreparer(Preparer):
    """Cannot recognise a picture afresh."""

    def __init__(self):
        sys.modules["rapidocr"] = None
