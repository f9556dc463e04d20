"""A model folder's tokenizer as GGUF metadata.

tokenizer.json is stored whole as well, so that Fumikura tokenises exactly as the model was trained.
"""

import json
import re
from pathlib import Path
from typing import Any

from gguf import TokenType

from fumikura.base.errors import FumikuraError
from fumikura.base.i18n import tr
from fumikura.models.conversion.hf_folder import read_json

Piece = tuple[str, float, TokenType]


def vocabulary_fields(folder: Path, config: dict[str, Any]) -> dict[str, Any]:
    settings = read_json(folder / "special_tokens_map.json") | read_json(folder / "tokenizer_config.json")
    if tokenizer := read_json(folder / "tokenizer.json"):
        pieces, fields = _from_json(tokenizer)
    elif (folder / "tokenizer.model").is_file():
        pieces, fields = _from_sentencepiece(folder / "tokenizer.model")
    else:
        raise FumikuraError(
            tr("{names} is missing from {path}. Download or copy it again.", names="tokenizer.json", path=folder)
        )
    added = tokenizer.get("added_tokens") or [
        {"id": int(key), **token} for key, token in settings.get("added_tokens_decoder", {}).items()
    ]
    for token in added:
        pieces[token["id"]] = (
            token["content"],
            pieces.get(token["id"], ("", 0.0))[1],
            TokenType.CONTROL if token["special"] else TokenType.USER_DEFINED,
        )
    if max(pieces) >= config["vocab_size"]:
        raise FumikuraError(
            tr("The tokenizer in {path} has more tokens than the model. They do not belong together.", path=folder)
        )
    texts, scores, kinds = zip(
        *(pieces.get(i, (f"[PAD{i}]", -1e9, TokenType.UNUSED)) for i in range(config["vocab_size"])), strict=True
    )
    fields |= {
        "tokenizer.ggml.tokens": list(texts),
        "tokenizer.ggml.scores": list(map(float, scores)),
        "tokenizer.ggml.token_type": list(map(int, kinds)),
        "tokenizer.ggml.add_eos_token": False,
        "tokenizer.chat_template": _chat_template(folder, settings),
    }
    for short, name in (("bos", "bos"), ("eos", "eos"), ("unk", "unknown")):
        token = settings.get(f"{short}_token")
        text = token["content"] if isinstance(token, dict) else token
        stated = config.get(f"{short}_token_id")
        fields[f"tokenizer.ggml.{name}_token_id"] = (
            texts.index(text) if text in texts else stated[0] if isinstance(stated, list) else stated
        )
    if settings.get("add_bos_token") is not None and not tokenizer.get("post_processor"):
        fields["tokenizer.ggml.add_bos_token"] = bool(settings["add_bos_token"])
    return fields


def _from_json(tokenizer: dict[str, Any]) -> tuple[dict[int, Piece], dict[str, Any]]:
    model, splitting = tokenizer["model"], json.dumps(tokenizer.get("pre_tokenizer"))
    fields: dict[str, Any] = {
        "tokenizer.huggingface.json": json.dumps(tokenizer, ensure_ascii=False, separators=(",", ":")),
        "tokenizer.ggml.add_bos_token": '"single": [{"SpecialToken"' in json.dumps(tokenizer.get("post_processor")),
    }
    if "ByteLevel" in splitting:
        # Only other programs go by this name.
        known = "llama-bpe" if "{1,3}" in splitting else "smollm" if "Digits" in splitting else "gpt-2"
        merges = [merge if isinstance(merge, str) else " ".join(merge) for merge in model["merges"]]
        fields |= {"tokenizer.ggml.model": "gpt2", "tokenizer.ggml.pre": known, "tokenizer.ggml.merges": merges}
        return {i: (text, 0.0, TokenType.NORMAL) for text, i in model["vocab"].items()}, fields
    if not model.get("byte_fallback"):
        raise FumikuraError(
            tr("The model's setting {key} = {value} is not supported.", key="byte_fallback", value=False)
        )
    listed = (
        enumerate(model["vocab"])
        if isinstance(model["vocab"], list)
        else ((i, (text, -i)) for text, i in model["vocab"].items())
    )
    pieces = {
        i: (text, score, TokenType.BYTE if re.fullmatch("<0x[0-9A-F]{2}>", text) else TokenType.NORMAL)
        for i, (text, score) in listed
    }
    return pieces, fields | {"tokenizer.ggml.model": "llama"}


def _from_sentencepiece(path: Path) -> tuple[dict[int, Piece], dict[str, Any]]:
    from google.protobuf.message import DecodeError  # type: ignore[import-untyped]
    from transformers.utils.sentencepiece_model_pb2_new import ModelProto

    try:
        model = ModelProto.FromString(path.read_bytes())
    except DecodeError:
        raise FumikuraError(tr("{path} is damaged. Download or copy it again.", path=path)) from None
    fields = {
        "tokenizer.ggml.model": "llama",
        "tokenizer.ggml.add_space_prefix": model.normalizer_spec.add_dummy_prefix,
    }
    return {i: (piece.piece, piece.score, TokenType(piece.type)) for i, piece in enumerate(model.pieces)}, fields


def _chat_template(folder: Path, settings: dict[str, Any]) -> str | None:
    if (file := folder / "chat_template.jinja").is_file():
        return file.read_text(encoding="utf-8")
    template = settings.get("chat_template")
    if isinstance(template, list):
        return next((named["template"] for named in template if named["name"] == "default"), None)
    return template or None
