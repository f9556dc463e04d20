import pytest

PAPERS = {
    "賃貸契約_本社.txt": "本社の賃料は月額30万円とする。\n敷金は90万円とする。",
    "賃貸契約_倉庫.txt": "倉庫の賃料は月額12万円とする。\n敷金は24万円とする。",
    "電気代.txt": "10月の電気代は41,000円だった。\n11月の電気代は46,500円だった。\n11月の水道代は8,200円だった。",
    "係.txt": "防火管理者は山本が務める。",
    "内線.md": "|氏名|内線|\n|-|-|\n|小川|310|\n|山本|325|",
    "休暇.txt": "夏季休暇は3日とする。",
}


@pytest.mark.parametrize(
    ("earlier", "question", "expected", "unwanted"),
    [
        ("倉庫の賃料は？", "敷金は？", "24万円", "90万円"),
        ("本社の賃料は？", "敷金は？", "90万円", "24万円"),
        ("本社の賃料は？", "じゃあ倉庫は？", "12万円", "30万円"),
        ("防火管理者は誰？", "その人の内線は？", "325", "310"),
        ("10月の電気代は？", "11月は？", "46,500円", "41,000円"),
    ],
)
def test_what_was_cited_is_kept_and_a_condition_is_replaced(shelf, earlier, question, expected, unwanted):
    library = shelf(PAPERS)
    for after in (earlier, library.ask(earlier)):
        first = library.ask(question, after=after).evidence[0].text
        assert expected in first and unwanted not in first


def test_conditions_do_not_pile_up_over_a_conversation(shelf):
    library, answer = shelf(PAPERS), None
    for question in ("10月の電気代は？", "11月は？", "水道代は？"):
        answer = library.ask(question, after=answer)
    assert "8,200円" in answer.evidence[0].text
    assert "10月" not in answer.searched and "電気" not in answer.searched


@pytest.mark.parametrize("question", ["夏季休暇は何日ですか", "倉庫の賃料はいくら？"])
def test_a_complete_question_is_not_chained(shelf, question):
    assert shelf(PAPERS).ask(question, after="10月の電気代は？").searched is None
