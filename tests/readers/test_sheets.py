import io
from datetime import date, timedelta

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.comments import Comment

from fumikura.readers import limits
from fumikura.readers.parsing import parse
from fumikura.readers.problems import Problem
from fumikura.readers.sheets.number_formats import BUILT_IN, show_number, show_text
from support.documents import refusal
from support.office import LODGING, SPACES, links, shape, unzipped, xls, xlsx, zipped


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (43585, '[$-411]ggge"年"m"月"d"日"', "平成31年4月30日"),
        (43586, '[$-411]ggge"年"m"月"d"日"(aaa)', "令和1年5月1日(水)"),
        (43586, '[$-ja-JP-x-gannen]ggge"年"m"月"d"日";@', "令和元年5月1日"),
        (43586, '[<43586]ggge"年";[<43831]"令和元年";ggge"年"', "令和元年"),
        (32515, BUILT_IN[57], "S64.1.7"),
        (45383, "[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy", "2024年4月1日"),
        (45397, '[DBNum1]ggge"年"m"月"d"日"', "令和六年四月十五日"),
        (45383.5625, "yyyy/mm/dd h:mm AM/PM", "2024/04/01 1:30 PM"),
        (1.875, "[h]:mm", "45:00"),
        (0.354166666666666, "h:mm", "8:30"),
        (0.085, "0.0%", "8.5%"),
        (0.1 + 0.2, "General", "0.3"),
        (4901234567890, "General", "4901234567890"),
        (2.675, "0.00", "2.68"),
        (-1234.5, '#,##0;"▲"#,##0', "▲1,235"),
        (-1234, '"¥"#,##0;[Red]"¥"\\-#,##0', "¥-1,234"),
        (-0.004, "0.00", "0.00"),
        (0, '_ * #,##0_ ;_ * \\-#,##0_ ;_ * "-"_ ;_ @_ ', "-"),
        (1234567, '#,##0,"千円"', "1,235千円"),
        (1234567, '0"."0,"万円"', "123.5万円"),
        (600001, "[<=999]000;[<=9999]000\\-00;000\\-0000", "060-0001"),
        (12034, "[DBNum2]General", "壱萬弐阡参拾四"),
        (12345, "0.00E+00", "1.23E+04"),
        (1.25, "# ?/?", "1 1/4"),
        (5, ";;;", ""),
    ],
)
def test_numbers_are_shown_as_excel_shows_them(value, code, shown):
    assert show_number(value, code) == shown


def test_text_formats_and_the_1904_calendar():
    assert (show_text("山田", '@" 様"'), show_number(0, "yyyy/m/d", from_1904=True)) == ("山田 様", "1904/1/1")


@given(st.integers(-(10**14), 10**14), st.integers(61, 2_900_000))
def test_thousands_and_dates_agree_with_python(number, serial):
    assert show_number(number, "#,##0") == f"{number:,}"
    assert show_number(serial, "yyyy-mm-dd") == (date(1899, 12, 30) + timedelta(serial)).isoformat()


@given(st.floats(), st.text('0#?,./%E+-"\\[]<=;@ymdhsge_*1 年', max_size=12))
def test_any_format_shows_any_number(value, code):
    assert len(show_number(value, code)) < 1000


@pytest.mark.parametrize("save", [xlsx, xls])
def test_cells_are_displayed_and_located(save):
    rows = [["税率表"], [], ["", "適用日", "税率"], ["", (43739, '[$-411]ggge"年"m"月"d"日"'), (0.1, "0%")]]
    last = parse(save(rows, name="消費税"), ".xlsx").blocks[-1]
    place = last.marks[0][1]
    assert (last.text, last.headings, place.sheet, place.cells) == (
        "令和1年10月1日\t10%",
        ("消費税", "税率表"),
        "消費税",
        "B4:C4",
    )


def test_a_sentence_typed_over_rows_is_rejoined():
    rows = [["出張から戻った社員は領収書を添えて七日以内に、"], ["経理部へ精算書を提出する。"], ["以上"]]
    assert parse(xlsx(rows), ".xlsx").text == f"{rows[0][0]}{rows[1][0]}\n以上"


def test_shapes_and_comments_are_kept_and_phonetic_guides_are_not():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A1"].comment = "東京", Comment("移転の予定", "山田")
    book.save(output := io.BytesIO())
    parts = unzipped(output.getvalue())
    for name in [name for name in parts if "sheet1.xml" in name or "sharedStrings" in name]:
        parts[name] = parts[name].replace(b"</t>", "</t><rPh><t>トウキョウ</t></rPh>".encode())
        parts[name] = parts[name].replace(b"</Relationships>", links(drawing="/xl/d.xml")[15:].encode())
    parts["xl/d.xml"] = (
        f"<d {SPACES}><twoCellAnchor><from><col>2</col><row>4</row></from>{shape('承認')}</twoCellAnchor></d>"
    )
    found = [(b.text, b.marks[0][1].cells, b.marks[0][1].aside) for b in parse(zipped(parts), ".xlsm").blocks]
    assert found == [("東京", "A1", None), ("承認", "C5", "shape"), ("移転の予定", "A1", "comment")]


def test_a_damaged_sheet_is_named():
    parts = unzipped(xlsx(LODGING)) | {"xl/worksheets/sheet1.xml": "<worksheet><row>"}
    assert [(w.problem, w.member) for w in parse(zipped(parts), ".xlsx").warnings] == [(Problem.DAMAGED, "旅費")]


@pytest.mark.parametrize(
    ("data", "suffix"),
    [(xlsx(LODGING), ".xlsx"), (xls(LODGING), ".xls"), (b"a,b,c\n" * 3, ".csv")],
    ids=["xlsx", "xls", "csv"],
)
def test_too_many_cells_are_refused(data, suffix, monkeypatch):
    monkeypatch.setattr(limits, "CELLS", 8)
    assert refusal(data, suffix) is Problem.TOO_MANY_CELLS
