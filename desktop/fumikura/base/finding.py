"""One line of a check-up."""

from dataclasses import dataclass
from typing import Literal

from fumikura.base.i18n import tr


@dataclass(frozen=True)
class Finding:
    topic: str
    """A fixed English word, for programs."""
    level: Literal["ok", "warning", "problem"]
    text: str
    """What was found and, unless all is well, what to do."""

    def __str__(self) -> str:
        mark = {"ok": tr("OK"), "warning": tr("Note"), "problem": tr("Problem")}[self.level]
        return f"[{mark}] {self.text}"
