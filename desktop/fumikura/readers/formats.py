"""The table of formats."""

from dataclasses import dataclass

from fumikura.readers import limits
from fumikura.readers.problems import Problem

VERSION = 2
"""Raise it when a reader's output changes: files are then read again."""


@dataclass(frozen=True)
class Format:
    module: str
    """Within `readers`. Has `read(data: bytes, context: Context) -> Document`, and is imported on first use."""
    suffixes: str
    max_bytes: int = limits.FILE_BYTES


TEXT = Format("text", ".txt .text", limits.TEXT_FILE_BYTES)
MARKDOWN = Format("markdown", ".md .markdown", limits.TEXT_FILE_BYTES)
PDF = Format("pdf.reader", ".pdf")
DOCX = Format("docx.reader", ".docx .docm .dotx .dotm")

_ALL = (TEXT, MARKDOWN, PDF, DOCX)
FORMATS = {suffix: known for known in _ALL for suffix in known.suffixes.split()}

REFUSED = {
    **dict.fromkeys((".xdw", ".xbd", ".xct"), Problem.DOCUWORKS),
    **dict.fromkeys((".jtd", ".jtt", ".jtdc", ".jttc", ".jfw", ".jbw", ".jaw", ".jsw"), Problem.ICHITARO),
    **dict.fromkeys((".lzh", ".7z", ".rar", ".cab", ".tar", ".gz", ".tgz"), Problem.ARCHIVE),
    **dict.fromkeys((".pst", ".ost"), Problem.MAIL_STORE),
}
"""Kinds that offices keep and we cannot read, each with a remedy of its own."""

_LITTER = {"thumbs.db", "desktop.ini", "ehthumbs.db", "$recycle.bin", "system volume information", "__macosx"}


def is_litter(name: str) -> bool:
    """Hidden files, and the lock and scratch files that Office and the system keep beside documents."""
    name = name.lower()
    return name.startswith((".", "~$")) or name in _LITTER or (name.startswith("~") and name.endswith(".tmp"))
