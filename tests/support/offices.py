"""The offices in tests/offices: a folder of files, and questions on it with what a right answer holds."""

import json
import os
import re
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from fumikura.japanese.normalize import fold

OFFICES = Path(__file__).resolve().parents[1] / "offices"
_READ_CHARS = {"list": 900, "procedure": 900, "multi": 600}


@dataclass(frozen=True)
class Case:
    id: str
    question: str
    kind: str
    files: list
    must: list
    """For each thing that the answer must hold, its spellings."""
    must_not: list = field(default_factory=list)
    """Superseded values, which must not come first."""
    after: str | None = None

    def is_in(self, path):
        return any(Path(path).as_posix().endswith(f"/{name}") for name in self.files)

    def places(self, text):
        return [_place(text, spellings) for spellings in self.must]

    def is_answered_by(self, text, cited):
        """As far as a person reads."""
        if not self.must:
            return any(map(self.is_in, cited[:1]))
        read = text[: _READ_CHARS.get(self.kind, 300)]
        places, superseded = self.places(read), _place(read, self.must_not)
        return None not in places and (superseded is None or places[0] <= superseded) and any(map(self.is_in, cited))

    def is_right(self, answer):
        if self.kind == "absent":
            return not answer.certain
        return answer.answer is not None and self.is_answered_by(answer.answer, [q.path for q in answer.citations])


def read_cases(office):
    return [Case(**json.loads(line)) for line in (office / "questions.jsonl").read_text(encoding="utf-8").splitlines()]


def copy_files(office, target):
    """With the times that they were last changed, which git does not keep."""
    if not target.exists():
        shutil.copytree(office / "files", target, copy_function=shutil.copyfile)
        for name, seconds in json.loads((office / "times.json").read_bytes()).items():
            os.utime(target / name, (seconds, seconds))
    return target


def _place(text, spellings):
    """Where the first of them stands. 5日 does not stand in 15日."""
    patterns = (
        r"(?<!\d)" * one[0].isdigit() + re.escape(one) + r"(?!\d)" * one[-1].isdigit() for one in map(_plain, spellings)
    )
    found = spellings and re.search("|".join(patterns), _plain(text))
    return found.start() if found else None


def _plain(text):
    text = re.sub(r"(\d{4})[-/年]0?(\d\d?)[-/月]0?(\d\d?)日?", r"\1年\2月\3日", fold(text))
    text = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", text)
    return re.sub(r"\s+", "", re.sub(r"(?<=\d)\s+(?=\d)", "|", text))
