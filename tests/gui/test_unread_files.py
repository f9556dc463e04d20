from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from fumikura.gui.password_dialog import PasswordDialog
from support.documents import lines, pdf, picture, saved, write
from support.driving import press, settle
from support.office import zipped


def groups(tree):
    return [tree.topLevelItem(index).text(0) for index in range(tree.topLevelItemCount())]


def test_a_typed_password_has_the_file_read(window, qtbot, documents):
    write(documents / "査定.pdf", pdf(lines("賞与は六月に支給する。"), encrypt="pass"))
    write(documents / "一式.zip", zipped({"a.txt": "本文。", "図面.xdw": "x"}))
    window.indexing.update(documents)
    settle(qtbot, window)
    tree = window.folders.tree
    assert groups(tree)[2] == "一部だけ読み込み（1）"
    tree.setCurrentItem(tree.topLevelItem(2).child(0))
    assert "DocuWorks で PDF に変換" in window.folders.detail.text()
    assert not window.folders.password_button.isVisible()
    tree.setCurrentItem(tree.topLevelItem(1).child(0))
    press(window.folders, "パスワードを入力…")
    field = window.folders.findChild(PasswordDialog).field
    QTest.keyClicks(field, "pass")
    with qtbot.waitSignal(window.folders.password_entered) as entered:
        QTest.keyClick(field, Qt.Key.Key_Return)
    window.indexing.unlock(*entered.args)
    settle(qtbot, window)
    assert groups(tree) == ["文書", "一部だけ読み込み（1）"]


def test_a_scan_waits_is_read_and_is_shown_as_ocr(window, qtbot, documents):
    write(documents / "掲示.png", saved(picture(lines("健康診断は五月に行う。"))))
    seen = []
    window.indexing.status_changed.connect(lambda _: seen.extend(groups(window.folders.tree)))
    window.indexing.update(documents)
    settle(qtbot, window)
    assert "文字認識の順番待ち（1）" in seen
    window.source.show_quote(window.library.search("健康診断").evidence[0])
    settle(qtbot, window)
    assert window.source.location.text() == "1ページ （OCR で読み取り）"
    assert "読み誤り" in window.source.warning.text()
