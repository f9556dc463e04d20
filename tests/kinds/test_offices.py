"""Small offices whose decisions change in many styles of minutes, notices and mail."""

import random
from contextlib import suppress
from pathlib import Path

import pytest

from fumikura import BadRequest, Library
from support.offices import copy_files, read_cases

pytestmark = pytest.mark.slow

OFFICES = Path(__file__).with_name("offices")


@pytest.mark.parametrize("office", sorted(OFFICES.glob("*/")), ids=lambda path: path.name)
def test_what_was_replaced_never_leads_a_certain_answer(office, tmp_path):
    cases = [case for case in read_cases(office) if case.kind == "latest" and case.must_not]
    with Library() as library:
        library.index(copy_files(office, tmp_path / "files"), keywords_only=True)
        answers = [(case, library.ask(case.question)) for case in cases]
    assert [case.question for case, answer in answers if answer.certain and not case.is_right(answer)] == []
    assert sum(case.is_right(answer) for case, answer in answers) >= 0.8 * len(cases)


def test_no_mixture_of_the_words_that_choose_a_kind_fails(tmp_path):
    words = "請求書 見積 規程 議事録 契約 忘年会 ドラレコ 11月 先月 2/30 の と で は を 、 ？ 合計 どこ いつ いくら 誰 当初の 前回の 改定前"
    words += (
        " 最新の 経緯 何が変わった それぞれ どう違う 要約 自動更新 満了する 担当者の 内線 10万円以上 以降 までの 「 ）"
    )
    chance = random.Random(1)
    with Library() as library:
        library.index(copy_files(OFFICES / "depot", tmp_path / "files"), keywords_only=True)
        for _ in range(150):
            question = "".join(chance.choices(words.split(), k=chance.randint(1, 6)))
            with suppress(BadRequest):  # Such as a summary of no one document.
                answer = library.ask(question)
                assert bool(answer.answer) == bool(answer.citations), question
