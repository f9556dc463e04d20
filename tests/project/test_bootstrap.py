import os
import shutil
import subprocess
import sys

import pytest

from support.documents import ROOT


@pytest.mark.skipif(sys.platform != "linux", reason="other systems find their compiler without PATH")
def test_a_missing_compiler_is_named_before_anything_is_installed(tmp_path):
    shutil.copytree(ROOT / "packaging", tmp_path / "packaging")
    line = [sys.executable, tmp_path / "packaging" / "bootstrap.py", "run", "status"]
    done = subprocess.run(
        line, env=os.environ | {"PATH": "", "CXX": "c++"}, capture_output=True, encoding="utf-8", check=False
    )
    assert done.returncode == 1
    assert "a C++ compiler" in done.stderr
    assert "sudo apt-get install build-essential" in done.stderr
    assert not (tmp_path / ".venv").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux leaves Qt's libraries to the system")
def test_a_missing_qt_library_is_named_with_its_package(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging")
    import prerequisites

    assert prerequisites.advice(building=False, qt=True, on_screen=False) == ""
    monkeypatch.setattr(prerequisites, "_QT", (prerequisites.Need("libabsent.so.9", "absent9", "absent9"),))
    advice = prerequisites.advice(building=False, qt=True, on_screen=False)
    assert "libabsent.so.9" in advice
    assert advice.endswith("install absent9")
