import csv
import io
import json

import pytest

from fumikura import BadRequest, SourceChanged, Viewer
from support.documents import write

LEDGER = "日付,得意先,金額（円）\n" + "".join(
    f"2025/5/1,{'青葉電機' if n % 2 else '白樺物産'},{n}\n" for n in range(100)
)


def parsed(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def test_the_export_has_numbers_that_add_up_to_the_answer_and_no_formula(office):
    header, *rows = parsed(office.rows_as_csv(office.ask("青葉電機の7月の売上")))
    assert [row[header.index("金額（円）")] for row in rows] == ["150000", "-3000"]
    assert parsed(office.rows_as_csv(office.ask("在庫が発注点を下回っているもの")))[2][1] == "'=1+1 テープ"
    with pytest.raises(BadRequest, match="no rows"):
        office.rows_as_csv(office.ask("旅費はいつまでに精算する？"))


def test_every_row_is_marked_and_exported_though_few_are_shown(library, documents):
    write(documents / "売上.csv", LEDGER)
    library.index(documents, keywords_only=True)
    answer = library.ask("青葉電機の売上の合計")
    assert answer.answer.startswith("2,500円") and len(answer.evidence) < 50
    assert len(parsed(library.rows_as_csv(answer))) == 1 + 50
    with Viewer(library.folder) as viewer:
        grid = viewer.original(viewer.text(answer.evidence[2]))
    assert grid.marked[0][0] == 6
    assert sorted({row for row, _ in grid.marked}) == list(range(2, 101, 2))
    write(documents / "売上.csv", LEDGER + "2025/5/2,青葉電機,1\n")
    library.index(keywords_only=True)
    with pytest.raises(SourceChanged):
        library.rows_as_csv(answer)


def test_the_command_line_prints_the_rows(office, command):
    done = command("--library", office.folder, "ask", "銀河食品の売上の合計", "--csv")
    assert [row[0] for row in parsed(done.stdout)] == ["伝票番号", "A-105", "A-107"]
    assert "85,000円" in done.stderr
    assert "--json" in command("--library", office.folder, "ask", "売上", "--csv", "--json", code=1).stderr


def test_a_question_that_fails_does_not_end_a_batch(office, command, tmp_path):
    questions = ["売上" * 3000, "売上の合計"]
    batch = write(tmp_path / "questions.jsonl", "".join(json.dumps({"question": q}) + "\n" for q in questions))
    done = command("--library", office.folder, "ask", "--batch", batch, "--json", "--brief", code=1)
    failed, answered = map(json.loads, done.stdout.splitlines())
    assert failed["error"] and failed["answer"] is None
    assert (answered["answer"], answered["kind"], answered["certain"]) == ("400,000円", "total", True)
