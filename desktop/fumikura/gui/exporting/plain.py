"""An answer as plain text, as Markdown, and matches as CSV. What a document says stays text in each."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from PySide6.QtGui import QGuiApplication

from fumikura import Answer, Quote
from fumikura.base.i18n import tr
from fumikura.base.spreadsheets import inert
from fumikura.gui.conversation.answer_view import pieces_of
from fumikura.gui.parts.marking import with_cell_bars

_MARKUP = re.compile(r"[\\`*_{}\[\]<>#|~&!$@=+-]|:(?=//|\w+:)|(?<=www)\.|(?<=\d)[.)](?=\s|$)", re.IGNORECASE)


def sources_of(answer: Answer) -> list[tuple[str, Quote]]:
    """Each cited quote under its heading."""
    cited = ((index + 1, answer.evidence[index]) for index in sorted(answer.cited))
    return [(f"[{number}] {quote.path.name} {quote.location}".strip(), quote) for number, quote in cited]


def cautions_of(answer: Answer) -> list[str]:
    """With the scope: "not in the documents" means less when only some were searched."""
    return [*filter(None, [answer.scope]), *answer.readings()[bool(answer.searched) :], *answer.cautions()]


def as_text(answer: Answer) -> str:
    """With its cautions: whoever is sent it cannot see the marks on the screen."""
    lines = [tr("Question: {question}", question=answer.asked), "", _worded(answer)]
    if cautions := cautions_of(answer):
        lines += ["", *(f"※ {caution}" for caution in cautions)]
    if sources := sources_of(answer):
        lines += ["", tr("Sources")]
    for heading, quote in sources:
        lines += [heading, f"「{with_cell_bars(quote.labelled)}」", str(quote.path)]
    return "\n".join(lines) + "\n"


def copy_answer(answer: Answer) -> None:
    QGuiApplication.clipboard().setText(as_text(answer))


def as_markdown(answers: Sequence[Answer]) -> bytes:
    blocks = []
    for answer in answers:
        blocks += [f"## {_escaped(' '.join(answer.asked.split()))}", _escaped(_worded(answer))]
        blocks += [f"**※** {_escaped(caution)}" for caution in cautions_of(answer)]
        if sources := sources_of(answer):
            blocks.append(f"### {tr('Sources')}")
        for heading, quote in sources:
            quoted = _escaped(with_cell_bars(quote.labelled)).replace("\n", "\n> ")
            blocks += [_escaped(f"{heading}\n{quote.path}"), f"> {quoted}"]
    return ("\n\n".join(blocks) + "\n").encode("utf-8", "replace")


def as_csv(quotes: Iterable[Quote]) -> bytes:
    """With a byte order mark, without which Excel takes it for Shift_JIS."""
    writer = csv.writer(output := io.StringIO(), quoting=csv.QUOTE_ALL)
    writer.writerow((tr("File"), tr("Location"), tr("Text"), tr("Headings"), tr("Remarks"), tr("Folder")))
    for quote in quotes:
        unread = [] if quote.text else [tr("Its name matches, but it could not be read.")]
        texts = (with_cell_bars(quote.labelled), " > ".join(quote.headings), "\n".join(quote.remarks() + unread))
        writer.writerow(map(inert, (quote.path.name, quote.location, *texts, str(quote.path.parent))))
    return output.getvalue().encode("utf-8-sig", "replace")


def _worded(answer: Answer) -> str:
    return "".join(piece.text for piece in pieces_of(answer))


def _escaped(text: str) -> str:
    lines = (_MARKUP.sub(r"\\\g<0>", line.strip()) for line in text.splitlines())
    return "  \n".join(filter(None, lines))
