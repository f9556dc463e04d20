"""The verbs index, forget, status and extract."""

import getpass
import sys
from argparse import Namespace
from collections import Counter
from contextlib import suppress
from dataclasses import asdict

import fumikura
from fumikura import FumikuraError, Library, Status
from fumikura.base.i18n import tr
from fumikura.cli.console import Console

_MAX_LISTED = 50


def index(options: Namespace, console: Console) -> None:
    with Library(options.library) as library:
        report = library.index(
            options.folders,
            keywords_only=options.keywords_only,
            ocr=not options.no_ocr,
            passwords=_passwords(options),
            monitor=console.monitor,
        )
        now = library.status()
    unread = sorted(
        (f for f in now.files if f.reason and f.state != "offline"), key=lambda file: file.state == "skipped"
    )
    for file in unread[:_MAX_LISTED]:
        console.warn(f"{file.path}: {file.reason}")
    if len(unread) > _MAX_LISTED:
        console.warn(tr("And {count:,} more; `fumikura status` lists them all.", count=len(unread) - _MAX_LISTED))
    if any(file.needs_password for file in unread):
        console.warn(tr("To enter a password, run the command again with --ask-password."))
    console.say(
        tr("Added {added:,}, changed {changed:,}, removed {removed:,}, unchanged {unchanged:,}.", **asdict(report))
    )
    console.say(_summary(now))


def forget(options: Namespace, console: Console) -> None:
    with Library(options.library) as library:
        count = library.forget(options.folder)
    console.say(tr("Files removed from the library: {count:,}. The files themselves are untouched.", count=count))


def status(options: Namespace, console: Console) -> None:
    with Library(options.library) as library:
        now = library.status()
    if options.json:
        console.say_json(now.to_json())
        return
    console.say(tr("Library: {path}", path=library.folder))
    for folder in now.folders:
        console.say(tr("Folder: {path}", path=folder))
    console.say(_summary(now) if now.folders else tr("The library has no documents yet. Add a folder first."))
    for file in now.files:
        if file.reason:
            console.say(f"{file.path}: {file.reason}")


def extract(options: Namespace, console: Console) -> None:
    console.say(fumikura.extract(options.file, passwords=_passwords(options), monitor=console.monitor))


def _passwords(options: Namespace) -> list[str]:
    """Never from the command line, which the shell's history and other users can see. A pipe gives one a line."""
    if not options.ask_password:
        return []
    typed = ""
    with suppress(EOFError):
        if sys.stdin:
            typed = getpass.getpass(tr("Password: ")) if sys.stdin.isatty() else sys.stdin.read()
    if not typed.strip("\r\n"):
        raise FumikuraError(tr("No password was given. Type it, or pass it on standard input."))
    return typed.splitlines()


def _summary(now: Status) -> str:
    states = Counter(file.state for file in now.files)
    return tr(
        "Files searchable: {read:,}; not read: {unread:,}. Passages: {passages:,}; with vectors: {embedded:,}.",
        read=states["indexed"] + states["offline"],
        unread=states["failed"] + states["skipped"],
        passages=now.passages,
        embedded=now.embedded,
    )
