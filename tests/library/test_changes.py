import os
import random
import shutil
import sys
import threading
import unicodedata
from dataclasses import asdict

import pytest

from fumikura import FumikuraError, Library, Monitor, Scope
from fumikura.base.opening import system_path
from fumikura.library.folders.exclusions import Exclusions
from fumikura.library.indexing import reader, reader_pool, text_pass
from support.contents import contents, prose
from support.documents import write

pytestmark = pytest.mark.slow


def index(library, *folders, **options):
    """The counts that are not zero."""
    return {name: n for name, n in asdict(library.index(folders, keywords_only=True, **options)).items() if n}


def aged(path):
    os.utime(path, (1e9, 1e9))
    return path


def change_something(chance, root):
    files = sorted(path for path in root.rglob("*") if path.is_file())
    folders = [root, *sorted(path for path in root.rglob("*") if path.is_dir())]
    file, folder = chance.choice(files), chance.choice(folders)
    name = chance.choice(["規程", "大阪", "手順", "2024", "旧"]) + chance.choice(["", "2", "3"])
    fresh = folder / f"{name}{chance.choice(['.txt', '.txt', '.md', '.xdw'])}"
    match chance.choice(
        ["add", "add", "edit", "tweak", "rename", "rename", "swap", "copy", "delete", "folder", "empty"]
    ):
        case "add":
            write(fresh if chance.random() < 0.6 else folder / name / "規程.txt", prose(chance.random(), 3))
        case "edit":
            write(file, file.read_text(encoding="utf-8") + "\n\n" + prose(chance.random(), 1))
        case "tweak":  # Neither its size nor its time shows it.
            before = file.stat()
            write(file, file.read_bytes().replace(b"1", b"2"))
            os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
        case "rename":
            file.replace(fresh)
        case "swap" if (other := chance.choice(files)) != file:
            file.rename(root / "spare")
            other.rename(file)
            (root / "spare").rename(other)
        case "copy" if fresh != file:
            shutil.copy2(file, fresh)
        case "delete" if len(files) > 1:
            file.unlink()
        case "folder" if folder != root and not (root / name).exists():
            folder.rename(root / name)
        case "empty":
            write(file, "")


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_changes_ends_as_a_fresh_index_does(library, documents, tmp_path, tiny, seed):
    chance, keywords_only = random.Random(seed), seed > 0
    for number in range(5):
        aged(write(documents / f"課{number % 2}" / f"{number}.txt", prose(number, 4)))
    for _ in range(10):
        library.index(documents, keywords_only=keywords_only)
        for _ in range(chance.randint(1, 6)):
            change_something(chance, documents)
    library.index(keywords_only=keywords_only)
    with Library(tmp_path / "fresh") as fresh:
        fresh.index(documents, keywords_only=keywords_only)
    assert contents(library.folder) == contents(fresh.folder)


def test_a_rename_or_move_reads_nothing_and_is_found_by_its_new_name(library, documents, monkeypatch):
    aged(write(documents / "東京支店" / "規程.txt", "始業は九時とする。"))
    aged(write(documents / "名古屋支店" / "規程.txt", "始業は十時とする。"))
    aged(write(documents / "メモ.txt", "鍵は受付に預ける。"))
    index(library, documents)
    (documents / "東京支店").rename(documents / "大阪支店")
    (documents / "メモ.txt").rename(documents / "防犯の心得.txt")
    monkeypatch.setattr(reader, "PREPARER", "no.such:Reader")
    assert index(library) == {"moved": 2, "unchanged": 1}
    assert library.search("大阪支店の始業").hits[0].text == "始業は九時とする。"
    assert library.search("防犯").hits[0].path == documents / "防犯の心得.txt"
    assert library.search("東京").hits == []


def test_another_file_of_the_same_size_and_time_is_not_taken_for_a_rename(library, documents):
    old = aged(write(documents / "四月.txt", "締切は10日。"))
    index(library, documents)
    old.unlink()
    aged(write(documents / "五月.txt", "締切は20日。"))
    assert index(library) == {"added": 1, "removed": 1}
    assert library.search("締切").hits[0].text == "締切は20日。"


def test_only_the_given_paths_are_looked_at(library, documents):
    for name in ("a/1.txt", "a/2.txt", "b/3.txt"):
        aged(write(documents / name, f"{name}の本文。"))
    index(library, documents)
    for name in ("a/1.txt", "b/3.txt"):
        (documents / name).unlink()
    write(documents / "c" / "d" / "4.txt", "本文。")
    write(documents / ".git" / "5.txt", "本文。")
    assert index(library, only=()) == {"unchanged": 3}
    only = [documents / "a" / "1.txt", documents / "c", documents / ".git" / "5.txt", documents.parent / "elsewhere"]
    assert index(library, only=only) == {"added": 1, "removed": 1, "unchanged": 2}
    assert index(library) == {"removed": 1, "unchanged": 2}


def test_recent_files_are_read_first(library, documents):
    for age, name in enumerate("cadb"):
        os.utime(write(documents / f"{name}.txt", "本文。"), (1e9, 1e9 - age))
    seen = []
    index(library, documents, monitor=Monitor(on_progress=seen.append))
    assert [progress.item[0] for progress in seen if progress.stage == "read"] == list("cadb")


def test_files_too_large_to_wait_in_memory_are_stored_as_they_come(library, documents, tmp_path, monkeypatch):
    for number in range(4):
        write(documents / f"{number}.txt", prose(number, 450))
    with Library(tmp_path / "whole") as whole:
        index(whole, documents)
    monkeypatch.setattr(reader_pool, "_MAX_WAITING_PASSAGES", 1)
    monkeypatch.setattr(text_pass, "_COMMIT_SECONDS", 0)
    index(library, documents)
    assert contents(library.folder) == contents(whole.folder)


@pytest.mark.parametrize("cause", ["pause", "question"])
def test_indexing_waits_for_a_pause_and_for_a_question(sample_library, samples, cause):
    write(samples / "new.txt", "新しい文書。")
    monitor = Monitor()
    indexing = threading.Thread(target=lambda: index(sample_library, monitor=monitor))

    def start_and_see_it_wait(*_):
        if not indexing.ident:
            indexing.start()
            indexing.join(3)
            assert len(sample_library.status().files) == 3

    if cause == "pause":
        monitor.pause.set()
        start_and_see_it_wait()
        monitor.pause.clear()
    else:
        sample_library.ask("定年は何歳ですか", on_text=start_and_see_it_wait)
    indexing.join()
    assert len(sample_library.status().files) == 4


def test_names_that_are_decomposed_or_very_long(library, documents):
    write(documents / unicodedata.normalize("NFD", "ガイドブック.txt"), "本文である。")
    deep = documents.joinpath(*["とても長いフォルダーの名前" * 4] * 6, "長" * 80 + ".txt")
    os.makedirs(system_path(deep.parent))
    with open(system_path(deep), "w", encoding="utf-8") as file:
        file.write("駐輪場は南側にある。")
    assert index(library, documents) == {"added": 2}
    assert library.search("ガイドブック").hits[0].text == "本文である。"
    assert library.search("駐輪場", scope=Scope(deep.parent)).hits[0].path == deep


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_a_link_that_points_at_itself_is_listed(library, documents):
    (documents / "self.txt").symlink_to("self.txt")
    write(documents / "a.txt", "本文。")
    assert index(library, documents) == {"added": 1}
    assert [file.state for file in library.status().files] == ["indexed", "failed"]


@pytest.mark.parametrize(
    ("pattern", "matches", "spares"),
    [
        ("*.TMP", "/a/b.tmp", "/a.tmp/b.txt"),
        ("下書き", "/a/下書き", "/a/下書き集"),
        ("＊旧＊", "/a/規程（旧）.doc", "/旧/規程.doc"),
        ("[済]*", "/a/[済]見積.pdf", "/a/済.pdf"),
        ("人事¥給与", "C:\\共有\\人事\\給与", "C:\\共有\\旧人事\\給与"),
        ("C:\\共有\\人事\\", "c:\\共有\\人事", "D:\\共有\\人事"),
        ("バックアップ", unicodedata.normalize("NFD", "/a/バックアップ"), "/a/ハックアップ"),
    ],
)
def test_a_pattern(pattern, matches, spares):
    assert [Exclusions([pattern]).match(path) for path in (matches, spares)] == [True, False]


def test_what_is_excluded_goes_and_can_come_back(library, documents):
    for name in ("規程.txt", "規程.bak.txt", "下書き/案.txt"):
        aged(write(documents / name, f"{name}の本文。"))
    index(library, documents)
    library.set_exclusions(["*.bak.*", " 下書き ", ""])
    assert index(library) == {"removed": 2, "unchanged": 1}
    with pytest.raises(FumikuraError, match="everything"):
        library.set_exclusions("*.*")
    assert library.exclusions() == ["*.bak.*", "下書き"]
    library.set_exclusions([])
    assert index(library) == {"added": 2, "unchanged": 1}


def test_an_administrators_folder_is_in_the_default_library_only(library, samples, tmp_path):
    write(tmp_path / "fumikura.toml", f"folders = ['{samples}', '{tmp_path / '届かない'}']")
    assert index(library) == {"added": 3}
    assert library.status().offline_folders == [tmp_path / "届かない"]
    with pytest.raises(FumikuraError, match="administrator"):
        library.forget(samples)
    assert Library(tmp_path / "home").folders() == []
