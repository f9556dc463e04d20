"""Installing a bundle's models. None is put in place until every part has been verified."""

import shutil
from contextlib import ExitStack
from pathlib import Path

from fumikura.base.i18n import tr
from fumikura.base.monitor import Monitor
from fumikura.base.places import models_folder
from fumikura.models import installed
from fumikura.models.bundle.contents import INDEX, Contents, PackedModel, incomplete, read_contents
from fumikura.models.bundle.recutting import Recutter
from fumikura.models.installed import InstalledModel
from fumikura.models.machine import require_space


def import_bundle(bundle: Path, monitor: Monitor) -> list[InstalledModel]:
    contents = read_contents(bundle)
    present = {model.name: model for model in installed.installed_models()}
    wanted = [packed for packed in contents.models if packed.model.name not in present]
    for packed in contents.models:
        if packed not in wanted:
            monitor.on_notice(tr("{name} is already installed, and stays as it is.", name=packed.model.name))
    total = _require_parts(bundle, wanted)
    with ExitStack() as held:
        recutter, staged = Recutter(total, monitor, summed=bundle), {}
        for packed in wanted:
            installed.require_vacant(packed.model)
            ready = staged[packed.model] = held.enter_context(installed.staging(packed.model.name)) / "unpacked"
            shutil.rmtree(ready, ignore_errors=True)
            held.callback(shutil.rmtree, ready, ignore_errors=True)
        require_space(models_folder(), total)  # Only now, without what a killed import left.
        for packed in wanted:
            ready = staged[packed.model]
            parts = {bundle / name: size for name, size in packed.parts.items()}
            recutter.copy(parts, {ready / path: size for path, size in packed.files.items()}, packed.model.title)
        if damaged := [name for name, digest in recutter.sums.items() if digest != contents.sums[name]]:
            raise incomplete(bundle, damaged=damaged)
        for model, ready in staged.items():
            installed.shelve(model, ready)
    receipt(contents).parent.mkdir(parents=True, exist_ok=True)
    receipt(contents).touch()
    return [present.get(packed.model.name, packed.model) for packed in contents.models]


def receipt(contents: Contents) -> Path:
    """Exists once a bundle has been imported, so that a model removed later is not offered again."""
    return models_folder() / ".imported" / contents.sums[INDEX][:16]


def _require_parts(bundle: Path, wanted: list[PackedModel]) -> int:
    """What can be told at once, before minutes of copying. Returns the bytes to copy."""
    sizes = {name: size for packed in wanted for name, size in packed.parts.items()}
    missing = [name for name in sizes if not (bundle / name).is_file()]
    damaged = [name for name in sizes if name not in missing and (bundle / name).stat().st_size != sizes[name]]
    if missing or damaged:
        raise incomplete(bundle, missing, damaged)
    return sum(sizes.values())
