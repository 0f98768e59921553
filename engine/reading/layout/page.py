"""What is printed on a page, in points from its top left corner, turned so that the text is upright."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engine.reading.document import Box

SAME_BORDER = 4.0  # points within which two cells' borders are the same one


class Rule(NamedTuple):
    """A ruling line: across the page at a height, or down the page at a distance from the left."""

    at: float
    start: float
    end: float


@dataclass(slots=True, eq=False)
class Page:
    number: int  # 1-based
    width: float
    height: float
    turns: int = 0  # quarter turns clockwise that bring this frame to the page as displayed
    skew: float = 0.0  # radians clockwise by which a scan was straightened
    runs: list["Line"] = field(default_factory=list)
    across: list[Rule] = field(default_factory=list)
    down: list[Rule] = field(default_factory=list)

    def displayed(self, line: "Line") -> Box:
        """The line's box as fractions of the page as it is displayed."""
        left, top, right, bottom = line.left, line.top, line.right, line.bottom
        if self.skew:
            shift = self.skew * (top - self.height / 2)
            rises = [self.skew * (self.width / 2 - x) for x in (left, right)]
            left, top, right, bottom = left + shift, top + min(rises), right + shift, bottom + max(rises)
        left, top, right, bottom = left / self.width, top / self.height, right / self.width, bottom / self.height
        for _ in range(self.turns):
            left, top, right, bottom = 1 - bottom, left, 1 - top, right
        return max(left, 0.0), max(top, 0.0), min(right, 1.0), min(bottom, 1.0)


@dataclass(slots=True, eq=False)
class Line:
    """Characters side by side: a run without a wide gap, or a printed line made of such runs."""

    text: str
    lefts: list[float]  # of each character
    top: float
    right: float
    bottom: float
    page: Page
    bold: bool = False
    from_ocr: bool = False
    runs: list["Line"] = field(default_factory=list)  # the pieces, where wide gaps part them
    indent: float = 0.0  # from the left margin of its page or cell
    room: float = 0.0  # left over before the right margin

    @property
    def left(self) -> float:
        return self.lefts[0]

    @property
    def size(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def part(self, start: int, end: int) -> "Line":
        right = self.lefts[end] if end < len(self.text) else self.right
        return replace(self, text=self.text[start:end], lefts=self.lefts[start:end], right=right)


@dataclass(slots=True, eq=False)
class GridCell:
    left: float
    top: float
    right: float
    bottom: float
    row: int
    row_span: int
    flow: "Flow" = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Grid:
    """A table as it is drawn. Its cells are in reading order."""

    cells: list[GridCell]
    left: float
    top: float
    right: float
    bottom: float
    row_count: int
    latest: list[GridCell]  # the cells on its last page, which are all that joining the next page looks at


def borders_of(cells: list[GridCell]) -> list[float]:
    """The borders of the cells' columns, from the left edge to the right one."""
    borders: list[float] = []
    for x in sorted({cell.left for cell in cells} | {cell.right for cell in cells}):
        if not borders or x - borders[-1] > SAME_BORDER:
            borders.append(x)
    return borders


Flow = list[Line | Grid]
"""The contents of a page or a cell, from top to bottom."""


def text_of(flow: Flow) -> str:
    """All the characters of a flow, for comparing it with another."""
    return "".join(
        part.text.replace(" ", "") if isinstance(part, Line) else "".join(text_of(cell.flow) for cell in part.cells)
        for part in flow
    )
