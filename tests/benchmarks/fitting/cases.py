"""The questions that are fitted on, whatever set they come from, each knowing a right text when it sees one."""

import json
import random
from dataclasses import dataclass, field

from fumikura.japanese.normalize import squeeze
from support import offices

SCORED = 400
"""The scorer's own sample of each public set, which is never fitted on. It scores nta-circulars whole."""
_QUOTED = ("literal", "paraphrase", "typo", "procedure")


@dataclass
class OfficeCase:
    source: str
    case: offices.Case
    lacks_answer: bool = False
    """Its answer is taken away, which leaves the neighbouring rules as near misses."""
    answers = ()

    def __post_init__(self):
        self.question, self.after = self.case.question, self.case.after
        self.is_absent = self.lacks_answer or self.case.kind == "absent"
        self.ranks = self.case.kind in (*_QUOTED, "list", "table", "follow-up") and not self.is_absent

    def is_file(self, path):
        return self.case.is_in(path)

    def is_passage(self, stored):
        found = [place is not None for place in self.case.places(stored.passage.text)]
        return self.is_file(stored.path) and 2 * sum(found) >= len(found)

    def is_answer(self, path, pieces):
        return not self.is_absent and self.case.is_answered_by("\n".join(pieces), [path])

    def is_taken_away(self, stored):
        return self.lacks_answer and any(place is not None for place in self.case.places(stored.passage.text))


@dataclass
class PublicCase:
    source: str
    row: dict
    texts: dict = field(repr=False)
    """Each document's text by the name of its folder."""
    gold: list
    """(folder name, start, end), or with no offsets where any part of the file will do."""
    is_absent: bool = False
    """Its paragraph is taken away, which leaves its topic in the library."""
    after = None

    def __post_init__(self):
        self.question, self.ranks = self.row["question"], not self.is_absent
        self.answers = self.row["answers"] if "passage" in self.row else ()

    def is_file(self, path):
        return any(path.parent.name == folder for folder, *_ in self.gold)

    def is_passage(self, stored):
        return self._touches(stored.path, stored.passage.text, self.gold)

    def is_answer(self, path, pieces):
        return not self.is_absent and any(self._touches(path, piece, self.gold) for piece in pieces)

    def is_taken_away(self, stored):
        return self.is_absent and self._touches(
            stored.path, stored.passage.text, [(self.gold[0][0], *self.row["passage"])]
        )

    def _touches(self, path, text, spans):
        for folder, *span in spans:
            if path.parent.name == folder:
                if not span:
                    return True
                whole = self.texts[folder]
                at = whole.find(text, max(0, span[0] - len(text) + 1))
                if at < 0:  # Lines were joined.
                    whole, span = squeeze(whole), [len(squeeze(whole[:offset])) for offset in span]
                    at = whole.find(squeeze(text), max(0, span[0] - len(squeeze(text)) + 1))
                if 0 <= at < span[1]:
                    return True
        return False


def office_cases(office):
    cases = [case for case in offices.read_cases(office) if case.kind != "find-file"]
    gone = [OfficeCase("office", case, lacks_answer=True) for case in cases if case.kind in _QUOTED]
    return [*(OfficeCase("office", case) for case in cases), *gone[::2]]


def public_cases(data, per_set):
    """For the library that the shared scorer builds, in which each document has a numbered folder."""

    def rows(path):
        return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]

    sets = sorted(path.parent for path in data.glob("*/questions.jsonl"))
    documents = [document for folder in sets for document in rows(folder / "documents.jsonl")]
    folders = {document["id"]: f"{number:05d}" for number, document in enumerate(documents)}
    texts = {folders[document["id"]]: document["text"] for document in documents}
    for folder in sets:
        asked = [row for row in rows(folder / "questions.jsonl") if row["document"]]
        random.Random(0).shuffle(asked)
        for number, row in enumerate(asked[SCORED : SCORED + per_set]):
            named = [row["document"]] if isinstance(row["document"], str) else row["document"]
            spans = row.get("all_evidence") or [[name, *(row["evidence"] or ())] for name in named]
            gold = [(folders[name], *span) for name, *span in spans]
            yield PublicCase(folder.name, row, texts, gold)
            if "passage" in row and number % 2:
                whole, (start, end) = texts[gold[0][0]], row["passage"]
                if not any(answer in whole[:start] + whole[end:] for answer in row["answers"]):
                    yield PublicCase(folder.name, row, texts, gold, is_absent=True)
