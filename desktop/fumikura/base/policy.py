"""What an administrator presets for everyone on a computer, in one TOML file that users cannot change."""

import os
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path

from fumikura.base.places import absolute

FILE_NAME = "fumikura.toml"


@dataclass(frozen=True)
class Policy:
    folders: tuple[Path, ...] = ()
    """Always part of the default library."""
    models_folder: Path | None = None
    """Models that everyone may use, and that are only read."""
    allow_network: bool = True


def policy_file() -> Path:
    if moved := os.environ.get("FUMIKURA_POLICY"):
        return absolute(moved)
    if sys.platform == "win32":
        return Path(os.environ.get("PROGRAMDATA", r"C:\ProgramData"), "Fumikura", FILE_NAME)
    return Path("/Library/Application Support/Fumikura" if sys.platform == "darwin" else "/etc/fumikura", FILE_NAME)


def load_policy() -> Policy:
    try:
        stored = tomllib.loads(policy_file().read_text(encoding="utf-8-sig"))
        shared = stored.get("models_folder")
        return Policy(
            tuple(map(absolute, stored.get("folders", ()))),
            absolute(shared) if shared else None,
            stored.get("allow_network", True) is True,
        )
    except (FileNotFoundError, NotADirectoryError):
        return Policy()
    except (OSError, ValueError, TypeError):  # A file we cannot read may have forbidden the network.
        return Policy(allow_network=False)
