import json
from datetime import date, timedelta

import pytest

from fumikura import FumikuraError, Models, Scope
from support import downloads

FILES = {
    "総務/甲.txt": "会議室の予約は総務課が受け付ける。",
    "総務/乙.md": "予約した会議室は、使用後に清掃する。",
    "総務部外/丙.txt": "社用車の予約は前日までとし、会議には使わない。",
}
FIRST_DAY = date.fromtimestamp(1_700_000_000)


def stems(found):
    return "".join(sorted({hit.path.stem for hit in found.hits + found.evidence}, key="甲乙丙".index))


def test_filters(shelf, documents):
    library, second = shelf(FILES), FIRST_DAY + timedelta(1)
    scopes = {
        "甲乙": Scope(documents / "総務"),
        "乙丙": Scope([documents / "総務" / "乙.md", documents / "総務部外"]),
        "甲丙": Scope(types=["TXT"]),
        "乙": Scope(since=second, until=second),
        "甲": Scope(documents / "総務", ".txt"),
    }
    assert [stems(library.search("予約", scope=scope)) for scope in scopes.values()] == list(scopes)
    with pytest.raises(FumikuraError, match="Widen the search"):
        library.ask("予約", scope=Scope(types="pdf"))


def test_a_scope_holds_for_vectors_too(shelf, documents, minilm):
    library = shelf(FILES)
    library.index()
    assert stems(library.search("meeting room", scope=Scope(documents / "総務部外"))) == "丙"
    assert stems(library.search("会議室 -清掃")) == "甲丙"


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('"会議室の予約"', "甲"),
        ("予約 -会議室", "丙"),
        ('予約 -"総務課が" ', "乙丙"),
        ("“予約した”　－社用車", "乙"),
        ('"会議室の予約" は -清掃 ですか', "甲乙丙"),
        ("予約 -5", "甲乙丙"),
    ],
)
def test_phrases_and_exclusions_work_in_keywords_and_not_in_sentences(shelf, query, expected):
    assert stems(shelf(FILES).search(query)) == expected


def test_every_match_is_listed_past_any_top(shelf, command, documents):
    shelf({f"{n:03}.txt": f"第{n}回の{'防災' * (n % 2)}訓練を行った。" for n in range(260)})
    hits = json.loads(
        command(
            "search",
            "防災 訓練",
            "--all",
            "--json",
            "--folder",
            documents,
            "--type",
            "txt,md",
            "--since",
            "令和2年1月1日",
        ).stdout
    )["hits"]
    assert [hit["path"][-7:-4] for hit in hits] == [f"{n:03}" for n in range(1, 260, 2)]


def test_files_are_found_by_name_even_when_unreadable(shelf):
    library = shelf(
        {
            "座席表.txt": "窓側は営業課。",
            "案内.txt": "座席表は別の文書にある。座席表を見ること。",
            "賃貸契約書.pdf": "broken",
        }
    )
    assert library.search("座席表.txt").hits[0].path.name == "座席表.txt"
    found = library.search("賃貸契約書の期限は？")
    assert (found.hits[0].path.name, found.hits[0].text, found.answerable) == ("賃貸契約書.pdf", "", False)


@pytest.mark.slow
def test_a_reranker_favours_what_answers_until_it_is_removed(shelf, request):
    library = shelf({"a.txt": "駐車場の料金は、掲示板で知らせる。", "b.txt": "駐車場の料金は、かかりません。"})

    def chance_of_the_answer():
        evidence = library.search("駐車場の料金は無料ですか").evidence
        return sum(quote.chance for quote in evidence if quote.path.name == "b.txt")

    unaided, folder = chance_of_the_answer(), request.getfixturevalue("reranker")
    assert chance_of_the_answer() > max(unaided, 0.8)
    Models().remove(folder.name)
    assert chance_of_the_answer() == unaided


@pytest.mark.slow
def test_an_imported_reranker_that_knows_no_japanese_is_kept_with_a_warning(monitor, notices):
    model = Models().import_from(downloads.snapshot("cross-encoder/ms-marco-MiniLM-L6-v2"), monitor=monitor)
    assert model.role == "reranking"
    assert ["Japanese" in notice for notice in notices] == [True]
