"""Lines: the units between a document's paragraphs and its clauses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from engine.extraction.numbering import Number, Style, read_leads, readings
from engine.extraction.run_on import cuts
from engine.extraction.sentences import is_bare_value, is_named_value
from engine.extraction.titles import heading_names_goods, names_attribute, read_title
from engine.extraction.vocabulary import squeeze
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
    def is_name(self) -> bool:
        return self.kind in (Kind.GOODS, Kind.NAME, Kind.PART)

    @property
    def stands_out(self) -> bool:
        if self.text.startswith("【"):
            return True
        paragraph = self.spans[0].paragraph if self.spans else None
        return bool(paragraph and (paragraph.bold or paragraph.centered or paragraph.outline_level is not None))

    def part(self, start: int, end: int) -> "Line":
        """A stretch of a line that is still one paragraph's text."""
        paragraph, offset, _ = self.spans[0]
        return Line(self.text[start:end], [Span(paragraph, offset + start, offset + end)])


_TRAILING_MARKER = re.compile(r"(?:[（(【]([★▲☆△※*#])[)）】]|([★▲]))[\s；;。]{0,3}$")
_MARKED_VALUE = re.compile(r"[^：:，。]{2,16}[：:]\s?([★▲])")
_PROOF = re.compile(r"[（(]?(?:投标时|投标文件中)(?:同时|[须需应])*提供")
_PAGE_NUMBER = re.compile(r"[\s\u4e00-\u9fff)）.…·]-?\s?(?:\d{1,3}|[IVXⅠ-Ⅻ]{1,4})\s?-?$")
_CHAPTER = re.compile(r"第\s?[一二三四五六七八九十\d]{1,3}\s?章")
_LEADER = re.compile(r"[.…·]{4}[\s-]*\d{1,3}[\s-]*$")
_FULL_STOPS = ("。", "；", ";", "！", "：", ":")
_LONGEST = 3000
_WRAP_LENGTH = 18  # A shorter line was ended on purpose.


def line_of(paragraph: Paragraph) -> Line:
    return Line(paragraph.text, [Span(paragraph, 0, len(paragraph.text))])


def tidy(lines: list[Line]) -> list[Line]:
    """One line for each clause or heading, with its number and marker taken off."""
    lines = [piece for line in _without_contents(lines) for piece in _split_run_on(line)]
    texts = [line for line in lines if line.kind is Kind.TEXT]
    for line, lead in zip(texts, read_leads([line.text for line in texts]), strict=True):
        if not (line.numbered_by_cell and lead.number and lead.weight < 1):
            _take_lead(line, lead.number, lead.marker, lead.end)
    tidied: list[Line] = []
    for line in lines:
        if tidied and _is_value_of(tidied[-1], line):
            tidied[-1].text = tidied[-1].text.rstrip("：: ") + "："
            _append(tidied[-1], line)
        elif tidied and _is_wrap(tidied[-1], line):
            _append(tidied[-1], line)
        else:
            tidied.append(line)
    return [line for line in tidied if line.text or line.body or line.kind is not Kind.TEXT]


def _without_contents(lines: list[Line]) -> Iterator[Line]:
    """Leave out a table of contents: entries that end in page numbers, or chapter after chapter."""
    listing = False
    chapters = [False, *(bool(_CHAPTER.match(line.text)) for line in lines), False, False]
    for index, line in enumerate(lines):
        if line.kind is Kind.TEXT:
            end = line.text[-12:]
            listing = squeeze(line.text[:8]) in ("目录", "目次") or (listing and bool(_PAGE_NUMBER.search(end)))
            in_run = chapters[index + 1] and (
                chapters[index + 2] or (chapters[index] and _follows(lines[index - 1], line))
            )
            if listing or in_run or _LEADER.search(end):
                continue
        yield line


def _follows(previous: Line, line: Line) -> bool:
    before, number = readings(previous.text)[0].number, readings(line.text)[0].number
    return before is not None and before.shifted(1) == number and before.values > (2,)


def _take_lead(line: Line, number: Number | None, marker: str, end: int) -> None:
    if number and number.style is Style.LOT:
        if line.text[:end].rstrip().endswith(("：", ":")) and not heading_names_goods(line.text[end:]):
            number = None  # 采购包1： says which lot an answer is for, and heads nothing.
        elif end == len(line.text):
            end = 0
    if (
        number and end and (again := readings(line.text[end : end + 24])[0]).weight >= 3
    ):  # typed after an automatic number
        marker, end = marker or again.marker, end + again.end
    if named := _MARKED_VALUE.match(line.text, end):
        marker = marker or named[1]
    line.number = number or line.number
    line.marker = marker or line.marker
    line.text = line.text[end:].rstrip()
    paragraph, start, stop = line.spans[0]
    line.spans[0] = Span(paragraph, start + end, stop)
    if trailing := _TRAILING_MARKER.search(line.text, max(0, len(line.text) - 6)):
        line.marker = line.marker or trailing[1] or trailing[2]
        line.text = line.text[: trailing.start()].rstrip()


def _split_run_on(line: Line) -> list[Line]:
    if line.kind is not Kind.TEXT or not (offsets := cuts(line.text)):
        return [line]
    first, *rest = (line.part(start, end) for start, end in pairwise([0, *offsets, len(line.text)]))
    return [replace(line, text=first.text, spans=first.spans), *rest]


def _is_value_of(previous: Line, line: Line) -> bool:
    """A property's name on one line and its value on the next."""
    if previous.kind is not Kind.TEXT or line.kind is not Kind.TEXT or line.number or not is_bare_value(line.text):
        return False
    title = read_title(previous.text)
    return title is not None and not title.is_topic and names_attribute(title.name)


def _is_wrap(previous: Line, line: Line) -> bool:
    """Whether a paragraph mark was only the end of a printed line."""
    if previous.kind is not Kind.TEXT or line.kind is not Kind.TEXT or line.number:
        return False
    if not previous.text:
        return bool(previous.number or previous.marker)  # a number or marker on a line of its own
    if len(previous.text) > _LONGEST or line.marker or not line.text or line.text[0] == "【":
        return False
    if _PROOF.match(line.text) and not read_title(previous.text):
        return True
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
