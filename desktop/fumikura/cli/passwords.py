"""The option --ask-password."""

import getpass
import sys
from argparse import Namespace
from contextlib import suppress

from fumikura import FumikuraError
from fumikura.base.i18n import tr


def passwords_given(options: Namespace) -> list[str]:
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
