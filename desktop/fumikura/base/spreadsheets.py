"""Text that stays text when a spreadsheet opens it from a CSV file."""

import re
import unicodedata

# What Excel would run, and what it would turn into a number or a date, losing zeros or changing 1-2 to 2 January.
_NOT_TEXT_TO_EXCEL = re.compile(r"[=+\-@].*|[\d\s/:.,%()¥$年月日時分eE+-]+|[RHS]\d[\d./]+|TRUE|FALSE", re.DOTALL | re.I)


def inert(cell: str | None) -> str:
    """Japanese Excel takes a full-width ＝ for the start of a formula too."""
    cell = cell or ""
    return f"'{cell}" if _NOT_TEXT_TO_EXCEL.fullmatch(unicodedata.normalize("NFKC", cell).strip()) else cell
