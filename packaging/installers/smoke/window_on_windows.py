"""Open the window as the Start menu does, and close it as a person does: window_on_windows.py PROGRAM"""

import ctypes
import subprocess
import sys
import time
from ctypes import wintypes

_WM_CLOSE = 0x10

if sys.platform == "win32":
    user32 = ctypes.windll.user32

    def window_of(process: int) -> int:
        window, owner = 0, wintypes.DWORD()
        while window := user32.FindWindowExW(0, window, None, None):
            user32.GetWindowThreadProcessId(window, ctypes.byref(owner))
            user32.GetClassNameW(window, kind := ctypes.create_unicode_buffer(99), 99)
            if owner.value == process and user32.IsWindowVisible(window) and kind.value.startswith("Qt"):
                break
        return int(window)

    running, deadline = subprocess.Popen([sys.argv[1]]), time.monotonic() + 180
    try:
        while not (window := window_of(running.pid)):
            assert running.poll() is None and time.monotonic() < deadline, "no window opened"
            time.sleep(0.5)
        print("open", flush=True)
        sys.stdin.readline()  # Until the caller has seen enough.
        user32.PostMessageW(window, _WM_CLOSE, 0, 0)
        assert running.wait(60) == 0
    finally:
        running.kill()
