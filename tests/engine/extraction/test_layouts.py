"""Each file in layouts/ is a document of one kind and, after its =====, the clauses that it must give."""

from pathlib import Path

import pytest

from tests.engine.extraction.typed import found

LAYOUTS = sorted(Path(__file__).with_name("layouts").glob("*.txt"))


@pytest.mark.parametrize("path", LAYOUTS, ids=lambda path: path.stem)
def test_layout(path):
    document, expected = path.read_text(encoding="utf-8").split("=====\n")
    assert found(document) == expected.splitlines()
