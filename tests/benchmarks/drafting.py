"""Whether drafting from the evidence pays: the steps that one model takes, priced at another's cost for a step.

python tests/benchmarks/drafting.py QUESTIONS.jsonl LIBRARY MODEL.gguf COST

COST is the time of a step of four tokens over that of one token, from runner_speed.py.
"""

import json
import random
import sys
import time
from pathlib import Path

from fumikura import Library
from fumikura.answering.budget import SLOW, leading_part
from fumikura.answering.prompts import build_prompt, unlike_prompts
from fumikura.models.language.model_child import Generation

QUESTIONS = 40


def main(questions, folder, model, cost):
    rows = random.Random(0).sample(Path(questions).read_text(encoding="utf-8").splitlines(), QUESTIONS)
    generation = Generation(Path(model))
    generation.warm(*unlike_prompts("full"))
    steps, step = {True: [], False: []}, generation._llama.likeliest_after_each

    def timed(tokens):
        started, following = time.perf_counter(), step(tokens)
        steps[generation._drafts].append((len(tokens), time.perf_counter() - started))
        return following

    generation._llama.likeliest_after_each = timed
    with Library(folder) as library:
        for question in (json.loads(row)["question"] for row in rows):
            evidence = leading_part(library.search(question, wait=False).evidence, SLOW)
            for generation._drafts in (True, False):
                list(generation.complete(generation.encode(build_prompt(question, evidence, "full")), 60))
    for drafts, taken in steps.items():
        priced = sum(1 if size == 1 else float(cost) for size, _ in taken)
        print(
            f"drafting {drafts}: {len(taken)} steps, {sum(size > 1 for size, _ in taken)} of them drafts, priced {priced:.0f}, took {sum(s for _, s in taken):.1f} s"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
