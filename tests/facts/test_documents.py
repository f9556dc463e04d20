import csv
import io
import json
import os
import shutil
import sqlite3
from contextlib import closing
from datetime import date, datetime
from email.message import EmailMessage

import openpyxl
import pytest

from fumikura import BadRequest, Library, NoDocuments, Scope
from fumikura.library import view
from fumikura.library.facts.kinship import are_never_versions
from fumikura.library.facts.reading import FactReader
from fumikura.library.storage.database import Database
from support.contents import traces
from support.documents import ROOT, write
from support.office import mail


def invoice(to="見本商事株式会社", day="2026年10月31日", total=110000, number="0043", due="2026年11月30日"):
    return f"請求書\nNo. {number}\n{day}\n{to} 御中\n例示工業株式会社\nご請求金額 {total:,}円\nお支払期限 {due}"


def contract(party, end, clause):
    preamble = f"{party}（以下「甲」という。）と例示工業株式会社（以下「乙」という。）は契約する。"
    return f"保守契約書\n{preamble}\n第1条（期間）\n契約期間は2020年1月1日から{end}までとする。{clause}"


RENEWS = "期間満了の3か月前までに申出がないときは、1年間更新する。"
FILES = {
    "a.txt": invoice(),
    "b.txt": invoice("有限会社ためし屋", "2026年11月30日", 55000, "0044", "2026年12月31日"),
    "契約/c.txt": contract("見本商事株式会社", "2090年3月31日", RENEWS),
    "契約/d.txt": contract("=HYPERLINK株式会社", "2080年6月30日", RENEWS),
    "契約/e.txt": contract("ためし屋", "2070年1月31日", "自動更新はしない。"),
    "メモ_2026年11月.txt": "あとで読む。",
}


@pytest.fixture
def shelf(library, documents):
    def fill(files):
        for name, content in files.items():
            write(documents / name, content)
        library.index(documents, keywords_only=True)
        return library

    return fill


def names(found):
    return [facts.path.stem for facts in found]


def test_the_filters(shelf, documents):
    listed = shelf(FILES).documents
    assert names(listed(kinds="請求書")) == ["b", "a"]
    assert sorted(names(listed(party="(株)見本商事"))) == ["a", "c"]
    assert names(listed(kinds=["invoice", "contract"], party="ためし", min_total=1)) == ["b"]
    assert names(listed(min_total=55000, max_total=109999)) == ["b"]
    assert names(listed(max_total=0)) == []
    assert names(listed(due_since=date(2026, 11, 30), due_until=date(2026, 12, 30))) == ["a"]
    november = listed(since=date(2026, 11, 15), until=date(2026, 11, 30))
    assert [facts.date for facts in november if facts.date_from != "file"] == ["2026-11-30", "2026-11"]
    assert sorted(names(listed(scope=Scope(documents / "契約")))) == ["c", "d", "e"]
    for bad in ({"kinds": "献立"}, {"party": " "}, {"min_total": 2, "max_total": 1}):
        with pytest.raises(BadRequest):
            listed(**bad)


def test_an_empty_library_says_so_and_is_not_made(library):
    with pytest.raises(NoDocuments):
        library.documents()
    assert not library.folder.exists()


def test_contracts_come_by_the_last_day_for_notice_with_their_clause(shelf):
    first, second, last = shelf(FILES).documents(by_notice=True)
    assert names((first, second, last)) == ["d", "c", "e"]
    assert (first.clause, last.deadline()) == (("第1条（期間）", RENEWS), None)
    assert second.deadline(date(2089, 12, 31)) == (date(2089, 12, 31), date(2090, 3, 31))
    assert second.deadline(date(2090, 1, 1)) == (date(2090, 12, 31), date(2091, 3, 31))


@pytest.mark.slow
def test_the_command_in_its_three_forms(shelf, command):
    shelf(FILES)
    line = command("documents", "--kind", "invoice", "--since", "令和8年10月", "--until", "2026-10").stdout
    assert line.startswith("2026-10-31  invoice  例示工業株式会社 → 見本商事株式会社  0043  ¥110,000  due 2026-11-30")
    assert json.loads(command("documents", "--min-total", "10万", "--json").stdout)["total"] == 110000
    assert "2080-03-30 to end it on 2080-06-30\n  保守契約書" in (shown := command("documents", "--by-notice").stdout)
    assert f"第1条（期間）「{RENEWS}」" in shown
    table = command("documents", "--csv").stdout
    rows = {row["File"][-5]: row for row in csv.DictReader(io.StringIO(table[1:]))}
    assert (table[0], rows["a"]["Document number"], rows["a"]["Total (yen)"]) == ("\ufeff", "'0043", "110000")
    assert rows["d"]["Parties"].startswith("'=")
    for option, value in (("--since", "2026-02-30"), ("--until", "2026-13"), ("--max-total", "3個")):
        assert "give a" in command("documents", option, value, code=2).stderr


def test_the_date_follows_the_name_and_then_the_files_time(shelf, documents):
    library = shelf({"メモ_20240506.txt": "あとで読む。"})
    assert [(facts.date, facts.date_from) for facts in library.documents()] == [("2024-05-06", "name")]
    renamed = (documents / "メモ_20240506.txt").rename(documents / "20240506.txt").rename(documents / "メモ.txt")
    for day in (date(2021, 2, 3), date(2022, 3, 4)):
        os.utime(renamed, (datetime(day.year, day.month, day.day, 23).timestamp(),) * 2)
        library.index(keywords_only=True)
        assert [(facts.date, facts.date_from) for facts in library.documents()] == [(str(day), "file")]


def test_facts_follow_an_edit_and_a_move_and_are_erased(shelf, documents, tmp_path):
    shelf({"a.txt": invoice()})
    library = shelf({"a.txt": invoice("抹消商会", total=7)})
    library.relocate(documents, moved := documents.rename(tmp_path / "移転"))
    assert [(facts.path, facts.total) for facts in library.documents()] == [(moved / "a.txt", 7)]
    assert traces(library.folder, "見本商事", "抹消商会") == ["抹消商会"]
    library.forget(moved)
    assert traces(library.folder, "抹消商会", "2026-10-31") == []


def test_a_file_that_may_not_be_opened_is_not_listed(shelf, documents, monkeypatch):
    library = shelf(FILES)
    monkeypatch.setattr(view, "denied_among", lambda paths: {str(documents / "a.txt")} & set(paths))
    assert names(library.documents(kinds="invoice")) == ["b"]


def test_facts_of_an_earlier_version_are_made_again_without_the_files(shelf, documents, monitor, notices):
    library = shelf({"a.txt": invoice()})
    shutil.rmtree(documents)
    with closing(sqlite3.connect(Database(library.folder).path)) as db, db:
        db.execute("UPDATE documents SET version = 0, total = 1")
    with Database(library.folder).locked():
        library.documents(monitor=monitor)
    assert "being updated" in notices[0]
    assert [facts.total for facts in library.documents()] == [110000]


def test_a_library_of_the_last_release_is_listed_at_once(tmp_path):
    with Library(shutil.copytree(ROOT / "tests/library/stored/format-2", tmp_path / "library")) as library:
        assert [facts.title for facts in library.documents()] == ["食堂"]


def test_attachments_and_sheets_are_documents_of_their_own(shelf):
    book = openpyxl.Workbook()
    for number in "12":
        sheet = book.create_sheet(f"{number}月")
        for line in invoice(number=number, total=int(number) * 1000).split("\n"):
            sheet.append([line])
    book.save(saved := io.BytesIO())
    carrier = mail("請求書の送付", "お送りします。", {"請求.txt": invoice().encode()})
    found = shelf({"a.eml": carrier, "b.xlsx": saved.getvalue()}).documents()
    assert [(facts.kind, facts.member or facts.sheet, facts.total, facts.date) for facts in found] == [
        ("invoice", "請求.txt", 110000, "2026-10-31"),
        ("invoice", "1月", 1000, "2026-10-31"),
        ("invoice", "2月", 2000, "2026-10-31"),
        ("mail", None, None, "2024-04-01"),
    ]


def letter(subject, sender, recipient, hour):
    message = EmailMessage()
    message["Subject"], message["From"], message["To"] = subject, f"{sender}@example.jp", f"{recipient}@example.jp"
    message["Date"] = f"Mon, 01 Apr 2024 {hour:02}:00:00 +0900"
    message.set_content("承知しました。\n> 日時: 2020/1/1 9:00")
    return message.as_bytes()


def test_a_thread_is_one_subject_between_the_same_people(shelf):
    library = shelf(
        {
            "a.eml": letter("納期の件", "kato", "me", 9),
            "b.eml": letter("RE: 納期の件", "me", "kato", 10),
            "c.eml": letter("Re[2]： Re: 納期の件（変更あり）", "kato", "me", 11),
            "d.eml": letter("請求の件", "kato", "me", 12),
            "e.eml": letter("請求の件", "sato", "me", 13),
        }
    )
    with Database(library.folder).reading() as db:
        reader = FactReader(db, list)
        mails = {facts.path.stem: facts for facts in reader.find()}
        assert [names(reader.thread(mails[name])) for name in "ad"] == [["c", "b", "a"], ["d"]]
        assert reader.of_passage(mails["b"].passages[-1]) == mails["b"]
        hiding = FactReader(db, lambda ids: set(ids) - {mails["c"].file_id})
        assert (names(hiding.thread(mails["a"])), hiding.of_file(mails["c"].file_id)) == (["b", "a"], [])


def report(firm):
    return f"年次報告書\n{firm}\n2026年6月25日\n売上は伸びた。"


def rules(office, day):
    return f"旅費規程\n{office}\n第1条 日当を支給する。\n附則\nこの規程は、{day}から施行する。"


def test_which_documents_can_never_be_versions(shelf):
    pairs = {
        "number": (invoice(), invoice(number="0044"), True),
        "customer": (invoice(), invoice(to="ためし屋"), True),
        "reissued": (invoice(), invoice(to="(株)見本商事", day="2026年11月2日"), False),
        "firms": (report("見本商事株式会社"), report("例示工業株式会社"), True),
        "meetings": ("議事録\n日時 2026年6月8日\n決めた。", "議事録\n日時 2026年7月13日\n決めた。", True),
        "fair copy": ("議事録\n日時 2026年6月8日\n決めた。", "議事録\n日時 2026年6月8日\n決まった。", False),
        "parties": (contract("見本商事", "2027年3月31日", ""), contract("ためし屋", "2027年3月31日", ""), True),
        "renewed": (contract("見本商事", "2027年3月31日", ""), contract("見本商事", "2028年3月31日", ""), False),
        "revised": (rules("総務部", "2020年4月1日"), rules("人事部", "2024年4月1日"), False),
    }
    library = shelf({f"{name}/{side}.txt": pair[side] for name, pair in pairs.items() for side in (0, 1)})
    found = library.documents()
    verdicts = {name: are_never_versions(*(f for f in found if f.path.parent.name == name)) for name in pairs}
    assert verdicts == {name: pair[2] for name, pair in pairs.items()}
