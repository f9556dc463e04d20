import pytest
from hypothesis import given
from hypothesis import strategies as st

from fumikura import save_user_synonyms
from fumikura.japanese.spelling import canonical
from fumikura.library.passages.index_terms import WORD_MARK, index_terms

# (as asked, as written, look-alikes). Model-labelled.
CASES = [
    ("2020年度", "令和２年度", "令和３年度", "平成２年度"),
    ("平成元年", "1989年", "2019年", "1990年"),
    ("R7", "2025年", "2007年", "2024年"),
    ("2023年4月1日", "R5.4.1", "R5.4.11", "R4.5.1"),
    ("第二十三条", "第２３条", "第２条", "第３２条"),
    ("第5条の2", "第五条の二", "第五条", "第二条の五"),
    ("12万5千円", "125,000円", "12,500円", "120,000円"),
    ("XR-500B", "ＸＲ‐５００Ｂ", "XR-5000B", "XR-500"),
    ("xr500b", "XR-500B", "XR-500C", "XS-500B"),
    ("渡辺", "渡邊", "渡部", "田辺"),
    ("たかはし", "髙橋", "高田", "橋本"),
    ("見積書", "見積もり書", "見本書", "積算書"),
    ("取り扱い", "取扱", "取引", "取り消し"),
    ("ルーター", "ルータ", "ルート", "ルーペ"),
    ("ヴェンダーロックイン", "ベンダーロックイン", "ベンチ", "カレンダー"),
    ("りんご", "林檎", "蜜柑", "林道"),
    ("残業", "時間外労働", "深夜労働", "残高"),
    ("年次有給休暇", "年休", "年金", "休憩"),
    ("安全衛生委員会", "安 全 衛生 委\n員 会", "安全委員", "衛生会議"),
]


@pytest.mark.parametrize(("asked", "written", "like", "alike"), CASES, ids=[case[0] for case in CASES])
def test_another_spelling_beats_its_look_alikes(shelf, asked, written, like, alike):
    library = shelf(
        {
            f"{name}.txt": f"{term}の資料は倉庫にある。"
            for name, term in zip("甲乙丙", (like, written, alike), strict=True)
        }
    )
    found = library.search(f"{asked}の資料")
    assert (found.hits[0].path.stem, found.answerable) == ("乙", True)


def test_an_offices_own_terms_work_at_once(shelf):
    library = shelf({"a.txt": "経営企画室は三階にある。", "b.txt": "情報システム課は五階にある。"})
    assert not library.search("電算はどこ").answerable
    save_user_synonyms("# 社内の呼び名\n情報システム課、電算\n")
    assert library.search("電算はどこ").evidence[0].path.name == "b.txt"


def test_an_article_is_found_itself_before_those_that_cite_it(shelf):
    library = shelf(
        {
            "規程.txt": "第2条 第12条の許可は、第12条の様式による。\n第12条（兼業）\n会社の許可を受ける。\n第120条 廃止する。"
        }
    )
    assert library.search("第12条").hits[0].headings == ("第12条（兼業）",)


@given(st.text("令和平成R元年月日第条の十二三万円012,./- \nｱＡ髙", max_size=25))
def test_terms_are_never_query_syntax(text):
    assert all(term.removeprefix(WORD_MARK).isalnum() for term in index_terms(text))


@given(st.integers(1, 30), st.integers(1, 12), st.integers(1, 28))
def test_every_way_of_writing_a_day_ends_the_same(year, month, day):
    ways = (f"平成{year}年{month}月{day}日", f"H{year}.{month}.{day}", f"{1988 + year}/{month:02}/{day:02}")
    assert {canonical(way).split()[-1] for way in ways} == {f"{1988 + year}年{month}月{day}日"}
