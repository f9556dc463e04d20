"""A list of passages with the words sought marked. Only the rows in view are drawn, so thousands cost nothing."""

from dataclasses import dataclass, field

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRect, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QPainter, QTextLayout, QTextOption
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from fumikura import Quote
from fumikura.base.i18n import tr
from fumikura.gui.parts.file_kinds import symbol_for
from fumikura.gui.parts.marking import Span, find_words, marker, qt_length, sought_words, with_cell_bars
from fumikura.gui.parts.theme import icon

_LINES, _LEAD_CHARS, _SNIPPET_CHARS, _PADDING = 2, 16, 240, 6
_Index = QModelIndex | QPersistentModelIndex


@dataclass(frozen=True)
class Matches:
    quotes: list[Quote] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    spoken: list[str] = field(default_factory=list)
    """Each row for a screen reader."""

    @classmethod
    def of(cls, query: str, quotes: list[Quote]) -> "Matches":
        """Slow for many, so not for the window's thread."""
        return cls(quotes, sought_words(query), [f"{q.path.name} {q.location} {q.text[:120]}" for q in quotes])

    def snippet(self, row: int) -> tuple[str, list[Span]]:
        """From a little before the longest match."""
        quote = self.quotes[row]
        text = " ".join(with_cell_bars(quote.labelled).split()) or tr("Its name matches, but it could not be read.")
        best = max(find_words(text, self.words), key=lambda span: span[1] - span[0], default=(0, 0))
        start = best[0] - _LEAD_CHARS if best[0] > 3 * _LEAD_CHARS else 0
        shown = "…" * bool(start) + text[start : start + _SNIPPET_CHARS]
        return shown, find_words(shown, self.words) if quote.text else []


class MatchList(QListView):
    chosen = Signal(object, int)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.matches = Matches()
        self._rows = QStringListModel(self)
        self.setModel(self._rows)
        self.setItemDelegate(_Painter(self))
        self.setAccessibleName(name)
        self.setUniformItemSizes(True)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        self.setBatchSize(2000)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._is_following = False
        self.selectionModel().selectionChanged.connect(self._choose)

    @property
    def row_height(self) -> int:
        return (_LINES + 1) * self.fontMetrics().lineSpacing() + 2 * _PADDING + 2

    def show_matches(self, matches: Matches) -> None:
        self.matches = matches
        self._rows.setStringList(matches.spoken)
        self.scrollToTop()

    def choose(self, row: int) -> None:
        self.setCurrentIndex(self._rows.index(row))

    def follow(self, shown: object) -> None:
        """The source pane has stepped to another match."""
        self._is_following = True
        row = next((row for row, quote in enumerate(self.matches.quotes) if quote is shown), None)
        self.clearSelection() if row is None else self.choose(row)
        self._is_following = False

    def _choose(self) -> None:
        if (selected := self.selectedIndexes()) and not self._is_following:
            self.chosen.emit(self.matches.quotes, selected[0].row())


class _Painter(QStyledItemDelegate):
    def __init__(self, view: MatchList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(1, self._view.row_height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        view, quote = self._view, self._view.matches.quotes[index.row()]
        palette, metrics, area = view.palette(), view.fontMetrics(), view.visualRect(index)
        state = option.state  # type: ignore[attr-defined]
        painter.save()
        painter.setClipRect(area)
        if state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_HasFocus):
            painter.fillRect(area, palette.highlight())
        elif state & QStyle.StateFlag.State_MouseOver:
            painter.fillRect(area, palette.alternateBase())
        painter.setPen(palette.mid().color())
        painter.drawLine(area.bottomLeft(), area.bottomRight())
        inner, line = area.adjusted(10, _PADDING, -10, -_PADDING), metrics.lineSpacing()
        icon(symbol_for(quote.path.name)).paint(painter, QRect(inner.left(), inner.top() + (line - 16) // 2, 16, 16))
        source = " ".join(f"{quote.path.name}　{quote.location}".splitlines())
        painter.setPen(palette.placeholderText().color())
        elided = metrics.elidedText(source, Qt.TextElideMode.ElideRight, inner.width() - 22)
        painter.drawText(inner.left() + 22, inner.top() + metrics.ascent(), elided)
        painter.setPen(palette.windowText().color())
        self._paint_snippet(painter, index.row(), inner.adjusted(0, line + 1, 0, 0), line)
        painter.restore()

    def _paint_snippet(self, painter: QPainter, row: int, area: QRect, line_height: int) -> None:
        text, spans = self._view.matches.snippet(row)
        layout, wrapping, ranges = QTextLayout(text, self._view.font()), QTextOption(), []
        wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(wrapping)
        for start, end in spans:
            ranges.append(marked := QTextLayout.FormatRange())
            marked.start, marked.length, marked.format = qt_length(text[:start]), qt_length(text[start:end]), marker()  # type: ignore[attr-defined]
        layout.setFormats(ranges)
        layout.beginLayout()
        for number in range(_LINES):
            if (line := layout.createLine()).isValid():
                line.setLineWidth(area.width())
                line.setPosition(QPointF(0, number * line_height))
        layout.endLayout()
        layout.draw(painter, QPointF(area.topLeft()))
