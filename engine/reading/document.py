"""The one model that every format is read into."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, as fractions of the page as it is displayed."""


class Region(NamedTuple):
    """Where one printed line of a paragraph stands."""

    page: int  # 1-based
    box: Box | None  # None on a page that was read without its layout
    start: int  # offset of the line's first character in the paragraph's text


@dataclass(slots=True)
class Paragraph:
    text: str  # as printed, automatic number included
    regions: list[Region] = field(default_factory=list)  # empty in formats without pages
    outline_level: int | None = None  # 0 is the outermost heading
    bold: bool = False
    centered: bool = False
    from_ocr: bool = False
    index: int = 0  # place in Document.paragraphs

    @property
    def page(self) -> int | None:
        return self.regions[0].page if self.regions else None


@dataclass(slots=True)
class Cell:
    blocks: list["Block"]
    column: int  # the first grid column that it covers
    column_span: int = 1
    row_span: int = 1

    @property
    def text(self) -> str:
        return "\n".join(paragraph.text for paragraph in walk_paragraphs(self.blocks))


@dataclass(slots=True)
class Table:
    """A whole table, joined across pages. A merged cell stands once, in the row where it starts."""

    rows: list[list[Cell]]


Block = Paragraph | Table


@dataclass(slots=True)
class Document:
    """A file's content in reading order, without running headers, footers and watermarks."""

    format: str  # the file's own, by content: "pdf", "docx", "doc", "rtf", "sheet" or "txt"
    blocks: list[Block]
    page_count: int | None = None
    metadata_date: date | None = None
    unread_pages: list[int] = field(default_factory=list)  # scanned or garbled, and not put through OCR
    paragraphs: list[Paragraph] = field(init=False)  # those in tables too

    def __post_init__(self) -> None:
        self.paragraphs = list(walk_paragraphs(self.blocks))
        for index, paragraph in enumerate(self.paragraphs):
            paragraph.index = index

    @property
    def text(self) -> str:
        return "\n".join(paragraph.text for paragraph in self.paragraphs)


def walk_paragraphs(blocks: Iterable[Block]) -> Iterator[Paragraph]:
    for block in blocks:
        if isinstance(block, Paragraph):
            yield block
        else:
            for row in block.rows:
                for cell in row:
                    yield from walk_paragraphs(cell.blocks)
