"""Fit resources/ranking.json, or one embedding model's weight, on public question sets.

python tests/benchmarks/fit_ranking.py DATA WORK [--embedder-only]

DATA holds a folder for each set, with documents.jsonl and questions.jsonl. WORK/retrieval is the library that the
scorer built from them (`score.py retrieval --work WORK`). The scorer's own sample of questions is never used, nor is
nta-circulars, which it scores whole. Figures printed are for a further quarter that is held out here.
"""

import argparse
import json
import random
import threading
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from fumikura import Quote
from fumikura.answering.budget import SLOW, leading_part
from fumikura.answering.spans import measured_spans
from fumikura.base.places import resource
from fumikura.evaluation.scoring import character_f1
from fumikura.japanese.normalize import squeeze
from fumikura.library.passages.store import load_passages, passages_with_vectors
from fumikura.library.storage.database import Database
from fumikura.library.vectors.embedder_choice import recorded_embedder
from fumikura.models.encoders.embedder import Embedder
from fumikura.retrieval import search
from fumikura.retrieval.evidence import PASSAGES
from fumikura.retrieval.matching.candidates import best_by_keywords
from fumikura.retrieval.matching.keywords import Keywords
from fumikura.retrieval.question.parsing import parse_question
from fumikura.retrieval.ranking import passages
from fumikura.retrieval.ranking.answerable import answerability
from fumikura.retrieval.ranking.scoring import fitted
from fumikura.retrieval.ranking.statements import rank_statements

SCORED, PER_SET = 400, 700
SHORTEST = -1.5
"""How far a text may be preferred for being short. The sets would go further, because of how they were made."""
ANSWERED = 0.96
"""Of SQuAD-style questions whose answer is there."""
# More of these can only be better, whatever a set's quirks suggest.
NEVER_NEGATIVE = (
    "words",
    "pairs",
    "coverage",
    "wording",
    "focus",
    "wanted",
    "name_asked",
    "with_context",
    "with_previous",
    "whole",
    "lead",
    "nearest",
)


@dataclass
class Case:
    source: str
    row: dict
    held_out: bool
    texts: dict
    """Each document's text by the name of its folder."""
    gold: list
    """(folder name, start, end), or with no offsets where any part of the file will do."""
    keywords: Keywords = None
    vector: bytes = b""
    candidates: list = None

    def holds(self, stored, text, spans=None):
        """Does this text cover the labelled span, or touch the labelled passage?"""
        for folder, *span in spans or self.gold:
            if stored.path.parent.name == folder:
                if not span:
                    return True
                whole = self.texts[folder]
                start, end = (len(squeeze(whole[:offset])) for offset in span)
                at = squeeze(whole).find(squeeze(text), max(0, start - len(text)))
                if 0 <= at < end:
                    return True
        return False


def read_cases(data):
    sets = {
        f.parent.name: [
            [json.loads(line) for line in (f.parent / n).open(encoding="utf-8")] for n in ("documents.jsonl", f.name)
        ]
        for f in sorted(data.glob("*/questions.jsonl"))
    }
    documents = [document for found, _ in sets.values() for document in found]
    folders = {document["id"]: f"{number:05d}" for number, document in enumerate(documents)}
    texts = {folders[document["id"]]: document["text"] for document in documents}
    for source, (_, rows) in sets.items():
        rows = [row for row in rows if row["document"]]
        random.Random(0).shuffle(rows)
        # The scorer's `absent` suite draws its own sample; the few questions shared with it teach a handful of weights nothing.
        for index, row in enumerate(rows[SCORED : SCORED + PER_SET]):
            named = [row["document"]] if isinstance(row["document"], str) else row["document"]
            spans = row.get("all_evidence") or [[name, *(row["evidence"] or ())] for name in named]
            yield Case(source, row, index % 4 == 0, texts, [(folders[name], *span) for name, *span in spans])


def gather(db, cases):
    embedder = Embedder(recorded_embedder(db))
    rows = db.execute("SELECT id, vector FROM vectors").fetchall()
    matrix = np.array([np.frombuffer(row[1], "<f4") for row in rows])
    known = {
        stored.id: stored for stored in load_passages(db, [row[0] for row in db.execute("SELECT id FROM passages")])
    }
    for case in cases:
        case.keywords = Keywords(db, parse_question(case.row["question"]))
        case.vector = embedder.embed_question(case.row["question"], threading.Event())
        nearest = np.argsort(-(matrix @ np.frombuffer(case.vector, "<f4")))[: search.VECTOR_CANDIDATES]
        ids = {stored.id for stored in best_by_keywords(db, case.keywords, None, search.KEYWORD_CANDIDATES)}
        case.candidates = [known[i] for i in ids.union(passages_with_vectors(db, [rows[i][0] for i in nearest]))]
    embedder.close()


def fit_lists(lists, names, pull=2e-4):
    """Weights under which the right items of each list are likeliest. A list is (features, offsets, is right)."""
    lists = [entry for entry in lists if entry[2].any()]
    features, offsets, right = (np.concatenate(part) for part in zip(*lists, strict=True))
    owner = np.repeat(np.arange(len(lists)), [len(entry[1]) for entry in lists])

    def loss(weights):
        scores = features @ weights + offsets
        odds = np.exp(scores - np.maximum.reduceat(scores, np.flatnonzero(np.diff(owner, prepend=-1)))[owner])
        everything, good = np.bincount(owner, odds), np.bincount(owner, odds * right) + 1e-300
        slope = features.T @ (odds / everything[owner] - odds * right / good[owner]) / len(lists)
        return np.log(everything / good).mean() + pull * weights @ weights, slope + 2 * pull * weights

    return solve(loss, names)


def solve(loss, names):
    bounds = [
        (0 if any(part in name for part in NEVER_NEGATIVE) else SHORTEST if name.endswith("length") else None, None)
        for name in names
    ]
    found = minimize(loss, np.zeros(len(names)), jac=True, bounds=bounds, method="L-BFGS-B").x
    return dict(zip(names, found.round(3).tolist(), strict=True))


def table(rows):
    return np.array([list(row.values()) for row in rows], float)


def fit_passages(cases, embedder_only):
    lists = []
    for case in cases:
        hits, longness = passages.rank(case.candidates, case.keywords, None), case.keywords.question.longness
        near = np.array(passages.closeness([hit.stored for hit in hits], case.vector))[:, None]
        right = np.array([case.holds(hit.stored, hit.stored.passage.text) for hit in hits])
        if embedder_only:
            lists.append((near * passages.meaning_share(longness), np.array([hit.score for hit in hits]), right))
        else:
            plain = np.hstack([table(hit.features for hit in hits), near])
            judged = np.array([passages._judged(hit, case.keywords) for hit in hits])
            lists.append((np.hstack([plain * (1 - longness), plain * longness]), judged, right))
    if embedder_only:
        return fit_lists(lists, ["weight"], pull=0)["weight"]
    names = [*hits[0].features, "meaning"]
    found = fit_lists(lists, [f"{kind} {name}" for kind in ("short", "long") for name in names], pull=5e-5)
    for kind in ("short", "long"):
        fitted()[kind] = {name: found[f"{kind} {name}"] for name in names[:-1]}
    fitted()["meaning"] = {"long": round(found["long meaning"] / found["short meaning"], 3)}
    return found["short meaning"]


def ranked(case, weight, without_answer=False):
    candidates = case.candidates
    if without_answer:
        paragraph = [(case.gold[0][0], *case.row["passage"])]
        candidates = [c for c in candidates if not case.holds(c, c.passage.text, paragraph)]
    hits = passages.rank(candidates, case.keywords, passages.Meaning(case.vector, weight))
    return hits, rank_statements(hits[:PASSAGES], case.keywords)


def fit_statements(cases, results):
    lists = []
    for case, (_, found) in zip(cases, results, strict=True):
        if case.row["evidence"] and not case.held_out:
            right = np.array([case.holds(s.hit.stored, s.text) for s in found])
            lists.append((table(s.features for s in found), np.zeros(len(found)), right))
    weights = fitted()["statement"] = fit_lists(lists, list(found[0].features))
    for _, found in results:
        found[:] = sorted(
            (replace(s, score=sum(weights[k] * v for k, v in s.features.items())) for s in found),
            key=lambda s: -s.score,
        )


def fit_answerable(cases, results, weight):
    """A question is made unanswerable by taking its paragraph away, which leaves its topic in the library."""
    examples = []
    for case, (hits, found) in zip(cases, results, strict=True):
        if any(hit.stored.path.parent.name == case.gold[0][0] for hit in hits[:5]):
            examples.append((case, answerability(found, case.keywords), True))
        if "passage" in case.row:
            whole, (start, end) = case.texts[case.gold[0][0]], case.row["passage"]
            if not any(answer in whole[:start] + whole[end:] for answer in case.row["answers"]):
                examples.append((case, answerability(ranked(case, weight, True)[1], case.keywords), False))
    features, labels = table(e[1] for e in examples), np.array([e[2] for e in examples])
    training = np.array([not e[0].held_out for e in examples])

    def loss(weights):
        logits = features[training] @ weights
        slope = features[training].T @ (1 / (1 + np.exp(-logits)) - labels[training]) / training.sum()
        return (
            np.logaddexp(0, logits) - labels[training] * logits
        ).mean() + 1e-4 * weights @ weights, slope + 2e-4 * weights

    weights = fitted()["answerable"] = solve(loss, list(examples[0][1]))
    logits = features @ np.array(list(weights.values()))
    threshold = np.quantile(
        logits[labels & training & np.array(["passage" in e[0].row for e in examples])], 1 - ANSWERED
    )
    weights["bias"] = round(weights["bias"] - threshold, 3)
    return [
        (case, "answered" if label else "declined", (logit > threshold) == label)
        for (case, _, label), logit in zip(examples, logits, strict=True)
    ]


def fit_spans(cases, results):
    """Of the phrases in the likeliest sentences, the right ones are those that equal a labelled answer."""
    lists, asked = [], []
    for case, (_, found) in zip(cases, results, strict=True):
        if "passage" in case.row:
            odds = np.exp([s.score - found[0].score for s in found])
            evidence = [
                replace(Quote.of(s.hit.stored, s.start, s.end), chance=o / odds.sum())
                for s, o in zip(found, odds, strict=True)
            ]
            if spans := list(measured_spans(case.keywords.question, leading_part(evidence, SLOW))):
                scores = np.array(
                    [max(character_f1(text, answer) for answer in case.row["answers"]) for text, _ in spans]
                )
                asked.append((case, table(features for _, features in spans), scores))
                lists += [] if case.held_out else [(asked[-1][1], np.zeros(len(spans)), scores > 0.9)]
    weights = fitted()["span"] = fit_lists(lists, list(spans[0][1]))
    return [
        (case, "brief F1 with no model", scores[(features @ list(weights.values())).argmax()])
        for case, features, scores in asked
    ]


def outcomes(case, hits, found):
    files = list(dict.fromkeys(hit.stored.path.parent.name for hit in hits[:20]))
    yield case, "file@1", files[0] in {gold[0] for gold in case.gold}
    if case.row["evidence"]:
        before = np.cumsum([0] + [len(s.text) for s in found])
        yield (
            case,
            "in300",
            any(
                case.holds(s.hit.stored, s.text[: 300 - used])
                for s, used in zip(found, before, strict=False)
                if used < 300
            ),
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument(
        "--embedder-only", action="store_true", help="keep passages.json, and fit the library's embedder"
    )
    options = parser.parse_args()
    cases = list(read_cases(options.data))
    with Database(options.work / "retrieval" / "library").reading() as db:
        gather(db, cases)
    fit(cases, options.embedder_only)


def fit(cases, embedder_only):
    weight = fit_passages([case for case in cases if not case.held_out], embedder_only)
    print(f"For resources/models.toml: weight = {weight:.1f}")
    if embedder_only:
        return
    results = [ranked(case, weight) for case in cases]
    fit_statements(cases, results)
    marks = fit_answerable(cases, results, weight) + [
        m for case, result in zip(cases, results, strict=True) for m in outcomes(case, *result)
    ]
    marks += fit_spans(cases, results)
    resource("ranking.json").write_text(json.dumps(fitted(), indent=2) + "\n", encoding="utf-8")
    tally = defaultdict(list)
    for case, figure, passed in marks:
        if case.held_out:
            tally[case.source, figure].append(passed)
    for (source, figure), passes in sorted(tally.items()):
        print(f"{source} {figure}: {np.mean(passes):.1%} of {len(passes)}")


if __name__ == "__main__":
    main()
