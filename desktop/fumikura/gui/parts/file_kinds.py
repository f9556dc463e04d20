"""The icon of each kind of file."""

import os

_KINDS = {
    "file-pdf": ".pdf",
    "file-sheet": ".xlsx .xlsm .xltx .xltm .xls .xlt .csv .tsv .ods",
    "file-text": ".docx .docm .dotx .dotm .doc .dot .rtf .odt .txt .text .md .markdown .html .htm .xhtml .epub",
    "file-slides": ".pptx .pptm .ppsx .potx .ppt .pps .odp",
    "file-mail": ".eml .msg .mbox .mht .mhtml",
    "file-picture": ".png .jpg .jpeg .tif .tiff .bmp .gif .webp",
}
_BY_SUFFIX = {suffix: kind for kind, suffixes in _KINDS.items() for suffix in suffixes.split()}


def suffix_of(name: str) -> str:
    return os.path.splitext(name)[1].lower()


def symbol_for(name: str) -> str:
    return _BY_SUFFIX.get(suffix_of(name), "file")


def suffixes_of(symbol: str) -> list[str]:
    return _KINDS[symbol].split()
