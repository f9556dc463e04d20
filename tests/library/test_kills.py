"""Killed at a random moment, the next run ends with what an uninterrupted one holds."""

import itertools
import random
import shutil
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from fumikura import FumikuraError, Library
from support.contents import contents, prose, traces
from support.documents import write

pytestmark = pytest.mark.slow

# Small commits and batches give a kill many more states to land in.
VICTIM = """
import sys
from fumikura import Library
from fumikura.library.vectors import embedding
from fumikura.library.indexing import text_pass
text_pass._COMMIT_SECONDS, embedding._CALLS_PER_RUN = 0.02, 1
print(flush=True)
with Library(sys.argv[1]) as library:
    exec(sys.argv[2])
"""


def run(folder, job, seconds=None, with_children=True):
    """Returns how long it took, or None if it was killed first."""
    with psutil.Popen([sys.executable, "-c", VICTIM, folder, job], stdout=subprocess.PIPE) as victim:
        victim.stdout.readline()
        started = time.monotonic()
        try:
            assert victim.wait(seconds) == 0
            return time.monotonic() - started
        except psutil.TimeoutExpired:
            victim.suspend()
            children = victim.children(recursive=True)
            for process in (victim, *children) if with_children else (victim,):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
    while any(map(is_alive, children)):  # Orphans must end by themselves.
        assert time.monotonic() - started < 120
        time.sleep(0.05)
    return None


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def kill_and_compare(start, job, finish, kills, tmp_path, secret="not in any document"):
    def from_start(name):
        shutil.rmtree(tmp_path / name, ignore_errors=True)
        return shutil.copytree(start, tmp_path / name) if start.exists() else tmp_path / name

    span = run(from_start("clean"), job)
    expected, chance = contents(tmp_path / "clean"), random.Random(kills)
    assert expected["passages"]
    while kills:
        folder, moment = from_start("killed"), chance.random() * span
        if took := run(folder, job, moment, with_children=chance.random() < 0.7):
            span = took
            continue
        kills -= 1
        with Library(folder) as library:
            library.status()
            finish(library)
        assert contents(folder) == expected, f"killed after {moment:.3f} of {span:.3f} s"
        assert traces(folder, secret) == []
        assert not (folder / "set-aside").exists()


@pytest.fixture
def office(documents):
    for number in range(24):
        write(documents / f"課{number % 3}" / f"規程{number}.txt", prose(number, 4 + number))
    write(documents / "課0" / "秘密.txt", "合言葉はzebracrossingである。")
    write(documents / "課1" / "壊れた.pdf", "%PDF-1.7 broken")
    return documents


def reorganise(office):
    (office / "課0" / "秘密.txt").unlink()
    (office / "課1").rename(office / "新しい課")
    (office / "課2" / "規程2.txt").rename(office / "課0" / "改名.txt")
    for number in (5, 8, 11):
        write(office / "課2" / f"規程{number}.txt", prose(number, 30))
    write(office / "追加.txt", prose("new", 40))


@pytest.mark.parametrize(("keywords_only", "kills"), [(True, 14), (False, 7)])
def test_the_first_index(office, tmp_path, tiny, keywords_only, kills):
    job = f"library.index({str(office)!r}, keywords_only={keywords_only})"
    kill_and_compare(tmp_path / "none", job, lambda it: it.index(office, keywords_only=keywords_only), kills, tmp_path)


@pytest.mark.parametrize(("keywords_only", "kills"), [(True, 15), (False, 6)])
def test_an_update_with_edits_moves_and_a_deletion(office, tmp_path, tiny, keywords_only, kills):
    with Library(tmp_path / "start") as library:
        library.index(office, keywords_only=keywords_only)
    reorganise(office)
    job = f"library.index(keywords_only={keywords_only})"
    kill_and_compare(
        library.folder, job, lambda it: it.index(keywords_only=keywords_only), kills, tmp_path, "zebracrossing"
    )


def test_forgetting(office, tmp_path):
    with Library(tmp_path / "start") as library:
        library.index([office / "課0", office / "課1"], keywords_only=True)
        library.history.add(library.ask("合言葉は何ですか"))

    def finish(library):
        with suppress(FumikuraError):  # It may already be out of the list, with its text still to erase.
            library.forget(office / "課0")

    kill_and_compare(library.folder, f"library.forget({str(office / '課0')!r})", finish, 12, tmp_path, "zebracrossing")


DYING = """
import os, sqlite3
left, connect = {}, sqlite3.connect
def count(statement):
    global left
    if statement.startswith(("COMMIT", "VACUUM")) and (left := left - 1) < 0:
        os._exit(9)
def traced(*given, **options):
    db = connect(*given, **options)
    db.set_trace_callback(count)
    return db
sqlite3.connect = traced
"""


def test_a_kill_before_each_commit(office, tmp_path):
    """Random moments seldom fall between two quick transactions."""
    with Library(tmp_path / "start") as library:
        library.index(office, keywords_only=True)
        library.history.add(library.ask("整理番号"))
    reorganise(office)
    job, results = "library.index(keywords_only=True)", []
    for commits in itertools.count():
        folder = shutil.copytree(library.folder, tmp_path / str(commits))
        command = [sys.executable, "-c", DYING.format(commits) + VICTIM, folder, job]
        code = subprocess.call(command, stdout=subprocess.DEVNULL)
        with Library(folder) as resumed:
            resumed.index(keywords_only=True)
            results.append((contents(folder), resumed.history.answers(1), traces(folder, "zebracrossing")))
        if code != 9:
            break
    assert (code, results[-1][2]) == (0, []) and commits > 8
    assert [at for at, result in enumerate(results) if result != results[-1]] == []
