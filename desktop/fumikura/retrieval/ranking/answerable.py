"""Deciding, before any model runs, whether the documents answer the question.

It rests on shares of the question's words and on ranks, never on cosines, so that it holds for any embedder and any size of library.
"""

import math

from fumikura.retrieval.matching.keywords import Keywords
from fumikura.retrieval.ranking.scoring import Features, weigh
from fumikura.retrieval.ranking.statements import Statement

_BEST = 3
# In logits, beyond the fitted threshold. A wrong refusal hides a rule, while a wrong answer shows its evidence.
_BENEFIT_OF_DOUBT = 0.2
# In a question of so few words, one that the document words differently is already a third of it.
_FEW_WORDS, _FEW_WORDS_BENEFIT = 3, 0.7
_CLEAR_LEAD = 0.15
"""No more counts, as a small library has no rivals to lead."""


def is_answerable(statements: list[Statement], keywords: Keywords) -> bool:
    if not statements:
        return False
    features = answerability(statements, keywords)
    # Whatever else is true, text that holds every word asked for is worth reading, and text that holds none is not.
    if not 0.1 < features["passage_coverage"] < 0.99:
        return features["passage_coverage"] > 0.5
    doubt = _BENEFIT_OF_DOUBT + _FEW_WORDS_BENEFIT * (len(keywords.words) <= _FEW_WORDS)
    return weigh("answerable", features) + doubt > 0


def answerability(statements: list[Statement], keywords: Keywords) -> Features:
    best, question = statements[:_BEST], keywords.question

    def most(name: str) -> float:
        return max(statement.features[name] for statement in best)

    passage = max((statement.hit for statement in best), key=lambda hit: hit.features["word_coverage"])
    rivals = [s.hit.features["word_coverage"] for s in statements if s.hit is not passage]
    heaviest = max(keywords.words.values(), default=1)
    missing = [
        weight * (1 - keywords.presence(word, passage.matched)) / heaviest for word, weight in keywords.words.items()
    ]
    return {
        "bias": 1,
        "passage_coverage": passage.features["word_coverage"],
        "statement_coverage": most("with_previous"),
        "shared_wording": most("shared_wording"),
        "only_context": passage.features["context_coverage"],
        "heaviest_missing": max(missing, default=0),
        "nearest_too": max(statement.hit.agreement for statement in best[:2]),
        "lead": min(_CLEAR_LEAD, passage.features["word_coverage"] - max(rivals, default=0)),
        "question_length": math.log(1 + len(question.words)) / 3,
        "longness": question.longness,
    }
