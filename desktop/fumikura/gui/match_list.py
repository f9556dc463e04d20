"""Every match of a search. Rows are drawn only when they are in view, so thousands cost nothing."""

from PySide6.QtCore import QModelIndex, QStringListModel, Qt, Signal
from PySide6.QtWidgets import QListView

from fumikura import Quote
from fumikura.base.i18n import tr

_VISIBLE_ROWS = 8
_PREVIEW_CHARS = 120


class MatchList(QListView):
    quote_chosen = Signal(object)

    def __init__(self, quotes: list[Quote]) -> None:
        super().__init__()
        self._quotes = quotes
        rows = [f"{q.path.name}　{q.location}\n{' '.join(q.text.split())[:_PREVIEW_CHARS]}" for q in quotes]
        self.setModel(QStringListModel(rows, self))
        self.setAccessibleName(tr("List every match"))
        self.setUniformItemSizes(True)
        self.setAlternatingRowColors(True)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(self.sizeHintForRow(0) * min(len(quotes), _VISIBLE_ROWS) + 2 * self.frameWidth())
        self.selectionModel().currentChanged.connect(self._choose)

    def _choose(self, index: QModelIndex) -> None:
        if self._quotes[index.row()].text:
            self.quote_chosen.emit(self._quotes[index.row()])
