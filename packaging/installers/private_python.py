"""A Python that belongs to Fumikura alone, from conda-forge."""

import json
import sys
from pathlib import Path

from steps import cached, remove, run
from targets import WINDOWS, Target, pins


def private_python(target: Target) -> Path:
    locked = dict(pins(target.python_lock))

    def make(folder: Path) -> None:
        remove(folder)
        # OpenSSL reads its settings from the place written into it, so that must be one that users cannot write to.
        place = [] if target is WINDOWS else ["--relocate-prefix", "/opt/fumikura/python"]
        command = micromamba_create(target, folder, "--no-deps", "--always-copy", "--no-pyc", *place, *locked)
        run(*command)
        got = {f"{p['name']}={p['version']}={p['build']}": f"sha256:{p['sha256']}" for p in conda_records(folder)}
        if got != locked:
            sys.exit(f"These are not what {target.python_lock.name} pins: {sorted(got.items() ^ locked.items())}")

    return cached(f"{target.name}-python", [target.python_lock], make)


def conda_records(python: Path) -> list[dict[str, str]]:
    """micromamba adds pip unasked. It goes with site-packages, which is replaced."""
    records = (json.loads(record.read_bytes()) for record in sorted(python.glob("conda-meta/*.json")))
    return [record for record in records if record["name"] != "pip"]


def micromamba_create(target: Target, folder: Path, *arguments: str) -> list[str | Path]:
    channel = ["--override-channels", "--channel", "conda-forge", "--platform", target.conda_platform]
    return ["micromamba", "create", "--quiet", "--yes", "--prefix", folder, *channel, *arguments]
