"""A mail's sender, date and thread, from the lines that the reader puts above its body. Quoted history gives none."""

import re
from dataclasses import dataclass

from fumikura.japanese.effect import Day
from fumikura.japanese.normalize import fold, squeeze
from fumikura.library.facts.letterhead import opening_date
from fumikura.library.facts.lines import Found, Line, Text

_FIELD = re.compile("(差出人|宛先|日時): ")
_REPLY = re.compile(
    r"^(?:(?:re|fwd?|返信|転送)(?:\[[0-9]+\]|\^?[0-9]+)?:|\[[^\]]*\]|【(?:再送|再|訂正|変更|重要|至急|返信|転送)】)+"
)
_REMARK = re.compile(r"(?<=.)\([^()]*\)$")


@dataclass(frozen=True)
class Envelope:
    subject: Line | None
    sender: Found[str] | None
    recipients: Found[str] | None
    day: Found[Day] | None
    time: str


def envelope_of(text: Text) -> Envelope | None:
    first = text.head[0]
    subject = None if _FIELD.match(first.text) else first
    fields: dict[str, Line] = {}
    for line in text.head[bool(subject) :]:
        if not (field := _FIELD.match(line.text)) or field[1] in fields:
            break
        fields[field[1]] = line.part(field.end())
    if not fields:
        return None
    sender, recipients = (fields[name].as_name() if name in fields else None for name in ("差出人", "宛先"))
    sent = fields.get("日時")
    time = sent and re.search("[0-9]{1,2}:[0-9]{2}$", sent.text)
    return Envelope(subject, sender, recipients, opening_date(sent) if sent else None, time[0].zfill(5) if time else "")


def thread_of(subject: str) -> str:
    """The subject without Re:, a mailing list's tag, or a remark that a reply added in brackets."""
    written = squeeze(fold(subject))
    bare = _REPLY.sub("", written)
    return _REMARK.sub("", bare) if bare != written else bare


def is_a_reply(subject: str) -> bool:
    tags = _REPLY.match(squeeze(fold(subject)))
    return bool(tags and re.search("re|返信", re.sub(r"\[[^\]]*\]", "", tags[0])))
