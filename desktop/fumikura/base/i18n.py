"""Messages are written in English and translated by a Qt Linguist file, read here without Qt."""

import os
import sys
from functools import cache
from xml.etree import ElementTree

from fumikura.base.places import resource
from fumikura.base.settings import load_settings

LANGUAGES = ("ja", "en")
_chosen: str | None = None


def tr(source: str, /, **values: object) -> str:
    """Translate `source` and fill in its {placeholders}."""
    template = japanese_messages().get(source, source) if language() == "ja" else source
    return template.format(**values)


def language() -> str:
    global _chosen
    if _chosen is None:
        asked = os.environ.get("FUMIKURA_LANGUAGE") or load_settings().language
        _chosen = asked if asked in LANGUAGES else _system_language()
    return _chosen


def set_language(code: str | None) -> None:
    """Speak `code` from now on; None decides afresh from the settings and the system."""
    global _chosen
    _chosen = code


@cache
def japanese_messages() -> dict[str, str]:
    listed = ElementTree.parse(resource("translations", "fumikura_ja.ts")).iter("message")
    # lupdate gives a type to what it has only guessed, and to what the code no longer says.
    messages = (message for message in listed if message.find("translation[@type]") is None)
    return {m.findtext("source", ""): text for m in messages if (text := m.findtext("translation"))}


def _system_language() -> str:
    """Japanese, unless the system names another language."""
    if sys.platform == "win32":
        import ctypes
        import locale

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    else:
        name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return "ja" if name.replace(".", "_").split("_")[0] in ("", "C", "POSIX", "ja") else "en"
