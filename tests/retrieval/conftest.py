import os

import pytest

from support.documents import write


@pytest.fixture
def shelf(library, documents):
    """Indexes {name: text}. Each file is a day newer than the one before it."""

    def indexed(files):
        for day, (name, text) in enumerate(files.items()):
            os.utime(write(documents / name, text), (1_700_000_000 + day * 86_400,) * 2)
        library.index(documents, keywords_only=True)
        return library

    return indexed
