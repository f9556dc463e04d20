"""Matching a checkpoint's weights to what an architecture needs. Anything missing, misshapen or left over is named."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from numpy.typing import NDArray

from fumikura.base.errors import FumikuraError
from fumikura.base.i18n import tr
from fumikura.models.conversion.plan import Rows, Tensor
from fumikura.models.conversion.shards import Weight

Arrange = Callable[[NDArray[Any]], NDArray[Any]]


class Picker:
    def __init__(self, weights: dict[str, Weight], prefix: str) -> None:
        self._left = {name.removeprefix(prefix): weight for name, weight in weights.items()}
        self.tensors: list[Tensor] = []

    def has(self, name: str) -> bool:
        return name in self._left

    def take(
        self,
        name: str,
        target: str,
        shape: tuple[int, ...],
        *,
        transposed: bool = False,
        arrange: Arrange = lambda values: values,
    ) -> None:
        """`shape` is llama.cpp's: (outputs, inputs)."""
        if (weight := self._left.pop(name, None)) is None:
            raise FumikuraError(tr("The model lacks the tensor {name}. Its files may be incomplete.", name=name))
        if weight.shape != (expected := shape[::-1] if transposed else shape):
            raise FumikuraError(
                tr(
                    "The tensor {name} has the shape {found}, but config.json calls for {expected}.",
                    name=name,
                    found=weight.shape,
                    expected=expected,
                )
            )

        def chunks() -> Iterator[Rows]:
            stored = weight.load()
            return weight.chunks_of(stored.T if transposed else arrange(stored))

        self.tensors.append(Tensor(target, shape, chunks))

    def take_head(self, shape: tuple[int, ...], tied: bool) -> None:
        """Where the head is tied or absent, llama.cpp uses the token embeddings."""
        if not tied or (self.has("lm_head.weight") and not self._head_repeats_embeddings()):
            self.take("lm_head.weight", "output.weight", shape)
        self._left.pop("lm_head.weight", None)

    def finish(self, ignored: str) -> list[Tensor]:
        if unknown := [name for name in self._left if not re.search(ignored, name)]:
            raise FumikuraError(
                tr("The model has tensors that Fumikura does not know: {names}", names=", ".join(unknown[:5]))
            )
        return self.tensors

    def _head_repeats_embeddings(self) -> bool:
        head = self._left["lm_head.weight"]
        embeddings = next(tensor for tensor in self.tensors if tensor.name == "token_embd.weight")
        pairs = zip(head.chunks_of(head.load()), embeddings.chunks(), strict=False)
        return head.shape == embeddings.shape and all((ours == theirs).all() for ours, theirs in pairs)


def require_setting(config: dict[str, Any], key: str, *supported: object) -> None:
    """A setting that llama.cpp would ignore gives a model that runs and talks nonsense."""
    if key in config and config[key] not in supported:
        raise FumikuraError(tr("The model's setting {key} = {value} is not supported.", key=key, value=config[key]))
