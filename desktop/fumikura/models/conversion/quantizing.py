"""The parent's side of conversion: checks first, and an output that appears whole or not at all."""

from contextlib import closing
from pathlib import Path

from fumikura.base.errors import BadRequest, FumikuraError, PathNotFound
from fumikura.base.i18n import tr
from fumikura.base.monitor import Monitor
from fumikura.base.worker import Worker, WorkerFailed
from fumikura.base.writing import drafting
from fumikura.models.machine import require_space

TYPES = ("Q4_0", "IQ4_NL", "Q4_K_M", "Q5_0", "Q5_K_M", "Q6_K", "Q8_0", "F16", "F32")
DEFAULT_TYPE = "IQ4_NL"
"""docs/models.md has the measurements behind it."""


def checked_type(name: str | None) -> str:
    if (chosen := (name or DEFAULT_TYPE).upper()) not in TYPES:
        raise BadRequest(
            tr("{name} is not a type that Fumikura writes. Choose one of: {types}", name=name, types=", ".join(TYPES))
        )
    return chosen


def quantize(source: Path, output: Path, type_name: str | None, monitor: Monitor) -> None:
    worker = Worker("fumikura.models.conversion.quantizing_child:Converter", source, checked_type(type_name))
    if not source.exists():
        raise PathNotFound(tr("The model file {path} does not exist.", path=source))
    _require_replaceable(output, source)
    try:
        monitor.report("convert", item=source.name)
        size = worker.call("size", cancel=monitor.cancel)
        output.parent.mkdir(parents=True, exist_ok=True)
        with drafting(output, output.with_name(f"{output.name}.part")) as draft, closing(worker):
            require_space(output.parent, size)
            worker.call(
                "write",
                draft,
                on_item=lambda counts: monitor.report("convert", counts[0], counts[1], source.name),
                cancel=monitor.cancel,
            )
    except WorkerFailed as failure:
        raise FumikuraError(
            tr(
                "Converting {name} failed: {cause} Memory may have run out, or its files may be damaged.",
                name=source.name,
                cause=failure,
            )
        ) from None
    finally:
        worker.close()


def _require_replaceable(output: Path, source: Path) -> None:
    if not output.exists():
        return
    with output.open("rb") as file:
        if output.samefile(source) or file.read(4) not in (b"GGUF", b""):
            raise FumikuraError(tr("{path} would be overwritten. Choose another name for the output.", path=output))
