"""Record a release: its surface, and one of everything that it stores. test_released.py holds later code to them.

PYTHONPATH=RELEASE/desktop:tests python tests/released/record.py tests/released/COMMIT EMBEDDER

RELEASE is a checkout of it, and EMBEDDER a folder that `support.tiny_embedder.build` wrote. The documents are put in
/文書 for the while, so that no path of this computer is stored.
"""

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

from fumikura import Library, Models, save_user_synonyms
from fumikura.base.settings import save_settings
from fumikura.gui.state import load_state
from released import surface

HERE = Path(__file__).parent
DOCUMENTS = Path("/文書")


def record(target, embedder, home):
    os.environ.update(FUMIKURA_HOME=str(home), FUMIKURA_OFFLINE="1", FUMIKURA_LANGUAGE="ja")
    Models().import_from(embedder, name="tiny")
    save_settings(language="ja", allow_network=False, ocr=False)
    save_user_synonyms("通勤手当, 足代\n")
    state = load_state()
    state.theme = "dark"
    state.save()
    target.mkdir()
    with Library() as library:
        library.set_exclusions("*.tmp")
        library.index(DOCUMENTS)
        first = library.history.add(answer := library.ask(surface.QUESTION))
        library.history.add(library.ask("火星の衛星の名前は", after=answer), first)
        library.backup(target / "backup.zip")
    Models().export(target, ["tiny"])
    promised = {
        "names": surface.names(),
        "commands": surface.commands(),
        "json": surface.json_keys(HERE / "questions.csv"),
    }
    lines = (
        f'"{part}": {{\n'
        + ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in items.items())
        + "\n}"
        for part, items in promised.items()
    )
    (target / "surface.json").write_text("{" + ",\n".join(lines) + "}\n", encoding="utf-8")
    shutil.copytree(
        home, target / "home", ignore=shutil.ignore_patterns("*lock", "chroma", ".staging", "cache", "seal")
    )


if __name__ == "__main__":
    shutil.copytree(HERE / "documents", DOCUMENTS)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            record(Path(sys.argv[1]), Path(sys.argv[2]), Path(scratch))
    finally:
        shutil.rmtree(DOCUMENTS)
