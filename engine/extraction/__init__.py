"""Document -> items -> clauses -> parameters. The stages load on first use, since most callers want only the model."""

from collections.abc import Sequence
from pathlib import Path

from engine.extraction.model import Extraction
from engine.progress import Progress, no_progress
from engine.reading.document import Document

EXTRACTOR_VERSION = 1
"""Raise it when a release extracts differently, so that libraries offer to re-extract."""


def extract(document: Document, name: str | None = None) -> Extraction:
    """`name` is the file's name, which names the goods if the document does not."""
    from engine.extraction import pipeline

    return pipeline.extract(document, name)


def pages_needing_layout(page_texts: Sequence[str]) -> set[int]:
    """The 1-based pages that may hold requirements, from a PDF's bare text."""
    from engine.extraction import chapters

    return chapters.pages_needing_layout(page_texts)


def extract_file(
    path: Path, *, ocr: bool = True, progress: Progress = no_progress, name: str | None = None
) -> tuple[Document, Extraction]:
    from engine.reading import read_document

    document = read_document(path, ocr=ocr, choose_pages=pages_needing_layout, progress=progress)
    return document, extract(document, name or Path(path).name)
