import os

import pytest

from support.documents import write

QUESTION = "通勤手当の上限はいくらですか"


def rules(amount, effective=""):
    supplement = f"\n附則\nこの規則は、{effective}から施行する。" if effective else ""
    return f"（休日）\n第1条 休日は土曜日と日曜日とする。\n（通勤手当）\n第2条 通勤手当は、月額{amount}を上限として実費を支給する。{supplement}"


@pytest.mark.parametrize(
    "files",
    [
        {"規則_2019.txt": rules("3万円", "令和6年4月1日"), "規則_2023.txt": rules("2万円", "平成31年4月1日")},
        {"規則_R6.txt": rules("3万円"), "規則_20190401.txt": rules("2万円")},
        {"規則_改訂版.txt": rules("3万円"), "規則.txt": rules("2万円")},
        {"規則 v10.txt": rules("3万円"), "規則 v9.txt": rules("2万円")},
        {"規則.txt": rules("3万円"), "旧/規則.txt": rules("2万円")},
        {"規則.txt": rules("2万円"), "規則(1).txt": rules("3万円")},
        {"規則_最新.txt": rules("2万円"), "規則.txt": rules("3万円")},
        {"甲.txt": rules("3万円", "2024年4月1日"), "乙.txt": rules("2万円", "2019年4月1日")},
        {"規則.txt": rules("3万円", "2024年4月1日"), "規則_次期.txt": rules("2万円", "2099年4月1日")},
    ],
    ids=[
        "text before name",
        "name before time",
        "revised",
        "edition",
        "old folder",
        "time",
        "time before 最新",
        "other names",
        "not yet in force",
    ],
)
def test_the_version_in_force_answers_and_the_other_is_named(shelf, files):
    answer = shelf(files).ask(QUESTION)
    assert "3万円" in answer.answer
    assert not any("2万円" in quote.text for quote in answer.evidence)
    (older,) = answer.evidence[0].older
    assert "2万円" in older.text
    assert older.path.name in answer.cautions()[-1]
    assert [bool(hit.newer) for hit in answer.hits[:2]] == [False, True]


@pytest.mark.parametrize(
    "question", ["2019年の通勤手当の上限", "平成31年の規則の通勤手当は？", "通勤手当の上限が2万円の規則"]
)
def test_a_question_can_pick_the_older_one(shelf, question):
    best = (
        shelf({"規則_旧.txt": rules("2万円", "2019年4月1日"), "規則.txt": rules("3万円", "2024年4月1日")})
        .search(question)
        .evidence[0]
    )
    assert ("2万円" in best.text, best.older) == (True, ())


def test_of_files_copied_together_the_one_called_latest_answers(library, documents):
    for second, (name, amount) in enumerate({"規則_最新.txt": "3万円", "規則.txt": "2万円"}.items()):
        os.utime(write(documents / name, rules(amount)), (1_700_000_000 + second,) * 2)
    library.index(documents, keywords_only=True)
    assert "3万円" in library.ask(QUESTION).answer


def test_copies_are_one_hit_that_lists_them(shelf):
    found = shelf({"規則.txt": rules("3万円"), "控え/写し.txt": rules("3万円"), "規則(1).txt": rules("3万円")}).search(
        QUESTION
    )
    (hit,) = [hit for hit in found.hits if "3万円" in hit.text]
    assert {path.name for path in (hit.path, *hit.copies)} == {"規則.txt", "写し.txt", "規則(1).txt"}
    assert hit.older == ()


def test_what_did_not_change_is_not_said_to_differ(shelf):
    best = shelf({"規則_2019.txt": rules("2万円"), "規則_2024.txt": rules("3万円")}).search("休日はいつ").evidence[0]
    assert (best.path.name, best.older, [path.name for path in best.copies]) == ("規則_2024.txt", (), ["規則_2019.txt"])


@pytest.mark.parametrize(
    "names", [("東京支店", "大阪支店"), ("就業規則", "パート就業規則"), ("就業規則", "就業規則（嘱託）")]
)
def test_documents_that_share_a_template_are_not_versions(shelf, names):
    files = {f"{name}.txt": f"{name}\n" + rules(f"{n}万円", f"202{n}年4月1日") for n, name in enumerate(names, start=2)}
    found = shelf(files).search(QUESTION)
    assert {quote.path.stem for quote in found.evidence[:2]} == set(names)
    assert not any(quote.older for quote in found.evidence)


@pytest.mark.parametrize(
    "files",
    [
        {
            "規則.txt": rules("3万円", "2025年4月1日") + "第9条は2099年4月1日から施行する。",
            "規則_旧.txt": rules("2万円", "2018年4月1日"),
        },
        {"規則.txt": rules("3万円", "2020年4月1日"), "規則_改定案.txt": rules("2万円", "2024年4月1日")},
        {"規則_2024.txt": rules("3万円"), "規則_2099年4月.txt": rules("2万円")},
        {"2024/規則.txt": rules("3万円"), "2019/規則.txt": rules("2万円")},
        {
            "規則_2024.txt": "通勤手当の上限は3万円とする。",
            "規則_2019.txt": "通勤手当は、月額2万円を上限として実費を支給する。",
        },
    ],
    ids=["one clause still to come", "draft", "future name", "year folders", "reworded"],
)
def test_less_obvious_older_versions_do_not_answer(shelf, files):
    answer = shelf(files).ask("通勤手当は上限いくらまで支給されますか")
    assert "3万円" in answer.answer
    assert "2万円" not in answer.answer


@pytest.mark.parametrize("question", ["2022年の通勤手当の上限は？", "改定前の通勤手当の上限は？"])
def test_a_past_time_gets_the_version_of_that_time_with_a_caution(shelf, question):
    answer = shelf({"規則_2019.txt": rules("2万円"), "規則_2024.txt": rules("3万円")}).ask(question)
    assert "2万円" in answer.answer.split("\n")[0]
    assert any("older version" in caution and "規則_2024.txt" in caution for caution in answer.cautions())


def test_a_rule_that_was_deleted_comes_with_a_caution(shelf):
    files = {
        "規則_2019.txt": rules("3万円") + "\n（皆勤手当）\n第3条 皆勤手当は5,000円とする。",
        "規則_2024.txt": rules("3万円"),
    }
    assert shelf(files).ask("皆勤手当はいくら").citations[0].newer.name == "規則_2024.txt"


@pytest.mark.parametrize(
    ("names", "question"),
    [
        (("大阪支店/規則", "東京本社/規則"), "大阪支店の通勤手当の上限は？"),
        (("第1工場_規則", "第2工場_規則"), "第1工場の通勤手当の上限は？"),
        (("請求書_202404", "請求書_202405"), "2024年4月の通勤手当は？"),
    ],
)
def test_other_sites_and_other_months_are_not_older_versions(shelf, names, question):
    evidence = (
        shelf({f"{name}.txt": rules(f"{n}万円") for n, name in enumerate(names, start=2)}).search(question).evidence
    )
    assert "2万円" in next(quote.text for quote in evidence if "万円" in quote.text)
    assert not any(quote.older or quote.newer for quote in evidence)
