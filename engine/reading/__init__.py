"""Files into Documents. Each reader is imported when a file first needs it."""

from collections.abc import Callable
from pathlib import Path

from engine.errors import FanbenError
from engine.progress import Progress, no_progress
from engine.reading.document import Document

SUFFIXES = (
    ".pdf",
    ".docx",
    ".docm",
    ".doc",
    ".wps",
    ".rtf",
    ".xlsx",
    ".xlsm",
    ".xls",
    ".et",
    ".csv",
    ".tsv",
    ".txt",
    ".zip",
)
"""The files to look at in a folder. What each one is, its content decides."""


def is_office_lock_file(path: Path) -> bool:
    return path.name.startswith(("~$", ".~"))


def read_document(
    path: Path,
    *,
    ocr: bool = True,
    choose_pages: Callable[[list[str]], set[int]] | None = None,
    progress: Progress = no_progress,
) -> Document:
    """Read a file of any supported format, or raise FanbenError with the cause.

    Without `ocr`, scanned and garbled pages are listed in `unread_pages`. `choose_pages` gets the bare text of each
    page of a PDF and returns the pages, from 1, that need their layout and tables; the others give plain paragraphs.
    """
    from engine.reading.formats import format_of

    match format_of(path):
        case "pdf":
            from engine.reading.pdf.reader import read_pdf

            return read_pdf(path, ocr, choose_pages, progress)
        case "docx":
            from engine.reading.word import read_docx

            return read_docx(path)
        case "doc" | "rtf" as format:
            from engine.reading.converter import read_converted

            return read_converted(path, format, progress)
        case "html":
            from engine.reading.web_page import read_web_page

            return read_web_page(path)
        case "sheet":
            from engine.reading.sheet_document import read_sheet_document

            return read_sheet_document(path, progress)
        case "txt":
            from engine.reading.plain_text import read_text

            return read_text(path, progress)
        case "zip":
            raise FanbenError("这是 ZIP 压缩包，不是单个文档。请先解压，再选择其中的文件。")
