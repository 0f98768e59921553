"""Helpers for the tests of reading."""

import io
import zipfile

from engine.reading.document import Paragraph


def outline_of(document):
    """Each paragraph as its text, and each table as rows of its cells' texts."""
    return [
        block.text if isinstance(block, Paragraph) else [[cell.text for cell in row] for row in block.rows]
        for block in document.blocks
    ]


def zipped(members, method=zipfile.ZIP_DEFLATED):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return saved.getvalue()
