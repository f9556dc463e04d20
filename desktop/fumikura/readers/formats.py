"""The table of formats."""

from dataclasses import dataclass

from fumikura.readers import limits
from fumikura.readers.problems import Problem

VERSION = 3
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
DOC = Format("doc.reader", ".doc .dot")
RTF = Format("rtf", ".rtf", limits.PART_BYTES)
XLSX = Format("sheets.xlsx", ".xlsx .xlsm .xltx .xltm")
XLS = Format("sheets.xls", ".xls .xlt")
XML_SHEETS = Format("sheets.xml_2003", "", limits.PART_BYTES)
CSV = Format("sheets.delimited", ".csv .tsv", limits.PART_BYTES)
PPTX = Format("pptx", ".pptx .pptm .ppsx .potx")
PPT = Format("ppt", ".ppt .pps")
LOCKED_OFFICE = Format("office.locked", "")
ODF = Format("odf.reader", ".odt .ods .odp")
HTML = Format("html", ".html .htm .xhtml", limits.TEXT_FILE_BYTES)
MAIL = Format("mail.mime", ".eml .mht .mhtml", limits.PART_BYTES)
MBOX = Format("mail.mbox", ".mbox")
MSG = Format("mail.outlook", ".msg")
EPUB = Format("epub", ".epub")
ZIP = Format("archive", ".zip")
IMAGE = Format("image", ".png .jpg .jpeg .tif .tiff .bmp .gif .webp")

_OFFICE = (DOCX, DOC, RTF, XLSX, XLS, PPTX, PPT, ODF)
_ALL = (TEXT, MARKDOWN, CSV, PDF, *_OFFICE, HTML, MAIL, MBOX, MSG, EPUB, ZIP, IMAGE)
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
