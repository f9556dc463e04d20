"""`fumikura` with no verb."""

import os
import sys
from argparse import Namespace

from fumikura import FumikuraError
from fumikura.base.i18n import tr
from fumikura.cli.console import Console


def open_window(options: Namespace, console: Console) -> int:
    # Without a display, Qt aborts the process.
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise FumikuraError(tr("There is no display to open a window on. See `fumikura --help` for the commands."))
    try:
        from fumikura.gui.application import run
    except ImportError as error:
        raise FumikuraError(
            tr("The window cannot open, as a system library is missing: {cause}", cause=error)
        ) from None
    return run(options.library)
