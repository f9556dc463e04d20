import multiprocessing
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel

from fumikura import Answer, Quote, user_synonyms
from fumikura.answering.checks import Sentence
from fumikura.base.settings import save_settings
from fumikura.gui import main_window
from fumikura.gui.answer_view import AnswerView
from fumikura.gui.match_list import MatchList
from fumikura.gui.synonyms_dialog import SynonymsDialog
from support.documents import lines, pdf, write
from support.driving import PATIENCE, ask, click_text, highlighted, press, settle


def add(window, folder, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    press(window.folders, "フォルダーを追加…")


def test_from_adding_a_folder_to_a_streamed_cited_answer(window, qtbot, documents, minilm, gemma, monkeypatch):
    rule = "第３条 健康診断は毎年５月に本社で実施する。"
    write(documents / "衛生規程.pdf", pdf(lines("衛生についての規程です。"), lines("（健康診断）", rule)))
    save_settings(language_model=str(gemma))
    add(window, documents, monkeypatch)
    assert window.indexing.progress.isVisible()
    settle(qtbot, window)
    assert not window.indexing.progress.isVisible()
    assert window.library.status().embedded == 2

    turn = ask(window, "健康診断は何月に実施しますか")
    drafts = []
    turn.view.textChanged.connect(lambda: turn.answer or drafts.append((turn.view.toPlainText(), len(turn.cards))))
    settle(qtbot, window)
    assert len(set(drafts)) > 2
    assert all(cards for _, cards in drafts)
    assert turn.answer.model == gemma.name
    assert "５月" in turn.answer.answer or "5月" in turn.answer.answer

    click_text(turn.view, "[1]")
    settle(qtbot, window)
    assert (window.source.title.text(), window.source.location.text()) == ("衛生規程.pdf", "2ページ 第３条（健康診断）")
    assert highlighted(window.source.text) == [rule]
    window.close()
    assert multiprocessing.active_children() == []


def test_a_first_start_offers_samples_and_asks_before_downloading(hub, window, qtbot):
    press(window, "サンプルの文書で試す")
    settle(qtbot, window)
    press(window, "部長の宿泊費の上限はいくらですか")
    settle(qtbot, window)
    turn = window.conversation.turns[0]
    assert "14,000円" in turn.view.toPlainText()
    assert "そのまま引用" in turn.caution.text()
    assert "Ruri" in window.notices.messages[0]
    assert hub.requests == []
    press(window.notices, "ダウンロード")
    settle(qtbot, window)
    assert hub.requests
    assert "キーワードだけで検索します" in window.notices.messages[-1]


def test_stop_ends_an_answer_and_the_next_question_works(sample_library, window, qtbot, gemma):
    save_settings(language_model=str(gemma))
    turn = ask(window, "定年は何歳ですか")
    qtbot.waitUntil(lambda: bool(turn.cards), timeout=PATIENCE)
    press(window.conversation, "中止")
    settle(qtbot, window)
    assert turn.answer is None
    assert "中止しました" in turn.caution.text()
    turn = ask(window, "定年は何歳ですか")
    settle(qtbot, window)
    assert turn.answer.citations


def test_unread_files_are_listed_and_a_folder_can_be_removed(window, qtbot, samples, monkeypatch):
    write(samples / "壊れた.pdf", "broken")
    add(window, samples, monkeypatch)
    settle(qtbot, window)
    tree = window.folders.tree
    tree.setCurrentItem(tree.topLevelItem(1).child(0))
    assert "壊れているか" in window.folders.detail.text()
    tree.setCurrentItem(tree.topLevelItem(0))
    monkeypatch.setattr(main_window, "confirm", lambda *_: True)
    press(window.folders, "外す")
    settle(qtbot, window)
    assert tree.topLevelItemCount() == 0
    turn = ask(window, "定年は？")
    settle(qtbot, window)
    assert "先にフォルダーを追加" in turn.caution.text()


def test_markup_in_a_document_stays_text(window, qtbot, documents, monkeypatch):
    sentence = '合言葉は<b>𠮷</b><a href="x">😀</a>である。'
    write(documents / "a.txt", f"𠮷😀の前置き。{sentence}後書き。")
    add(window, documents, monkeypatch)
    settle(qtbot, window)
    turn = ask(window, "合言葉は？")
    settle(qtbot, window)
    assert sentence in turn.view.toPlainText()
    qtbot.mouseClick(turn.cards[0], Qt.MouseButton.LeftButton)
    settle(qtbot, window)
    assert highlighted(window.source.text) == [sentence]
    assert {label.textFormat() for label in window.centralWidget().findChildren(QLabel)} == {Qt.TextFormat.PlainText}


def test_enter_belongs_to_the_ime_while_it_composes(window, qtbot):
    box = window.conversation.box
    box.setPlainText("定年は")
    QApplication.sendEvent(box, QInputMethodEvent("なんさい", []))
    qtbot.keyClick(box, Qt.Key.Key_Return)
    assert window.conversation.turns == []
    QApplication.sendEvent(box, QInputMethodEvent())
    qtbot.keyClick(box, Qt.Key.Key_Return)
    assert len(window.conversation.turns) == 1


def test_unsupported_figures_and_sentences_are_marked(qtbot):
    evidence = [Quote(Path("a.txt"), "", "休暇は12日。", (), "", None, 1, 0)]
    sentences = [Sentence(0, 10, (0,)), Sentence(10, 16, ())]
    view = AnswerView()
    qtbot.addWidget(view)
    view.show_answer(Answer("", [], evidence, True, 0, "休暇は12日か2日。食堂は無料。", "model", sentences, ["2日"]))
    assert view.toPlainText() == "休暇は12日か2日。 [1]食堂は無料。 [no source]"
    assert highlighted(view) == ["2日", "[no source]"]


def test_a_scope_and_the_list_of_every_match(sample_library, window, qtbot):
    settle(qtbot, window)
    bar = window.conversation.scope_bar
    bar.kind.setCurrentText(".md")
    bar.every.setChecked(True)
    turn = ask(window, "所属長")
    settle(qtbot, window)
    matches = turn.findChild(MatchList)
    assert [row.split("　")[0] for row in matches.model().stringList()] == ["出張旅費規程.md"] * 2
    matches.setCurrentIndex(matches.model().index(1))
    settle(qtbot, window)
    assert "支払証明書" in "".join(highlighted(window.source.text))


def test_synonyms_are_saved_from_their_dialog(window):
    dialog = SynonymsDialog(window)
    dialog.show()
    dialog.text.setPlainText("稟議書、伺い書")
    press(dialog, "保存")
    assert user_synonyms() == "稟議書、伺い書"


def test_the_model_reads_while_the_question_is_typed_and_follow_ups_continue(sample_library, window, qtbot, gemma):
    save_settings(language_model=str(gemma))
    settle(qtbot, window)
    # A fixed budget: the adaptive one grows once the model's speed has been measured.
    window.conversation.scope_bar.thorough.setChecked(True)
    window.conversation.box.setPlainText("部長の宿泊費の上限はいくらですか")
    qtbot.waitUntil(lambda: window.jobs.busy, timeout=PATIENCE)
    settle(qtbot, window)
    turn = ask(window, "部長の宿泊費の上限はいくらですか")
    settle(qtbot, window)
    assert turn.answer.usage.prompt_tokens - turn.answer.usage.cached_tokens < 15
    window.conversation.scope_bar.thorough.setChecked(False)
    turn = ask(window, "課長は？")
    settle(qtbot, window)
    assert turn.cards[0].quote.text.startswith("課長")
    assert any("前の質問の続き" in label.text() and label.isVisible() for label in turn.findChildren(QLabel))
