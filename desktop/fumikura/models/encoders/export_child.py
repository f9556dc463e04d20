"""sentence-transformers loads a model, and its whole pipeline is traced, quantised and compared. In a child process."""

import json
import os
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from fumikura.base.errors import explained
from fumikura.base.log import log_fault
from fumikura.base.onnx import load_onnxruntime
from fumikura.base.places import resource
from fumikura.models.encoders.onnx_child import GRAPH, PROBE, SETTINGS, TOKENIZER, OnnxEncoder
from fumikura.models.encoders.torch_child import SentenceEncoder

MIN_MEAN_AGREEMENT, MIN_AGREEMENT = 0.96, 0.9
_SAMPLE_LINES = 24
_ODD_TEXTS = (
    "有給",
    "How Many DAYS of Paid Leave Do I Get?",
    " ＡＢＣ－１２３\t型番\t1,200円\n𠮷田さん😀 ﾊﾝｶｸ ",
    "第一条　この規則は、従業員の就業に関する事項を定める。" * 60,
)


class Exporter:
    def export(self, folder: Path, work: Path) -> dict[str, Any]:
        """Leaves the files in `work`, and returns the verdict with their names."""
        original = SentenceEncoder(folder)
        texts = _trial_texts()
        expected = _matrix(original.encode(texts))
        # Relative paths: ONNX's own code opens files by names that must be ASCII on Windows.
        os.chdir(work)
        tempfile.tempdir = "."
        try:
            _write_graph(original.model)
            _write_tokenizer(original.model)
            copy = OnnxEncoder(Path(), check=False)
            mean, least = _agreement(expected, _matrix(copy.encode(texts)))
            Path(PROBE).write_bytes(copy.probe())
        except Exception as error:
            if explained(error):
                raise
            log_fault(error)
            return {"usable": False, "failure": type(error).__name__, "files": []}
        usable = mean >= MIN_MEAN_AGREEMENT and least >= MIN_AGREEMENT
        files = [GRAPH, TOKENIZER, SETTINGS, PROBE] if usable else []
        return {"usable": usable, "mean_agreement": mean, "least_agreement": least, "files": files}


def _write_graph(model: Any) -> None:
    import torch

    load_onnxruntime()
    from onnxruntime.quantization import QuantType, quantize_dynamic

    class Pipeline(torch.nn.Module):  # type: ignore[misc]
        def __init__(self) -> None:
            super().__init__()
            self.model = model

        def forward(self, ids: Any, mask: Any) -> Any:
            return self.model({"input_ids": ids, "attention_mask": mask})["sentence_embedding"]

    # Tracing keeps only the branch that is taken, so the example is padded and the attention is the plain one.
    model[0].auto_model.set_attn_implementation("eager")
    example = model.tokenizer([_ODD_TEXTS[0], _ODD_TEXTS[1]], padding=True, return_tensors="pt")
    varying = {0: "texts", 1: "tokens"}
    with torch.no_grad():
        torch.onnx.export(
            Pipeline().eval(),
            (example["input_ids"], example["attention_mask"]),
            "exact.onnx",
            dynamo=False,
            opset_version=17,
            input_names=["ids", "mask"],
            output_names=["vectors"],
            dynamic_axes={"ids": varying, "mask": varying, "vectors": {0: "texts"}},
        )
    # Seven bits for the weights: with eight, a CPU without VNNI overflows its 16-bit sums.
    quantize_dynamic("exact.onnx", GRAPH, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)


def _write_tokenizer(model: Any) -> None:
    model.tokenizer.backend_tokenizer.save(TOKENIZER, pretty=False)
    settings = {"max_tokens": model.max_seq_length, "pad": model.tokenizer.pad_token_id or 0}
    Path(SETTINGS).write_text(json.dumps(settings), encoding="ascii")


def _trial_texts() -> list[str]:
    samples = sorted(path for path in resource("samples").iterdir() if path.suffix in (".txt", ".md"))
    lines = [line for path in samples for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
    return [*_ODD_TEXTS, *lines[:: max(1, len(lines) // _SAMPLE_LINES)]]


def _agreement(expected: Any, got: Any) -> tuple[float, float]:
    """Mean and least cosine, about the centre: some models put every text close to every other."""
    ours, theirs = got - got.mean(0), expected - expected.mean(0)
    cosines = np.nan_to_num((ours * theirs).sum(1) / np.linalg.norm(ours, axis=1) / np.linalg.norm(theirs, axis=1))
    return round(float(cosines.mean()), 4), round(float(cosines.min()), 4)


def _matrix(vectors: list[bytes]) -> Any:
    return np.array([np.frombuffer(vector, "<f4") for vector in vectors])
