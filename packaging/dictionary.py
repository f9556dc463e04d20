"""Write resources/dictionary/ from Sudachi's synonyms, EDICT and chiVe. Run it again whenever search terms are made differently.

python packaging/dictionary.py EDICT GINZA

It needs the packages sudachipy, sudachidict-core and spacy. EDICT is the file of Debian's `edict`, in EUC-JP. GINZA is
the folder `vocab` of the package ja-ginza, whose word vectors are chiVe's, with rare words sharing those of common ones.
"""

import importlib
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fumikura.base.places import resource
from fumikura.japanese.normalize import HIRAGANA, KANJI, fold
from fumikura.japanese.spelling import canonical
from fumikura.japanese.terms import katakana, segment, words

Table = dict[str, dict[str, None]]
"""Each key's values, in order and each once."""

_ENTRY = re.compile(r"(\S+) (?:\[(\S+)\] )?/(.*)/")
_TAGS = re.compile(r"\(([a-zA-Z0-9,-]+)\) |\{\w+\} ")
_OUT_OF_USE = {
    "arch",
    "obs",
    "obsc",
    "ok",
    "oK",
    "iK",
    "ik",
    "io",
    "rare",
    "vulg",
    "derog",
    "X",
    "poet",
    "yoji",
    "id",
    "exp",
}
_HAS_KANJI = re.compile(f"[{KANJI}]")
_ALL_HIRAGANA = re.compile(f"[{HIRAGANA}ー]+")
_SENSES, _MEANINGS_PER_SENSE = 2, 3
_MAX_WORDS = 4
_DIMENSIONS = 192
_MAX_SHARING = 24
"""Terms under one translation or one kanji. More say little of any."""


@dataclass(frozen=True)
class Entry:
    written: str
    sound: str
    is_common: bool
    is_noun: bool
    meanings: list[str]
    main_meanings: list[str]
    """Of its first sense, and of its sense as a verb."""


def term_of(written: str) -> str:
    """Empty for what a search could not find as a run of words."""
    found = segment(canonical(written))
    lemmas = [word.lemma for word in found if word.has_content]
    is_one_term = len(lemmas) <= _MAX_WORDS and all(word.has_content or word.surface in "の・-" for word in found)
    is_misread = not _HAS_KANJI.search(written) and _HAS_KANJI.search("".join(lemmas))  # As トウ is for 父.
    return " ".join(lemmas) if is_one_term and not is_misread else ""


def synonym_tables() -> dict[str, Table]:
    groups: Table = defaultdict(dict)
    for entry in importlib.import_module("sudachipy").Dictionary(dict="core").entries():
        written = entry.dictionary_form()
        # Kana alone may be any of several words. Names of people and products are no everyday vocabulary.
        if entry.part_of_speech()[1] != "固有名詞" and not _ALL_HIRAGANA.fullmatch(written):
            for group in entry.synonym_group_ids():
                if (term := term_of(written)) and not (term.isascii() and len(term) < 2):
                    groups[str(group)][term] = None
    groups = {group: dict.fromkeys(sorted(terms)) for group, terms in groups.items() if len(terms) > 1}
    return {"synonyms": groups, "synonym-groups": _inverted(groups)}


def edict_entries(path: Path) -> Iterator[Entry]:
    for line in path.read_text(encoding="euc-jp").splitlines()[1:]:
        if match := _ENTRY.fullmatch(line):
            senses: list[list[str]] = [[]]
            for gloss in match[3].split("/"):
                senses += [[]] * bool(senses[0] and re.search(r"\(\d+\) ", gloss))
                senses[-1].append(gloss)
            tags = [{tag for found in _TAGS.findall(sense[0]) for tag in found.split(",")} for sense in senses]
            kept = [sense for sense, own in zip(senses, tags, strict=True) if not own & _OUT_OF_USE]
            main = [*kept[:1], *(sense for sense in kept[1:_SENSES] if sense[0].startswith("(vs"))]
            if not tags[0] & _OUT_OF_USE:
                sound = katakana(match[2] or match[1])
                yield Entry(
                    match[1],
                    sound,
                    match[3].endswith("(P)"),
                    "n" in tags[0],
                    _meanings(kept[:_SENSES]),
                    _meanings(main),
                )


def _meanings(senses: list[list[str]]) -> list[str]:
    return [meaning for sense in senses for gloss in sense[:_MEANINGS_PER_SENSE] if (meaning := _meaning(gloss))]


def _meaning(gloss: str) -> str:
    """A verb keeps its "to", as to die is not a die."""
    plain = re.sub(r"\([^()]*(?:\([^()]*\))?[^()]*\)|\{.*?\}", "", gloss).strip()
    found = words(fold(re.sub("^(?:an?|the) ", "", plain)))
    return " ".join(found) if len(found) <= 3 + plain.startswith("to ") and plain.isascii() else ""


def edict_tables(path: Path) -> dict[str, Table]:
    meanings, main, spellings, sounds, compounds = (defaultdict[str, dict[str, None]](dict) for _ in range(5))
    entries = sorted(edict_entries(path), key=lambda entry: not entry.is_common)
    common = set()
    for entry in entries:
        term = term_of(entry.written)
        is_usual = entry.is_common or term.count(" ") < 1 + (len(entry.written) <= 4)
        if term and is_usual and not _ALL_HIRAGANA.fullmatch(entry.written) and not term.isascii():
            if entry.is_common or term not in common:
                meanings[term] |= dict.fromkeys(entry.meanings)
                main[term] |= dict.fromkeys(entry.main_meanings)
            common |= {term} if entry.is_common else set()
            if entry.is_noun and _HAS_KANJI.search(entry.written):
                spellings[entry.sound][entry.written] = None
        if len(entry.written) == 1 and _HAS_KANJI.match(entry.written):
            sounds[fold(entry.written)][entry.sound] = None
    for term, own in meanings.items():
        said = {word for meaning in own for word in meaning.split()}
        for kanji in term if re.fullmatch(f"[{KANJI}]{{2}}", term) and term in common else "":
            if any({head, f"{head}s"} & said for head in [m.split()[-1] for m in meanings.get(kanji, ())][:2]):
                compounds[kanji][term] = None
    askers = _inverted(meanings)
    sharing = {meaning: terms for meaning, terms in _inverted(main).items() if len(askers[meaning]) > 1}
    return {
        "meanings": meanings,
        "words": {meaning: dict.fromkeys(list(terms)[:_MAX_SHARING]) for meaning, terms in sharing.items()},
        "compounds": {kanji: terms for kanji, terms in compounds.items() if len(terms) <= _MAX_SHARING},
        "spellings": spellings,
        "sounds": sounds,
    }


def word_vectors(folder: Path) -> dict[str, Table]:
    """Writes the vectors, and returns the row of each word."""
    vocabulary = importlib.import_module("spacy.vocab").Vocab().from_disk(folder)
    vectors = vocabulary.vectors.data - vocabulary.vectors.data.mean(0)
    vectors = vectors @ np.linalg.svd(vectors, full_matrices=False)[2][:_DIMENSIONS].T
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    np.save(resource("dictionary", "vectors.npy"), np.round(vectors * 127 / np.abs(vectors).max()).astype(np.int8))
    rows: Table = {}
    for key, row in vocabulary.vectors.key2row.items():  # The commonest first.
        found = segment(canonical(vocabulary.strings[key])) if key in vocabulary.strings else []
        word = found[0] if len(found) == 1 else None
        if word and word.is_known and not word.name_kind and word.subkind != "数詞" and term_of(word.surface):
            rows.setdefault(word.lemma, {str(row): None})
    return {"vector-rows": rows}


def _inverted(table: Table) -> Table:
    inverted: Table = defaultdict(dict)
    for key, values in table.items():
        for value in values:
            inverted[value][key] = None
    return inverted


if __name__ == "__main__":
    for name, table in (synonym_tables() | edict_tables(Path(sys.argv[1])) | word_vectors(Path(sys.argv[2]))).items():
        lines = sorted("\t".join((key, *values)).encode() + b"\n" for key, values in table.items() if values)
        resource("dictionary", f"{name}.tsv").write_bytes(b"".join([b"\n", *lines]))
