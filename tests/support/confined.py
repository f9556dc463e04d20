"""Running a test's own script on a disk, a network or a set of rights that the test has made for it."""

import os
import shutil
import subprocess
import sys
import textwrap

import pytest

from support.documents import ROOT

OWN_MOUNTS = ("unshare", "--map-root-user", "--mount")
NO_NETWORK = ("unshare", "--map-root-user", "--net")
_RIGHTS = "-dac_override,-dac_read_search"
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
BOUND_BY_PERMISSIONS = ("setpriv", f"--bounding-set={_RIGHTS}", f"--inh-caps={_RIGHTS}") if IS_ROOT else ("env",)


def run_confined(how, script, *arguments):
    """The script makes its own assertions."""
    if not shutil.which(how[0]) or subprocess.run([*how, "true"], capture_output=True, check=False).returncode:
        pytest.skip(f"`{' '.join(how)}` does not work here")
    start = f"import sys; sys.path.insert(0, {str(ROOT / 'tests')!r})\n"
    command = [*how, sys.executable, "-c", start + textwrap.dedent(script), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
    assert done.returncode == 0, done.stderr
