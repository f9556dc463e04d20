"""The sample documents."""

import shutil
from pathlib import Path

from fumikura.base.errors import explaining
from fumikura.base.places import resource, samples_copy


@explaining
def sample_folder() -> Path:
    """A fictional company's rules to try, copied out of the program's own folder so that an upgrade cannot move them."""
    folder = samples_copy()
    shutil.copytree(resource("samples"), folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    return folder
