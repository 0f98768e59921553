import pytest

from engine.reading import read_document


@pytest.fixture
def read(tmp_path):
    """Reads bytes as a file of the given name."""

    def call(data, name="招标文件.pdf", **options):
        (tmp_path / name).write_bytes(data)
        return read_document(tmp_path / name, **{"ocr": False, **options})

    return call
