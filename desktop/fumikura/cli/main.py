"""The `fumikura` command: runs one verb, and turns any failure into one message."""

import importlib
import io
import os
import sys

from fumikura.base.log import message_for
from fumikura.cli.console import Console
from fumikura.cli.parser import build_parser

INTERRUPTED = 130


def main(arguments: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    console = Console()
    try:
        options = build_parser().parse_args(arguments)
        module, function = options.run.split(":")
        code: int | None = getattr(importlib.import_module(f"fumikura.cli.{module}"), function)(options, console)
        console.clear_progress()
        if sys.stdout:
            sys.stdout.flush()
        return code or 0
    except KeyboardInterrupt:
        console.clear_progress()
        return INTERRUPTED
    except BrokenPipeError:  # As under `| head`. Python would report it again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        console.warn(message_for(error))
        return 1
