"""The verbs and their options. Scripts rely on them: add, but never rename or remove."""

import argparse
from typing import NoReturn

from fumikura import __version__
from fumikura.base.i18n import tr


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, tr("{message} (see `{command} --help`)", message=message, command=self.prog) + "\n")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="fumikura",
        description=tr("Answers questions about your own documents, offline. With no command, opens the window."),
    )
    parser.add_argument("--version", action="version", version=f"Fumikura {__version__}")
    parser.add_argument(
        "--library", metavar="DIR", help=tr("the library's folder (default: in your local data folder)")
    )
    parser.set_defaults(run="window:open_window")
    verbs = parser.add_subparsers(metavar="COMMAND")

    def verb(name: str, run: str, description: str) -> argparse.ArgumentParser:
        added = verbs.add_parser(name, help=description, description=description)
        added.set_defaults(run=run)
        return added

    index = verb("index", "documents:index", tr("add folders, and bring every folder up to date"))
    index.add_argument("folders", nargs="*", metavar="FOLDER")
    index.add_argument("--keywords-only", action="store_true", help=tr("make no vectors and download nothing"))
    verb("forget", "documents:forget", tr("remove a folder and all that was stored from it")).add_argument(
        "folder", metavar="FOLDER"
    )
    _add_json(verb("status", "documents:status", tr("show what the library holds, and which files were not read")))
    verb("extract", "documents:extract", tr("print a file's text as the index reads it")).add_argument(
        "file", metavar="FILE"
    )
    _add_question(verb("search", "questions:search", tr("find the sentences that answer a question")))
    ask = verb("ask", "questions:ask", tr("answer a question, with citations"))
    _add_question(ask)
    ask.add_argument("--model", metavar="NAME_OR_GGUF", help=tr("an installed language model, or a GGUF file"))
    ask.add_argument("--brief", action="store_true", help=tr("the bare answer: a name, a number or a phrase"))
    ask.add_argument("--max-tokens", type=_count, metavar="N", help=tr("the longest answer, in tokens"))
    ask.add_argument(
        "--evidence-chars", type=_count, metavar="N", help=tr("how many characters of evidence the model reads")
    )
    return parser


def _add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=tr("print JSON, one line per result"))


def _add_question(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("question", nargs="?", metavar="QUESTION")
    source.add_argument("--batch", metavar="FILE", help=tr("answer each question of a JSON Lines file"))
    parser.add_argument(
        "--top", type=_count, default=10, metavar="N", help=tr("how many passages to list (default: 10)")
    )
    _add_json(parser)


def _count(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 1_000_000:
        raise argparse.ArgumentTypeError(tr("give a whole number from 1 to 999,999"))
    return int(text)
