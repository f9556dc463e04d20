import io
import json

import pypdfium2
import pytest
from PIL import Image, ImageOps
from reportlab.lib.utils import ImageReader

from fumikura.japanese.normalize import fold, squeeze
from fumikura.readers.context import Context
from fumikura.readers.parsing import parse, read_file
from fumikura.readers.pdf.garbling import is_garbled
from fumikura.readers.problems import Problem, ReadError
from support.documents import draw, lines, pdf, rows_of, ruled, shared
from support.office import LODGING

RULE = "出張から戻った社員は、領収書を添えて七日以内に経理部へ精算書を提出しなければならないものとし、遅れたときは理由を書く。"


def texts(*pages):
    return [block.text for block in parse(pdf(*pages), ".pdf").blocks]


def scan(canvas):
    canvas.drawImage(ImageReader(Image.new("L", (8, 8), 255)), 0, 0, 595, 842)


def test_wrapped_lines_are_rejoined_and_items_are_not():
    assert texts(lines(RULE[:25], RULE[25:50], RULE[50:], "① 宿泊費", "② 日当")) == [RULE, "① 宿泊費", "② 日当"]


def test_a_sentence_crosses_a_page_without_its_header_and_number():
    bodies = [lines("前書きです。"), lines(RULE[:25], top=740), lines(RULE[25:50], RULE[50:])]
    pages = [[(60, 40, 9, "旅費規程"), (290, 810, 9, f"- {n} -"), *body] for n, body in enumerate(bodies, start=1)]
    header, preface, rule = parse(pdf(*pages), ".pdf").blocks
    assert (header.text, preface.text, rule.text) == ("旅費規程", "前書きです。", RULE)
    assert [(offset, place.page) for offset, place in rule.marks] == [(0, 2), (25, 3), (50, 3)]


def test_ruby_is_left_out_but_small_print_is_not():
    page = [(60, 120, 12, "期限"), (62, 108, 6, "きげん"), (84, 120, 12, "を守る。"), (60, 200, 6, "おわり")]
    assert texts(page) == ["期限を守る。", "おわり"]


def test_vertical_columns_run_right_to_left():
    columns = [RULE[:25], RULE[25:50], RULE[50:]]
    page = [(500 - 20 * c, 100 + 12 * row, 12, letter) for c in (2, 0, 1) for row, letter in enumerate(columns[c])]
    assert texts(page) == [RULE]


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_turned_page_reads_the_same(angle):
    def turned(canvas):
        canvas.translate(297, 421)
        canvas.rotate(angle)
        canvas.translate(-220, -700)
        draw(canvas, lines(RULE[:25], RULE[25:50], RULE[50:]))

    assert texts(turned) == [RULE]


def test_cells_and_figures_on_separate_lines_stay_apart():
    page = [(60, 120, 12, "部長"), (200, 120, 12, "14000"), (60, 138, 12, "課長"), (200, 138, 12, "12000")]
    assert texts(page) == ["部長\t14000", "課長\t12000"]


def test_scanned_pages_are_named():
    document = parse(pdf(lines("表紙です。"), scan, scan, [], scan), ".pdf", Context(ocr=False))
    assert [(w.problem, w.detail) for w in document.warnings] == [(Problem.AWAITS_OCR, "2-3, 5")]


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (pdf(lines("秘密"), encrypt="pass"), Problem.PASSWORD),
        (pdf(lines("本文"))[:300], Problem.DAMAGED),
    ],
    ids=["password", "cut off"],
)
def test_refusals_name_their_cause(data, problem):
    with pytest.raises(ReadError) as refusal:
        parse(data, ".pdf")
    assert refusal.value.problem is problem


def test_real_office_files_yield_their_phrases():
    manifest = shared("documents/manifest.jsonl")
    cases = [json.loads(line) for line in manifest.read_text(encoding="utf-8").splitlines()]
    cases = [c for c in cases if c["expect"] == "text"]
    assert cases
    for case in cases:
        text = squeeze(fold(read_file(manifest.parent / case["path"], Context(ocr=False)).text))
        found = [p for p in case["must_contain"] + case["must_not_contain"] if squeeze(fold(p)) in text]
        assert found == case["must_contain"], case["path"]


def test_two_columns_are_read_in_turn_though_stored_across():
    left, right = (
        RULE[:48],
        "宿泊費は役職ごとに定めた上限の範囲で実費を支給するものとし、これを超える分は本人が負担すること。",
    )
    page = [
        (x, 150 + 18 * row, 12, text[16 * row :][:16]) for row in range(3) for x, text in ((60, left), (300, right))
    ]
    assert (
        "".join(texts([(200, 110, 12, "旅費の手引きと精算の方法"), *page])) == "旅費の手引きと精算の方法" + left + right
    )


def test_a_table_stands_between_its_paragraphs_and_keeps_its_headings_over_the_page():
    def first(canvas):
        draw(canvas, lines("次の表による。"))
        ruled(LODGING[:2])(canvas)

    def second(canvas):
        draw(canvas, lines("以上とする。", top=300))
        ruled(LODGING[2:], top=60)(canvas)

    document = parse(pdf(first, second), ".pdf")
    assert document.text.split("\n") == ["次の表による。", *map("\t".join, LODGING), "以上とする。"]
    assert rows_of(document)[-1]["宿泊費の上限"] == "12000円"


def test_rows_without_rules_between_them_are_parted():
    def accounts(canvas):
        canvas.grid([60, 200, 340], [842 - 100, 842 - 124, 842 - 170])
        rows = {118: ("科目", "金額"), 142: ("現金", "1,200"), 160: ("預金", "△300")}
        draw(canvas, [(x, y, 12, row[at]) for at, x in enumerate((70, 210)) for y, row in rows.items()])

    assert rows_of(parse(pdf(accounts), ".pdf")) == [
        {"科目": "現金", "金額": "1,200"},
        {"科目": "預金", "金額": "△300"},
    ]


def test_a_ruled_running_header_is_kept_once():
    def page(text):
        return lambda canvas: (ruled([["文書名", "旅費規程"]], top=30)(canvas), draw(canvas, lines(text, top=300)))

    assert texts(*map(page, ["甲。", "乙。", "丙。"])) == ["文書名\t旅費規程", "甲。", "乙。", "丙。"]


def test_a_frame_round_text_is_no_table():
    def framed(canvas):
        canvas.rect(50, 660, 400, 90)
        draw(canvas, lines(RULE[:25], RULE[25:50], RULE[50:]))

    assert texts(framed) == [RULE]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_lines_box_covers_its_ink_as_the_page_is_displayed(rotation):
    with pypdfium2.PdfDocument(pdf(lambda canvas: canvas.drawString(100, 600, "HHHH HHHH HHHH"))) as file:
        file[0].set_rotation(rotation)
        file[0].set_cropbox(50, 200, 500, 800)
        file.save(output := io.BytesIO())
        shown = ImageOps.invert(file[0].render().to_pil().convert("L"))
    ink = [edge / side for edge, side in zip(shown.getbbox(), 2 * shown.size, strict=True)]
    assert parse(output.getvalue(), ".pdf").blocks[0].marks[0][1].box == pytest.approx(ink, abs=0.01)


def test_what_was_typed_into_a_form_is_read():
    def form(canvas):
        draw(canvas, lines("申請額"))
        canvas.acroForm.textfield(value="48000", x=150, y=716, height=18, fontSize=12, borderWidth=0)

    assert texts(form) == ["申請額\t48000"]


@pytest.mark.parametrize(
    ("text", "garbled"),
    [
        (RULE, False),
        ("Déjà vu à l'hôtel, Привет, α×β, 한국어", False),
        ("目次" + "·" * 60, False),
        (RULE.encode("cp932").decode("latin-1"), True),
        ("ग़ு͔Βͬͨࣾһ͸ྖऩॻΛఴࣣ͑ͯ೔Ҏ಺ʹ", True),
        ("!\"#$%&'()*+,-./0123", True),
        ("\ue001\ue002あ", True),
    ],
    ids=range(7),
)
def test_a_garbled_text_layer_is_noticed(text, garbled):
    assert is_garbled(text) is garbled


def test_a_garbled_page_goes_to_ocr_and_not_into_the_index():
    document = parse(pdf(lambda canvas: canvas.drawString(60, 700, "ÂèÈñÍïÅÙÇçÊæÐðÑ")), ".pdf", Context(ocr=False))
    assert (document.text, [warning.problem for warning in document.warnings]) == ("", [Problem.AWAITS_OCR])


def test_real_ruled_tables_give_the_right_cell():
    rules = rows_of(read_file(shared("documents/pdf/mhlw_model_work_rules.pdf"), Context(ocr=False)))
    assert next(row for row in rules if row.get("週所定労働日数") == "3日")["勤続期間 2年6か月"] == "6日"
    assert next(row for row in rules if row.get("勤続期間") == "付与日数")["3年6か月"] == "14日"
    accounts = rows_of(read_file(shared("documents/pdf/tabula_twotables.pdf")))
    assert next(row for row in accounts if row.get("") == "当期純利益")["株主資本 利益剰余金"] == "1,269"
