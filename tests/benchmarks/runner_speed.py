"""Our runner's settings against their alternatives and against llama-bench, on one GGUF.

python tests/benchmarks/runner_speed.py MODEL.gguf [LLAMA_BENCH]
"""

import json
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from unittest.mock import patch

import llama_cpp

from fumikura.models.language.llama import Llama
from fumikura.models.machine import thread_count

READ, WRITTEN, ROUNDS = 128, 16, 3


def rate(llama, count, step):
    llama.keep_prefix_of([])
    started = time.perf_counter()
    for _ in llama.read(list(range(1000, 1000 + count)), step):
        pass
    return count / (time.perf_counter() - started)


def draft_rate(llama, size):
    llama.keep_prefix_of([])
    started = time.perf_counter()
    for start in range(1000, 1000 + WRITTEN, size):
        llama.likeliest_after_each(list(range(start, start + size)))
    return WRITTEN / (time.perf_counter() - started)


def with_attention(model, kind):
    defaults = llama_cpp.llama_context_default_params()
    defaults.flash_attn_type = kind
    with patch.object(llama_cpp, "llama_context_default_params", return_value=defaults):
        return Llama(model, 512)


def llama_bench(program, model):
    options = f"-p {READ} -n {WRITTEN} -r 1 -t {thread_count()} -o json".split()
    return [
        row["avg_ts"]
        for row in json.loads(subprocess.run([program, "-m", model, *options], capture_output=True, check=True).stdout)
    ]


def main(model, program=None):
    """Rounds take turns, and the best of each counts: a busy machine only ever slows a run."""
    ours, plain = Llama(Path(model), 512), with_attention(Path(model), llama_cpp.LLAMA_FLASH_ATTN_TYPE_DISABLED)
    rates = defaultdict(list)
    for _ in range(ROUNDS):
        for step in (16, 32, 64, 128):
            rates[f"reads in steps of {step}"].append(rate(ours, READ, step))
        rates["writes"].append(draft_rate(ours, 1))
        for step in (2, 4):
            rates[f"checks drafts of {step} tokens"].append(draft_rate(ours, step))
        rates["reads without flash attention"].append(rate(plain, READ, 64))
        rates["writes without flash attention"].append(draft_rate(plain, 1))
        if program:
            for label, value in zip(
                ("llama-bench reads", "llama-bench writes"), llama_bench(program, model), strict=True
            ):
                rates[label].append(value)
    for label, values in rates.items():
        print(f"{label}: {max(values):.1f} tokens/s")


if __name__ == "__main__":
    main(*sys.argv[1:])
