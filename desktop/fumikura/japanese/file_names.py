"""What a file's name says of its document, and of which version it is."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from fumikura.japanese.effect import DATE, Day, day_of
from fumikura.japanese.spelling import canonical

_IN_NAME = re.compile(
    rf"{DATE}|(?<![0-9])((?:19|20)[0-9]{{2}})(?:[-_.]?(0[1-9]|1[0-2])(?:[-_.]?([0-3][0-9]))?)?(?![0-9])"
)
_OLDER = re.compile(
    r"(?<!復)旧|改[定訂正]前|廃止|過去|(?<![提答法考立図])案(?![内件])|下書き|(?<![a-z])(?:old|bak|backup|draft)(?![a-z])"
)
_NEWER = re.compile(
    r"改[定訂正]|最新|現行|新版|確定(?!申告|拠出|給付)|最終|(?<!\w)新(?!\w)|(?<![a-z])(?:new|final|latest)(?![a-z])"
)
_EDITION = re.compile(r"(?:(?<![a-z])(?:v|ver|rev)\.? ?|第(?=[0-9.]+版))([0-9]+(?:\.[0-9]+)?)版?")
_COPY = re.compile(
    r"の?コピー|copy|次期|修正|変更|更新|施行|予定|時点|現在|作成|写し?$|控え?$|[後済分]$|\([0-9]+\)|年?度?版|年?度|[明大昭平令][治正和成] |(?<![a-z])[rh][0-9]{1,2} "
)
# Each of these is a record of its own: May's invoice does not replace April's.
_SERIES = re.compile(
    "(?:請求|領収|見積|納品|注文|発注|報告|申請|契約)書?$|議事|[日週月]報|明細|伝票|実績|結果|記録|決算"
)


@dataclass(frozen=True)
class Name:
    """What a path says of a document."""

    subject: str
    """Without dates and marks: what its other versions are called too."""
    place: Path
    """Its folder, passing over those that are only a year or 旧."""
    day: Day
    standing: int
    """-1 for a draft or a retired version, 1 for a revised one."""
    edition: float

    def is_version_of(self, other: "Name") -> bool:
        """In another folder, the same name may be another site's rules. It then takes a date or a mark."""
        if not self.subject or self.subject != other.subject:
            return False
        if _SERIES.search(self.subject) and self.day != other.day:
            return False
        return self.place == other.place or self.is_marked_apart(other)

    def is_marked_apart(self, other: "Name") -> bool:
        return (self.day, self.standing, self.edition) != (other.day, other.standing, other.edition)


@lru_cache(maxsize=10_000)
def name_of(path: str) -> Name:
    place, marks = Path(path).parent, [_plain(Path(path).stem)]
    while place.name and re.fullmatch("[0-9]*", _subject(_plain(place.name))):
        marks.append(_plain(place.name))
        place = place.parent
    day = next(filter(None, (max(map(day_of, _IN_NAME.finditer(mark)), default=()) for mark in marks)), ())
    said, edition = " ".join(marks), _EDITION.search(marks[0])
    standing = -1 if _OLDER.search(said) else int(bool(_NEWER.search(said)))
    return Name(_subject(marks[0]), place, day, standing, float(edition[1]) if edition else 0)


def _plain(name: str) -> str:
    return canonical(name.replace("_", "|"))


def _subject(name: str) -> str:
    for pattern in (_IN_NAME, _EDITION, _OLDER, _NEWER, _COPY, re.compile(r"[\W_]+")):
        name = pattern.sub("", name)
    return name
