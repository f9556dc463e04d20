"""The trial that an encoder must pass, and what happens when one is missing, broken or superseded."""

import json
from contextlib import closing
from dataclasses import replace

import pytest

from fumikura import Models, Monitor
from fumikura.models.catalogue import EmbeddingProfile, catalogue_entry
from fumikura.models.encoders.embedder import Embedder
from fumikura.models.encoders.onnx_child import GRAPH
from fumikura.models.encoders.onnx_copy import FOLDER_NAME, read_verdict
from fumikura.models.encoders.trial import Trial, try_embedder
from fumikura.models.installed import installed_model
from support import downloads, tiny_embedder
from support.documents import write
from support.hub import Repository

pytestmark = pytest.mark.slow


def test_both_fallbacks_pass_the_trial_in_eight_bits(granite, reranker):
    verdicts = [read_verdict(folder / FOLDER_NAME) for folder in (granite, reranker)]
    assert [(verdict["bits"], Trial(*verdict["trial"]).is_passed) for verdict in verdicts] == [(8, True)] * 2


def test_a_prefix_that_drowns_the_question_fails_the_trial(granite):
    with closing(Embedder(installed_model(granite.name))) as embedder:
        trial = try_embedder(
            lambda texts: embedder.embed_passages(texts, Monitor().cancel),
            EmbeddingProfile("次の質問に答える社内規程の文を探す。" * 12, ""),
        )
    assert not trial.is_passed
    assert trial.scaled([0.2, 0.9]).tolist() == [0, 0]


def test_scores_mean_the_same_whatever_an_encoders_range():
    narrow = Trial(1, unrelated=0.78, answering=0.9)
    assert narrow.scaled([0.78, 0.84, 0.9]) == pytest.approx(
        replace(narrow, unrelated=-6, answering=6).scaled([-6, 0, 6])
    )


def test_a_download_that_fails_the_trial_gives_way_to_the_next(library, samples, hub, tmp_path, monitor, notices):
    tiny_embedder.build(tmp_path / "random")
    hub.repositories[catalogue_entry("ruri-v3-30m").repository] = Repository(
        tiny_embedder.files_of(tmp_path / "random")
    )

    def meanwhile(progress):
        if progress.stage == "convert" and not installed_model("granite-embedding-107m"):
            downloads.install_encoder("granite-embedding-107m")

    library.index(samples, monitor=replace(monitor, on_progress=meanwhile))
    assert library.status().embedder == "granite-embedding-107m"
    assert sum("Ruri v3 30M fails our test of Japanese" in notice for notice in notices) == 1
    assert installed_model("ruri-v3-30m") is None


@pytest.mark.parametrize("broken", ["granite", "reranker"])
def test_a_broken_encoder_costs_one_notice_and_no_answer(sample_library, request, broken, monitor, notices):
    folder = request.getfixturevalue(broken)
    sample_library.index(download=False)
    for path in (folder / FOLDER_NAME / GRAPH, folder / "model.safetensors"):
        path.unlink()  # It is a link to the tests' own copy.
        write(path, b"broken")
    answer = sample_library.ask("課長は？", after="部長の宿泊費の上限はいくらですか", monitor=monitor)
    assert "12,000円" in answer.answer
    assert ["could not be loaded" in notice for notice in notices] == [True]


def test_a_library_on_minilm_works_and_is_offered_better(sample_library, minilm, command, request):
    assert sample_library.search("Hochzeit").hits == []  # Our dictionary has no German, so only vectors find it.
    sample_library.index(download=False)
    assert "結婚" in sample_library.search("Hochzeit").hits[0].text
    sample_library.close()
    assert [info.role for info in Models().upgrades()] == ["embedding", "reranking"]
    assert "models upgrade" in command("doctor").stdout
    assert "switched off" in command("models", "upgrade", code=1).stderr

    granite, _ = map(request.getfixturevalue, ("granite", "reranker"))
    assert granite.name in command("models", "upgrade").stdout
    command("index")
    assert (json.loads(command("status", "--json").stdout)["embedder"], Models().upgrades()) == (granite.name, [])
