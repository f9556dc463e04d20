"""What each release promised. record.py made the folders beside this file, by running that release's own code."""

import json
import shutil
from pathlib import Path

import pytest

from fumikura import Library, Models, user_synonyms
from fumikura.base.places import data_folder
from fumikura.base.settings import load_settings
from fumikura.gui.state import load_state
from released import surface

HERE = Path(__file__).parent


@pytest.fixture(params=sorted(path.parent.name for path in HERE.glob("*/surface.json")))
def release(request):
    return HERE / request.param


@pytest.fixture
def promised(release):
    return json.loads((release / "surface.json").read_bytes())


@pytest.fixture
def home(release):
    return shutil.copytree(release / "home", data_folder())


def breaks(then, now):
    """Could some call that worked with the parameters `then` fail, or mean something else, with those `now`?"""
    if then is None or now is None:
        return then is not None
    positional = [p.rstrip("=") for p in then if p[0] != "*"]
    required_then, required_now = ({p.lstrip("*") for p in listed if p[-1] != "="} for listed in (then, now))
    return not (
        [p.rstrip("=") for p in now[: len(positional)]] == positional
        and {p.strip("*=") for p in then} <= {p.strip("*=") for p in now}
        and required_now <= required_then
    )


@pytest.mark.parametrize(
    "now", [["b=", "a", "*c="], ["a", "*b=", "*c="], ["a", "b="], ["a", "b", "*c="], ["a", "b=", "*c=", "*d"], None]
)
def test_a_broken_signature_is_told_from_a_widened_one(now):
    then = ["a", "b=", "*c="]
    assert breaks(then, now)
    assert not breaks(then, ["a=", "b=", "c=", "*d="])


def test_every_name_is_there_and_takes_the_same_calls(promised):
    now = surface.names()
    assert [name for name, then in promised["names"].items() if name not in now or breaks(then, now[name])] == []


def test_every_verb_and_flag_is_there_and_no_new_one_is_required(promised):
    now = surface.commands()
    for verb, then in promised["commands"].items():
        assert set(then) <= set(now[verb]), verb
        assert [added for added in set(now[verb]) - set(then) if "required" in added] == []


@pytest.mark.slow
def test_every_json_key_is_there(promised, home):
    now = surface.json_keys(HERE / "questions.csv")
    assert [(verb, key) for verb, keys in promised["json"].items() for key in keys if key not in now[verb]] == []


def assert_whole(library, tmp_path):
    (conversation,) = library.history.conversations()
    answered, declined = library.history.answers(conversation.id)
    assert "3万円" in answered.citations[0].text and "2万円" in answered.citations[0].older[0].text
    assert (declined.question, declined.answer) == ("火星の衛星の名前は", None)
    assert library.exclusions() == ["*.tmp"]
    status = library.status()
    assert (len(status.files), status.embedder, status.embedded) == (3, "tiny", status.passages)
    assert "3万円" in library.ask("足代の上限は").answer  # By the user's own synonym.
    library.relocate("/文書", shutil.copytree(HERE / "documents", tmp_path / "移動先"))
    report = library.index(keywords_only=True)
    assert (report.added, report.removed) == (0, 0)
    assert "205" in library.ask("乙川の内線").answer
    assert not (library.folder / "set-aside").exists()


def test_its_data_folder_opens_whole(home, tmp_path):
    settings = load_settings()
    assert (settings.language, settings.allow_network, settings.ocr, load_state().theme) == ("ja", False, False, "dark")
    assert [(model.name, model.in_use) for model in Models().list() if model.installed] == [("tiny", True)]
    with Library() as library:
        assert_whole(library, tmp_path)


def test_its_bundle_and_its_backup_set_up_a_new_computer(release, library, tmp_path):
    assert [model.name for model in Models().import_bundle(release)] == ["tiny"]
    library.restore(release / "backup.zip")
    assert "足代" in user_synonyms()
    assert_whole(library, tmp_path)
