"""Small parts that the panes share. None of them ever takes a document's text for rich text."""

import html
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from fumikura.gui.parts.theme import icon

Action = Callable[[], object]
Piece = QWidget | QLayout | None
"""None is room that stretches."""

_TOOLTIP_CHARS = 600


def label(text: str = "", role: str = "", selectable: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setWordWrap(True)
    made.setMinimumWidth(1)  # A long path must not widen its pane.
    made.setObjectName(role)
    made.setText(text)
    if selectable:
        made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return made


def caption(text: str = "", role: str = "") -> QLabel:
    """A few words that are never wrapped or cut."""
    made = label(text, role)
    made.setWordWrap(False)
    made.setMinimumWidth(0)
    made.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return made


def say(shown: QLabel, text: str) -> None:
    """A label with nothing to say takes no room."""
    shown.setText(text)
    shown.setVisible(bool(text))


def picture(name: str, size: int) -> QLabel:
    made = caption()
    made.setPixmap(icon(name).pixmap(QSize(size, size)))
    return made


class OneLine(QLabel):
    """Shortened when there is no room: a heading in its middle, which keeps a file's extension in view."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setObjectName(role)
        self.setMinimumWidth(1)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.splitlines()))

    def paintEvent(self, event: QPaintEvent) -> None:
        cut = Qt.TextElideMode.ElideMiddle if self.objectName() == "heading" else Qt.TextElideMode.ElideRight
        shown = self.fontMetrics().elidedText(self.text(), cut, self.contentsRect().width())
        with QPainter(self) as painter:
            painter.drawText(self.contentsRect(), Qt.AlignmentFlag.AlignVCenter, shown)


def button(text: str, on_click: Action, role: str = "", symbol: str = "") -> QPushButton:
    made = QPushButton(literal(text))
    made.setAutoDefault(False)
    made.setObjectName(role)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: on_click())
    if symbol:
        made.setIcon(icon(symbol))
    return made


def tool(symbol: str, name: str, on_click: Action | None = None, keys: str = "") -> QToolButton:
    made = QToolButton()
    made.setIcon(icon(symbol))
    made.setAccessibleName(name)
    made.setToolTip(f"{name} ({keys})" if keys else name)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if on_click:
        made.clicked.connect(lambda: on_click())
    return made


def add_action(menu: QMenu, text: str, action: Action, enabled: bool = True) -> None:
    added = menu.addAction(text)
    added.setEnabled(enabled)
    added.triggered.connect(lambda: action())


def on_key(widget: QWidget, keys: str, action: Action) -> None:
    """While the widget, or one within it, has the focus."""
    shortcut = QShortcut(QKeySequence(keys), widget)
    shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    shortcut.activated.connect(action)


def row(*pieces: Piece, grows: Piece = None, spacing: int = 6, margins: tuple[int, int] = (0, 0)) -> QBoxLayout:
    return _filled(QHBoxLayout(), pieces, grows, spacing, margins)


def column(*pieces: Piece, grows: Piece = None, spacing: int = 8, margins: tuple[int, int] = (0, 0)) -> QBoxLayout:
    return _filled(QVBoxLayout(), pieces, grows, spacing, margins)


def frame(layout: QLayout, role: str = "") -> QFrame:
    made = QFrame()
    made.setObjectName(role)
    made.setLayout(layout)
    return made


def scrolling(page: QWidget) -> QScrollArea:
    made = QScrollArea()
    for see_through in (made, page):
        see_through.setObjectName("plain")
    made.setWidget(page)
    made.viewport().setAutoFillBackground(False)
    page.setAutoFillBackground(False)
    made.setWidgetResizable(True)
    made.setFrameShape(QFrame.Shape.NoFrame)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return made


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so give it HTML."""
    shortened = text if len(text) <= _TOOLTIP_CHARS else f"{text[:_TOOLTIP_CHARS]}…"
    return "<p>{}</p>".format(html.escape(shortened).replace("\n", "<br>"))


def literal(text: str) -> str:
    """For a button, a tab or a menu, where & would mark a shortcut and a tab would start a column."""
    return " ".join(text.replace("&", "&&").replace("\t", " ").splitlines())


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


def _filled(
    layout: QBoxLayout, pieces: tuple[Piece, ...], grows: Piece, spacing: int, margins: tuple[int, int]
) -> QBoxLayout:
    layout.setContentsMargins(*margins, *margins)
    layout.setSpacing(spacing)
    for piece in pieces:
        if piece is None:
            layout.addStretch(1)
        elif isinstance(piece, QWidget):
            layout.addWidget(piece, int(piece is grows))
        else:
            layout.addLayout(piece, int(piece is grows))
    return layout
