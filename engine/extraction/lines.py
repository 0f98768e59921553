"""Lines: the units between a document's paragraphs and its clauses."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from engine.extraction.numbering import Number
from engine.reading.document import Block, Paragraph, walk_paragraphs


class Span(NamedTuple):
    paragraph: Paragraph
    start: int
    end: int


class Kind(Enum):
    TEXT = auto()
    TABLE = auto()  # holds a table's lines
    LABEL = auto()  # a cell that says what its row is about
    PART = auto()  # a cell in a column of components
    NAME = auto()  # a cell in a column of goods or components
    GOODS = auto()  # a cell in a column of the goods being bought
    VALUE = auto()  # a clause put together from cells


@dataclass(slots=True, eq=False)
class Line:
    text: str
    spans: list[Span]
    kind: Kind = Kind.TEXT
    number: Number | None = None
    marker: str = ""
    numbered_by_cell: bool = False
    body: list["Line"] = field(default_factory=list)  # what a table puts under it, before nesting
    children: list["Line"] = field(default_factory=list)
    quantity: str = ""
    unit: str = ""
    variants: tuple[str, ...] = ()  # the value columns that a clause stands in, where there are several
    technical: bool = False  # a table whose header says that it holds technical requirements
    repeats: bool = False  # a table for the bidder's deviations

    @property
    def is_name(self) -> bool:
        return self.kind in (Kind.GOODS, Kind.NAME, Kind.PART)

    @property
    def stands_out(self) -> bool:
        if self.text.startswith("【"):
            return True
        paragraph = self.spans[0].paragraph if self.spans else None
        return bool(paragraph and (paragraph.bold or paragraph.centered or paragraph.outline_level is not None))

    @property
    def level(self) -> int | None:
        """Of a paragraph in one of Word's heading styles."""
        return self.spans[0].paragraph.outline_level if self.spans and self.kind is Kind.TEXT else None

    def part(self, start: int, end: int) -> "Line":
        """A stretch of a line that is still one paragraph's text."""
        paragraph, offset, _ = self.spans[0]
        return Line(self.text[start:end], [Span(paragraph, offset + start, offset + end)])


def line_of(paragraph: Paragraph) -> Line:
    return Line(paragraph.text, spans_of([paragraph]))


def spans_of(blocks: Iterable[Block]) -> list[Span]:
    return [Span(paragraph, 0, len(paragraph.text)) for paragraph in walk_paragraphs(blocks)]
