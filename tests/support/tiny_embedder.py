"""An embedding model with Ruri's architecture and kind of tokenizer, and a few random weights."""

import json

from fumikura.models import installed
from support.documents import write

PIECES = ["▁", "検索", "クエリ", "文書", ":", "東京", "京都", "東", "京", "都", "の", "規則"]
SCORES = {"東京": -3.0, "京都": -1.0, "東": -2.0, "都": -9.0}
SPECIAL = ["<unk>", "<s>", "</s>", "<pad>"]


def build(folder, outlier=False):
    """`outlier` gives one unused token a huge vector, beside which eight bits cannot tell the others apart."""
    import torch
    from tokenizers import Tokenizer, models, pre_tokenizers, processors
    from transformers import ModernBertConfig, ModernBertModel

    vocabulary = [(piece, 0.0) for piece in SPECIAL + [f"<0x{byte:02X}>" for byte in range(256)]]
    vocabulary += [(piece, SCORES.get(piece, -5.0)) for piece in PIECES]
    tokenizer = Tokenizer(models.Unigram(vocabulary, unk_id=0, byte_fallback=True))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="never", split=False)
    tokenizer.post_processor = processors.TemplateProcessing("<s> $A </s>", special_tokens=[("<s>", 1), ("</s>", 2)])
    tokenizer.add_special_tokens(SPECIAL)
    torch.manual_seed(0)
    ids = {"pad_token_id": 3, "bos_token_id": 1, "eos_token_id": 2, "cls_token_id": 1, "sep_token_id": 2}
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    model = ModernBertModel(ModernBertConfig(vocab_size=len(vocabulary), **sizes, **ids)).eval()
    if outlier:
        model.embeddings.tok_embeddings.weight.data[0] *= 1e4
    model.save_pretrained(folder)
    modules = [("", "Transformer"), ("1_Pooling", "Pooling")]
    files = {
        "tokenizer.json": json.loads(tokenizer.to_str()),
        "tokenizer_config.json": {
            "tokenizer_class": "LlamaTokenizer",
            **dict(zip(("unk_token", "bos_token", "eos_token", "pad_token"), SPECIAL, strict=True)),
        },
        "modules.json": [
            {"idx": i, "name": str(i), "path": p, "type": f"sentence_transformers.models.{t}"}
            for i, (p, t) in enumerate(modules)
        ],
        "1_Pooling/config.json": {"word_embedding_dimension": 32, "pooling_mode_mean_tokens": True},
        "sentence_bert_config.json": {"max_seq_length": 8192, "do_lower_case": False},
    }
    for name, content in files.items():
        write(folder / name, json.dumps(content))

    def embed(text):
        with torch.no_grad():
            mean = model(torch.tensor([tokenizer.encode(text).ids])).last_hidden_state[0].mean(0)
        return (mean / mean.norm()).numpy()

    return embed


def shelve(name, **options):
    """Install one in the present models folder. Returns it, and the function that gives its true vectors."""
    staged = installed.models_folder() / f".{name}"
    embed = build(staged, **options)
    return installed.shelve(installed.InstalledModel(name, "embedding", name, "1"), staged), embed


def files_of(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
