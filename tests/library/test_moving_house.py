"""Backups, folders that have moved, and libraries of earlier formats."""

import os
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from fumikura import FumikuraError, Library, save_user_synonyms, user_synonyms
from fumikura.history import conversations
from fumikura.library.indexing import reader
from fumikura.library.storage import schema
from fumikura.library.storage.database import Database
from support.contents import contents
from support.documents import write

pytestmark = pytest.mark.slow

STORED = Path(__file__).parent / "stored"


def test_a_backup_is_restored_on_a_new_computer_without_indexing(
    sample_library, samples, tiny, tmp_path, monkeypatch, command
):
    for path in samples.iterdir():
        os.utime(path, (1e9, 1e9))
    sample_library.index()
    conversation = sample_library.history.add(sample_library.ask("定年は何歳ですか"))
    save_user_synonyms("食堂, カフェ\n")
    command("backup", tmp_path / "控え.zip")
    sample_library.close()

    monkeypatch.setenv("FUMIKURA_MODELS", str(tiny.parent))
    monkeypatch.setenv("FUMIKURA_HOME", str(tmp_path / "新しいPC"))
    share = shutil.copytree(samples, tmp_path / "Y" / "共有")
    shutil.rmtree(samples)
    assert "fumikura relocate" in command("restore", tmp_path / "控え.zip").stderr
    assert "None of the files" in command("relocate", samples, tmp_path / "Y", code=1).stderr
    assert "place: 3." in command("relocate", samples, share).stdout
    monkeypatch.setattr(reader, "PREPARER", "no.such:Reader")
    with Library() as library, Library(tmp_path / "fresh") as fresh:
        report = library.index()
        assert (report.unchanged, report.embedded) == (3, 0)
        assert library.history.answers(conversation)[0].citations[0].path == share / "就業規則.txt"
        monkeypatch.setattr(reader, "PREPARER", "fumikura.library.indexing.reader_child:Preparer")
        fresh.index(share)
        assert contents(library.folder) == contents(fresh.folder)
    assert user_synonyms() == "食堂, カフェ\n"


@pytest.mark.parametrize("old", ["z:", "Z:\\", "Z:/総務/", "\\\\server\\share"])
def test_a_windows_drive_or_share_is_given_its_new_place(library, tmp_path, old):
    drive = "\\\\server\\share" if "server" in old else "Z:"
    rules = write(tmp_path / "総務" / "規程" / "a.txt", "締切は十日。")
    library.index(tmp_path / "総務", keywords_only=True)
    with Database(library.folder).writing() as db, db:
        db.execute("UPDATE folders SET path = ?", (f"{drive}\\総務",))
        db.execute("UPDATE files SET path = ?", (f"{drive}\\総務\\規程\\a.txt",))
    write(rules, "締切は末日。")
    assert library.relocate(old, tmp_path / "総務" if "総務" in old else tmp_path) == 1
    assert (library.folders(), library.index(keywords_only=True).changed) == ([tmp_path / "総務"], 1)
    assert [(hit.path, hit.text) for hit in library.search("締切").hits] == [(rules, "締切は末日。")]


def test_relocating_to_a_place_that_was_already_added_doubles_nothing(sample_library, samples, tmp_path):
    moved = samples.rename(tmp_path / "移動先")
    sample_library.index(moved, keywords_only=True)
    sample_library.relocate(samples, moved)
    assert (sample_library.folders(), len(sample_library.status().files)) == ([moved], 3)


def test_a_folder_moves_up_into_its_own_parent(library, documents, monkeypatch):
    for name in ("b/x.txt", "b/b/x.txt"):
        write(documents / name, name)
    library.index(documents / "b", keywords_only=True)
    monkeypatch.chdir(documents)
    os.replace("b/x.txt", "x.txt")
    os.replace("b/b/x.txt", "b/x.txt")
    assert library.relocate("b", ".") == 2
    assert library.index(keywords_only=True).unchanged == 2


def test_restoring_sets_aside_what_was_there(sample_library, tmp_path, monitor, notices):
    sample_library.backup(tmp_path / "控え.zip")
    sample_library.index(write(tmp_path / "後から" / "a.txt", "本文。").parent, keywords_only=True)
    sample_library.history.add(sample_library.ask("定年"))
    own = write(sample_library.folder / "backup" / "自分の控え.zip", "x")
    sample_library.restore(tmp_path / "控え.zip", monitor=monitor)
    assert own.exists()
    assert (len(sample_library.folders()), sample_library.history.conversations()) == (1, [])
    (aside,) = (sample_library.folder / "set-aside").iterdir()
    assert str(aside) in notices[0]
    with Library(aside) as former:
        assert (len(former.folders()), len(former.history.conversations())) == (2, 1)


@pytest.mark.parametrize(("how", "cause"), [("cut", "not a whole backup"), ("flip", "damaged"), ("newer", "newer")])
def test_a_bad_backup_changes_nothing(sample_library, tmp_path, how, cause):
    path = tmp_path / "控え.zip"
    sample_library.backup(path)
    data, before = path.read_bytes(), contents(sample_library.folder)
    if how == "newer":
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("fumikura-backup.json", '{"format": 99}')
    else:
        write(path, data[:5000] + (b"" if how == "cut" else b"flip" + data[5004:]))
    with pytest.raises(FumikuraError, match=cause):
        sample_library.restore(path)
    assert contents(sample_library.folder) == before
    assert not any(sample_library.folder.glob("set-aside")) and not any(sample_library.folder.glob(".*draft*"))


def test_a_backup_never_overwrites_a_document(sample_library, samples):
    with pytest.raises(FumikuraError, match="is in the way"):
        sample_library.backup(samples / "就業規則.txt")


@pytest.mark.parametrize("number", range(1, schema.FORMAT + 1))
def test_a_stored_library_of_each_format_opens_whole(tmp_path, minilm, number):
    """Each was written by the code of its day, from the one file below, which then lay in /文書."""
    folder = shutil.copytree(STORED / f"format-{number}", tmp_path / "library")
    with Library(folder) as library:
        status = library.status()
        assert (status.passages, status.embedded, status.embedder) == (2, 2, minilm.name)
        quote = library.search("Where do I eat lunch?").hits[0]
        assert (quote.path.name, quote.location) == ("案内.md", "line 1 食堂")
        for conversation in library.history.conversations():
            assert library.history.answers(conversation.id)[0].citations[0].text == "昼食は二階の食堂でとる。"
        assert len(library.history.conversations()) == (number > 1)
        write(
            tmp_path / "文書" / "案内.md", "# 食堂\n\n昼食は二階の食堂でとる。\n\n# 駐車場\n\n自動車は北側に停める。\n"
        )
        library.relocate("/文書", tmp_path / "文書")
        report = library.index()
        assert (report.added, report.removed, report.embedded) == (0, 0, 0)
    assert contents(folder)["owed"] == []


def test_the_newest_stored_library_has_todays_layout(sample_library, tmp_path):
    """Fails when a script of an existing format is edited, instead of a migration being added."""
    sample_library.history.add(sample_library.ask("定年"))
    stored = shutil.copytree(STORED / f"format-{schema.FORMAT}", tmp_path / "stored")
    for name in (Database(stored).path.name, conversations.FILE_NAME):
        layouts = []
        for folder in (stored, sample_library.folder):
            with closing(sqlite3.connect(folder / name)) as db:
                query = "SELECT name, sql, user_version FROM sqlite_master, pragma_user_version WHERE name NOT LIKE 'terms_%'"
                layouts.append(sorted(db.execute(query), key=lambda row: row[0]))
        assert layouts[0] == layouts[1]


def test_a_migration_that_fails_leaves_the_old_format(tmp_path, monkeypatch):
    folder = shutil.copytree(STORED / "format-1", tmp_path / "library")
    before = Database(folder).path.read_bytes()
    monkeypatch.setattr("fumikura.library.storage.database.MIGRATIONS", (*schema.MIGRATIONS, ["DROP TABLE missing;\n"]))
    with pytest.raises(sqlite3.OperationalError):
        Library(folder).status()
    assert Database(folder).path.read_bytes() == before
