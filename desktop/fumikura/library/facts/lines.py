"""A document's stored text as lines that know their place, and the values that stand beside or under a label."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from fumikura.japanese.dates import narrowed
from fumikura.japanese.sentences import sentence_spans

T = TypeVar("T")

_HEAD_LINES = 24
_TAIL_PASSAGES = 4
_SENTENCE = re.compile(r"。|[ぁ-ん][、,.]|ます|です|ください")
_BETWEEN = re.compile(r"[\s:】\])]*")


class Source(NamedTuple):
    """Where a fact stands: offsets into a stored passage's text."""

    passage_id: int
    start: int
    end: int


@dataclass(frozen=True)
class Found(Generic[T]):
    value: T
    source: Source


class StoredText(NamedTuple):
    id: int
    text: str
    body_start: int
    columns: str
    heading: str


@dataclass(frozen=True)
class Line:
    """A line of a passage, or a part of one."""

    passage: StoredText
    start: int
    text: str
    """Narrowed."""

    @property
    def source(self) -> Source:
        return Source(self.passage.id, self.start, self.start + len(self.text))

    @property
    def verbatim(self) -> str:
        return self.passage.text[self.start : self.start + len(self.text)]

    @property
    def is_heading(self) -> bool:
        return self.start < self.passage.body_start

    @property
    def is_sentence(self) -> bool:
        return bool(_SENTENCE.search(self.text))

    def part(self, start: int, end: int | None = None) -> "Line":
        """Without the white space around it."""
        text = self.text[start:end]
        return Line(self.passage, self.start + start + len(text) - len(text.lstrip()), text.strip())

    def cells(self) -> list["Line"]:
        return [self.part(*cell.span()) for cell in re.finditer(r"(?:^|(?<=\t))[^\t]*", self.text)]

    def sentences(self) -> list["Line"]:
        return [self.part(*span) for span in sentence_spans(self.verbatim)]

    def found(self, value: T) -> Found[T]:
        return Found(value, self.source)

    def as_name(self) -> Found[str]:
        return self.found(" ".join(self.text.split()))


class Text:
    """Lines are made only as they are asked for: most documents need no more than their head."""

    def __init__(self, passages: Sequence[StoredText]) -> None:
        self.passages = passages

    @cached_property
    def head(self) -> list[Line]:
        return list(islice(lines_of(self.passages), _HEAD_LINES))

    @cached_property
    def tail(self) -> list[Line]:
        return list(lines_of(self.passages[-_TAIL_PASSAGES:]))

    @cached_property
    def lines(self) -> list[Line]:
        return list(lines_of(self.passages))


def lines_of(passages: Sequence[StoredText]) -> Iterator[Line]:
    for passage in passages:
        yield from (Line(passage, line.start(), line[0]) for line in re.finditer(".+", narrowed(passage.text)))


def label(*words: str, run_on: bool = False) -> re.Pattern[str]:
    """Any of the words, also when spaced out as 合 計. With `run_on` it may follow other text directly, as in a PDF."""
    spaced = (" *".join(map(re.escape, word)) for word in sorted(words, key=len, reverse=True))
    opening = "" if run_on else r"(?<![^\s【\[(■●◆・/])"
    return re.compile(rf"{opening}(?:{'|'.join(spaced)})(?![A-Za-z]{{2}}(?<=[a-z]{{3}}))", re.IGNORECASE)


def labelled(lines: Sequence[Line], wanted: re.Pattern[str]) -> Iterator[Line]:
    """What follows each such label: the rest of its line, or what stands beneath it."""
    for at, line in enumerate(lines):
        for match in wanted.finditer(line.text):
            between = _BETWEEN.match(line.text, match.end())
            assert between
            if rest := line.part(between.end()).text:
                yield line.part(between.end())
            if at + 1 < len(lines) and not re.search("[0-9]", line.text):
                column, below = line.text.count("\t", 0, match.start()), lines[at + 1].cells()
                is_alone = line.cells()[column].text.strip("【】[]:■●◆ ") == match[0]
                if (
                    is_alone
                    and len(below) == line.text.count("\t") + 1
                    and (len(below) > 2 or not rest or line.passage.columns)
                ):
                    yield below[column]


def agreed(found: Sequence[Found[T]]) -> Found[T] | None:
    """The first, unless another contradicts it."""
    return found[0] if found and all(other.value == found[0].value for other in found) else None
