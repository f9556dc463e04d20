import json

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from fumikura.japanese.normalize import fold, squeeze
from fumikura.readers.context import Context
from fumikura.readers.parsing import parse, read_file
from fumikura.readers.problems import Problem, ReadError
from support.documents import draw, lines, pdf, shared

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
