"""The limits that docs/formats.md states. All lie well above what an office brings."""

from fumikura.base.monitor import describe_size
from fumikura.readers.problems import Problem, ReadError

FILE_BYTES = 1_000_000_000
TEXT_FILE_BYTES = 50_000_000
PART_BYTES = 200_000_000
"""For a part or a file that is parsed whole. Sheets are read row by row, and may be as large as a file."""
UNPACKED_BYTES = 2_000_000_000
MEMBERS = 50_000
NESTING = 6
PAGES = 20_000
CELLS = 8_000_000
PIXELS = 150_000_000
MEMORY_BYTES = 4_000_000_000


def require_size(size: int, limit: int) -> None:
    if size > limit:
        raise ReadError(Problem.TOO_LARGE, describe_size(limit))


def require_count(count: int, limit: int, problem: Problem) -> None:
    if count > limit:
        raise ReadError(problem, f"{limit:,}")
