"""Opening a user's file without getting in anyone's way: no lock, no download, and a name of any length."""

import errno
import os
import sys
from typing import BinaryIO

# Windows: offline, recall on open, recall on data access. macOS: dataless.
_PLACEHOLDER_ATTRIBUTES = 0x1000 | 0x40000 | 0x400000
_PLACEHOLDER_FLAGS = 0x40000000
_SHARING_AND_LOCK_VIOLATIONS = (32, 33)
_LONG = "\\\\?\\"
_MAX_PLAIN_CHARS = 240


def system_path(path: str | os.PathLike[str]) -> str:
    """An absolute path as the system must be given it. Windows takes a long one only with a prefix."""
    plain = os.fspath(path)
    if sys.platform != "win32" or len(plain) < _MAX_PLAIN_CHARS or plain.startswith(_LONG):
        return plain
    return f"{_LONG}UNC{plain[1:]}" if plain.startswith("\\\\") else _LONG + plain


def is_placeholder(status: os.stat_result) -> bool:
    """Is the content only in the cloud, so that opening the file would download it?"""
    attributes, flags = getattr(status, "st_file_attributes", 0), getattr(status, "st_flags", 0)
    return bool(attributes & _PLACEHOLDER_ATTRIBUTES or flags & _PLACEHOLDER_FLAGS)


def is_locked(error: OSError) -> bool:
    """Windows reports another program's lock as a PermissionError too."""
    busy = (errno.EBUSY, errno.ETXTBSY, errno.EAGAIN)
    return getattr(error, "winerror", None) in _SHARING_AND_LOCK_VIOLATIONS or error.errno in busy


def open_shared(path: str | os.PathLike[str]) -> BinaryIO:
    """For reading, while other programs may still write, replace or delete the file."""
    return open(system_path(path), "rb", opener=_open_descriptor)


if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

    _create_file = ctypes.WinDLL("kernel32", use_last_error=True).CreateFileW
    _create_file.restype = wintypes.HANDLE
    _create_file.argtypes = (
        *(wintypes.LPCWSTR, wintypes.DWORD, wintypes.DWORD, wintypes.LPVOID),
        *(wintypes.DWORD, wintypes.DWORD, wintypes.HANDLE),
    )
    _GENERIC_READ, _SHARE_READ_WRITE_DELETE, _OPEN_EXISTING = 0x80000000, 7, 3

    def _open_descriptor(path: str, flags: int) -> int:
        # Python's own open() forbids deleting, and Office saves by replacing the file.
        handle = _create_file(path, _GENERIC_READ, _SHARE_READ_WRITE_DELETE, None, _OPEN_EXISTING, 0, None)
        if handle == wintypes.HANDLE(-1).value:
            raise ctypes.WinError(ctypes.get_last_error())
        return msvcrt.open_osfhandle(handle, os.O_RDONLY | os.O_NOINHERIT)

else:

    def _open_descriptor(path: str, flags: int) -> int:
        return os.open(path, flags | os.O_NONBLOCK)  # Not to wait on a pipe, or on a file server's lease.
