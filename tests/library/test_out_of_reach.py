"""Shares that come and go, files that are locked, and files that the user may no longer open."""

import os
import shutil
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from fumikura import Monitor
from fumikura.base.opening import is_placeholder
from fumikura.library.folders import access, survey
from fumikura.readers import parsing
from fumikura.readers.problems import Problem, ReadError
from support.confined import BOUND_BY_PERMISSIONS, OWN_MOUNTS, run_confined
from support.documents import write

pytestmark = pytest.mark.slow


def states(library):
    return {file.state for file in library.status().files}


@pytest.mark.parametrize("leaves_mount_point", [False, "empty", ".DS_Store"])
def test_an_unreachable_folder_is_kept_and_comes_back(sample_library, samples, monitor, notices, leaves_mount_point):
    away = samples.rename(samples.with_name("away"))
    if leaves_mount_point:
        samples.mkdir()
    if leaves_mount_point == ".DS_Store":
        write(samples / leaves_mount_point, "x")
    for _ in range(2):
        sample_library.index(keywords_only=True, monitor=monitor)
        assert (states(sample_library), sample_library.status().offline_folders) == ({"offline"}, [samples])
    assert "cannot be reached" in notices[0]
    assert sample_library.search("定年").answerable
    if leaves_mount_point:
        shutil.rmtree(samples)
    away.rename(samples)
    assert sample_library.index(keywords_only=True).unchanged == 3
    assert (states(sample_library), sample_library.status().offline_folders) == ({"indexed"}, [])


@pytest.mark.parametrize(("limit", "left"), [(3, set()), (2, {"offline"})])
def test_a_folder_emptied_of_few_files_loses_them_and_one_emptied_of_many_does_not(
    sample_library, samples, monkeypatch, limit, left
):
    monkeypatch.setattr(survey, "_MAX_EMPTIED_BY_HAND", limit)
    for path in list(samples.iterdir()):
        path.unlink()
    sample_library.index(keywords_only=True)
    assert states(sample_library) == left


def test_a_share_that_goes_between_listing_and_reading_loses_nothing(sample_library, samples, monkeypatch):
    for path in samples.iterdir():
        write(path, path.read_bytes() + "\n追記した。".encode())
    real, away = survey._note_folders, samples.with_name("away")
    with monkeypatch.context() as patch:
        patch.setattr(survey, "_note_folders", lambda *given: (real(*given), samples.rename(away)))
        sample_library.index(keywords_only=True)
    assert sample_library.search("定年").answerable
    away.rename(samples)
    assert sample_library.index(keywords_only=True).changed == 3
    assert [file.reason for file in sample_library.status().files] == [None] * 3


@pytest.mark.parametrize(("root", "left"), [(".", "empty"), (".", "nothing"), ("共有", "a stray file")])
def test_a_real_mount_point(documents, tmp_path, root, left):
    script = """
        import subprocess, sys
        from pathlib import Path
        from fumikura import Library
        root, point, share, left = *map(Path, sys.argv[1:4]), sys.argv[4]
        subprocess.check_call(["mount", "-t", "tmpfs", "none", share])
        (share / "a.txt").write_text("駐車場は北側にある。", encoding="utf-8")
        with Library() as library:
            for state in ("indexed", "offline", "indexed"):
                point.mkdir(exist_ok=True)
                subprocess.check_call(["umount", point] if state == "offline" else ["mount", "--bind", share, point])
                if (state, left) == ("offline", "nothing"):
                    point.rmdir()
                if (state, left) == ("offline", "a stray file"):
                    (point / "stray.txt").touch()
                library.index(root, keywords_only=True)
                assert [file.state for file in library.status().files if file.path.stem == "a"] == [state]
                assert library.search("駐車場").hits
    """
    write(documents / "手元.txt", "本文。")
    (tmp_path / "share").mkdir()
    run_confined(OWN_MOUNTS, script, documents / root, documents / "共有", tmp_path / "share", left)


@pytest.mark.parametrize("closed", ["人事/給与.txt", "人事", "."])
def test_what_may_not_be_opened_is_hidden_at_once_and_comes_back(documents, closed):
    script = """
        import sys, time
        from pathlib import Path
        from fumikura import Library
        from fumikura.library.folders import access
        access._TRUST_PER_SECOND, access._SILENCE_SECONDS = 0, 30
        documents, closed = map(Path, sys.argv[1:])

        def shown():
            found = library.search("給与")
            return any(quote.path.stem == "給与" for quote in (*found.hits, *found.evidence))

        with Library() as library:
            library.index(documents, keywords_only=True)
            assert shown()
            closed.chmod(0)
            assert not shown()
            library.index(keywords_only=True)
            assert not shown()
            assert any("Permission" in (file.reason or "") for file in library.status().files)
            closed.chmod(0o700)
            library.index(keywords_only=True)
            assert shown()
    """
    write(documents / "人事" / "給与.txt", "部長の給与は非公開である。")
    write(documents / "案内.txt", "給与は二十五日に支払う。")
    run_confined(BOUND_BY_PERMISSIONS, script, documents, documents / closed)


def test_a_share_that_hangs_does_not_hold_up_a_search(sample_library, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(access, "_is_denied", lambda _: not released.wait())
    assert sample_library.search("定年").answerable
    released.set()


def test_a_slow_share_is_waited_for_by_every_search(monkeypatch):
    monkeypatch.setattr(access, "_SILENCE_SECONDS", 2)
    monkeypatch.setattr(access, "_is_denied", lambda _: not time.sleep(0.2))
    paths = {f"/slow/{number}" for number in range(16)}
    with ThreadPoolExecutor() as searches:
        assert list(searches.map(access.denied_among, [paths] * 2)) == [paths] * 2


@contextmanager
def locked(path):
    """As Excel holds a workbook while it saves; on Linux, as a file server does for it."""
    if sys.platform == "win32":
        import msvcrt

        with path.open("rb+") as file:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1000)
            yield
    else:
        import fcntl

        before = signal.signal(signal.SIGIO, signal.SIG_IGN)
        with path.open("rb+") as file:
            fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_WRLCK)
            yield
        signal.signal(signal.SIGIO, before)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no such lock")
def test_a_locked_file_keeps_its_text_and_is_tried_again(library, documents, monkeypatch):
    monkeypatch.setattr("fumikura.library.folders.watcher.RETRY_SECONDS", 0.1)
    monkeypatch.setattr(
        "fumikura.library.folders.watcher.Watcher._listen", lambda _: None
    )  # Only the retry can report it.
    book = write(documents / "名簿.csv", "氏名,内線\n受付,100")
    library.index(documents, keywords_only=True)
    write(book, "氏名,内線\n受付,200")
    retried = threading.Event()
    with locked(book), library.watch(lambda paths: paths == [book] and retried.set()):
        library.index(keywords_only=True, monitor=Monitor())
        assert "locked" in library.status().files[0].reason
        assert "100" in library.search("受付の内線").hits[0].text
        assert retried.wait(60)
    library.index(only=[book], keywords_only=True)
    assert library.status().files[0].reason is None
    assert "200" in library.search("受付の内線").hits[0].text


def test_a_file_can_be_saved_while_we_read_it_and_half_a_save_is_not_read(documents):
    book = write(documents / "a.txt", "前")
    with parsing.opened(book):
        book.rename(documents / "a.bak")  # Office saves like this.
        write(book, "後")
    with pytest.raises(ReadError) as raised, parsing.opened(book):
        write(book, "書きかけ")
    assert raised.value.problem is Problem.LOCKED


@pytest.mark.parametrize(
    "mark", [{"st_file_attributes": 0x401620}, {"st_file_attributes": 0x40020}, {"st_flags": 0x40000020}]
)
def test_a_cloud_placeholder_is_not_opened(documents, monkeypatch, mark):
    """With the marks that OneDrive and iCloud set, which only those systems can put on a real file."""
    path = write(documents / "a.txt", "本文。")
    status = SimpleNamespace(st_mode=path.stat().st_mode, **mark)
    assert not is_placeholder(os.stat(path))
    monkeypatch.setattr(parsing, "os", SimpleNamespace(stat=lambda _: status))
    monkeypatch.setattr(parsing, "open_shared", pytest.fail)
    with pytest.raises(ReadError, match="only in the cloud"):
        parsing.load_bytes(path)
