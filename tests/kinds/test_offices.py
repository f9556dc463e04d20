"""Small offices whose decisions change in many styles of minutes, notices and mail."""

from pathlib import Path

import pytest

from fumikura import Library
from support.offices import copy_files, read_cases


@pytest.mark.parametrize("office", sorted(Path(__file__).with_name("offices").glob("*/")), ids=lambda path: path.name)
def test_what_was_replaced_never_leads_a_certain_answer(office, tmp_path):
    cases = [case for case in read_cases(office) if case.kind == "latest" and case.must_not]
    with Library() as library:
        library.index(copy_files(office, tmp_path / "files"), keywords_only=True)
        answers = [(case, library.ask(case.question)) for case in cases]
    assert [case.question for case, answer in answers if answer.certain and not case.is_right(answer)] == []
    assert sum(case.is_right(answer) for case, answer in answers) >= 0.8 * len(cases)
