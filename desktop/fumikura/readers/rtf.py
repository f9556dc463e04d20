"""Rich Text. striprtf would lose ruby's base text, text boxes and footnotes, and keep deleted text."""

import codecs
import re
from dataclasses import dataclass, field, replace

from fumikura.readers.context import Context
from fumikura.readers.document import Aside, Document, struck
from fumikura.readers.office.fields import shown_by
from fumikura.readers.problems import Problem, ReadError
from fumikura.readers.structure.flow import Flow

_TOKEN = re.compile(rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|((?:\\'[0-9a-fA-F]{2}|\\[\\{}]|[^\\{}])++)|\\(.)|([{}])", re.S)
_ESCAPE = re.compile(rb"\\'([0-9a-fA-F]{2})|\\([\\{}])|[\r\n]")
_CODE_PAGES = {128: "cp932", 129: "cp949", 134: "gbk", 136: "cp950", 161: "cp1253", 204: "cp1251", 238: "cp1250"}
_UNSEEN = re.compile(
    "colortbl|stylesheet|info|pict|objdata|(header|footer)[lrf]?|nonshppict|shprslt|sp|listtable|listoverridetable"
    "|revtbl|nonesttables|xe|tc|fonttbl|ftnsepc?|aftnsepc?"
)
_ASIDES: dict[str, Aside] = {"footnote": "footnote", "annotation": "comment", "shptxt": "shape", "dptxbxtext": "shape"}
_SEEN_THOUGH_OPTIONAL = {*_ASIDES, "fldinst", "shpinst", "do", "shpgrp"}
_CHARACTERS = {
    **{"tab": " ", "line": "\n", "nestcell": " ", "emdash": "—", "endash": "–", "bullet": "・", "~": " ", "_": "-"},
    **{"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "emspace": " ", "enspace": " "},
}
_SWITCHES = {"deleted": "is_deleted", "v": "is_hidden", "strike": "is_struck", "striked": "is_struck"}


@dataclass
class _Story:
    flow: Flow
    text: list[str] = field(default_factory=list)
    edges: list[int] = field(default_factory=lambda: [0])
    continued: list[int] = field(default_factory=list)


@dataclass
class _Group:
    story: _Story
    instruction: list[str] | None = None
    is_unseen: bool = False
    is_deleted: bool = False
    is_hidden: bool = False
    is_struck: bool = False
    in_table: bool = False
    level: int = 0
    font: int = 0
    fallback_bytes: int = 1


def read(data: bytes, context: Context) -> Document:
    return _Reader().read(data)


class _Reader:
    def __init__(self) -> None:
        self._stories = [_Story(Flow())]
        self._groups = [_Group(self._stories[0])]
        self._code_page, self._default_font = "cp1252", 0
        self._fonts: dict[int, str] = {}
        self._to_skip = 0
        self._undecoded = b""

    def read(self, data: bytes) -> Document:
        at, is_optional = 0, False
        while token := _TOKEN.search(data, at):
            at = token.end()
            word, number, text, symbol, brace = token.groups()
            if text:
                self._add_bytes(_ESCAPE.sub(lambda m: bytes.fromhex(m[1].decode()) if m[1] else m[2] or b"", text))
            elif brace:
                self._open() if brace == b"{" else self._close()
            elif word == b"bin":
                at += max(0, int(number or 0))
            elif (name := (word or symbol).decode("latin-1")) != "*":
                self._groups[-1].is_unseen |= is_optional and name not in _SEEN_THOUGH_OPTIONAL
                self._control(name, int(number) if number else None)
            is_optional = symbol == b"*"
        if len(self._groups) > 1 or not at:
            raise ReadError(Problem.DAMAGED)
        for story in self._stories:
            story.flow.add_paragraph(_taken(story))
        return Document([block for story in self._stories for block in story.flow.blocks()])

    def _open(self) -> None:
        self._groups.append(replace(self._groups[-1]))
        self._to_skip = 0

    def _close(self) -> None:
        self._to_skip = 0
        closed = self._groups.pop() if len(self._groups) > 1 else self._groups[0]
        if closed.instruction is not None and self._groups[-1].instruction is None:
            self._add(shown_by("".join(closed.instruction)))

    def _control(self, name: str, number: int | None) -> None:
        group, amount = self._groups[-1], number or 0
        match name:
            case "ansicpg":
                self._code_page = _known(f"cp{amount}")
            case "deff":
                self._default_font = group.font = amount
            case "f":
                group.font = amount
            case "fcharset" if amount in _CODE_PAGES:
                self._fonts[group.font] = _CODE_PAGES[amount]
            case "uc":
                group.fallback_bytes = max(0, amount)
            case "u":
                self._add(chr(amount % 0x10000))
                self._to_skip = group.fallback_bytes
            case _ if group.is_unseen or _UNSEEN.fullmatch(name):
                group.is_unseen = True
            case _ if name in _CHARACTERS:
                self._add(_CHARACTERS[name])
            case _ if name in _SWITCHES:
                setattr(group, _SWITCHES[name], number != 0)
            case _ if name in _ASIDES:
                group.story, group.in_table, group.level = _Story(Flow(_ASIDES[name])), False, 0
                self._stories.append(group.story)
            case "plain":
                group.is_deleted = group.is_hidden = group.is_struck = False
                group.font = self._default_font
            case "fldinst":
                group.instruction = []
            case _:
                self._structure(name, amount)

    def _structure(self, name: str, amount: int) -> None:
        group = self._groups[-1]
        story = group.story
        match name:
            case "pard":
                group.in_table, group.level = False, 0
            case "intbl":
                group.in_table = True
            case "outlinelevel":
                group.level = amount + 1 if 0 <= amount < 9 else 0
            case "par" | "sect" | "\n" | "\r" if not group.is_deleted:
                if group.in_table:
                    story.flow.add_to_cell(_taken(story), ends_cell=False)
                else:
                    story.flow.add_paragraph(_taken(story), group.level)
            case "cell":
                story.flow.add_to_cell(_taken(story), ends_cell=True)
            case "trowd":
                story.edges, story.continued = [0], []
            case "cellx":
                story.edges.append(amount)
            case "clvmrg":
                story.continued.append(len(story.edges) - 1)
            case "row":
                story.flow.end_row(story.edges, story.continued)

    def _add_bytes(self, data: bytes) -> None:
        data, self._to_skip = data[self._to_skip :], max(0, self._to_skip - len(data))
        if data and not self._groups[-1].is_unseen:
            # A control word may stand between the two bytes of one character.
            decoder = codecs.getincrementaldecoder(self._fonts.get(self._groups[-1].font, self._code_page))("replace")
            self._add(decoder.decode(self._undecoded + data))
            self._undecoded = decoder.getstate()[0]

    def _add(self, text: str) -> None:
        group = self._groups[-1]
        if group.instruction is not None and not group.is_unseen:
            group.instruction.append(text)
        elif not (group.is_unseen or group.is_deleted or group.is_hidden):
            group.story.text.append(struck(text) if group.is_struck else text)


def _taken(story: _Story) -> str:
    """Its text so far, with the halves of characters such as 𠮷 put together."""
    text, story.text = "".join(story.text).replace("~~~~", ""), []
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _known(code_page: str) -> str:
    try:
        return codecs.lookup(code_page).name
    except LookupError:
        return "cp1252"
