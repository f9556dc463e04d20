"""Speed and loss of quantisation types, side by side.

python tests/benchmarks/quantization_types.py speed FOLDER    a few layers of Fugaku's shape
python tests/benchmarks/quantization_types.py loss FOLDER     real weights, such as openai-community/gpt2
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path
from pydoc_data.topics import topics

import numpy as np

from fumikura import Models
from fumikura.models.language.llama import Llama

TYPES = ("Q4_0", "IQ4_NL", "Q5_K_M", "Q8_0")
ROUNDS = 5
SEQUENCES, LENGTH = 16, 128


def converted(folder, scratch, type_name):
    path, started = Path(scratch, f"{type_name}.gguf"), time.perf_counter()
    Models().quantize(folder, path, type=type_name)
    print(
        f"{type_name}: {path.stat().st_size / 1e6:.0f} MB, converted in {time.perf_counter() - started:.1f} s",
        flush=True,
    )
    return Llama(path, 512)


def speed(folder, scratch):
    """The types take turns, so that a busy moment on the machine falls on all of them."""
    models = {name: converted(folder, scratch, name) for name in TYPES[:3]}
    rates = {name: [] for name in models}
    for _ in range(ROUNDS):
        for name, llama in models.items():
            llama.keep_prefix_of([])
            started = time.perf_counter()
            llama.logits_after(list(range(1000, 1128)))
            read = time.perf_counter()
            for token in range(2000, 2016):
                llama.logits_after([token])
            rates[name].append((128 / (read - started), 16 / (time.perf_counter() - read)))
    for name, pairs in rates.items():
        for label, pick in (("median", statistics.median), ("best", max)):
            reads, writes = map(pick, zip(*pairs, strict=True))
            print(f"{name} {label}: reads {reads:.1f}, writes {writes:.1f} tokens/s")


def loss(folder, scratch):
    """On English prose that every Python has: its own language reference."""
    exact = converted(folder, scratch, "F32")
    tokens = exact.tokenize(
        " ".join(" ".join(topics[key].split()) for key in ("objects", "naming", "exceptions", "import"))
    )
    sequences = [tokens[start : start + LENGTH] for start in range(0, SEQUENCES * LENGTH, LENGTH)]
    following = np.concatenate([sequence[1:] for sequence in sequences])
    reference = log_probabilities(exact, sequences)
    for name in ("F32", *TYPES):
        found = reference if name == "F32" else log_probabilities(converted(folder, scratch, name), sequences)
        perplexity = np.exp(-found[np.arange(len(found)), following].mean())
        divergence = (np.exp(reference) * (reference - found)).sum(axis=1).mean()
        same = (found.argmax(axis=1) == reference.argmax(axis=1)).mean()
        print(
            f"{name}: perplexity {perplexity:.2f}, KL {divergence:.4f}, same top token {same:.1%} of {len(found)}",
            flush=True,
        )


def log_probabilities(llama, sequences):
    rows = []
    for sequence in sequences:
        llama.keep_prefix_of([])
        rows += [llama.logits_after([token]) for token in sequence[:-1]]
    logits = np.array(rows)
    logits -= logits.max(axis=1, keepdims=True)
    return logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        {"speed": speed, "loss": loss}[sys.argv[1]](sys.argv[2], temporary)
