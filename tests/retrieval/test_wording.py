"""A question's own words: filler, everyday vocabulary, misconversions and kana."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fumikura.library.passages.index_terms import WORD_MARK
from fumikura.retrieval.question.parsing import parse_question
from fumikura.retrieval.question.synonyms import DICTIONARY
from fumikura.retrieval.question.wording import Role

RULES = """# 賞与
賞与は、毎年6月と12月に支給する。
# 転居
転居したときは、10日以内に住所変更届を出す。
# 忌引
父母が死亡したときの忌引は、6日とする。
# 祖父母
祖父の場合は、2日とする。
# 貸付
貸付金の上限は、50万円とする。
# 申請
経費の精算は、月末までに行う。
# 機器
プリンターのトナーは倉庫にある。
# 担当
伊東が鍵を保管する。
"""


def subject(question):
    roles = parse_question(question).roles
    return [term.removeprefix(WORD_MARK) for term, role in roles.items() if role is not Role.LOOSE]


@pytest.mark.parametrize(
    ("casual", "bare"),
    [
        ("副業ってOK？", "副業"),
        ("副業しても大丈夫？", "副業"),
        ("結局、会場はどこ", "会場"),
        ("やっぱり会場ってどこだっけ", "会場"),
        ("田中さんの内線を教えて", "田中の内線"),
        ("内線について説明してください", "内線"),
        ("すみません、定年は何歳ですか。よろしくお願いします。", "定年"),
        ("日当いくら", "日当"),
    ],
)
def test_filler_is_not_searched_for(casual, bare):
    assert subject(casual) == subject(bare) != []


@pytest.mark.parametrize(("question", "word"), [("OK品の置き場", "ok"), ("新人に教える内容", "教える")])
def test_the_same_words_count_where_they_are_the_subject(question, word):
    assert set(subject(word)) < set(subject(question))


def test_this_year_and_last_choose_between_years(shelf):
    year = date.today().year
    places = {year - 1: "熱海", year: "箱根", year - 2: "日光"}
    library = shelf({"記録.txt": "\n".join(f"{y}年の研修は{place}で行う。" for y, place in places.items())})
    assert "箱根" in library.search("今年の研修はどこ").evidence[0].text
    assert "熱海" in library.search("去年の研修はどこ").evidence[0].text


@pytest.mark.parametrize(
    ("question", "expected"),
    [("ボーナスはいつ", "6月"), ("引っ越ししたらどうする", "住所変更届"), ("父が死亡したときは何日", "6日")],
)
def test_everyday_words_find_the_formal_ones(shelf, question, expected):
    assert expected in shelf({"規則.md": RULES}).search(question).evidence[0].text


@pytest.mark.parametrize(
    ("question", "taken_as", "expected"),
    [
        ("貸付金の上弦は", {"上弦": "上限"}, "50万円"),
        ("きびきは何日", {"きびき": "忌引"}, "6日"),
        ("経費の生産はいつまで", {"生産": "精算"}, "月末"),
        ("ぷりんたーのトナーはどこ", {"ぷりんたー": "プリンター"}, "倉庫"),
        ("プリタンーのトナーはどこ", {"プリタンー": "プリンター"}, "倉庫"),
    ],
)
def test_a_word_is_found_by_its_reading_and_the_answer_says_so(shelf, question, taken_as, expected):
    answer = shelf({"規則.md": RULES}).ask(question)
    assert expected in answer.answer
    assert answer.to_json()["taken_as"] == taken_as
    assert all(word in answer.readings()[0] for pair in taken_as.items() for word in pair)


@pytest.mark.parametrize("question", ["伊藤さんが保管する鍵は", "上弦の月はいつ", "経費の精算はいつまで"])
def test_what_is_spelt_as_meant_is_left_alone(shelf, question):
    assert shelf({"規則.md": RULES}).search(question).taken_as == {}


def test_a_japanese_question_finds_an_english_manual(shelf, granite, reranker):
    manual = "# Care\nReplace the battery every two years.\n# Warranty\nThe warranty lasts 18 months from purchase."
    library = shelf({"規則.md": RULES, "LX-9.md": manual})
    library.index()
    assert "two years" in library.search("電池はどのくらいで交換する？").evidence[0].text


def test_the_dictionary_finds_every_key_wherever_it_stands_in_its_table():
    lines = (DICTIONARY._folder / "spellings.tsv").read_text(encoding="utf-8").split("\n")
    rows = [line.split("\t") for line in lines if line]
    assert [key for key, *listed in (*rows[::37], rows[-1]) if list(DICTIONARY.spellings(key)) != listed] == []
    assert DICTIONARY.spellings("") == DICTIONARY.spellings("ンンンンン") == ()


@given(
    st.lists(st.sampled_from([*"何日当のはって？ 　さん12円Ａ-𠮷", "いくら", "教えて", "今年の", "令和"]), min_size=1)
)
def test_tokens_lie_in_order_in_the_question(pieces):
    question = parse_question("".join([*pieces, "。"]))
    assert all(question.plain[token.start : token.end] == token.word.surface for token in question.tokens)
    assert [token.start for token in question.tokens] == sorted({token.start for token in question.tokens})
