"""Each module writes its documents as FILES, and they are indexed once."""

import os

import pytest

from fumikura import Library
from support.documents import write


@pytest.fixture(scope="module")
def office(request, tmp_path_factory):
    """Each file is a day newer than the one before it."""
    home = tmp_path_factory.mktemp("kinds")
    for day, (name, text) in enumerate(request.module.FILES.items()):
        os.utime(write(home / "共有" / name, text), (1_700_000_000 + day * 86_400,) * 2)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FUMIKURA_HOME", str(home / "data"))
        with Library() as library:
            library.index(home / "共有", keywords_only=True)
            yield library
