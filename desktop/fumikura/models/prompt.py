"""What is asked of a language model, and what comes back, whatever the model."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Prompt:
    instruction: str
    examples: tuple[tuple[str, str], ...] = ()
    """(instruction, response) pairs, shown only to a model that was not trained to follow instructions."""


@dataclass(frozen=True)
class Completion:
    text: str
    ending: Literal["finished", "limit", "loop"]
    cached_tokens: int
    answer_tokens: int
