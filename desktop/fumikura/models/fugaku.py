"""What is particular to Fugaku-LLM: its prompt, and a tokenizer that llama.cpp cannot reproduce."""

from tokenizers import Regex, Tokenizer, normalizers
from tokenizers.models import Unigram

from fumikura.models.gguf_header import Header

PREAMBLE = "以下は、タスクを説明する指示です。要求を適切に満たす応答を書きなさい。"
TURN = "\n\n### 指示:\n{instruction}\n\n### 応答:\n"
END_TOKENS = (7, 2)

_END_OF_DOCUMENT = "<EOD|LLM-jp>"


def is_fugaku(header: Header) -> bool:
    pieces: list[str] = header.get("tokenizer.ggml.tokens", [])
    return pieces[7:8] == [_END_OF_DOCUMENT] and bool(header.get("general.architecture") == "gpt2")


def rebuild_tokenizer(header: Header) -> Tokenizer:
    """The llm-jp Unigram tokenizer, from the pieces and scores that every Fugaku GGUF holds.

    llama.cpp merges pieces greedily where Unigram finds the likeliest whole, so its ids are not the trained ones.
    """
    pieces, scores = header.get("tokenizer.ggml.tokens"), header.get("tokenizer.ggml.scores")
    tokenizer = Tokenizer(Unigram(list(zip(pieces, scores, strict=True)), unk_id=0, byte_fallback=True))
    tokenizer.normalizer = normalizers.Sequence(
        [normalizers.Replace(Regex(r"(?<!\n)^"), "▁"), normalizers.Replace(" ", "▁")]
    )
    return tokenizer
