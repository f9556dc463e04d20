"""Which of two versions of a document is more likely in force."""

import re
import sqlite3
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from fumikura.japanese.normalize import fold
from fumikura.japanese.spelling import canonical

Day = tuple[int, ...]
"""A year, with its month and day where they are given."""

_DATE = r"([12][0-9]{3})年(?:([0-9]{1,2})月)?(?:([0-9]{1,2})日)?"
_TAKES_EFFECT = "施行|適用|発効|改[定訂正]|制定"
_OF_EFFECT = re.compile(
    rf"{_DATE}\)?(?:から|より|付け?|をもって|に)?[ 、]*(?:一部|これを)?(?:{_TAKES_EFFECT})|(?:{_TAKES_EFFECT})日?[ :\t]*(?:[明大昭平令]. )?{_DATE}|{_DATE}(?:から|より)実施する"
)
_IN_NAME = re.compile(
    rf"{_DATE}|(?<![0-9])((?:19|20)[0-9]{{2}})(?:[-_.]?(0[1-9]|1[0-2])(?:[-_.]?([0-3][0-9]))?)?(?![0-9])"
)
_NEWER = re.compile(
    r"改[定訂正](?!前|案)|最新|現行|新版|確定|最終|(?<!\w)新(?!\w)|(?<![a-z])(?:new|final|latest)(?![a-z])"
)
_OLDER = re.compile(
    r"旧|改[定訂正]前|廃止|過去|(?<![提答法考立図])案(?![内件])|下書き|(?<![a-z])(?:old|bak|backup|draft)(?![a-z])"
)
_EDITION = re.compile(r"(?:(?<![a-z])(?:v|ver|rev)\.? ?|第)([0-9]+(?:\.[0-9]+)?)(?![0-9]*[回章条期号])版?")
_COPY = re.compile(
    r"の?コピー|copy|次期|修正|変更|更新|施行|予定|時点|現在|作成|写し?$|控え?$|[後済分]$|\([0-9]+\)|年?度?版|年?度|[明大昭平令][治正和成] |(?<![a-z])[rh][0-9]{1,2} "
)


@dataclass(frozen=True)
class Version:
    subject: str
    """The file's name without its date and marks: what its other versions are called too."""
    opening: str
    """Its first line, which is mostly its title."""
    effective: Day
    named: Day
    standing: tuple[int, float]
    """What its name says: newer or older, and which edition."""
    modified: float

    @property
    def years(self) -> set[int]:
        return {day[0] for day in (self.effective, self.named) if day}

    def is_newer_than(self, other: "Version") -> bool:
        """By the dates of effect in the text, then the name, then the file's time. What is not yet in force loses."""
        today = date.today().timetuple()[:3]
        if (self.effective > today) != (other.effective > today):
            return other.effective > today
        for ours, theirs in (
            (self.effective, other.effective),
            (self.named, other.named),
            (self.effective or self.named, other.effective or other.named),
        ):
            known = min(len(ours), len(theirs))
            if ours[:known] != theirs[:known]:
                return ours > theirs
        return (self.standing, self.modified) > (other.standing, other.modified)


def version_of(db: sqlite3.Connection, file_id: int) -> Version:
    path, modified = db.execute("SELECT path, modified FROM files WHERE id = ?", (file_id,)).fetchone()
    texts = db.execute("SELECT text FROM passages WHERE file_id = ? AND text GLOB '*[施適発改制]*'", (file_id,))
    dated = (text for (text,) in texts if re.search(f"{_TAKES_EFFECT}|実施", text))
    effective = max((_day(match) for text in dated for match in _OF_EFFECT.finditer(canonical(text))), default=())
    name, folder = canonical(Path(path).stem.replace("_", " ")), canonical(Path(path).parent.name)
    named = max(map(_day, _IN_NAME.finditer(name)), default=())
    marks = f"{name} {fold(folder) if len(folder) <= 6 else ''}"
    edition = _EDITION.search(name)
    standing = (-1 if _OLDER.search(marks) else int(bool(_NEWER.search(marks))), float(edition[1]) if edition else 0)
    for pattern in (_IN_NAME, _EDITION, _NEWER, _OLDER, _COPY, re.compile(r"[\W_]+")):
        name = pattern.sub("", name)
    opening = db.execute("SELECT text FROM passages WHERE file_id = ? ORDER BY id", (file_id,)).fetchone()[0]
    return Version(name, fold(opening.partition("\n")[0]), effective, named, standing, modified)


def _day(match: re.Match[str]) -> Day:
    return tuple(int(part) for part in match.groups() if part)
