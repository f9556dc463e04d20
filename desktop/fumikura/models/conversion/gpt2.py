"""GPT-2, which is Fugaku-LLM's architecture."""

from typing import Any

from fumikura.models.conversion.picking import Picker, require_setting
from fumikura.models.conversion.plan import Plan, as_fields
from fumikura.models.conversion.shards import Weight


def plan(config: dict[str, Any], weights: dict[str, Weight]) -> Plan:
    # llama.cpp has only the tanh form of GELU, which is within 0.001 of the exact one.
    require_setting(config, "activation_function", "gelu", "gelu_new", "gelu_fast", "gelu_pytorch_tanh")
    require_setting(config, "scale_attn_weights", True)
    require_setting(config, "scale_attn_by_inverse_layer_idx", False)
    width, layers, positions = config["n_embd"], config["n_layer"], config["n_positions"]
    inner, vocabulary = config.get("n_inner") or 4 * width, (config["vocab_size"], width)
    parts = {
        "ln_1": ("attn_norm", (width,)),
        "attn.c_attn": ("attn_qkv", (3 * width, width)),
        "attn.c_proj": ("attn_output", (width, width)),
        "ln_2": ("ffn_norm", (width,)),
        "mlp.c_fc": ("ffn_up", (inner, width)),
        "mlp.c_proj": ("ffn_down", (width, inner)),
    }
    picker = Picker(weights, "transformer.")
    picker.take("wte.weight", "token_embd.weight", vocabulary)
    picker.take("wpe.weight", "position_embd.weight", (positions, width))
    for layer in range(layers):
        for source, (target, shape) in parts.items():
            picker.take(f"h.{layer}.{source}.weight", f"blk.{layer}.{target}.weight", shape, transposed=True)
            picker.take(f"h.{layer}.{source}.bias", f"blk.{layer}.{target}.bias", shape[:1])
    for kind in ("weight", "bias"):
        picker.take(f"ln_f.{kind}", f"output_norm.{kind}", (width,))
    picker.take_head(vocabulary, tied=config.get("tie_word_embeddings", True))
    fields = {
        "general.architecture": "gpt2",
        "gpt2.block_count": layers,
        "gpt2.context_length": positions,
        "gpt2.embedding_length": width,
        "gpt2.feed_forward_length": inner,
        "gpt2.attention.head_count": config["n_head"],
        "gpt2.attention.layer_norm_epsilon": float(config.get("layer_norm_epsilon", 1e-5)),
    }
    return Plan(as_fields(fields), picker.finish(ignored=r"\.attn\.(masked_)?bias$"))
