import pytest

from fumikura import Models
from support import tiny_fugaku


@pytest.fixture
def models():
    return Models()


@pytest.fixture
def folder(tmp_path):
    return tiny_fugaku.build(tmp_path / "富岳 の重み")


@pytest.fixture
def convert(models, tmp_path):
    def converted(source, type_name):
        output = tmp_path / "出力 先" / f"{source.stem} {type_name}.gguf"
        models.quantize(source, output, type=type_name)
        return output

    return converted
