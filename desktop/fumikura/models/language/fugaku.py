"""What is particular to Fugaku-LLM: its prompt, and a tokenizer that llama.cpp cannot reproduce."""

from tokenizers import Regex, Tokenizer, normalizers
from tokenizers.models import Unigram

from fumikura.models.gguf_header import Header

PREAMBLE = "以下は、タスクを説明する指示です。要求を適切に満たす応答を書きなさい。"
TURN = "\n\n### 指示:\n{instruction}\n\n### 応答:\n"
END_TOKENS = (7, 2)

GOLDEN_INSTRUCTION = "スーパーコンピュータ「富岳」の名前の由来を教えてください。"
GOLDEN_IDS = (
    "31 26210 14948 13088 36498 15263 26612 23968 29234 25859 5139 28377 15263 26629 27931 13947 29012 25851 27248 "
    "29777 15263 27940 32243 5139 32 32 5274 31 29234 317 32 26467 28259 22327 28160 31020 22304 12049 26367 12049 "
    "27592 15263 27098 21775 26073 5139 32 32 5274 31 27248 29777 317 32"
)
"""What the training tokenizer makes of the prompt with that instruction."""

_END_OF_DOCUMENT = "<EOD|LLM-jp>"


def is_fugaku(header: Header) -> bool:
    pieces: list[str] = header.get("tokenizer.ggml.tokens", [])
    return pieces[7:8] == [_END_OF_DOCUMENT] and bool(header.get("general.architecture") == "gpt2")


def rebuild_tokenizer(header: Header) -> Tokenizer:
    """The llm-jp Unigram tokenizer, from the pieces and scores that every Fugaku GGUF holds.

    llama.cpp merges pieces greedily where Unigram finds the likeliest whole, so its ids are not the trained ones.
    """
    pieces, scores = header.get("tokenizer.ggml.tokens"), header.get("tokenizer.ggml.scores")
    if not scores or not any(scores):  # Lost by its converter. The fewest pieces is then the best guess.
        scores = [-1.0] * len(pieces)
    tokenizer = Tokenizer(Unigram(list(zip(pieces, scores, strict=True)), unk_id=0, byte_fallback=True))
    tokenizer.normalizer = normalizers.Sequence(
        [normalizers.Replace(Regex(r"(?<!\n)^"), "▁"), normalizers.Replace(" ", "▁")]
    )
    return tokenizer
