import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fumikura.readers.parsing import parse
from fumikura.readers.structure.tables import Cell, placed, table_rows
from support.documents import docx, paragraph, pdf, rows_of, ruled
from support.office import LODGING, odf, pptx, xls, xlsx

EXPECTED = [dict(zip(LODGING[0], row, strict=True)) for row in LODGING[1:]]


def marked_up(row, cell):
    return "".join(row.format("".join(cell.format(text) for text in cells)) for cells in LODGING)


def delimited(rows, delimiter=",", ending="\r\n"):
    csv.writer(output := io.StringIO(), delimiter=delimiter, lineterminator=ending).writerows(rows)
    return output.getvalue()


ODF_ROWS = marked_up("<table-row>{}</table-row>", "<table-cell><p>{}</p></table-cell>")
RTF_ROWS = marked_up(r"\trowd\cellx900\cellx1800\cellx2700\intbl {}\row ", r"{}\cell ")
SAME_TABLE = {
    "xlsx": xlsx(LODGING),
    "xls": xls(LODGING),
    "csv": delimited(LODGING).encode(),
    "pdf": pdf(ruled(LODGING)),
    "open.pdf": pdf(ruled(LODGING, open_sides=True)),
    "docx": docx("<w:tbl>{}</w:tbl>".format(marked_up("<w:tr>{}</w:tr>", f"<w:tc>{paragraph('{}')}</w:tc>"))),
    "pptx": pptx(
        f"<p:graphicFrame><a:tbl>{marked_up('<a:tr>{}</a:tr>', '<a:tc><a:p><a:r><a:t>{}</a:t></a:r></a:p></a:tc>')}</a:tbl></p:graphicFrame>"
    ),
    "ods": odf("spreadsheet", f'<table name="旅費">{ODF_ROWS}</table>'),
    "odt": odf("text", f"<table>{ODF_ROWS}</table>"),
    "rtf": rf"{{\rtf1\ansicpg932 {RTF_ROWS}}}".encode("cp932"),
    "html.xls": f"<table>{marked_up('<tr>{}', '<td>{}')}</table>".encode("cp932"),
    "tabs.xls": delimited(LODGING, "\t").encode("utf-16"),
    "xml.xls": f'<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet>{marked_up("<Row>{}</Row>", "<Cell><Data>{}</Data></Cell>")}</Worksheet></Workbook>'.encode(),
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_rows_carry_their_headings_in_every_format(name):
    assert rows_of(parse(SAME_TABLE[name], "." + name.rpartition(".")[2])) == EXPECTED


@given(
    st.sampled_from(["utf-8", "utf-8-sig", "cp932", "utf-16", "euc-jp"]),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([[], [["旅費の一覧"]], [["旅費の一覧", "", ""], ["作成日", "2024/4/1"]]]),
    st.lists(st.integers(0, 3), max_size=4),
    st.sampled_from([[], ["", "", ""]]),
)
def test_a_table_reads_the_same_however_it_was_saved(encoding, delimiter, ending, title, gaps, blank):
    rows = list(LODGING)
    for at in gaps:
        rows.insert(at, blank)
    assert rows_of(parse(delimited(title + rows, delimiter, ending).encode(encoding), ".csv")) == EXPECTED


def test_quoted_cells_keep_their_commas_and_rows_know_their_line():
    last = parse('品名,価格,コード\n"会議用\n机","12,000",x\n椅子,"8,000","=""007"""'.encode(), ".CSV").blocks[-2:]
    assert [(b.text, b.marks[0][1].line) for b in last] == [("会議用机\t12,000\tx", 2), ("椅子\t8,000\t007", 4)]


@pytest.mark.parametrize("kind", ["xlsx", "xls", "pdf", "html"])
def test_merged_headings_and_cells_reach_every_row_that_they_cover(kind):
    rows = [
        ["区分", "役職", "宿泊費", None],
        [..., ..., "国内", "海外"],
        ["管理職", "部長", "140", "200"],
        [..., "課長", "実費", None],
    ]
    plain = [[cell if isinstance(cell, str) else "" for cell in row] for row in rows]
    merged = [(0, 0, 1, 0), (0, 1, 1, 1), (0, 2, 0, 3), (2, 0, 3, 0), (3, 2, 3, 3)]
    page = "<table><tr><th rowspan=2>区分<th rowspan=2>役職<th colspan=2>宿泊費<tr><th>国内<th>海外<tr><td rowspan=2>管理職<td>部長<td>140<td>200<tr><td>課長<td colspan=2>実費"
    data = {"xlsx": xlsx(plain, merged), "xls": xls(plain, merged), "pdf": pdf(ruled(rows)), "html": page.encode()}
    assert rows_of(parse(data[kind], f".{kind}")) == [
        {"区分": "管理職", "役職": "部長", "宿泊費 国内": "140", "宿泊費 海外": "200"},
        {"区分": "管理職", "役職": "課長", "宿泊費 国内・宿泊費 海外": "実費"},
    ]


def test_a_forms_values_stay_beside_their_labels():
    rows = [
        ["申請者", "氏名", "", "山田太郎", "", "所属", "総務部"],
        ["", "住所", "", "港区1-2"],
        ["口座番号", *"12345"],
    ]
    document = parse(xlsx(rows, [(0, 0, 1, 0), (0, 1, 0, 2), (0, 3, 0, 4), (1, 1, 1, 2), (1, 3, 1, 6)]), ".xlsx")
    assert document.text == "申請者\t氏名\t山田太郎\t所属\t総務部\n申請者\t住所\t港区1-2\n口座番号\t12345"
    assert rows_of(document) == []


@pytest.mark.parametrize(
    "rows",
    [
        [["氏名", "山田太郎"], ["年齢", "35"], ["入社日", "2020/4/1"]],
        [["件名", "備品の購入", "起案者", "山田"], ["金額", "50000", "起案日", "2024/4/1"]],
        [["部長", "14000"], ["課長", "12000"]],
    ],
)
def test_a_value_is_not_taken_for_a_heading(rows):
    assert rows_of(parse(xlsx(rows), ".xlsx")) == []


def test_periods_may_be_headings_and_a_second_table_has_its_own():
    rows = [["勤続期間", "6か月", "1年6か月"], ["付与日数", "10日", "11日"], [], ["旅費"], *LODGING]
    assert rows_of(parse(xlsx(rows), ".xlsx")) == [
        {"勤続期間": "付与日数", "6か月": "10日", "1年6か月": "11日"},
        *EXPECTED,
    ]


def test_a_very_wide_table_keeps_each_heading_with_its_cell():
    rows = [[f"項目{chr(0x4E00 + n)}" for n in range(16_384)], range(0, 2 * 16_384, 2)]
    assert rows_of(parse(delimited(rows).encode(), ".csv"))[0][rows[0][-1]] == "32766"


CELLS = st.builds(
    Cell, st.sampled_from(["", "氏名", "金額", "100", "甲"]), width=st.integers(1, 3), height=st.integers(1, 3)
)


@given(st.lists(st.lists(CELLS, max_size=5), max_size=8))
def test_no_cell_is_lost_and_every_cell_of_a_row_has_a_column(rows):
    found = {row.number: row for row in table_rows(enumerate(placed(rows)))}
    for number, cells in enumerate(rows):
        assert all(cell.text in found[number].text.split("\t") for cell in cells if cell.text)
    assert all(row.columns.count("\t") >= row.text.count("\t") for row in found.values() if row.columns)
