"""What the installer has the installed Python do.

setup_tasks.py path add|remove AllUsers|CurrentUser FOLDER     NSIS would cut a long PATH short
setup_tasks.py bundle AllUsers|CurrentUser FOLDER REPORT       a failure is written to REPORT, in UTF-16
"""

import os
import sys
import tempfile
from pathlib import Path

from fumikura import Models
from fumikura.base.i18n import set_language
from fumikura.base.log import message_for
from fumikura.base.policy import policy_file

_SYSTEM_ENVIRONMENT = r"SYSTEM\CurrentControlSet\Control\Session Manager\Environment"


def change_path(change: str, mode: str, folder: str) -> int:
    if sys.platform == "win32":
        import winreg

        everyone, user = (winreg.HKEY_LOCAL_MACHINE, _SYSTEM_ENVIRONMENT), (winreg.HKEY_CURRENT_USER, "Environment")
        with winreg.CreateKey(*(everyone if mode == "AllUsers" else user)) as key:
            try:
                before, kind = winreg.QueryValueEx(key, "Path")
            except FileNotFoundError:
                before, kind = "", winreg.REG_EXPAND_SZ
            entries = [entry for entry in before.split(";") if before and entry.lower() != folder.lower()]
            winreg.SetValueEx(key, "Path", 0, kind, ";".join([*entries, folder] if change == "add" else entries))
    return 0


def import_bundle(mode: str, folder: str, report: str) -> int:
    set_language("ja")
    with tempfile.TemporaryDirectory() as scratch:
        if mode == "AllUsers":  # Nothing is left in the administrator's own profile.
            os.environ.update(FUMIKURA_MODELS=str(policy_file().with_name("models")), FUMIKURA_HOME=scratch)
        try:
            Models().import_bundle(folder)
        except Exception as error:
            Path(report).write_text(message_for(error), encoding="utf-16")
            return 1
    return 0


if __name__ == "__main__":
    sys.exit({"path": change_path, "bundle": import_bundle}[sys.argv[1]](*sys.argv[2:]))
