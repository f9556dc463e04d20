"""Which type each tensor gets when a model is given one, after llama.cpp's own rules."""

import re

from gguf import GGML_QUANT_SIZES
from gguf import GGMLQuantizationType as Kind

from fumikura.models.conversion.plan import Tensor

# Rows must be whole blocks: 256 values for the K types, 32 for the others.
_FALLBACKS = {Kind.Q4_K: Kind.Q5_0, Kind.Q5_K: Kind.Q5_1, Kind.Q6_K: Kind.Q8_0}
_KEPT_EXACT = re.compile(r"norm|position_embd|token_types|ffn_gate_inp|conv|ssm_[ad]\b|time_mix|altup|laurel")
_SENSITIVE = re.compile(r"blk\.(\d+)\.(attn_v|attn_qkv|ffn_down)\.")


def choose_kinds(tensors: list[Tensor], type_name: str, architecture: str, layers: int) -> list[Kind]:
    names = {tensor.name for tensor in tensors}
    head = "output.weight" if "output.weight" in names else "token_embd.weight"
    # GPT-2's last layer has a few huge outputs, which multiply any rounding in the head (see docs/models.md).
    head_kind = Kind.F16 if architecture == "gpt2" or type_name == "Q8_0" else Kind.Q6_K
    return [_fitting(_wanted(tensor, type_name, layers, head, head_kind), tensor.shape[-1]) for tensor in tensors]


def _wanted(tensor: Tensor, type_name: str, layers: int, head: str, head_kind: Kind) -> Kind:
    if len(tensor.shape) < 2 or not tensor.name.endswith("weight") or _KEPT_EXACT.search(tensor.name):
        return Kind.F32
    if type_name in ("F32", "F16"):
        return Kind[type_name]
    if tensor.name == head:  # Its errors reach the logits directly.
        return head_kind
    if type_name.endswith("_M") and (sensitive := _SENSITIVE.match(tensor.name)):
        layer, eighth = int(sensitive[1]), layers // 8
        if layer < eighth or layer >= 7 * layers // 8 or (layer - eighth) % 3 == 2:
            return Kind.Q6_K
    return Kind[type_name.removesuffix("_M")]


def _fitting(kind: Kind, width: int) -> Kind:
    while width % GGML_QUANT_SIZES[kind][0]:
        kind = _FALLBACKS.get(kind, Kind.F16)
    return kind
