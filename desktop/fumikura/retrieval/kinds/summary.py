"""「この文書を要約して」: which document is meant, and the sentences that stand for it, however long it is."""

import math
import re
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from fumikura.base.errors import BadRequest
from fumikura.base.i18n import tr
from fumikura.japanese.file_names import name_of
from fumikura.japanese.normalize import squeeze
from fumikura.japanese.spelling import canonical
from fumikura.japanese.terms import words
from fumikura.library.view import LibraryView, StoredFile
from fumikura.retrieval.results import Quote, SearchResult
from fumikura.retrieval.units.lines import statement_spans
from fumikura.retrieval.versions.in_force import newest

_REQUEST = re.compile(
    r"(?P<name>.*?)の?(?:内容|全体)?(?:[をの]|について)?(?:簡単に|簡潔に|短く|[0-9]+(?:行|文|字|文字)(?:以内)?で)*(?:要約|まとめ|概要|要点|あらすじ|要旨)"
    r"(?:[をは]|して|て|教えて|作って|ください|下さい|お願い|します|ほしい|欲しい|くれますか|もらえますか|何ですか|[?。!])*"
    r"|(?:please)?summari[sz]e(?P<english>.*?)\.?"
)
_THIS = re.compile(r"(?:(?:この|その)?(?:文書|資料|ファイル|書類|pdf|規則|規程)|これ|それ|this(?:document|file)?|it)?")
_SAMPLED_PASSAGES = 300
_MIN_CHARS, _MAX_CHARS = 12, 160


@dataclass(frozen=True)
class _Candidate:
    quote: Quote
    words: frozenset[str]
    bonus: float


def summary(view: LibraryView, question: str, current: Path | None, budget: int) -> SearchResult | None:
    """None when the question asks for no summary of a document. `current` is the one that was last cited."""
    if not (request := _REQUEST.fullmatch(squeeze(canonical(question)))):
        return None
    name = (request["name"] or request["english"] or "").strip('「」『』"')
    file_id = newest(
        view, [file.id for file in (_this(view, current) if _THIS.fullmatch(name) else _named(view, name))]
    )
    return None if file_id is None else _chosen(view, question, file_id, budget)


def _this(view: LibraryView, current: Path | None) -> list[StoredFile]:
    meant = view.files(lambda path: Path(path) == current) or view.files(at_most=2)
    if len(meant) > 1:
        raise BadRequest(
            tr("Which document? Give its name, as in 「就業規則を要約して」, or narrow the search to one file.")
        )
    return meant


def _named(view: LibraryView, name: str) -> list[StoredFile]:
    def plain(text: str) -> str:
        return squeeze(canonical(text))

    files = view.files(lambda path: name in plain(Path(path).name))
    stems = [(file, stem) for file in files if name in (stem := plain(Path(file.path).stem))]
    return (
        [file for file in files if plain(Path(file.path).name) == name]
        or [file for file, _ in stems if name_of(file.path).subject == name]
        or [file for file, stem in stems if stem == name]
        or [file for file, _ in stems[:1]]
    )


def _chosen(view: LibraryView, question: str, file_id: int, budget: int) -> SearchResult:
    """Each sentence chosen adds the most of the document's frequent words that those before it lack."""
    started = time.perf_counter()
    ids = view.passage_ids(file_id)
    passages = view.passages(ids[:: -(-len(ids) // _SAMPLED_PASSAGES)])
    candidates = []
    for stored in passages:
        for index, (start, end) in enumerate(statement_spans(stored.passage)):
            quote = Quote.of(stored, start, end)
            is_sentence = quote.text.endswith(("。", "．", ".")) and _MIN_CHARS <= len(quote.text) <= _MAX_CHARS
            opens = index == 0 and (stored.passage.body_start > 0 or stored is passages[0])
            content = frozenset(word for word in words(canonical(quote.text)) if len(word) > 1)
            candidates.append(_Candidate(quote, content, (1 if is_sentence else 0.2) * (1.5 if opens else 1)))
    worth = {word: math.log(1 + count) for word, count in Counter(w for c in candidates for w in c.words).items()}
    sections: Counter[tuple[str, ...]] = Counter()
    chosen: list[Quote] = []

    def value(candidate: _Candidate) -> float:
        quote = candidate.quote
        crowding = 1 + sections[quote.headings[:1]] / 2 + 2 * sections[quote.headings] * bool(quote.headings)
        return (
            candidate.bonus * sum(worth[word] for word in candidate.words) / math.pow(len(quote.text), 0.7) / crowding
        )

    while candidates := [
        c for c in candidates if c.quote not in chosen[-1:] and (not chosen or len(c.quote.text) <= budget)
    ]:
        best = max(candidates, key=value)
        chosen.append(best.quote)
        budget -= len(best.quote.text)
        sections.update({best.quote.headings[:1], best.quote.headings})
        worth |= {word: worth[word] / 4 for word in best.words}
    chosen.sort(key=lambda quote: (quote.passage_id, quote.start))
    cited = {quote.passage_id for quote in chosen}
    return SearchResult(
        question,
        [Quote.of(p) for p in passages if p.id in cited],
        chosen,
        True,
        time.perf_counter() - started,
        certain=True,
        kind="summary",
    )
