"""Every signal of the scorer has a case here, which fails if the signal is not measured or its weight is taken away."""

from contextlib import ExitStack, closing
from functools import cache

import pytest

from fumikura import Monitor
from fumikura.answering.spans import measured_spans
from fumikura.library.storage.database import Database
from fumikura.library.vectors.service import Vectors
from fumikura.library.view import LibraryView
from fumikura.models.encoders.embedder import Embedder
from fumikura.models.encoders.reranker import Reranker
from fumikura.models.installed import model_in_use
from fumikura.retrieval.evidence import choose_evidence
from fumikura.retrieval.question.parsing import parse_question
from fumikura.retrieval.ranking.ranker import Ranker
from fumikura.retrieval.ranking.scoring import fitted
from fumikura.retrieval.ranking.verdict import judge
from fumikura.retrieval.search import understood
from fumikura.retrieval.units.whole import whole_of

PAPERS = {
    "制服.md": "# 貸与\n制服は、入社の日に2着を貸与する。制服の洗濯は各自で行う。名札は胸に付ける。\n"
    "# 返却\n退職する者は、制服と名札と鍵を、最後の出勤の日の終業までに、所属の長を通じて総務へ返却する。",
    "手当.md": "# 賞与\n賞与は夏に支給する。\n# 寸志\nボーナスの代わりに寸志を出す。\n# 忌引\n父母の忌引は6日とする。\n"
    "# 第4条（休暇）\n休暇は前日までに届け出る。\n# 届出\n届は前日までに出す。",
    "倉庫.md": "倉庫の管理について定める。\n# 鍵\n鍵は山本が保管する。\n# 予備\n予備の鍵は守衛が保管する。施錠は夕方に行う。\n"
    "# 温度\n室温の記録",
    "料金.md": "# 配送料\n|地域|配送料|\n|-|-|\n|関東|800円|\n|九州|1,400円|\n# 改定\n配送料は毎年見直す。",
    "レジ.md": "# レジの開け方\n1. 電源を入れる。\n2. 釣銭を数える。\n# 故障\nレジが止まったら店長を呼ぶ。",
    "よくある質問.md": "# 傘は借りられますか？\n受付に傘があります。\n# 置き場\n傘は玄関に置く。",
    "部品.md": "# AB-120\n耐圧は3MPaである。\n# 互換品\nAB-120の代わりに使える。\n# 廃番の部品",
    "連絡.eml": "Subject: 棚卸\nContent-Type: text/plain; charset=utf-8\n\n棚卸は金曜です。\n\n> 棚卸は木曜です。",
    "LX-9.md": "# Care\nReplace the battery every two years.",
    "駐車規程_2023年版.txt": "駐車場の利用料は、月額3,000円とし、給与から差し引く。",
    "駐車規程_2025年版.txt": "駐車場の利用料は、月額4,000円とし、給与から差し引く。ただし、二輪車は除く。",
    "沿革.txt": "本店は、1950年に山本商店として神戸で開業した。社是は「誠実」である。"
    "のちに、海外の販売の拠点を開いた会社が、物流センターを建てた。",
}
LONG = (
    "先週、九州の取引先へ部品と資料と見本を送る準備で倉庫に入り、室温と湿度の記録、棚の点検、在庫の確認、伝票の整理を済ませました。"
    "名札はどこに付けますか。"
)

# Signal: its sign (0 where fitting may choose), a question, a text that has more of it, and one that has less.
PASSAGES = {
    "words": (1, "制服の洗濯", "各自で", "総務へ返却"),
    "pairs": (1, "制服の洗濯", "各自で", "総務へ返却"),
    "closing_words": (1, LONG, "胸に", "室温の記録"),
    "word_coverage": (1, "制服の洗濯", "各自で", "総務へ返却"),
    "only_synonyms": (-1, "ボーナス", "夏に支給", "寸志を出す"),
    "related_words": (1, "父の届", "父母の忌引", "届は前日"),
    "like_words": (1, "秋の届と賞与", "夏に支給", "届は前日"),
    "shared_kanji": (1, "前日に休む", "休暇は前日", "届は前日"),
    "shared_wording": (1, "予備の鍵は守衛が保管", "予備の鍵", "鍵は山本"),
    "context_coverage": (1, "貸与と制服", "各自で", "総務へ返却"),
    "name_asked": (1, "倉庫の鍵", "鍵は山本", "総務へ返却"),
    "file_named": (1, "倉庫", "鍵は山本", None),
    "heading_is_code": (1, "AB-120", "耐圧", "代わりに使える"),
    "length": (0, "鍵", "総務へ返却", "鍵は山本"),
    "is_rows": (0, "配送料", "800円", "毎年見直す"),
    "only_headings": (-1, "部品", "廃番", "耐圧"),
    "cited_before": (1, "鍵", "総務へ返却", "鍵は山本"),
    "file_words": (1, "予備の鍵", "鍵は山本", "総務へ返却"),
    "twin_ahead": (1, "駐車場の利用料", "4,000円", "3,000円"),
    "of_the_time_asked": (1, "改定前の駐車場の利用料", "3,000円", "4,000円"),
    "meaning": (1, "ユニフォームは誰が洗う", "各自で", "鍵は山本"),
    "file_meaning": (1, "ユニフォームは誰が洗う", "総務へ返却", "鍵は山本"),
    "other_language": (1, "電池の交換", "battery", "耐圧"),
}
UNITS = {
    "passage": (1, "予備の鍵", "予備の鍵", "鍵は山本"),
    "with_context": (1, "制服の洗濯", "各自で", "2着"),
    "own_words": (1, "制服の洗濯", "各自で", "2着"),
    "last_thing": (1, "洗濯と名札", "胸に", "各自で"),
    "with_previous": (1, "洗濯", "胸に", "2着"),
    "with_next": (1, "名札", "各自で", "2着"),
    "with_opening": (1, "鍵の管理", "鍵は山本", "総務へ返却"),
    "related_words": (1, "父の届", "父母の忌引", "届は前日"),
    "like_words": (1, "秋の届と賞与", "夏に支給", "届は前日"),
    "shared_kanji": (1, "前日に休む", "休暇は前日", "届は前日"),
    "focus": (1, "制服は入社の日に何着", "2着", "各自で"),
    "wanted_figure": (1, "配送料はいくら", "関東", "毎年見直す"),
    "wanted_name": (1, "鍵は誰が保管する", "鍵は山本", "予備の鍵"),
    "length": (0, "鍵", "総務へ返却", "鍵は山本"),
    "first": (0, "制服", "2着", "各自で"),
    "article_on_topic": (1, "休暇は前日まで？", "休暇は前日", "届は前日"),
    "whole_sentence": (1, "倉庫", "鍵は山本", "室温の記録"),
    "is_row": (0, "配送料", "関東", "毎年見直す"),
    "other_row": (-1, "九州の配送料", "関東", "九州"),
    "is_list": (0, "レジ", "入れる。\n2.", "店長"),
    "is_table": (0, "配送料", "800円\n九州", "毎年見直す"),
    "is_faq": (0, "傘", "受付", "玄関"),
    "list_on_topic": (1, "レジ", "入れる。\n2.", "店長"),
    "steps_asked": (1, "レジの開け方", "入れる。\n2.", "店長"),
    "list_asked": (1, "配送料の一覧", "800円\n九州", "毎年見直す"),
    "quoted_mail": (-1, "棚卸", "木曜", "金曜"),
}
RERANKED = {
    "unit": (1, "制服の洗濯", "各自で", "2着"),
    "unit_answers": (1, "制服は誰が洗う", "各自で", "2着"),
    "passage_answers": (1, "鍵の予備は誰が保管する", "予備の鍵", "鍵は山本"),
    "is_row": (0, "関東の配送料", "関東", None),
    "is_list": (0, "レジの開け方", "入れる。\n2.", None),
    "is_table": (0, "配送料の一覧", "800円\n九州", None),
    "length": (0, "制服", "2着", "各自で"),
}
OPENED = "本店は何年に開業した"
SPANS = {
    "chance": (1, OPENED, "1950年", "誠実"),
    "repeats_question": (-1, OPENED, "神戸で開業", "神戸"),
    "all_in_question": (-1, OPENED, "本店", "神戸"),
    "cuts_start": (-1, OPENED, "商店", "山本商店"),
    "cuts_end": (-1, OPENED, "山本", "山本商店"),
    "cuts_figure": (-1, OPENED, "1950", "1950年"),
    "particles": (-1, OPENED, "海外の販売の拠点", "拠点"),
    "verbs": (-1, OPENED, "開いた会社", "会社"),
    "commas": (-1, OPENED, "本店は、1950年", "1950年"),
    "length": (1, OPENED, "物流センター", "物流"),
    "bracketed": (1, OPENED, "誠実", "社是"),
    "name": (1, OPENED, "神戸", "会社"),
    "wanted_name": (1, "本店はどこで開業した", "神戸", "山本商店"),
    "wanted_figure": (1, OPENED, "1950年", "神戸"),
    "ends_in_wanted_figure": (1, OPENED, "1950年", "1950年に山本商店"),
    "wanted_kind": (1, "何センターを建てた", "物流センター", "会社"),
    "focus_before": (1, "社是は何", "誠実", "会社"),
    "focus_after": (1, "どこで開業した", "神戸", "本店"),
    "wording_after": (1, "どこで開業した", "神戸", "本店"),
    "nearness": (1, "どこで開業した", "神戸", "本店"),
    "is_predicate": (1, "本店の社是は何", "「誠実」", "社是"),
    "is_subject": (1, OPENED, "会社", "拠点"),
    "modifies": (-1, OPENED, "海外", "拠点"),
}
# Signal: its sign, a question whose answer has more of it, and one whose answer has less.
PLAIN, FAR = "制服の洗濯は", "火星の鍵と探査機の燃料"
CERTAIN = {
    "chance": (1, PLAIN, "鍵"),
    "own_chance": (1, PLAIN, "鍵"),
    "coverage": (1, PLAIN, FAR),
    "coverage_around": (1, PLAIN, FAR),
    "like_words": (1, "秋の賞与", PLAIN),
    "own_words": (1, "名札は胸に", FAR),
    "shared_wording": (1, "制服の洗濯は各自で", "洗濯 制服"),
    "lacks_nothing": (1, PLAIN, FAR),
    "things_lacking": (-1, FAR, PLAIN),
    "lacks_a_thing": (-1, FAR, PLAIN),
    "things_unlike": (-1, FAR, PLAIN),
    "things_beside": (-1, "守衛の施錠", PLAIN),
    "half_a_compound": (-1, "制服の洗濯料金", PLAIN),
    "lacks_last_thing": (-1, "制服の洗濯の洗剤", "洗剤での制服の洗濯"),
    "lacks_condition": (-1, "9月の制服の洗濯", PLAIN),
    "lacks_figure": (-1, "寸志はいくら", "忌引は何日"),
    "lacks_steps": (-1, "寸志の手順", "レジの開け方"),
    "lacks_list": (-1, "寸志の一覧", "配送料の一覧"),
    "is_row": (0, "九州の配送料", PLAIN),
    "is_fragment": (-1, "室温の記録", PLAIN),
    "mended": (-1, "制服の選択は各自で", PLAIN),
    "few_words": (0, "寸志", PLAIN),
    "nearness": (1, PLAIN, FAR),
    "unit_answers": (1, PLAIN, FAR),
}
RELATED = {
    "coverage": (1, PLAIN, FAR),
    "related_words": (1, "父の届", PLAIN),
    "like_words": (1, "秋の賞与", "寸志"),
    "any_noun": (1, PLAIN, "燃料を数える"),
    "known_nouns": (1, PLAIN, FAR),
    "nearness": (1, PLAIN, FAR),
    "answers": (1, PLAIN, FAR),
}
CASES = {
    "passage": PASSAGES,
    "unit": UNITS,
    "reranked": RERANKED,
    "span": SPANS,
    "certain": CERTAIN,
    "related": RELATED,
}


def weights_of(group):
    """Each signal's weights in all the stages that differ only by their encoders."""
    found = {}
    for stage, weights in fitted().items():
        for name in weights.keys() - {"bias"} if stage.split()[0] == group else ():
            found.setdefault(name, []).extend(weights[name])
    return found


@pytest.mark.parametrize("group", CASES)
def test_every_signal_has_a_case_and_a_weight_of_its_sign(group):
    weights = weights_of(group)
    assert weights.keys() == CASES[group].keys()
    signs = {name: sign for name, (sign, *_) in CASES[group].items()}
    assert [name for name, listed in weights.items() if not any(listed) or signs[name] * sum(listed) < 0] == []


@pytest.fixture
def rankers(shelf, granite, reranker):
    """With the embedder alone, and with both encoders."""
    library = shelf(PAPERS)
    library.index()
    library.close()
    with ExitStack() as stack:
        db = stack.enter_context(Database(library.folder).reading())
        view = LibraryView(db, vectors=stack.enter_context(closing(Vectors(library.folder))))
        embedder = stack.enter_context(closing(Embedder(model_in_use("embedding"))))
        second = stack.enter_context(closing(Reranker(model_in_use("reranking"))))
        yield Ranker(view, embedder, None, Monitor()), Ranker(view, embedder, second, Monitor())


def test_every_signal_tells_its_case_apart_and_none_is_left_unweighed(rankers, documents):
    first, both = rankers

    @cache
    def ranked(ranker, question):
        return ranker.rank(understood(ranker, parse_question(question), None).question, documents / "制服.md")

    def texts(group, question):
        ranking = ranked(both if group == "reranked" else first, question)
        if group == "span":
            return measured_spans(ranking.keywords.question, choose_evidence(ranking, first.reading, 300))
        if group == "passage":
            return [(hit.stored.passage.text, hit.score.features) for hit in ranking.hits]
        return [(candidate.unit.text, candidate.score.features) for candidate in ranking.candidates]

    def features(group, question, text):
        """Of the shortest text that holds `text`; of a verdict, with either set of encoders."""
        if group not in ("certain", "related"):
            holding = [pair for pair in texts(group, question) if text and text in pair[0]]
            assert holding or not text, (group, question, text)
            return min(holding, key=lambda pair: len(pair[0]))[1] if text else {}
        found = {}
        for ranker in rankers:
            ranking = ranked(ranker, text)
            whole = whole_of(ranking.candidates[0].unit, ranker.reading, ranking.keywords)
            verdict = judge(ranking.candidates, whole, ranking.keywords)
            found |= (verdict.certainty if group == "certain" else verdict.related).features
        return found

    undetected, unweighed = [], set()
    for group, cases in CASES.items():
        for name, (_, *question, more, less) in cases.items():
            with_it, without = (features(group, "".join(question), text) for text in (more, less))
            unweighed |= {(group, other) for other in with_it.keys() - cases.keys() - {"bias"}}
            if not with_it.get(name, 0) > without.get(name, 0):
                undetected.append((group, name))
    assert (undetected, unweighed) == ([], set())
