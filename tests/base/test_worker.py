import os
import subprocess
import sys
import threading

import psutil
import pytest

from fumikura import Cancelled, FumikuraError
from fumikura.base.places import data_folder
from fumikura.base.worker import Worker, WorkerFailed, WorkerTimedOut
from support.documents import ROOT, write


@pytest.fixture
def worker():
    made = Worker("support.hosted:Subject")
    yield made
    made.close()


def test_calls_run_in_one_silent_child(worker, capfd):
    assert worker.call("pid") == worker.call("pid") != os.getpid()
    assert capfd.readouterr() == ("", "")


def test_items_stream_before_the_result(worker):
    items = []
    assert worker.call("count", 3, on_item=items.append) == "done"
    assert items == [0, 1, 2]


def test_a_plain_error_crosses_and_the_child_lives(worker):
    child = worker.call("pid")
    with pytest.raises(FumikuraError, match="a plain message"):
        worker.call("refuse")
    assert worker.call("pid") == child


def test_a_fault_is_logged_without_its_message(worker):
    with pytest.raises(WorkerFailed, match="KeyError"):
        worker.call("stumble")
    log = (data_folder() / "faults.log").read_text(encoding="utf-8")
    assert "in stumble" in log
    assert "SECRET" not in log


def test_a_crash_costs_one_call(worker):
    with pytest.raises(WorkerFailed, match="code 9"):
        worker.call("crash")
    assert worker.call("count", 0) == "done"


def test_a_silent_child_is_killed(worker):
    child = worker.call("pid")
    with pytest.raises(WorkerTimedOut):
        worker.call("hang", timeout=0.2)
    assert not psutil.pid_exists(child)


@pytest.mark.parametrize(("method", "grace", "survives"), [("wait_politely", 60, True), ("hang", 0.1, False)])
def test_cancel_asks_first_and_then_kills(worker, method, grace, survives):
    child, cancel = worker.call("pid"), threading.Event()
    with pytest.raises(Cancelled):
        worker.call(method, on_item=lambda _: cancel.set(), cancel=cancel, grace=grace)
    assert (worker.call("pid") == child) is survives


def test_a_script_needs_no_main_guard_and_its_child_dies_with_it(tmp_path):
    script = f"""
import os, sys
sys.path.insert(0, {str(ROOT / "tests")!r})
from fumikura.base.worker import Worker
worker = Worker("support.hosted:Subject")
print(worker.call("pid"), flush=True)
worker.call("hang", on_item=lambda _: os._exit(0))
"""
    child = int(subprocess.check_output([sys.executable, write(tmp_path / "script.py", script)], timeout=120))
    if psutil.pid_exists(child):
        _, alive = psutil.wait_procs([psutil.Process(child)], timeout=5)
        assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)
