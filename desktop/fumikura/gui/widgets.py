"""Small parts that the panes share. None of them ever takes a document's text for rich text."""

import html
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette, QTextCharFormat
from PySide6.QtWidgets import QLabel, QMessageBox, QPushButton, QWidget

STYLE = """
QFrame#card { background: palette(base); border: 1px solid rgba(128, 128, 128, 80); border-radius: 6px; }
QFrame#card:hover, QFrame#card:focus { border-color: palette(highlight); }
QFrame#notice { background: rgba(255, 193, 7, 45); border-radius: 6px; }
QLabel#caution { background: rgba(255, 193, 7, 45); border-radius: 4px; padding: 6px; }
QLabel#question { background: rgba(70, 130, 200, 40); border-radius: 6px; padding: 8px; font-weight: bold; }
QLabel#title { font-weight: bold; }
"""


def label(text: str = "", role: str = "", selectable: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setWordWrap(True)
    made.setMinimumWidth(1)  # A long path must not widen its pane.
    made.setObjectName(role)
    made.setText(text)
    if role == "quiet":
        palette, colour = made.palette(), made.palette().color(QPalette.ColorRole.WindowText)
        colour.setAlpha(175)
        palette.setColor(QPalette.ColorRole.WindowText, colour)
        made.setPalette(palette)
    if selectable:
        made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return made


def button(text: str, on_click: Callable[[], object]) -> QPushButton:
    made = QPushButton(text)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: on_click())
    return made


def confirm(parent: QWidget, question: str) -> bool:
    answers = QMessageBox.StandardButton
    box = QMessageBox(QMessageBox.Icon.Question, "Fumikura", question, answers.Yes | answers.No, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(answers.No)
    return box.exec() == answers.Yes


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so give it HTML."""
    return "<p>{}</p>".format(html.escape(text).replace("\n", "<br>"))


def marked(colour: QColor) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setBackground(colour)
    return style


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.setParent(None)
    widget.deleteLater()
