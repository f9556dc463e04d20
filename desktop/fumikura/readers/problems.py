"""Why a file was not read. Libraries store the code, so the words follow the user's language."""

from enum import StrEnum

from fumikura.base.errors import FumikuraError
from fumikura.base.i18n import tr


class Problem(StrEnum):
    EMPTY = "empty"
    NO_TEXT = "no_text"
    SCANNED = "scanned"
    SCANNED_PAGES = "scanned_pages"
    DAMAGED = "damaged"
    DAMAGED_CHARACTERS = "damaged_characters"
    DAMAGED_PAGES = "damaged_pages"
    NOT_TEXT = "not_text"
    PASSWORD = "password"
    UNSUPPORTED = "unsupported"
    TOO_LARGE = "too_large"
    TOO_SLOW = "too_slow"
    CRASHED = "crashed"
    DENIED = "denied"
    UNREADABLE = "unreadable"
    BAD_NAME = "bad_name"
    LINK = "link"
    OFFLINE = "offline"

    @property
    def may_pass(self) -> bool:
        """Might the same file be readable next time?"""
        return self in (Problem.DENIED, Problem.UNREADABLE, Problem.CRASHED)


class ReadError(FumikuraError):
    def __init__(self, problem: Problem, detail: str = "") -> None:
        super().__init__(problem, detail)
        self.problem, self.detail = problem, detail

    @classmethod
    def from_system(cls, error: OSError) -> "ReadError":
        if isinstance(error, PermissionError):
            return cls(Problem.DENIED)
        return cls(Problem.UNREADABLE, error.strerror or type(error).__name__)

    def __str__(self) -> str:
        detail = self.detail
        match self.problem:
            case Problem.EMPTY:
                return tr("The file is empty.")
            case Problem.NO_TEXT:
                return tr("The file holds no text.")
            case Problem.SCANNED:
                return tr("The pages are pictures with no readable text. Save a copy with OCR (a searchable PDF).")
            case Problem.SCANNED_PAGES:
                return tr("Read in part: these pages are pictures with no readable text: {pages}.", pages=detail)
            case Problem.DAMAGED:
                return tr("The file is damaged, or is not what its name says. Open it and save it again.")
            case Problem.DAMAGED_CHARACTERS:
                return tr("Read in part: some characters are damaged ({count}).", count=detail)
            case Problem.DAMAGED_PAGES:
                return tr("Read in part: these pages are damaged: {pages}.", pages=detail)
            case Problem.NOT_TEXT:
                return tr("The file is not text in a known encoding. Save it again as UTF-8.")
            case Problem.PASSWORD:
                return tr("The file needs a password. Save a copy without one.")
            case Problem.UNSUPPORTED:
                return tr("This kind of file cannot be read. Save it as PDF, Word (.docx) or text.")
            case Problem.TOO_LARGE:
                return tr("The file is over the limit of {limit}. Split it into smaller files.", limit=detail)
            case Problem.TOO_SLOW:
                return tr("Reading took over {seconds} seconds. Split the file, or save it again.", seconds=detail)
            case Problem.CRASHED:
                return tr("The reader crashed on this file. Open it and save it again.")
            case Problem.DENIED:
                return tr("Permission was denied, or another program has it locked.")
            case Problem.UNREADABLE:
                return tr("It could not be opened ({cause}).", cause=detail)
            case Problem.BAD_NAME:
                return tr("The name holds characters that cannot be decoded. Rename it.")
            case Problem.LINK:
                return tr("Links to folders are not followed. Add the folder itself.")
            case Problem.OFFLINE:
                return tr("Its folder cannot be reached. The text read earlier is still searched.")
