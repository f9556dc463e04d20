"""llama.cpp in an installed Linux package, against this environment's, which was built for this very CPU.

python tests/benchmarks/packaged_speed.py MODEL.gguf /opt/fumikura
"""

import json
import os
import statistics
import subprocess
import sys
import time
from itertools import product
from pathlib import Path

import numpy as np

READ, WRITTEN, ROUNDS = 128, 32, 9


def clocks():
    """Other programs hardly touch the second of these."""
    return np.array([time.perf_counter(), time.process_time()])


def serve(model):
    """In each of the two Pythons: one round for each line of input."""
    from fumikura.models.language.llama import Build, Llama

    llama = Llama(Path(model), 512)
    print(" ".join(Build().features()), flush=True)
    for _ in sys.stdin:
        llama.keep_prefix_of([])
        started = clocks()
        llama.logits_after(list(range(1000, 1000 + READ)))
        read = clocks()
        for token in range(2000, 2000 + WRITTEN):
            llama.logits_after([token])
        print(json.dumps([*READ / (read - started), *WRITTEN / (clocks() - read)]), flush=True)


def main(model, program):
    """The two take turns, so that a busy moment on the machine falls on both."""
    os.environ.setdefault("GOMP_SPINCOUNT", "3000")  # As in our child processes.
    pythons = {"native": [sys.executable], "packaged": [Path(program, "python/bin/python3.11"), "-I"]}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8", "bufsize": 1}
    servers = {name: subprocess.Popen([*python, __file__, model], **pipes) for name, python in pythons.items()}
    rates = {name: [] for name in servers}
    for name, server in servers.items():
        print(f"{name}: {server.stdout.readline().strip()}")
    for _ in range(ROUNDS):
        for name, server in servers.items():
            server.stdin.write("\n")
            rates[name].append(json.loads(server.stdout.readline()))
    for server in servers.values():
        server.communicate()
    for column, (work, unit) in enumerate(product(("reads", "writes"), ("second", "CPU second"))):
        for label, pick in (("median", statistics.median), ("best", max)):
            native, packaged = (pick(row[column] for row in rates[name]) for name in pythons)
            print(
                f"{work}, {label}: native {native:.1f}, packaged {packaged:.1f} tokens a {unit}: {packaged / native:.2f}"
            )


if __name__ == "__main__":
    (main if len(sys.argv) > 2 else serve)(*sys.argv[1:])
