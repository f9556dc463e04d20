"""Noticing a text layer whose codes are not the characters that the page shows."""

import re
import string
import unicodedata

UNMAPPED = re.compile("[\x00-\x1f\ue000-\uf8ff\ufffd]")
_LATIN_1 = re.compile("[\x80-\xd6\xd8-\xff]")
_RARE_SCRIPT = re.compile("[\u0180-\u1dff]")
_MIN_CHARS = 12


def is_garbled(text: str) -> bool:
    if len(UNMAPPED.findall(text)) > 0.3 * len(text):
        return True
    if len(text) < _MIN_CHARS:
        return False
    # Glyph numbers taken for Unicode scatter over many alphabets.
    rare = _RARE_SCRIPT.findall(text)
    if len(rare) > 0.3 * len(text) and len({unicodedata.name(c, "?").split()[0] for c in rare}) > 3:
        return True
    # Shift_JIS taken for Latin-1. A row of dots or bullets uses only one such character.
    latin = _LATIN_1.findall(text)
    if len(latin) > 0.3 * len(text) and len(set(latin)) > 7:
        return True
    # A subset font that numbers its glyphs from "!".
    return text.isascii() and string.punctuation[:6] in text and len(re.findall("[a-z]{4}", text)) < len(text) / 50
