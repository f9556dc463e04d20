import pytest

from fumikura import Cancelled, FumikuraError, Library, Monitor, extract
from fumikura.library.indexing import reader
from support.documents import lines, pdf, picture, ruled, saved, scanned, write
from support.office import LODGING, mail, pptx, shape, xlsx, zipped

pytestmark = pytest.mark.slow


def index(library, *folders, **options):
    return library.index(folders, keywords_only=True, **options)


def files(library):
    return {file.path.name: file for file in library.status().files}


def stored(library):
    return b"".join(path.read_bytes() for path in library.folder.parent.rglob("*") if path.is_file())


@pytest.mark.parametrize(
    ("name", "content", "location"),
    [
        ("a.xlsx", xlsx(LODGING), "sheet 旅費 A2:C2"),
        ("a.pdf", pdf(ruled(LODGING)), "page 1"),
        (
            "a.eml",
            mail("改定", "別紙。", {"表.xlsx": xlsx(LODGING)}),
            "表.xlsx sheet 旅費 A2:C2 (総務 山田 2024/4/1 9:05)",
        ),
    ],
    ids=["xlsx", "pdf", "eml"],
)
def test_a_question_finds_the_right_cell(library, documents, name, content, location):
    index(library, write(documents / name, content))
    best = next(quote for quote in library.search("部長の宿泊費の上限は？").evidence if "円" in quote.text)
    assert dict(zip(best.columns.split("\t"), best.text.split("\t"), strict=True))["宿泊費の上限"] == "14000円"
    assert (best.location, len(best.boxes)) == (location, name == "a.pdf")


def test_the_rest_of_a_long_row_has_only_its_own_columns(library, documents):
    rows = [["項目", "内容", "備考"], ["駐車", f"{'あ' * 290}。来客は北側に停める。", "要予約"], ["食堂", "二階", ""]]
    index(library, write(documents / "a.xlsx", xlsx(rows)))
    best = library.search("来客 北側").evidence[0]
    assert (best.labelled, best.headings[-1]) == ("内容: 来客は北側に停める。、備考: 要予約", "駐車")


def test_slides_and_clauses_are_located(library, documents):
    write(documents / "a.pptx", pptx(shape("移転", "title"), notesSlide=shape("敷金は未定。")))
    write(documents / "b.txt", "第5条（休憩） 休憩は一時間とする。\n2 外出は届け出る。\n3 仮眠は認めない。")
    index(library, documents)
    found = [library.search(word).evidence[0].location for word in ("敷金", "仮眠")]
    assert found == ["slide 1 speaker's notes 移転", "line 3 第5条（休憩） 第3項"]


def test_scans_come_after_the_quick_files_and_are_recognised_once(library, documents, monkeypatch):
    write(documents / "quick.txt", "食堂は二階にある。")
    pages = [scanned(picture(lines(text))) for text in ("健康診断は五月に行う。", "制服は会社が貸与する。")]
    scan = write(documents / "scan.pdf", pdf(*pages))
    seen = []

    def stop_after_a_page(progress):
        if "pages read: 1" in progress.item:
            seen.append((library.search("食堂").hits[0].path.name, files(library)["scan.pdf"].awaits_ocr))
            monitor.cancel.set()

    monitor = Monitor(on_progress=stop_after_a_page)
    with pytest.raises(Cancelled):
        index(library, documents, monitor=monitor)
    assert seen == [("quick.txt", True)]
    assert "健康診断".encode() in stored(library)
    assert index(library).added == 1
    best = library.search("制服").evidence[0]
    assert (best.ocr, best.location, best.boxes[0][0]) == (True, "page 2 (read by OCR)", 2)

    monkeypatch.setattr(reader, "PREPARER", "support.hosted:BlindPreparer")
    scan.rename(documents / "renamed.pdf")
    index(library)
    assert library.search("健康診断").hits[0].path.name == "renamed.pdf"
    library.forget(documents)
    assert "健康診断".encode() not in stored(library)


def test_without_ocr_a_scan_is_listed_as_waiting(library, documents):
    index(library, write(documents / "a.png", saved(picture(lines("本文")))), ocr=False)
    assert (files(library)["a.png"].state, "waiting for OCR" in files(library)["a.png"].reason) == ("skipped", True)


def test_a_password_opens_an_attachment_and_is_not_stored(library, documents):
    secret = "correct-horse"
    path = write(documents / "a.eml", mail("見積", "別送。", {"見積.zip": zipped({"a.txt": "単価は九百円。"}, secret)}))
    index(library, documents)
    locked = files(library)["a.eml"]
    assert (locked.state, locked.needs_password) == ("indexed", True)
    assert "見積.zip > a.txt: The file needs a password" in locked.reason
    index(library, passwords="wrong")
    assert "does not open" in files(library)["a.eml"].reason
    assert index(library, passwords=[secret]).changed == 1
    path.touch()
    with Library() as later:
        index(later)
        assert (later.search("単価").evidence[0].text, files(later)["a.eml"].reason) == ("単価は九百円。", None)
    assert secret.encode() not in stored(library)


def test_extract_takes_a_password(documents):
    path = write(documents / "a.zip", zipped({"a.txt": "本文。"}, "合言葉"))
    with pytest.raises(FumikuraError, match="needs a password"):
        extract(path)
    assert extract(path, passwords="合言葉") == "本文。"


def test_a_reader_that_eats_memory_costs_one_file(library, documents, monkeypatch):
    monkeypatch.setattr(reader, "PREPARER", "support.hosted:FragilePreparer")
    for name in ("greedy", "good"):
        write(documents / f"{name}.txt", "本文。")
    assert index(library, documents).added == 1
    assert "of memory" in files(library)["greedy.txt"].reason
