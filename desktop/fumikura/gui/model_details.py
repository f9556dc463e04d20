"""What a person must know, accept and give before one model is downloaded."""

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from fumikura import ModelInfo
from fumikura.base.i18n import tr
from fumikura.gui.widgets import button, label

_TOKENS_PAGE = "https://huggingface.co/settings/tokens"


class ModelDetails(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._info: ModelInfo | None = None
        self._title, self._needs, self._terms = label(role="title"), label(), label(role="caution", selectable=True)
        self.accepted = QCheckBox(tr("I have read the terms and accept them"))
        self.token = QLineEdit()
        self.token.setEchoMode(QLineEdit.EchoMode.Password)
        self.token.setPlaceholderText(tr("Access token (it is not stored)"))
        self.token.setAccessibleName(self.token.placeholderText())
        self._page = button(tr("Open its page and licence"), self._open_page)
        self._get_token = button(tr("Get a token"), lambda: QDesktopServices.openUrl(QUrl(_TOKENS_PAGE)))
        self.accepted.toggled.connect(self.changed)
        self.token.textChanged.connect(self.changed)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self._title, self._needs, self._terms):
            layout.addWidget(widget)
        for first, second in ((self._page, self.accepted), (self._get_token, self.token)):
            row = QHBoxLayout()
            row.addWidget(first)
            row.addWidget(second, 1)
            row.addStretch()
            layout.addLayout(row)

    @property
    def is_complete(self) -> bool:
        entry = self._info.entry if self._info else None
        return bool(
            entry
            and (self.accepted.isChecked() or not entry.own_terms)
            and (self.token.text().strip() or not entry.gated)
        )

    def show_model(self, info: ModelInfo) -> None:
        if not self._info or self._info.name != info.name:
            self.accepted.setChecked(False)
        self._info = info
        to_get = None if info.installed else info.entry
        purpose = {
            "language": tr("Writes the answer from the sentences that were found."),
            "embedding": tr("Finds passages by meaning, even when the words differ."),
            "reranking": tr("Optional. Puts the passages found in a better order, and makes each search slower."),
        }[info.role]
        self._title.setText(info.title)
        self._needs.setText(f"{purpose}\n{info.describe_needs()}")
        self._terms.setText(info.describe_terms())
        self._page.setVisible(info.entry is not None)
        for widget in (self._terms, self.accepted, self._get_token, self.token):
            widget.setVisible(bool(to_get and to_get.own_terms))

    def _open_page(self) -> None:
        if self._info and self._info.entry:
            QDesktopServices.openUrl(QUrl(self._info.entry.page))
