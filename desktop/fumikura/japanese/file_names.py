"""What a file's name says of its document, and of which version it is."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from fumikura.japanese.dates import is_day
from fumikura.japanese.effect import DATE, Day, day_of
from fumikura.japanese.normalize import fold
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
_REVISED = re.compile("改[定訂正]")
_EDITION = re.compile(r"(?:(?<![a-z])(?:v|ver|rev)\.? ?|第(?=[0-9.]+版))([0-9]+(?:\.[0-9]+)?)版?")
_COPY = re.compile(
    r"の?コピー|copy|次期|修正|変更|更新|施行|予定|時点|現在|作成|写し?$|控え?$|[後済分]$|\([0-9]+\)|年?度?版|年?度|[明大昭平令][治正和成] |(?<![a-z])[rh][0-9]{1,2} "
)
# Each of these is a record of its own: May's invoice does not replace April's.
_RECORD = re.compile(
    "(?:請求|領収|見積|納品|注文|発注|報告|申請|契約)書?$|議事|[日週月]報|明細|伝票|実績|結果|記録|決算"
)
# Also where a customer's name follows, but not in 請求書発行規程.
_FORM = re.compile(
    "(?:請求|領収|見積|納品|注文|発注|報告|申請|契約)書?(?![\\w])|(?:請求|領収|見積|納品|注文|発注)書|invoice|receipt"
)
_ABOUT_FORMS = re.compile("規[程則定]|手順|手引|マニュアル|要領|様式|書式|ひな[形型]|雛形|テンプレート|フォーマット")
_SHORT_ERA = re.compile(r"(?<![a-z0-9])([rh])([0-9]{1,2})[._-]([0-9]{1,2})(?:[._-]([0-9]{1,2}))?(?![0-9])")
_SEPARATED = re.compile(r"(?<![0-9])((?:19|20)[0-9]{2})[._-]([0-9]{1,2})(?:[._-]([0-9]{1,2}))?(?![0-9])")
_IN_A_CODE = re.compile(r"(?<![a-z])[a-z]{1,3}-?[0-9]{4}(?![0-9])[-0-9]*|(?:img|dsc|scan)[_ -]?[0-9]{4}(?![0-9])")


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
    is_revision: bool
    """It says so. 最新 and 最終 say less: they were true only on the day that the file was named."""
    edition: float
    is_record: bool
    """One of a series, such as an invoice or the minutes of a meeting."""

    def is_version_of(self, other: "Name") -> bool:
        """In another folder, the same name may be another site's rules. It then takes a date or a mark."""
        if not self.subject or self.subject != other.subject:
            return False
        if (self.is_record or other.is_record) and self.day != other.day:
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
    subject = _subject(marks[0])
    is_record = bool(
        _RECORD.search(subject) or (_FORM.search(_IN_NAME.sub("|", marks[0])) and not _ABOUT_FORMS.search(subject))
    )
    is_revision = standing > 0 and bool(_REVISED.search(said))
    return Name(subject, place, day, standing, is_revision, float(edition[1]) if edition else 0, is_record)


def date_in_name(stem: str, number: str = "") -> Day:
    """The fullest that a name without its extension holds. The document's `number`, and codes like it, are no dates."""
    if not any(map(str.isnumeric, stem)) and "元" not in stem:
        return ()
    name = fold(stem)
    if not re.search("(?:19|20)[0-9]{6}", number):
        name = name.replace(fold(number), "|") if len(number) > 3 else name
    name = _SEPARATED.sub(lambda day: _spelt(*day.groups()), _IN_A_CODE.sub("|", name))
    return max(
        filter(is_day, map(day_of, _IN_NAME.finditer(_plain(name)))), key=lambda day: (len(day), day), default=()
    )


def _spelt(year: str, month: str, day: str | None) -> str:
    return f"{year}年{month}月{day}日" if day else f"{year}年{month}月"


def _plain(name: str) -> str:
    name = _SHORT_ERA.sub(lambda era: _spelt(f"{era[1]}{era[2]}", era[3], era[4]), fold(name))
    return canonical(name.replace("_", "|"))


def _subject(name: str) -> str:
    for pattern in (_IN_NAME, _EDITION, _OLDER, _NEWER, _COPY, re.compile(r"[\W_]+")):
        name = pattern.sub("", name)
    return name
