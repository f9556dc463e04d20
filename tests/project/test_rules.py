import ast
import os
import re
import shutil
import string
import subprocess
import sys
import sysconfig
import tomllib
from collections import Counter
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import fumikura
from fumikura.base.i18n import japanese_messages
from support.documents import ROOT


def lint_imports(root):
    linter = shutil.which("lint-imports", path=sysconfig.get_path("scripts"))
    environment = os.environ | {"PYTHONPATH": str(root / "desktop"), "COLUMNS": "200"}
    return subprocess.run(
        [linter, "--no-cache"],
        cwd=root,
        env=environment,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )


def test_the_import_rules_hold():
    done = lint_imports(ROOT)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    ("module", "imported", "contract"),
    [
        ("api", "torch", "Heavy"),
        ("models/manager", "llama_cpp", "Heavy"),
        ("retrieval/search", "sqlite3", "Questions read"),
        ("gui/workspace", "fumikura.viewing.viewer", "The fronts"),
        ("cli/main", "PySide6", "Only gui"),
        ("library/status", "httpx2", "Only one module"),
        ("japanese/terms", "fumikura.base.errors", "Arrows"),
        ("library/storage/meta", "fumikura.library.vectors.chroma", "And so within library"),
        ("models/encoders/embedder", "fumikura.models.language.speed", "And within models"),
    ],
)
def test_each_import_rule_can_fail(tmp_path, module, imported, contract):
    shutil.copytree(ROOT / "desktop", tmp_path / "desktop", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    with (tmp_path / "desktop" / "fumikura" / f"{module}.py").open("a", encoding="utf-8") as source:
        source.write(f"import {imported}\n")
    assert re.search(f"^{contract}.* BROKEN", lint_imports(tmp_path).stdout, re.MULTILINE)


def test_no_exported_name_brings_a_heavy_library_into_the_callers_process():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["importlinter"][
        "contracts"
    ]
    script = "import sys; from fumikura import *; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True
    ).stdout.split()
    assert "fumikura.models.manager" in loaded
    assert set(loaded).isdisjoint(contracts[-1]["forbidden_modules"])


def test_no_folder_of_the_package_has_more_than_twenty_files():
    counts = Counter(path.parent for path in (ROOT / "desktop").rglob("*.py"))
    assert [folder for folder, count in counts.items() if count > 20] == []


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
