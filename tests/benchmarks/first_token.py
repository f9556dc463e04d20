"""Time to the first token: Fumikura against the usual recipe, in one run.

python tests/benchmarks/first_token.py SET LIBRARY OURS.gguf USUAL.gguf [--questions N] [--usual N]

SET is a folder with JSQuAD's questions.jsonl, and LIBRARY holds its documents. The usual recipe is three chunks of 512
characters and llama-cpp-python's defaults (but a window that holds them), on a Q5_K_M file. Loading is not timed.
"""

import argparse
import json
import random
import threading
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

from fumikura import Cancelled, Library, Monitor
from fumikura.answering.budget import SLOW, Budget, leading_part
from fumikura.answering.prompts import build_prompt
from fumikura.models.gguf_header import read_header
from fumikura.models.language import fugaku

TYPING_CHARS_PER_SECOND = 2.5
COUNTED = 400


def read_rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def count_tokens(library, rows, model):
    """Needs no model run, so it covers many more questions than can be timed."""
    tokenizer = fugaku.rebuild_tokenizer(read_header(model))

    def length(question, evidence):
        instruction = build_prompt(question, evidence, "full").instruction
        return len(tokenizer.encode(fugaku.PREAMBLE + fugaku.TURN.format(instruction=instruction)).ids)

    fixed = length("", []) - len(tokenizer.encode("\n\n質問: \n\n### 応答:\n").ids)
    found = [library.search(row["question"]) for row in rows]
    for label, budget in (("adaptive", SLOW), ("--evidence-chars 200", Budget(200))):
        parts = [leading_part(result.evidence, budget) for result in found]
        holds = [
            any(a in quote.text for a in row["answers"] for quote in part)
            for row, part in zip(rows, parts, strict=True)
        ]
        uncached = median(length(row["question"], part) - fixed for row, part in zip(rows, parts, strict=True))
        print(
            f"{label}: median {uncached} uncached tokens; holds the answer in {sum(holds) / len(rows):.1%} of {len(rows)}",
            flush=True,
        )


def cold(library, question, model):
    return library.ask(question, model=model, max_tokens=1).usage


def typed(library, question, model):
    """As in the window: reading starts at a pause, here after two thirds of the question, and ends when it is sent."""
    draft, monitor = question[: len(question) * 2 // 3], Monitor()
    threading.Timer((len(question) - len(draft)) / TYPING_CHARS_PER_SECOND + 1, monitor.cancel.set).start()
    with suppress(Cancelled):
        library.anticipate(draft, model=model, monitor=monitor)
    return cold(library, question, model)


def stop_delay(library, question, model):
    monitor, stopped = Monitor(), []
    threading.Timer(5, lambda: (stopped.append(time.perf_counter()), monitor.cancel.set())).start()
    with suppress(Cancelled):
        library.ask(question, model=model, thorough=True, monitor=monitor)
    return time.perf_counter() - stopped[0]


def usual(texts, rows, model):
    from llama_cpp import Llama

    llama = Llama(str(model), n_ctx=2048, verbose=False)
    for row in rows:
        text = texts[row["document"]]
        start = max(0, min(row["evidence"][0] - 512, len(text) - 3 * 512))
        chunks = "\n\n".join(text[at : at + 512] for at in range(start, start + 3 * 512, 512))
        prompt = fugaku.PREAMBLE + fugaku.TURN.format(instruction=f"{chunks}\n\n{row['question']}")
        started = time.perf_counter()
        tokens = llama(prompt, max_tokens=1)["usage"]["prompt_tokens"]
        print(
            f"usual: {tokens} tokens, {time.perf_counter() - started:.1f} s on {llama.n_threads_batch} threads",
            flush=True,
        )
        yield time.perf_counter() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("set", "library", "ours", "usual_model"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--questions", type=int, default=7)
    parser.add_argument("--usual", type=int, default=1)
    options = parser.parse_args()
    texts = {document["id"]: document["text"] for document in read_rows(options.set / "documents.jsonl")}
    rows = read_rows(options.set / "questions.jsonl")
    random.Random(0).shuffle(rows)
    timed = [row for row in rows if len(texts[row["document"]]) >= 3 * 512]
    with Library(options.library) as library:
        count_tokens(library, rows[:COUNTED], options.ours)
        library.load_model(options.ours)
        waits = {}
        for way in (cold, typed):
            usages = [way(library, row["question"], options.ours) for row in timed[: options.questions]]
            usages = [usage for usage in usages if usage.first_token_seconds]
            waits[way] = median(usage.first_token_seconds for usage in usages)
            print(
                way.__name__,
                f"median {waits[way]:.1f} s;",
                [(u.prompt_tokens - u.cached_tokens, u.first_token_seconds) for u in usages],
                flush=True,
            )
        print(f"stop while reading: {stop_delay(library, timed[-1]['question'], options.ours):.2f} s", flush=True)
    baseline = median(usual(texts, timed[: options.usual], options.usual_model))
    print(
        f"usual recipe {baseline:.0f} s: {baseline / waits[cold]:.1f} times cold, {baseline / waits[typed]:.1f} times typed"
    )


if __name__ == "__main__":
    main()
