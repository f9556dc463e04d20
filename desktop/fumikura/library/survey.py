"""What is in a library's folders now, and which of them cannot be seen. Absent is not the same as deleted."""

import os
import sqlite3
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import takewhile

from fumikura.base.i18n import tr
from fumikura.base.monitor import Monitor
from fumikura.base.opening import is_locked, system_path
from fumikura.library.exclusions import Exclusions, list_exclusions
from fumikura.library.paths import Places, is_same, is_under, lineage
from fumikura.library.scanning import Folder, Found, scan
from fumikura.library.schema import DENIED, OFFLINE, PRESENT

_MAX_EMPTIED_BY_HAND = 100
"""When more files than this vanish at once and leave their folder empty, a server has more likely lost its disk."""


@dataclass
class Survey:
    found: dict[str, Found] = field(default_factory=dict)
    absent: dict[str, int] = field(default_factory=dict)
    """Known files that cannot be seen for now, each OFFLINE or DENIED."""
    gone: list[str] = field(default_factory=list)


def take_survey(
    db: sqlite3.Connection, known: Collection[str], own: Collection[str], only: Places | None, monitor: Monitor
) -> Survey:
    """`own` are our own folders, which are never read. With `only`, the rest is neither looked at nor judged."""
    roots = dict(map(tuple, db.execute("SELECT path, identity FROM folders ORDER BY path")))
    mounts = {row[0] for row in db.execute("SELECT path FROM mounts")}
    exclusions = Exclusions(list_exclusions(db))
    survey = Survey()
    unseen: dict[str, int] = {}
    listed: set[str] = set()

    def wanted(path: str) -> bool:
        return (only is None or only.touch(path)) and path not in own and not exclusions.match(path)

    for root in roots:
        if root in listed or (only is not None and not only.touch(root)):
            continue
        state = _state_of(root, roots, known)
        for item in scan(root, wanted, monitor) if state == PRESENT else ():
            if isinstance(item, Folder):
                listed.add(item.path)
                if item.is_mount:
                    mounts.add(item.path)
                elif item.path in mounts and item.is_empty:
                    unseen[item.path] = OFFLINE
                else:
                    mounts.discard(item.path)
            else:
                survey.found[item.path] = item
                if item.problem and item.problem.problem.keeps_text:
                    unseen[item.path] = OFFLINE
        # It may have gone while it was listed.
        if state := state or _state_of(root, roots, known):
            unseen[root] = state
            survey.found.pop(root, None)
    _note_folders(db, roots, listed, unseen, mounts, only, monitor)
    offline, denied = (Places(path for path in unseen if unseen[path] == state) for state in (OFFLINE, DENIED))
    for path in known:
        if path not in survey.found and (only is None or only.cover(path) or offline.cover(path) or denied.cover(path)):
            state = DENIED if denied.cover(path) else OFFLINE if offline.cover(path) else PRESENT
            if state and not any(map(exclusions.match, takewhile(lambda step: step not in roots, lineage(path)))):
                survey.absent[path] = state
            else:
                survey.gone.append(path)
    return survey


def identity_of(path: str) -> str:
    """Empty for what cannot be reached."""
    try:
        status = os.stat(system_path(path))
    except OSError:
        return ""
    return f"{status.st_dev}:{status.st_ino}"


def _state_of(root: str, roots: Mapping[str, str], known: Collection[str]) -> int | None:
    """None for what was deleted."""
    try:
        if _holds_something(root):
            return PRESENT
    except FileNotFoundError:
        return None if _was_deleted(root, roots, known) else OFFLINE
    except OSError as error:
        return DENIED if isinstance(error, PermissionError) and not is_locked(error) else OFFLINE
    # An empty folder that is another folder than before is a mount point with nothing mounted.
    held = sum(is_under(path, root) for path in known)
    return PRESENT if held <= _MAX_EMPTIED_BY_HAND * (identity_of(root) == roots[root]) else OFFLINE


def _holds_something(path: str) -> bool:
    try:
        with os.scandir(system_path(path)) as listing:
            return any(listing)
    except NotADirectoryError:
        return True


def _was_deleted(root: str, roots: Mapping[str, str], known: Collection[str]) -> bool:
    """Is it a single file, or a folder inside another of ours, that is gone while the folder above is still there?"""
    parent = os.path.dirname(root)
    if outer := next((other for other in roots if is_under(parent, other) and not is_same(root, other)), None):
        return _state_of(outer, roots, known) in (PRESENT, None)
    try:
        is_same_drive = identity_of(parent).partition(":")[0] == roots[root].partition(":")[0]
        return root in known and (_holds_something(parent) or is_same_drive)
    except OSError:
        return False


def _note_folders(
    db: sqlite3.Connection,
    roots: Mapping[str, str],
    listed: set[str],
    unseen: dict[str, int],
    mounts: set[str],
    only: Places | None,
    monitor: Monitor,
) -> None:
    with db:
        for root in roots:
            if only is None or only.touch(root):
                state = unseen.get(root, PRESENT)
                # A drive's number may change each time it is mounted.
                identity = (identity_of(root) if root in listed and not state else "") or roots[root]
                db.execute(
                    "UPDATE folders SET identity = ?2, offline = ?3 WHERE path = ?1 AND (identity, offline) != (?2, ?3)",
                    (root, identity, state),
                )
        stored = {row[0] for row in db.execute("SELECT path FROM mounts")}
        db.executemany("INSERT INTO mounts VALUES (?)", zip(mounts - stored))
        db.executemany("DELETE FROM mounts WHERE path = ?", zip(stored - mounts))
    for path, state in unseen.items():
        if state == DENIED:
            monitor.on_notice(tr("You may not open {path} now. Its files are left out of searches.", path=path))
        elif path in roots or path in mounts:
            monitor.on_notice(tr("{path} cannot be reached. What was read from it earlier is kept.", path=path))
