import pytest

LIST = "入社するときは、次の書類を提出する。\n(1) 住民票の写し\n(2) 年金手帳\n提出先は総務課である。"


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        (
            "駐車場は北側にある。守衛室に予備の鍵がある。それは夜間に限り貸し出す。",
            "夜間に貸し出すものは？",
            ["守衛室に予備の鍵がある。それは夜間に限り貸し出す。"],
        ),
        (LIST, "年金手帳", ["入社するときは、次の書類を提出する。", "(2) 年金手帳"]),
        (LIST, "入社するときの書類は？", ["入社するときは、次の書類を提出する。\n(1) 住民票の写し\n(2) 年金手帳"]),
        (
            "第1条 昼の休憩は60分とする。\n2 前項の規定にかかわらず、繁忙期は45分とする。",
            "昼の休憩は何分？",
            ["第1条 昼の休憩は60分とする。\n2 前項の規定にかかわらず、繁忙期は45分とする。"],
        ),
    ],
    ids=["それ", "lead-in", "list", "exception"],
)
def test_a_sentence_brings_what_it_needs_whatever_the_budget(shelf, text, question, expected):
    assert [quote.text for quote in shelf({"a.txt": text}).ask(question, evidence_chars=1).evidence] == expected


def test_the_same_words_under_two_headings_are_two_facts(shelf):
    evidence = shelf({"a.md": "# 結婚休暇\n5日とする。\n# 忌引休暇\n5日とする。"}).search("休暇は何日").evidence
    assert {quote.headings for quote in evidence} == {("結婚休暇",), ("忌引休暇",)}


# Everyday wording against the sample documents: (question, what the first evidence holds). Model-labelled.
ANSWERED = [
    ("有休は何日前までに申請すればいいですか", "３営業日前"),
    ("給料日はいつ？", "翌月２５日"),
    ("テレワークは週に何日までできますか", "週２日"),
    ("結婚したら何日休めますか", "５日の特別休暇"),
    ("会社を辞めるときは退職届をいつまでに出しますか", "３０日前"),
    ("課長が出張したときのホテル代はいくらまで？", "12,000円"),
    ("レシートを紛失した場合はどうすればいい？", "支払証明書"),
    ("昼休みの休憩時間は？", "正午"),
    ("余った有給は翌年に繰り越せますか", "繰り越せる"),
    ("私物のUSBメモリを使ってもいいですか", "つないではいけません"),
    ("グリーン車に乗れるのは誰ですか", "役員はグリーン車"),
    ("出張から戻って何日以内に精算しますか", "7日以内"),
    ("在宅勤務手当はいくら", "２５０円"),
    ("始業は何時ですか", "午前９時"),
    (
        "先週大阪へ出張したのですが、雨が降っていて資料の入った重い荷物もあったため、駅から取引先までタクシーを使いました。この場合、タクシーの利用は認められますか。",
        "タクシーは",
    ),
]
ABSENT = [
    "ボーナスは年に何回出ますか",
    "育児休業は何歳まで取れますか",
    "社員寮の家賃はいくら？",
    "副業はできますか",
    "健康診断はいつですか",
    "海外出張のパスポート費用は誰が負担しますか",
    "退職金の計算方法を教えて",
    "明日の天気は？",
]


def test_everyday_questions_are_answered(sample_library):
    results = {question: sample_library.search(question) for question, _ in ANSWERED}
    assert [
        q for q, expected in ANSWERED if not (results[q].answerable and expected in results[q].evidence[0].text)
    ] == []


def test_what_the_documents_lack_is_not_certain_and_shows_the_nearest_passages(sample_library):
    assert [question for question in ABSENT if sample_library.search(question).certain] == []
    assert sample_library.search(ABSENT[1]).hits


def test_a_quoted_row_is_labelled_and_leaves_the_other_rows_out(sample_library):
    quoted = sample_library.ask("部長の宿泊費の上限はいくらですか").answer
    assert "役職: 部長、宿泊費の上限（1泊）: 14,000円、日当（1日）: 3,000円" in quoted
    assert "課長" not in quoted


def test_an_article_goes_on_to_what_follows_from_it(sample_library):
    evidence = sample_library.ask("年次有給休暇は何日もらえますか", evidence_chars=1).evidence
    assert evidence[0].text.startswith("第８条") and "以後は" in evidence[0].text


@pytest.mark.parametrize(
    "rest",
    [
        "\n２　ただし、競合他社は除く。",
        "申請は前日までに行う。ただし、競合他社は除く。",
        "\n２　届は総務課へ出す。\n３　第１項の規定にかかわらず、競合他社は除く。",
        "\n※競合他社は除く。",
    ],
)
def test_an_exception_is_kept_wherever_it_stands(shelf, rest):
    assert (
        "競合他社"
        in shelf({"a.txt": f"第1条 社員は副業を行うことができる。{rest}"})
        .ask("副業はできますか", evidence_chars=1)
        .answer
    )


@pytest.mark.parametrize(
    "question", ["今年の定年は何歳ですか", "うちの会社の定年は何歳？", "定年は何歳ですか。お手数ですが教えてください。"]
)
def test_courtesy_does_not_count_against_a_question(sample_library, question):
    found = sample_library.search(question)
    assert (found.answerable, "６５歳" in found.evidence[0].text) == (True, True)


def test_an_exception_under_a_repeated_heading_belongs_to_that_one(shelf):
    examples = (
        "（定年）\n第５条 定年は満七十歳の誕生日とする。\n\n"
        "（定年）\n第５条 退職の日は別に定める。\n２ 前項の規定にかかわらず、希望者は継続雇用する。\n"
    )
    evidence = shelf({"規程例.txt": examples}).ask("定年は何歳の誕生日ですか", evidence_chars=1).evidence
    assert [quote.text for quote in evidence] == ["第５条 定年は満七十歳の誕生日とする。"]
