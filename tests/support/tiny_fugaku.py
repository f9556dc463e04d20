"""A folder laid out like Fugaku-LLM, with its kind of tokenizer and a few random weights."""

import json

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Regex, Tokenizer, models, normalizers

from fumikura.base.places import resource
from support.documents import write

SPECIAL = [f"<{name}|LLM-jp>" for name in ("unk", "s", "/s", "mask", "pad", "CLS", "SEP", "EOD")]


def tokenizer():
    text = "".join(path.read_text(encoding="utf-8") for path in sorted(resource("samples").iterdir()))
    pieces = [(piece, -80.0) for piece in [*SPECIAL, "▁", "\n", *(f"<0x{byte:02X}>" for byte in range(256))]]
    pieces += [(letter, -9.0) for letter in sorted(set(text) - set(" \n"))]
    # Merging the best pair first gives 年|次有|給; the likeliest whole is 年次|有給.
    pieces += [("年次", -4.0), ("有給", -4.0), ("次有", -3.0), ("###", -5.0)]
    made = Tokenizer(models.Unigram(pieces, unk_id=0, byte_fallback=True))
    made.normalizer = normalizers.Sequence(
        [normalizers.Replace(Regex(r"(?<!\n)^"), "▁"), normalizers.Replace(" ", "▁")]
    )
    made.add_special_tokens(SPECIAL)
    return made


def build(folder, *, prefix="transformer.", head=False, positions=2048, extra=None, **settings):
    width, layers, random = 64, 2, np.random.default_rng(0)
    vocabulary = tokenizer().get_vocab_size() + 20
    shapes = {
        "wte.weight": (vocabulary, width),
        "wpe.weight": (positions, width),
        "ln_f.weight": (width,),
        "ln_f.bias": (width,),
    }
    parts = {"ln_1": (width,), "ln_2": (width,), "attn.c_attn": (width, 3 * width), "attn.c_proj": (width, width)}
    parts |= {"mlp.c_fc": (width, 4 * width), "mlp.c_proj": (4 * width, width)}
    for layer in range(layers):
        for name, shape in parts.items():
            shapes |= {f"h.{layer}.{name}.weight": shape, f"h.{layer}.{name}.bias": shape[-1:]}
    shapes = {prefix + name: shape for name, shape in shapes.items()} | (
        {"lm_head.weight": (vocabulary, width)} if head else {}
    )
    weights = {
        name: (random.normal("ln_" in name and "weight" in name, 0.12, shape)).astype("f2")
        for name, shape in shapes.items()
    }
    weights |= extra or {}
    homes = {name: f"model-{index % 3 + 1:05}-of-00003.safetensors" for index, name in enumerate(weights)}
    folder.mkdir(parents=True)
    for shard in set(homes.values()):
        save_file({name: weights[name] for name in weights if homes[name] == shard}, folder / shard, {"format": "pt"})
    config = {
        "model_type": "gpt2",
        "n_embd": width,
        "n_layer": layers,
        "n_head": 2,
        "n_positions": positions,
        "vocab_size": vocabulary,
    }
    config |= {"bos_token_id": 1, "eos_token_id": 7, "activation_function": "gelu", "tie_word_embeddings": not head}
    write(folder / "config.json", json.dumps(config | settings))
    write(folder / "model.safetensors.index.json", json.dumps({"metadata": {}, "weight_map": homes}))
    write(folder / "tokenizer.json", tokenizer().to_str())
    return folder


def as_ready_made(gguf):
    """As other converters write it: pieces and scores, but no tokenizer.json."""
    content = gguf.read_bytes()
    assert content.count(b"tokenizer.huggingface.json") == 1
    gguf.write_bytes(content.replace(b"tokenizer.huggingface.json", b"tokenizer.unknown_key.json"))
    return gguf
