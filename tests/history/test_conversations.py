import json
import sqlite3
import threading
from contextlib import closing
from dataclasses import fields

from fumikura import Answer, Library, Quote
from fumikura.answering.answer import Usage
from fumikura.history.stored_answers import to_stored
from fumikura.library.storage.database import Database
from support.contents import traces
from support.documents import lines, pdf, write


def test_an_answer_comes_back_as_it_was(library, documents):
    write(documents / "旅費規程_2023.txt", "第１条 日当は二千円とする。𠮷😀")
    write(documents / "旅費規程_2025.pdf", pdf(lines("第１条 日当は三千円とする。")))
    library.index(documents, keywords_only=True)
    answer = library.ask("日当はいくらですか")
    assert answer.citations[0].older and answer.citations[0].boxes
    first = library.history.add(answer)
    assert library.history.add(declined := library.ask("火星の衛星の名前は"), first) == first
    with Library() as later:
        assert later.history.answers(first) == [answer, declined]
        assert [(found.title, found.turns) for found in later.history.conversations()] == [("日当はいくらですか", 2)]


def test_history_is_searched_as_text_and_the_latest_comes_first(sample_library):
    history = sample_library.history
    one, two = (
        history.add(sample_library.ask(question)) for question in ("定年は何歳ですか", "ＶＰＮの 100% '使い方'")
    )
    history.add(sample_library.ask("宿泊料の上限は"), one)
    found = {words: [c.id for c in history.conversations(words)] for words in ("", "vpn", "%", "_", "'", "定年　宿泊")}
    assert found == {"": [one, two], "vpn": [two], "%": [two], "_": [], "'": [two], "定年　宿泊": [one]}


def test_what_is_deleted_is_erased_from_the_backup_too(sample_library):
    history = sample_library.history
    keys = [history.add(sample_library.ask(f"定年 {word}")) for word in ("zebracrossing", "pelican")]
    history.delete(keys[0])
    assert traces(sample_library.folder, "zebracrossing", "pelican") == ["pelican"]
    history.clear()
    assert (traces(sample_library.folder, "pelican"), history.conversations()) == ([], [])


def test_it_is_written_from_many_threads_while_the_library_is_updated(sample_library):
    answer = sample_library.ask("定年")
    threads = [threading.Thread(target=sample_library.history.add, args=(answer,)) for _ in range(8)]
    with Database(sample_library.folder).writing() as db, db:
        db.execute("BEGIN IMMEDIATE")
        for step in (threading.Thread.start, threading.Thread.join):
            list(map(step, threads))
    assert [found.turns for found in sample_library.history.conversations()] == [1] * 8


def test_an_empty_history_creates_nothing(library):
    library.history.clear()
    assert (library.history.conversations(), library.folder.exists()) == ([], False)


def test_keys_from_a_later_version_cost_no_conversation(sample_library):
    key = sample_library.history.add(answer := sample_library.ask("定年は何歳ですか"))
    with closing(sqlite3.connect(sample_library.folder / "history.sqlite3")) as db, db:
        later = (
            "json_set(content, '$.mood', 1, '$.usage.joules', 2, '$.evidence[0].colour', 3, '$.sentences[0].tone', 4)"
        )
        db.execute(f"UPDATE answers SET content = {later}")
    assert sample_library.history.answers(key) == [answer]
    assert not (sample_library.folder / "set-aside").exists()


def test_the_stored_form_leaves_out_no_field(sample_library):
    stored = json.loads(to_stored(sample_library.ask("定年は何歳ですか")))
    for kind, keys in ((Answer, stored), (Quote, stored["evidence"][0]), (Usage, stored["usage"])):
        assert {field.name for field in fields(kind) if field.metadata.get("stored", True)} == keys.keys()
