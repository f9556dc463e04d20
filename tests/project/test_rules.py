import ast
import re
import shutil
import string
import subprocess
import sysconfig
import tomllib
from importlib import metadata

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import fumikura
from fumikura.base.i18n import japanese_messages
from support.documents import ROOT


def test_the_import_rules_hold():
    linter = shutil.which("lint-imports", path=sysconfig.get_path("scripts"))
    done = subprocess.run(
        [linter, "--no-cache"], cwd=ROOT, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    assert done.returncode == 0, done.stdout


def test_every_message_is_translated_with_its_placeholders():
    trees = (ast.parse(path.read_bytes()) for path in (ROOT / "desktop").rglob("*.py"))
    calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    used = {call.args[0].value for call in calls if getattr(call.func, "id", "") == "tr"}
    assert used == japanese_messages().keys()
    for pair in japanese_messages().items():
        english, japanese = ({field for _, field, _, _ in string.Formatter().parse(text) if field} for text in pair)
        assert english == japanese, pair


def test_every_public_name_exists_and_is_documented():
    manual = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    assert [name for name in fumikura.__all__ if f"`{getattr(fumikura, name).__name__}" not in manual] == []


def declared():
    return [
        Requirement(line)
        for line in tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    ]


def test_the_pins_satisfy_the_declared_dependencies():
    pins = dict(
        re.findall(
            r"^(\S+)==([^\s;]+)", (ROOT / "packaging" / "requirements.txt").read_text(encoding="utf-8"), re.MULTILINE
        )
    )
    assert [str(needed) for needed in declared() if pins[canonicalize_name(needed.name)] not in needed.specifier] == []


def test_nothing_we_ship_is_only_under_the_gpl():
    pending, licences = declared(), {}
    while pending:
        needed = pending.pop()
        if needed.name not in licences and (needed.marker is None or needed.marker.evaluate({"extra": ""})):
            about = metadata.metadata(needed.name)
            classifiers = [c for c in about.get_all("Classifier", []) if c.startswith("License")]
            licences[needed.name] = about.get("License-Expression") or " ".join(
                [about.get("License", "")[:80], *classifiers]
            )
            pending += map(Requirement, metadata.requires(needed.name) or [])
    assert len(licences) > len(declared())
    assert [name for name, text in licences.items() if re.search(r"\bA?GPL", text) and " OR " not in text] == []
