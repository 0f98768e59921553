"""Lines: the units between a document's paragraphs and its clauses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from engine.extraction.numbering import Number, read_leads, readings
from engine.extraction.sentences import is_named_value
from engine.extraction.titles import read_title
from engine.reading.document import Paragraph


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
    def stands_out(self) -> bool:
        paragraph = self.spans[0].paragraph if self.spans else None
        return bool(paragraph and (paragraph.bold or paragraph.centered or paragraph.outline_level is not None))

    def part(self, start: int, end: int) -> "Line":
        """A stretch of a line that is still one paragraph's text."""
        paragraph, offset, _ = self.spans[0]
        return Line(self.text[start:end], [Span(paragraph, offset + start, offset + end)])


_BREAK = re.compile(r"(?<=[\s；;。])(?=[★▲*]?\s?(?:[（(]?\d{1,2}[.．、)）]|[a-z][.)）])|[★▲](?![”\"号项条的]))")
_TRAILING_MARKER = re.compile(r"(?:[（(【]([★▲☆△※*#])[)）】]|([★▲]))[\s；;。]{0,3}$")
_FULL_STOPS = ("。", "；", ";", "！", "：", ":")
_WRAP_LENGTH = 18  # A shorter line was ended on purpose.


def line_of(paragraph: Paragraph) -> Line:
    return Line(paragraph.text, [Span(paragraph, 0, len(paragraph.text))])


def tidy(lines: list[Line]) -> list[Line]:
    """One line for each clause or heading, with its number and marker taken off."""
    lines = [piece for line in lines for piece in _split_run_on(line)]
    texts = [line for line in lines if line.kind is Kind.TEXT]
    for line, lead in zip(texts, read_leads([line.text for line in texts]), strict=True):
        if not (line.numbered_by_cell and lead.number and lead.weight < 1):
            _take_lead(line, lead.number, lead.marker, lead.end)
    tidied: list[Line] = []
    for line in lines:
        if tidied and _is_wrap(tidied[-1], line):
            _append(tidied[-1], line)
        else:
            tidied.append(line)
    return [line for line in tidied if line.text or line.body or line.kind is not Kind.TEXT]


def _take_lead(line: Line, number: Number | None, marker: str, end: int) -> None:
    line.number = number or line.number
    line.marker = marker or line.marker
    line.text = line.text[end:].rstrip()
    paragraph, start, stop = line.spans[0]
    line.spans[0] = Span(paragraph, start + end, stop)
    if trailing := _TRAILING_MARKER.search(line.text, max(0, len(line.text) - 6)):
        line.marker = line.marker or trailing[1] or trailing[2]
        line.text = line.text[: trailing.start()].rstrip()


def _split_run_on(line: Line) -> Iterator[Line]:
    """Cut where the next number of the line's own list, or a marker, starts another clause."""
    cuts = [0]
    if line.kind is Kind.TEXT and (breaks := [found.start() for found in _BREAK.finditer(line.text)]):
        first = readings(line.text)[0]
        current = first.number
        for position in breaks:
            leads = readings(line.text[position : position + 24])
            if position <= first.end or position + leads[0].end >= len(line.text):
                continue
            lead = next((lead for lead in leads if current and lead.number == current.shifted(1)), None)
            if lead and (lead.weight >= 1 or lead.marker):
                current = lead.number
            elif not (line.text[position] in "★▲" and position > cuts[-1] + 8):
                continue
            if position > cuts[-1] + 2:
                cuts.append(position)
    if len(cuts) == 1:
        yield line
        return
    for start, end in zip(cuts, [*cuts[1:], len(line.text)], strict=True):
        piece = line.part(start, end)
        if start == 0:
            piece.number, piece.marker, piece.numbered_by_cell = line.number, line.marker, line.numbered_by_cell
        yield piece


def _is_wrap(previous: Line, line: Line) -> bool:
    """Whether a paragraph mark was only the end of a printed line."""
    if previous.kind is not Kind.TEXT or line.kind is not Kind.TEXT or line.number:
        return False
    if not previous.text:
        return True  # a number or marker on a line of its own
    if line.marker or not line.text:
        return False
    tail = previous.text[-120:]
    if tail.count("（") + tail.count("(") > tail.count("）") + tail.count(")") and re.match(r"[^（(]*[)）]", line.text):
        return True
    if line.text[0] in "，,、。；;）)%" or (line.text[0] in "（(" and line.text.rstrip("。；;")[-1] in "）)"):
        return read_title(previous.text) is None or len(line.text) < 12
    if tail.endswith(_FULL_STOPS) or is_named_value(line.text) or line.text.endswith(("：", ":")):
        return False
    if tail.endswith(("，", ",", "、", "≥", "≤")):
        return previous.number is not None or len(previous.text) >= _WRAP_LENGTH
    if previous.number is None or len(previous.text) < _WRAP_LENGTH or read_title(previous.text):
        return False
    title = read_title(line.text)
    return not (title and (title.is_topic or line.stands_out))


def _append(previous: Line, line: Line) -> None:
    latin = previous.text[-1:].isascii() and previous.text[-1:].isalpha() and line.text[:1].isascii()
    digits = previous.text[-1:].isdigit() and line.text[:1].isdigit()
    previous.text += " " * (latin or digits) + line.text
    previous.marker = previous.marker or line.marker
    previous.spans += line.spans
