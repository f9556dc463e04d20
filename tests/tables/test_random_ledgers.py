import random
import re
from decimal import Decimal

import pytest

from support.documents import write
from support.ledgers import random_ledger, random_question

pytestmark = pytest.mark.slow

QUESTIONS = 25


def is_right(value, asked):
    if asked.number is None:
        return False
    if not (
        found := re.fullmatch(r"(about )?([-△▲(¥￥]*)([\d,.]+)\)?(.*)", value.replace("－", "-").replace("，", ","))
    ):
        return value == "No row meets the conditions." and not asked.number
    number = Decimal(found[3].replace(",", "")) * (-1 if found[2].strip("¥￥") else 1)
    allowed = Decimal("0.5") if found[1] else 0
    return abs(number - asked.number) <= allowed and (found[4] or "円" * ("￥" in value)) == asked.unit


@pytest.mark.parametrize("seed", range(12))
def test_a_certain_answer_is_never_a_wrong_number_and_most_answers_are_certain(library, documents, seed):
    rng = random.Random(seed)
    ledger = random_ledger(rng)
    write(documents / ledger.name, ledger.data)
    library.index(documents, keywords_only=True)
    certain = known = 0
    for _ in range(QUESTIONS):
        asked = random_question(rng, ledger)
        answer = library.ask(asked.question, brief=True)
        is_stated = answer.certain and answer.is_from_table
        assert not is_stated or is_right(answer.answer, asked) or says_none(answer, asked), (asked, answer.answer)
        certain, known = certain + is_stated, known + bool(asked.number)
    assert certain >= 0.7 * known


def says_none(answer, asked):
    return answer.answer == "No row meets the conditions." and asked.number is None and not answer.has_rows
