"""Using the window as a person does."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

PATIENCE = 300_000


def settle(qtbot, window):
    qtbot.waitUntil(lambda: not window.jobs.busy, timeout=PATIENCE)


def press(parent, text):
    (button,) = [b for b in parent.findChildren(QPushButton) if b.text() == text and b.isVisible()]
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)


def ask(window, question):
    window.conversation.box.setPlainText(question)
    QTest.keyClick(window.conversation.box, Qt.Key.Key_Return)
    return window.conversation.turns[-1]


def click_text(view, text):
    QApplication.processEvents()
    cursor = view.document().find(text)
    cursor.setPosition(cursor.selectionStart() + 1)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.cursorRect(cursor).center() + QPoint(2, 0))


def highlighted(view):
    pieces, block = [], view.document().begin()
    while block.isValid():
        fragments = (position.fragment() for position in block.begin())
        pieces += [f.text() for f in fragments if f.charFormat().background().style() != Qt.BrushStyle.NoBrush]
        block = block.next()
    return pieces
