"""Word's fields. Most store the text that they show; EQ, which holds ruby and circled letters, does not."""

import re

_OVERSTRUCK = re.compile(
    r"\s*eq\b.*?\\o\s*(?:\\a\w\s*)?\((?:\\s\s*\\(?:up|do)[\s\d-]*\(.*?\)|[^,;]*)[,;](.*)\)\s*", re.I
)
_MAX_INSTRUCTION_CHARS = 300


def shown_by(instruction: str) -> str:
    """The base text of ruby, or the letter within a circle; nothing for any other field."""
    found = len(instruction) <= _MAX_INSTRUCTION_CHARS and _OVERSTRUCK.fullmatch(instruction)
    return found[1] if found else ""
