import pytest
from hypothesis import given
from hypothesis import strategies as st

from fumikura.library.facts.extraction import extract_facts
from fumikura.library.facts.lines import StoredText, Text
from fumikura.library.passages.cutting import split_passages
from fumikura.readers.parsing import parse
from support.documents import lines, pdf
from support.office import xlsx


def stored(content, suffix):
    passages = split_passages(parse(content.encode() if isinstance(content, str) else content, suffix).blocks)
    return [StoredText(n, p.text, p.body_start, p.columns, "".join(p.headings[-1:])) for n, p in enumerate(passages)]


def facts(content, name="a.txt"):
    return extract_facts(Text(stored(content, name[name.rindex(".") :])), name).values


def check(content, expected, name="a.txt"):
    found = facts(content, name)
    assert {key: found.get(key) for key in expected} == expected


INVOICE = (
    "御　請　求　書",
    "請求番号：Ａ－００４３　発行日：令和８年３月３１日",
    "見本商事株式会社　御中",
    "有限会社例示工業　TEL 03-0000-0000",
    "件名：看板の製作",
    "ご請求金額　￥１１０，０００－（税込）",
    "お支払期限　2026/4/30",
)
STATED = {
    "title": "御請求書",
    "kind": "invoice",
    "number": "A-0043",
    "date": "2026-03-31",
    "date_from": "text",
    "addressee": "見本商事株式会社",
    "issuer": "有限会社例示工業",
    "subject": "看板の製作",
    "total": 110000,
    "due": "2026-04-30",
}


def test_an_invoice_gives_the_same_facts_in_each_format():
    check("\n".join(INVOICE), STATED, "2020年1月.txt")
    check(xlsx([[line] for line in INVOICE]), STATED, "a.xlsx")
    check(pdf(lines(*INVOICE)), STATED, "a.pdf")


def test_each_fact_can_be_quoted():
    passages = stored("\n".join(INVOICE), ".txt")
    sources = extract_facts(Text(passages), "a.txt").sources
    quotes = {name: passages[at].text[start:end] for name, (at, start, end) in sources.items()}
    assert quotes.keys() == STATED.keys() - {"date_from"}
    assert (quotes["date"], quotes["total"], quotes["number"]) == (
        "令和８年３月３１日",
        "￥１１０，０００",
        "Ａ－００４３",
    )


def test_values_may_stand_under_their_labels():
    rows = [["請求書"], ["見本商事 御中"], ["前回請求額", "今回請求額", "支払期限"], [5000, 33000, "2026/5/31"]]
    check(xlsx(rows), {"total": 33000, "due": "2026-05-31", "addressee": "見本商事"}, "a.xlsx")


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("小計 100,000\n消費税 10,000\n合計 110,000", 110000),
        ("合計 100,000円\n消費税 10,000円\n総合計 110,000円", 110000),
        ("合計 100,000円\n消費税 10,000円", None),
        ("合計金額 100,000円（税抜）", None),
        ("前回請求額 5,000円\n合計 8,000円", 8000),
        ("ご請求金額 ▲3,300円", -3300),
        ("ご請求金額 金壱拾万円也", 100000),
        ("合計 $1,200", None),
        ("通貨 USD\n合計 1,200", None),
        ("合計 12 個\n金額は別紙", None),
        ("ご請求金額 1,100円\n請求書\n別の商店 御中\nご請求金額 2,200円", None),
    ],
)
def test_the_total_is_the_one_with_tax_or_is_not_known(text, total):
    check(f"請求書\n見本商事 御中\n{text}", {"kind": "invoice", "total": total})


@pytest.mark.parametrize(
    ("text", "issuer", "addressee"),
    [
        ("見本商事株式会社\n経理部 山田 太郎 様\n例示工業株式会社", "例示工業株式会社", "見本商事株式会社"),
        ("(株)見本商事御中\n株式会社 例示工業", "株式会社 例示工業", "(株)見本商事"),
        ("山田 太郎 様\n振込先 株式会社見本銀行", None, "山田 太郎"),
        ("○○株式会社 御中\n例示工業株式会社", "例示工業株式会社", None),
        ("山田様\n例示工業株式会社\n見本運輸株式会社", None, "山田"),
    ],
)
def test_who_it_is_from_and_to(text, issuer, addressee):
    check(f"見積書\n{text}\n合計 1,100円", {"issuer": issuer, "addressee": addressee})


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("請求書の書き方\n見本商事 御中 のように書きます。\n合計 1,100円", None),
        ("提出書類一覧\n請求書\n領収書", "list"),
        ("請負に関する契約書\n印紙税の対象になります。", None),
        ("申請の方法\n窓口へ出します。", None),
        ("還付請求書\n税務署へ出します。金額は1,000円です。", None),
        ("株式会社見本就業規則\n第1条 目的を定める。", "rules"),
        ("見本高等学校\n学則（案）\n第1条 目的を定める。", "rules"),
        ("冷房の運用について（通知）\n28度とする。", "notice"),
    ],
)
def test_the_kind_is_named_by_the_title_and_borne_out_by_the_text(text, kind):
    check(text, {"kind": kind})


@pytest.mark.parametrize(
    ("text", "name", "date", "origin"),
    [
        ("休業のお知らせ\n2026年7月1日\n8月13日から休みます。", "20250101.txt", "2026-07-01", "text"),
        ("懇親会のお知らせ\n日時：2026年12月4日\nご参加ください。", "a.txt", None, None),
        ("懇親会のお知らせ\n2026年12月4日（金） 18:00\nご参加ください。", "案内_R8.11.2.txt", "2026-11-02", "name"),
        ("点検のお知らせ\n2026年5月1日～2026年5月3日\n止まります。", "a.txt", None, None),
        ("点検のお知らせ\n回答期限 2026年5月1日\n止まります。", "a.txt", None, None),
        ("議事録\n作成日 2026年6月9日\n日時 2026年6月8日 10:00\n次回は2026年7月6日。", "a.txt", "2026-06-08", "text"),
        ("報告書\n2026年2月30日\n以上です。", "a.txt", None, None),
        ("日付,品名,金額\n2026/4/1,封筒,100\n2026/4/2,のり,200", "a.csv", None, None),
        ("規程\n第1条 定める。\n附則\nこの規程は、平成三十年四月一日から施行する。", "a.txt", "2018-04-01", "text"),
        (
            "規程\n第1条 定める。\n附則\nこの規程は、2020年4月1日から施行する。\n"
            "この規程は、2023年3月1日に改正し、2023年4月1日から施行する。\n2025年4月1日施行の法律による。",
            "規程_最新_2026.txt",
            "2023-04-01",
            "text",
        ),
        ("Service report\nDate: March 3, 2026\nAll is well.", "a.txt", "2026-03-03", "text"),
    ],
)
def test_the_date_is_the_documents_own(text, name, date, origin):
    check(text, {"date": date, "date_from": origin}, name)


def contract(*clauses, preamble="見本商事株式会社（以下「甲」という。）とときわ清掃（以下「乙」という。）は契約する。"):
    articles = "\n".join(f"第{n}条 {clause}" for n, clause in enumerate(clauses, start=1))
    return f"業務委託契約書\n{preamble}\n{articles}\n本書2通を作成する。\n2025年3月10日\n甲 見本商事株式会社"


TERM = "本契約の有効期間は、2025年4月1日から2026年3月31日までとする。"


@pytest.mark.parametrize(
    ("clause", "renews", "renewal", "notice", "notice_for"),
    [
        ("ただし、期間満了の３ヶ月前までに申出がないときは、さらに2年間延長する。", True, "P24M", "P3M", "renewal"),
        ("期間満了の30日前までに更新しない旨の通知がない場合、同一条件で更新される。", True, "P12M", "P30D", "renewal"),
        ("満了の六箇月前までに異議がなければ、半年間更新する。", True, "P6M", "P6M", "renewal"),
        ("期間満了の1年前から6か月前までに通知がないときは、更新する。", True, None, "P6M", "renewal"),
        ("本契約は1年ごとに自動更新する。乙は2週間前の予告により解約できる。", True, None, "P14D", "termination"),
        ("本契約は自動的に更新されない。", False, None, None, None),
        ("期間満了の1か月前までに申出がないときは、本契約は更新しない。", False, None, None, None),
        ("期間満了をもって本契約は終了する。", False, None, None, None),
        ("甲乙は、協議のうえ本契約を更新することができる。", None, None, None, None),
        ("乙が違反したときは、甲は7日前に催告して解除できる。", None, None, None, None),
        ("甲は6か月前、乙は1か月前に通知して解約できる。", None, None, None, None),
    ],
)
def test_renewal_and_notice(clause, renews, renewal, notice, notice_for):
    expected = {"renews": renews, "renewal": renewal, "notice": notice, "notice_for": notice_for}
    check(contract(TERM + clause), expected | {"term_start": "2025-04-01", "term_end": "2026-03-31"})


@pytest.mark.parametrize(
    ("clause", "start", "end"),
    [
        ("契約期間は、令和7年4月1日から2年間とする。", "2025-04-01", "2027-03-31"),
        ("本契約の有効期間は、締結の日から1年とする。", "2025-03-10", "2026-03-09"),
        ("契約期間は、2025年1月31日から1か月間とする。", "2025-01-31", "2025-02-28"),
        ("契約期間は、2025年4月1日から9月30日までとする。", None, None),
        ("契約期間は、2025年4月1日から翌年3月31日までとする。", None, None),
        ("契約期間は、令和　年　月　日から1年間とする。", None, None),
        ("工事は、2025年4月1日から2025年5月1日までに行う。", None, None),
    ],
)
def test_the_term(clause, start, end):
    check(contract(clause), {"term_start": start, "term_end": end, "date": "2025-03-10"})


@pytest.mark.parametrize(
    ("preamble", "parties"),
    [
        (
            "見本商事株式会社（以下「甲」という。）とときわ清掃（以下「乙」という。）は契約する。",
            "見本商事株式会社\nときわ清掃",
        ),
        ("賃貸人甲野太郎（以下「甲」という）と、賃借人 乙川花子（乙）は契約する。", "甲野太郎\n乙川花子"),
        ("頭書記載の貸主（以下「甲」という。）と借主（以下「乙」という。）は契約する。", "見本商事株式会社"),
    ],
)
def test_the_parties(preamble, parties):
    check(contract(TERM, preamble=preamble), {"parties": parties})


PIECES = [
    *INVOICE,
    *contract(TERM).split("\n"),
    *"請求書 規程 議事録 附則 合計 件名 日時 会社名 御中 各位 株式会社 （ ） 。 ： 2026年 2月 31日 元年 令和 R8.1 から まで".split(),
    *"期間満了の 九九九九年 0か月 前 自動更新 解約 契約期間は 十十 ¥ 1,000 . 万 円 𠮷 ㈱".split(),
    *"\n\n\n\t\t　",
]


@given(st.sampled_from(["請求書", "契約書\n甲と乙", "規程", "議事録"]), st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_text_gives_facts_whose_places_exist(title, pieces):
    passages = stored(f"{title}\n{''.join(pieces)}", ".txt")
    for at, start, end in extract_facts(Text(passages), f"{''.join(pieces[:2])}.txt").sources.values():
        assert 0 <= start < end <= len(passages[at].text)
