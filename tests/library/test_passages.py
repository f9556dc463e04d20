from hypothesis import given
from hypothesis import strategies as st

from fumikura.japanese.normalize import squeeze
from fumikura.library.passages.cutting import TARGET_CHARS, split_passages
from fumikura.readers.document import place_at
from fumikura.readers.parsing import parse

PIECES = [
    "規則を定める。",
    "ただし、例外がある。",
    "あ" * 170,
    "、",
    "\n",
    "\n\n",
    "第1条 ",
    "（目的）",
    "第2章 総則\n",
    "𠮷",
    " ",
]
DOCUMENTS = st.lists(st.sampled_from(PIECES), max_size=40).map(lambda pieces: "始" + "".join(pieces))


def passages(text):
    return list(split_passages(parse(text.encode(), ".txt").blocks))


@given(DOCUMENTS)
def test_passages_hold_the_whole_text_once_and_in_order(text):
    found = passages(text)
    assert squeeze("".join(passage.text for passage in found)) == squeeze(text)
    assert all(len(passage.text) <= 4 * TARGET_CHARS for passage in found)


@given(DOCUMENTS)
def test_every_character_knows_its_line(text):
    expected = [number for number, line in enumerate(text.split("\n"), start=1) for _ in squeeze(line)]
    found = [place_at(p.marks, at).line for p in passages(text) for at, c in enumerate(p.text) if not c.isspace()]
    assert found == expected


def test_a_proviso_stays_with_its_rule_past_the_usual_length():
    rule = "い" * 280 + "とする。"
    for separator in ("", "\n"):
        assert len(passages(f"{rule}{separator}ただし、{'う' * 50}を除く。")) == 1
        assert len(passages(f"{rule}{separator}次に、{'う' * 50}を除く。")) == 2


def test_articles_are_not_mixed():
    assert [p.headings for p in passages("第1条 甲とする。\n第2条 乙とする。")] == [("第1条",), ("第2条",)]
