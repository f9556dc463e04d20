"""Getting the two encoders that search uses: the best that can be had, saying so when that is not the first choice."""

from collections.abc import Iterable
from contextlib import closing

from fumikura.base.errors import Cancelled, FumikuraError
from fumikura.base.i18n import tr
from fumikura.base.monitor import Monitor
from fumikura.base.settings import load_settings
from fumikura.models.catalogue import CatalogueEntry, Role, catalogue, catalogue_entry
from fumikura.models.encoders.encoder import Encoder, FailedTrial
from fumikura.models.installed import InstalledModel, discard, installed_model, installed_models
from fumikura.models.installing.install import install


def offered(role: Role) -> list[CatalogueEntry]:
    return [entry for entry in catalogue() if entry.role == role and not entry.superseded]


def roles_to_upgrade() -> list[Role]:
    """Where search by meaning is set up, but with a superseded embedder or with no reranker."""
    embedders, named = installed_models("embedding"), load_settings().embedding_model
    entries = (catalogue_entry(model.name) for model in embedders if named in ("", model.name))
    lacking: dict[Role, bool] = {
        "embedding": any(entry and entry.superseded for entry in entries),
        "reranking": bool(embedders) and not installed_models("reranking"),
    }
    return [role for role, lacks in lacking.items() if lacks]


def first_obtainable(entries: Iterable[CatalogueEntry], monitor: Monitor) -> InstalledModel:
    """One that is installed is not downloaded again. Raises the last failure if none can be had."""
    failures: list[tuple[str, FumikuraError]] = []
    for entry in entries:
        try:
            model = installed_model(entry.name) or install(entry, monitor)
            prepare(model, monitor)
        except Cancelled:
            raise
        except FumikuraError as error:
            failures.append((entry.title, error))
            continue
        if failures:
            title, cause = failures[0]
            monitor.on_notice(
                tr(
                    "{title} could not be downloaded: {cause} {other} is used instead.",
                    title=title,
                    cause=cause,
                    other=model.title,
                )
            )
        return model
    raise failures[-1][1]


def prepare(model: InstalledModel, monitor: Monitor) -> None:
    """Make an encoder's ONNX copy and give it the trial now, so that no question waits for that."""
    monitor.report("convert", item=model.title)
    try:
        with closing(Encoder(model)) as encoder:
            is_passed = encoder.trial(monitor.cancel).is_passed
    except FailedTrial:
        discard(model.name)  # Or the next library would prefer it to the one that stands in.
        raise
    if not is_passed:
        monitor.on_notice(
            tr("{title} fails our test of Japanese. Expect little of it on Japanese documents.", title=model.title)
        )
