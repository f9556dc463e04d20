import pytest

from fumikura.retrieval.kinds.parts.splitting import split
from fumikura.retrieval.question.parsing import parse_question
from support.papers import minutes

FILES = {
    "北山電機_基本契約.md": "# 検収\n検収の期間は納入後10日とする。\n# 支払\n代金は翌月末に支払う。",
    "ミドリ製菓_基本契約.md": "# 検収\n検収の期間は納入後5日とする。\n# 支払\n代金は翌々月10日に支払う。",
    "手引き.md": "# 名刺\n名刺の発注は総務課の井上さんが担当します。\n# 来客\n来客にはお茶と菓子を出します。\n"
    "# 制服\n制服の貸与は2着までです。",
    "名簿.csv": "氏名,部署,内線\n青木 一郎,営業課,201\n井上 花子,総務課,305\n上田 次郎,経理課,410\n",
    "6月.md": minutes(
        "2024年6月3日", ("懇親会", "懇親会は7月12日に開く。懇親会の会費は5,000円とする。幹事は青木さん。")
    ),
    "7月.md": minutes("2024年7月1日", ("懇親会", "懇親会の会費は4,000円に変更する。\n幹事は上田さんに交代する。")),
}


@pytest.mark.parametrize(
    ("question", "wordings"),
    [
        ("部長と課長の日当はいくら？", ["部長の日当はいくら", "課長の日当はいくら"]),
        ("東京と大阪の宿泊費、どっちが高い？", ["東京の宿泊費", "大阪の宿泊費"]),
        ("忘年会の日時と場所は？", ["忘年会の日時", "忘年会の場所"]),
        ("日当と宿泊費と交通費を教えて", ["日当", "宿泊費", "交通費"]),
        ("出産したときの休暇と祝金", ["出産したときの休暇", "出産したときの祝金"]),
        ("倉庫の住所と、本社の電話番号", ["倉庫の住所", "本社の電話番号"]),
        ("育休は何日で、給付はいくら？", ["育休は何日", "育休の給付はいくら?"]),
        ("賞与はいつ？あといくら？", ["賞与はいつ?", "賞与 いくら?"]),
        ("合宿は何日で何名？", ["合宿は何日?", "合宿は何名?"]),
        ("今期の目標と前期の実績", ["今期の目標", "前期の実績"]),
        ("研修生はいつから何人来る？", ["研修生はいつから来る?", "研修生は何人来る?"]),
    ],
)
def test_each_part_keeps_what_the_parts_share(question, wordings):
    assert [part.wordings[0] for part in split(parse_question(question)).parts] == wordings


@pytest.mark.parametrize(
    "question",
    [
        "北山電機との契約の期間",
        "上司と相談するのはいつ？",
        "土曜と日曜に出勤したら手当は？",
        "昼休みは何時から何時まで？",
        "有給と代休は併用できる？",
        "4月と5月の合計",
        "遅刻すると給料は減る？",
    ],
)
def test_one_question_is_left_whole(question):
    assert split(parse_question(question)) is None


def test_two_documents_are_each_cited(office):
    answer = office.ask("北山電機とミドリ製菓で検収の期間はどう違う？")
    assert answer.answer.splitlines() == [
        "【北山電機】検収の期間は納入後10日とする。",
        "【ミドリ製菓】検収の期間は納入後5日とする。",
    ]
    assert [answer.evidence[s.sources[0]].path.stem[:2] for s in answer.sentences] == ["北山", "ミド"]
    assert answer.certain


def test_each_part_has_its_own_latest_word(office):
    day, fee = office.ask("懇親会はいつで、会費はいくら？").answer.splitlines()
    assert "7月12日" in day
    assert "4,000円" in fee


def test_a_part_that_is_not_found_is_named(office):
    answer = office.ask("北山電機と南海運輸の検収の期間は？")
    assert (answer.certain, answer.missing) == (False, ["南海運輸"])
    assert "10日" in answer.answer


def test_two_words_that_a_document_joins_are_one_matter(office):
    assert office.ask("来客のお茶と菓子は？").composed is None


def test_a_person_is_found_first_and_then_looked_up(office):
    answer = office.ask("名刺を発注する人の内線は？")
    assert "305" in answer.answer
    assert [quote.path.name for quote in answer.citations] == ["名簿.csv", "手引き.md"]


def test_the_person_is_the_one_that_the_latest_word_names(office):
    assert office.ask("懇親会の幹事の内線は？").composed.value == "410"
