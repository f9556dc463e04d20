import psutil
import pytest

from fumikura import Cancelled, FumikuraError, Monitor
from support.documents import write

QUESTION = "定年は何歳ですか"


def test_without_a_model_it_quotes_and_says_so(sample_library):
    answer = sample_library.ask(QUESTION)
    assert answer.model is None
    assert answer.answer.startswith("第１４条　定年は満６５歳")
    assert answer.answer.split("\n") == [quote.text for quote in answer.citations]
    assert "only quotes" in answer.cautions()[0]


def test_evidence_comes_first_then_a_streamed_cited_answer(sample_library, gemma):
    events = []
    answer = sample_library.ask(QUESTION, model=gemma, on_evidence=events.append, on_text=events.append)
    found, *pieces = events
    assert found.evidence == answer.evidence
    assert len(pieces) > 1
    assert "".join(pieces) == answer.answer
    assert "６５" in answer.answer or "65" in answer.answer
    assert answer.citations[0].location.endswith("第１４条（定年）")

    again = sample_library.ask("試用期間は何か月ですか", model=gemma, max_tokens=2)
    assert again.usage.prompt_tokens > again.usage.cached_tokens >= answer.usage.cached_tokens > 0
    assert (again.usage.answer_tokens, again.cut_short) == (2, True)


def test_a_declined_question_starts_no_model(sample_library, gemma):
    stages = []
    answer = sample_library.ask("火星探査機の燃料は？", model=gemma, monitor=Monitor(on_progress=stages.append))
    assert (answer.answer, answer.citations, stages) == (None, [], [])


def test_the_model_survives_a_stop_and_is_started_again_after_a_crash(sample_library, gemma):
    expected = sample_library.ask(QUESTION, model=gemma).answer
    stopping = Monitor(on_progress=lambda _: None)
    with pytest.raises(Cancelled):
        sample_library.ask(QUESTION, model=gemma, on_text=lambda _: stopping.cancel.set(), monitor=stopping)
    assert sample_library.ask(QUESTION, model=gemma).usage.cached_tokens > 0

    def kill_the_model(progress):
        if progress.stage == "prompt":
            max(psutil.Process().children(), key=lambda child: child.memory_info().rss).kill()

    with pytest.raises(FumikuraError, match="Memory may have run out"):
        sample_library.ask(QUESTION, model=gemma, monitor=Monitor(on_progress=kill_the_model))
    assert sample_library.ask(QUESTION, model=gemma).answer == expected


def test_files_that_are_not_models_are_named(sample_library, gemma, tmp_path):
    with gemma.open("rb") as whole:
        cut = write(tmp_path / "cut.gguf", whole.read(20_000_000))
    text = write(tmp_path / "text.gguf", "これはモデルではない")
    for model, message in ((text, "is not a GGUF"), (cut, "is cut off"), ("nothing", "no installed model")):
        with pytest.raises(FumikuraError, match=message):
            sample_library.ask(QUESTION, model=model)
