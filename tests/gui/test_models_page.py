from PySide6.QtWidgets import QFileDialog

from fumikura.gui import models_page
from fumikura.models import machine
from fumikura.models.catalogue import catalogue_entry
from support import tiny_fugaku
from support.driving import ask, press, settle
from support.hub import Repository
from support.tiny_embedder import files_of


def test_from_a_quoted_answer_to_fugaku_in_a_few_clicks(sample_library, hub, window, qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "total_memory", lambda: 16e9)
    monkeypatch.setattr(machine, "free_space", lambda _: 100e9)
    files = files_of(tiny_fugaku.build(tmp_path / "weights"))
    hub.repositories[catalogue_entry("fugaku-13b").repository] = Repository(files, token="hf_right")
    ask(window, "定年は？")
    settle(qtbot, window)
    press(window.conversation, "回答を書くモデルを用意する…")
    settle(qtbot, window)
    page = window.models
    assert page.selected.recommended
    page.table.setCurrentItem(page.table.topLevelItem(1))
    page.details.token.setText("hf_wrong")
    press(page, "ダウンロード")
    settle(qtbot, window)
    assert hub.requests == []

    page.details.accepted.setChecked(True)
    press(page, "ダウンロード")
    settle(qtbot, window)
    assert "401" in page.message.text()
    page.details.token.setText("hf_right")
    press(page, "ダウンロード")
    settle(qtbot, window)
    assert "準備ができました" in page.message.text()
    assert (page.selected.name, page.selected.in_use, page.details.token.text()) == ("fugaku-13b", True, "")
    turn = ask(window, "定年は？")
    settle(qtbot, window)
    assert turn.answer.model == "fugaku-13b"


def test_importing_from_a_stick_and_deleting(window, qtbot, tmp_path, monkeypatch):
    folder = tiny_fugaku.build(tmp_path / "USB メモリ")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    monkeypatch.setattr(models_page, "confirm", lambda *_: True)
    page = window.models
    page.present()
    press(page, "フォルダーを取り込む…")
    settle(qtbot, window)
    assert page.table.currentItem().text(0) == "USB メモリ"
    assert page.table.currentItem().text(4) == "使用中"
    press(page, "削除")
    settle(qtbot, window)
    assert page.table.topLevelItemCount() == 6
    assert (folder / "config.json").exists()
