import json
import shutil
import subprocess
import zipfile

import openpyxl
import pytest
from lxml import etree

import fumikura
from fumikura import BadRequest, PasswordNeeded, PathNotFound, UnreadableFile, Unrelated
from support.documents import WORD, docx, lines, paragraph, pdf, write
from support.office import encrypted, xlsx, zipped

OLD = ("旅費規程", "第1条（日当）", "日当は、1日につき2,000円とする。", "第2条（精算）", "帰着後10日以内に精算する。")
NEW = (*OLD[:2], "日当は、1日につき2,400円とする。", *OLD[3:], "=A1<B1 & _x0041_ は式ではない。")


@pytest.fixture
def pair(documents):
    return write(documents / "旧.txt", "\n".join(OLD)), write(documents / "新.txt", "\n".join(NEW).encode("cp932"))


@pytest.mark.slow
def test_the_command_shows_prints_and_saves_the_changes(command, pair, tmp_path):
    shown = command("compare", *pair).stdout
    assert (
        "第1条（日当）\n  Changed\n    - 日当は、1日につき《2,000》円とする。\n    + 日当は、1日につき《2,400》円"
        in shown
    )
    assert "精算する" not in shown
    changed, added = json.loads(command("compare", *pair, "--json", "--output", tmp_path / "表.docx").stdout)["changes"]
    assert changed["new"] == {
        "text": NEW[2],
        "marks": [[9, 14]],
        "heading": "第1条（日当）",
        "location": "line 3 第1条（日当）",
        "columns": [],
    }
    assert (added["kind"], added["old"]) == ("added", None)
    document = etree.fromstring(zipfile.ZipFile(tmp_path / "表.docx").read("word/document.xml"))
    assert document.xpath("//w:r[w:rPr/w:u]/w:t/text()", namespaces={"w": WORD}) == ["2,400", "2,000", NEW[-1]]


def test_the_excel_table_has_marks_and_no_formula(pair, tmp_path):
    fumikura.compare(*pair).save(tmp_path / "表.XLSX")
    *_, changed, added = openpyxl.load_workbook(tmp_path / "表.XLSX", rich_text=True).active.rows
    assert [[str(run) for run in changed[side].value if run.font.u] for side in (1, 3)] == [["2,400"], ["2,000"]]
    assert (str(added[1].value)[:8], added[1].data_type) == (NEW[-1][:8], "s")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
@pytest.mark.parametrize("suffix", [".docx", ".xlsx"])
def test_an_office_suite_opens_the_table(pair, tmp_path, suffix):
    fumikura.compare(*pair).save(saved := tmp_path / f"table{suffix}")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", "html", "--outdir", tmp_path, saved], check=True)
    page = etree.HTML((tmp_path / "table.html").read_bytes())
    assert "".join(NEW[-1].split()) in "".join("".join(page.itertext()).split())


def test_a_word_file_and_its_pdf_are_the_same(documents):
    word, printed = write(documents / "a.docx", docx("".join(map(paragraph, OLD)))), documents / "a.pdf"
    assert fumikura.compare(word, write(printed, pdf(lines(*OLD)))).changes == ()


def test_a_row_names_its_changed_columns_and_a_sheet_its_new_name(documents):
    rows = [["役職", "日当", "宿泊料"], ["部長", 3000, 12000], ["課長", 2500, 11000]]
    old = write(documents / "a.xlsx", xlsx(rows, name="2025年度"))
    new = write(documents / "b.xlsx", xlsx([*rows[:2], ["課長", 2500, 11500]], name="2026年度"))
    renamed, row = fumikura.compare(old, new).changes
    assert (renamed.old.text, renamed.new.text, row.remark) == ("2025年度", "2026年度", "Changed (宿泊料)")


def test_unrelated_files_are_refused_unless_forced(command, pair, documents):
    other = write(documents / "献立.txt", "月曜はカレー。\n火曜は焼き魚と味噌汁。")
    with pytest.raises(Unrelated, match="do not seem to be versions"):
        fumikura.compare(pair[0], other)
    assert "--force" in command("compare", pair[0], other, code=1).stderr
    assert {change.kind for change in fumikura.compare(pair[0], other, force=True).changes} == {"added", "removed"}


@pytest.mark.parametrize(
    ("content", "error"), [(None, PathNotFound), (b"", UnreadableFile), (b"PK\3\4\0", UnreadableFile)]
)
def test_a_file_that_cannot_be_read_is_named(pair, documents, content, error):
    bad = documents / "壊れた.docx"
    if content is not None:
        write(bad, content)
    with pytest.raises(error, match="壊れた"):
        fumikura.compare(pair[0], bad)


@pytest.mark.slow
def test_a_protected_file_needs_its_password(documents):
    locked = write(documents / "a.xlsx", encrypted(xlsx([["日当", 2000]] * 200), "ひみつ"))
    with pytest.raises(PasswordNeeded):
        fumikura.compare(locked, locked)
    assert fumikura.compare(locked, locked, passwords="ひみつ").changes == ()


def test_a_part_that_was_not_read_is_said_in_the_table_too(documents):
    archive = write(documents / "a.zip", zipped({"規程.txt": "\n".join(OLD).encode(), "別表.docx": b"PK\3\4\0"}))
    comparison = fumikura.compare(archive, archive)
    comparison.save(documents / "表.docx")
    assert "別表.docx" in comparison.cautions[0]
    assert "was not compared" in fumikura.extract(documents / "表.docx")


def test_the_table_is_never_saved_over_a_version_or_as_another_format(documents):
    word = write(documents / "a.docx", content := docx("".join(map(paragraph, OLD))))
    comparison = fumikura.compare(word, word)
    for target, error in ((word, BadRequest), ("表.pdf", BadRequest), (documents / "無い" / "表.docx", PathNotFound)):
        with pytest.raises(error, match=r"a\.docx|表\."):
            comparison.save(target)
    assert ([*documents.iterdir()], word.read_bytes()) == ([word], content)
