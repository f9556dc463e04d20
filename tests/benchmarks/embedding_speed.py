"""Passages a second: the ONNX copy against sentence-transformers with its defaults, taking turns in one run.

python tests/benchmarks/embedding_speed.py LIBRARY [--passages N]

The passages are drawn from LIBRARY, and embedded by the installed model. Loading and exporting are not timed.
"""

import argparse
import threading
import time
from contextlib import closing
from pathlib import Path

import numpy as np

from fumikura.library.passages.store import bare_passages
from fumikura.library.storage.database import Database
from fumikura.models.encoders.embedder import Embedder
from fumikura.models.installed import model_in_use

PER_TURN = 128


def main():
    from sentence_transformers import SentenceTransformer

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("library", type=Path)
    parser.add_argument("--passages", type=int, default=512)
    options = parser.parse_args()
    with Database(options.library).reading() as db:
        ids = [row[0] for row in db.execute("SELECT id FROM passages ORDER BY digest LIMIT ?", (options.passages,))]
        texts = [passage.embedded_text for passage in bare_passages(db, ids)]
    model, go_on = model_in_use("embedding"), threading.Event()
    original = SentenceTransformer(str(model.path), device="cpu")
    with closing(Embedder(model)) as copy:
        ways = {
            "sentence-transformers": lambda some: original.encode([model.embedding.passage_prefix + t for t in some]),
            "ONNX int8": lambda some: [np.frombuffer(vector, "<f4") for vector in copy.embed_passages(some, go_on)],
        }
        seconds, vectors = dict.fromkeys(ways, 0.0), {name: [] for name in ways}
        for embed in ways.values():
            embed(texts[:8])
        for start in range(0, len(texts), PER_TURN):
            for name, embed in ways.items():
                started = time.perf_counter()
                vectors[name] += list(embed(texts[start : start + PER_TURN]))
                seconds[name] += time.perf_counter() - started
    for name in ways:
        print(f"{model.name}, {name}: {len(texts) / seconds[name]:.1f} passages a second")
    theirs, ours = map(np.array, vectors.values())
    cosines = (theirs * ours).sum(1) / np.linalg.norm(theirs, axis=1)
    print(f"{np.divide(*seconds.values()):.2f} times as fast; cosine {cosines.mean():.4f}, least {cosines.min():.4f}")


if __name__ == "__main__":
    main()
