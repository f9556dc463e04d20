import multiprocessing

import pytest

from fumikura import Progress
from fumikura.gui.work.activity import TimeLeft, describe_duration
from support.documents import write
from support.driving import ask, pause, press, rows, settle, top_dialog, wait_until


@pytest.fixture
def paused(window, documents):
    """In the middle of reading 300 files."""
    for number in range(300):
        write(documents / f"記録{number}.txt", f"第{number}回の議事の記録。" * 20)
    window.workspace.indexing.update(documents)
    wait_until(lambda: window.workspace.indexing.activity.share is not None)
    press(window.workspace.progress, "一時停止")
    return window


def indexed(window):
    return len(window.workspace.library.status().files)


def test_pause_holds_the_work_and_resume_finishes_it(paused):
    pause(1)
    assert indexed(paused) < 300
    assert paused.workspace.progress.time_left.text() == "一時停止中"
    press(paused.workspace.progress, "再開")
    settle(paused)
    assert indexed(paused) == 300
    assert not paused.workspace.progress.isVisible()


def test_a_stop_is_not_undone_by_the_watcher(paused, documents):
    press(paused.workspace.progress, "中止")
    settle(paused)
    count, heard = indexed(paused), []
    with paused.workspace.library.watch(heard.append):
        wait_until(lambda: heard)
        write(documents / "追加.txt", "追加の記録。")
        wait_until(lambda: len(heard) > 1)
        pause(0.5)
    settle(paused)
    assert indexed(paused) == count < 300
    press(paused, "中止した更新を再開")
    wait_until(lambda: indexed(paused) == 301)


def test_a_folder_added_by_mistake_is_removed_without_waiting_for_it(paused, documents, tmp_path):
    paused.workspace.indexing.update(write(tmp_path / "正しい" / "a.txt", "本文。").parent)
    paused.workspace.changes.remove(documents)
    press(top_dialog(paused), "外す")
    settle(paused)
    assert list(rows(paused)) == ["正しい", "a.txt"]


def test_closing_in_the_middle_leaves_no_process_and_the_next_start_goes_on(paused, start):
    paused.close()
    assert multiprocessing.active_children() == []
    assert indexed(start()) == 300


@pytest.mark.parametrize("many_files", [1000, 1], ids=["listed here", "listed in a child"])
def test_a_saved_file_is_taken_in_quietly(sample_window, samples, monkeypatch, many_files):
    monkeypatch.setattr("fumikura.gui.documents.stocktaking.MANY_FILES", many_files)
    window, tree = sample_window, sample_window.workspace.documents.tree
    tree.setCurrentItem(chosen := rows(window)["就業規則.txt"])
    write(samples / "駐車場.txt", "駐車場の利用料は月額３千円とする。")
    (samples / "情報機器の手引き.md").unlink()
    wait_until(lambda: "駐車場.txt" in rows(window) and "情報機器の手引き.md" not in rows(window))
    assert "３千円" in ask(window, "駐車場の利用料はいくらですか").view.toPlainText()
    assert tree.selectedItems() == [chosen]
    assert window.notices.messages == []
    window.close()
    assert multiprocessing.active_children() == []


def test_time_left_follows_the_recent_pace():
    pace = TimeLeft()
    assert pace.seconds(Progress("read", 0, 1000), 0) is None
    assert pace.seconds(Progress("read", 100, 1000), 10) == 90
    estimates = [pace.seconds(Progress("read", 100 + step, 1000), 10 + step) for step in range(1, 201)]
    assert estimates[-1] == 700
    assert pace.seconds(Progress("embed", 5, 50), 300) is None
    assert list(map(describe_duration, (1, 58, 3580, 5400, 40000))) == [
        "about 5 s",
        "about 1 min",
        "about 1 h",
        "about 1 h 30 min",
        "about 11 h",
    ]


def test_stopping_one_change_does_not_drop_the_next(sample_window):
    indexing, done = sample_window.workspace.indexing, []
    indexing.change("first", lambda monitor: monitor.cancel.wait())
    indexing.change("second", lambda _: "second", done.append)
    indexing.stop()
    settle(sample_window)
    assert done == ["second"]
