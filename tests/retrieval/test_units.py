"""An answer is a whole unit, in the document's order, and never a title or a scrap."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fumikura import extract
from fumikura.japanese.normalize import squeeze

STEPS = ["電源を入れる。", "暗証番号を入力する。", "釣銭を数える。", "日報を印刷する。"]
NUMBERED = "# レジの開け方\n" + "\n".join(f"{n}. {step}" for n, step in enumerate(STEPS, 1))
HEADED = "# レジの開け方\n" + "\n".join(f"## 手順{n}\n{step}" for n, step in enumerate(STEPS, 1))
CIRCLED = "レジの開け方は次のとおり。\n" + "\n".join(mark + step for mark, step in zip("①②③④", STEPS, strict=True))
OTHER = {"休憩室.txt": "休憩室の冷蔵庫は金曜日に空にする。"}


def steps_in(answer):
    return sorted((step for step in STEPS if step in answer.answer), key=answer.answer.index)


@pytest.mark.parametrize("manual", [NUMBERED, HEADED, CIRCLED], ids=["numbered", "headed", "circled"])
def test_all_the_steps_come_in_order(shelf, manual):
    answer = shelf({"店舗.md": manual} | OTHER).ask("レジの開け方")
    assert (steps_in(answer), answer.kind) == (STEPS, "steps")


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("レジで暗証番号を入力したあとは？", STEPS[1:3]),
        ("レジの手順4は", STEPS[3:]),
        ("レジを開けるときは最初に何をする", STEPS[:1]),
    ],
)
def test_one_step_can_be_asked_for(shelf, question, expected):
    evidence = shelf({"店舗.md": NUMBERED} | OTHER).ask(question, evidence_chars=1).evidence
    assert [step for step in STEPS if any(step in quote.text for quote in evidence)] == expected


def test_a_cut_list_says_how_many_items_remain(shelf):
    items = [f"・{n}号棟の非常用発電機と、その燃料タンクおよび配管の全体" for n in range(1, 61)]
    answer = shelf({"点検.txt": "\n".join(["点検の対象は次のとおりとする。", *items])}).ask("点検の対象の一覧")
    shown = [item for item in items if item in answer.answer]
    assert shown == items[: len(shown)] != items
    assert answer.answer.startswith("点検の対象は")
    assert answer.answer.endswith(f"({len(items) - len(shown)} more not shown)")


def test_a_faq_gives_its_answer_and_not_its_question(shelf):
    faq = "Q1. 名札をなくしました。\nA1. 総務で再発行します。実費500円がかかります。\n\nQ2. 傘は借りられますか。\nA2. 受付にあります。"
    answer = shelf({"よくある質問.txt": faq}).ask("名札をなくした").answer
    assert "再発行します。実費500円" in answer
    assert "傘" not in answer


def test_the_appendix_that_a_sentence_points_to_comes_with_it(shelf):
    rules = "# 第5条（祝金）\n祝金は、別表のとおり支給する。\n# 第6条（届出）\n届は総務へ出す。\n# 別表\n|区分|額|\n|-|-|\n|結婚|30,000円|\n|出産|10,000円|"
    answer = shelf({"規程.md": rules}).ask("祝金はどのように支給する？").answer
    assert "30,000円" in answer and "10,000円" in answer


@pytest.mark.parametrize(
    ("question", "expected"),
    [("九州の配送料", ["九州"]), ("関東と九州の配送料", ["関東", "九州"]), ("配送料の一覧", ["関東", "近畿", "九州"])],
)
def test_a_table_gives_the_rows_that_are_named_and_no_others(shelf, question, expected):
    table = "配送料は次の表による。\n\n|地域|配送料|\n|-|-|\n|関東|800円|\n|近畿|900円|\n|九州|1,400円|"
    answer = shelf({"料金.md": table, "支店.txt": "関東に支店がある。"}).ask(question).answer
    assert [region for region in ("関東", "近畿", "九州") if region in answer] == expected


def test_titles_headers_greetings_and_scraps_are_no_answer(shelf):
    mail = (
        "From: 総務 <soumu@example.com>\nSubject: 駐車場\nContent-Type: text/plain; charset=utf-8\n\n"
        "お世話になっております。\n駐車場は来週から北側を使います。\nよろしくお願いいたします。\n―――\n駐車場管理係\nTEL 000-0000"
    )
    files = {"案内.md": "駐車場のご案内\n\n3\n\n# 料金\n|駐車場|月額|\n|-|-|\n|北|5,000円|", "連絡.eml": mail}
    quoted = {quote.text for quote in shelf(files).search("駐車場").evidence}
    assert quoted == {"駐車場は来週から北側を使います。", "北\t5,000円"}


LINES = [
    "# 手順",
    "## 手順1",
    "## 手順2",
    "1. 鍵を開ける。",
    "2. 鍵を返す。",
    "・鍵",
    "(1) 鍵",
    "次のとおり。",
    "※鍵は除く。",
]
LINES += [
    "ただし、鍵は別表による。",
    "# 別表",
    "|鍵|数|\n|-|-|\n|甲|1|",
    "Q. 鍵は？",
    "鍵",
    "3",
    "―――",
    "",
    "それは鍵である。",
]


@pytest.mark.slow
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.lists(st.sampled_from(LINES), max_size=12))
def test_whatever_the_layout_quotes_are_verbatim_and_none_comes_twice(shelf, documents, lines):
    library = shelf({"a.md": "\n".join(["鍵は守衛が持つ。", *lines])})
    whole = squeeze(extract(documents / "a.md"))
    for question in ("鍵", "鍵の手順", "鍵を開けたあとは", "鍵の一覧"):
        evidence = library.search(question).evidence
        assert all(squeeze(quote.text) in whole for quote in evidence)
        assert len({(quote.passage_id, quote.start) for quote in evidence}) == len(evidence) > 0
