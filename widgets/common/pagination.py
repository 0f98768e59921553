"""Laying a Printable out on A4 pages, in tenths of a point.

The result is plain data, so a background thread can make it and the window can paint it. QTextDocument would be
less code, but it strands headings and table headers at the foot of a page, and holds the GIL for a whole table.
"""

from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QImage, QTextLayout, QTextOption

from engine.export.printable import (
    HEADER_COLOR,
    MARGIN_MM,
    TONE_COLORS,
    Block,
    Chart,
    Grid,
    Heading,
    Printable,
    Prose,
    Span,
    Text,
    spans,
)
from engine.progress import Progress, no_progress
from widgets.common.charts import chart_png
from widgets.common.theme import SANS_FAMILIES, SERIF_FAMILIES

UNITS_PER_MM = 720 / 25.4
MARGIN = MARGIN_MM * UNITS_PER_MM
_PADDING = 40


class Face(NamedTuple):
    size: int
    bold: bool = False

    @property
    def line_height(self) -> float:
        return self.size * 1.55

    def font(self) -> QFont:
        font = QFont()
        font.setFamilies(SANS_FAMILIES if self.bold else SERIF_FAMILIES)
        font.setPixelSize(self.size)
        font.setBold(self.bold)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        # Noto's Chinese variants of digits have no code point, so Qt would leave them out of a PDF's text.
        font.setFeature(QFont.Tag("locl"), 0)
        font.setFeature(QFont.Tag("liga"), 0)
        return font


@dataclass(slots=True)
class Mark:
    """Something to paint: text, a filled or ruled box, or a picture."""

    box: QRectF
    text: str = ""
    face: Face | None = None
    fill: str | None = None
    ruled: bool = False
    image: QImage | None = None


Line = list[Mark]  # placed from (0, 0)
_CELL = Face(95)


def paginate(printable: Printable, progress: Progress = no_progress) -> list[list[Mark]]:
    return _Pages(printable, progress).lay_out()


class _Pages:
    def __init__(self, printable: Printable, progress: Progress) -> None:
        self._printable = printable
        self._progress = progress
        self._width, self._height = (side * UNITS_PER_MM - 2 * MARGIN for side in printable.page_mm)
        self._pages: list[list[Mark]] = [[]]
        self._y = 0.0
        self._headings_from: tuple[int, float] | None = None  # marks that must stay with what follows
        self._fonts: dict[Face, tuple[QFont, QFontMetricsF]] = {}

    def lay_out(self) -> list[list[Mark]]:
        self._paragraph(self._printable.title, Face(180, True), after=50, centered=True)
        if self._printable.subtitle:
            self._paragraph(self._printable.subtitle, Face(105), after=80, centered=True)
        for numbered in self._printable.numbered_blocks():
            self._block(*numbered)
        for number, page in enumerate(self._pages, 1):
            (footer,) = self._lines(f"第 {number} 页  共 {len(self._pages)} 页", Face(90), self._width, True)
            page += _moved(footer, MARGIN, MARGIN + self._height + 150)
        return self._pages

    def _block(self, number: str, block: Block) -> None:
        if isinstance(block, Heading):
            self._y += 90 if self._y else 0
            face = Face(130 if block.level == 1 else 110, True)
            lines = self._lines(number + block.text, face, self._width, False)
            self._make_room(len(lines) * face.line_height)
            self._headings_from = self._headings_from or (len(self._pages[-1]), self._y)
            for line in lines:
                self._place(line, face.line_height)
            self._y += 40
        elif isinstance(block, Prose):
            self._paragraph(block.text, Face(90 if block.note else 105), after=40)
        elif isinstance(block, Grid):
            self._table(block)
        else:
            image = QImage.fromData(chart_png(block) if isinstance(block, Chart) else block.png)
            scale = min(160 * UNITS_PER_MM / image.width(), 0.85 * self._height / image.height())
            width, height = image.width() * scale, image.height() * scale
            self._make_room(height)
            self._place([Mark(QRectF((self._width - width) / 2, 0, width, height), image=image)], height + 60)
        if not isinstance(block, Heading):
            self._headings_from = None

    def _paragraph(self, text: Text, face: Face, *, after: float, centered: bool = False) -> None:
        for line in self._lines(text, face, self._width, centered):
            self._make_room(face.line_height)
            self._headings_from = None
            self._place(line, face.line_height)
        self._y += after

    def _table(self, grid: Grid) -> None:
        widths = [share * self._width for share in grid.shares]
        header = [
            self._lines(Span(text, bold=True), _CELL, width - 2 * _PADDING, True)[:8]
            for text, width in zip(grid.headers, widths, strict=True)
        ]
        header_height = _row_height(max(map(len, header)))
        needs_header = True
        for done, row in enumerate(grid.rows or [[""] * len(widths)]):
            self._progress(done, len(grid.rows), "正在排版")
            cells = [
                self._lines(text, _CELL, widths[column] - 2 * _PADDING, column in grid.centered)
                for column, text in enumerate(row)
            ]
            while count := max(map(len, cells)):
                # Only a tall row is split between pages.
                height = _row_height(count if count <= 10 else 3)
                needs_header = self._make_room(height + header_height * needs_header) or needs_header
                self._headings_from = None
                if needs_header:
                    self._row(header, widths, HEADER_COLOR)
                    needs_header = False
                fitting = max(1, int((self._height - self._y - _row_height(0) + 1) // _CELL.line_height))
                self._row([cell[:fitting] for cell in cells], widths, None)
                cells = [cell[fitting:] for cell in cells]
        self._y += 80

    def _row(self, cells: list[list[Line]], widths: list[float], fill: str | None) -> None:
        height = _row_height(max(map(len, cells)))
        marks = []
        for lines, left, width in zip(cells, accumulate(widths, initial=0.0), widths, strict=False):
            marks.append(Mark(QRectF(left, 0, width, height), fill=fill, ruled=True))
            top = (height - len(lines) * _CELL.line_height) / 2
            for place, line in enumerate(lines):
                marks += _moved(line, left + _PADDING, top + place * _CELL.line_height)
        self._place(marks, height)

    def _place(self, marks: list[Mark], height: float) -> None:
        self._pages[-1] += _moved(marks, MARGIN, MARGIN + self._y)
        self._y += height

    def _make_room(self, height: float) -> bool:
        """Turn the page if need be, taking along the headings just placed."""
        if self._y + height <= self._height:
            return False
        page = self._pages[-1]
        first, top = self._headings_from or (len(page), self._y)
        if self._y - top > self._height / 3:
            first, top = len(page), self._y
        self._pages.append(_moved(page[first:], 0, -top))
        del page[first:]
        self._y -= top
        self._headings_from = (0, 0.0) if self._pages[-1] else None
        return True

    def _lines(self, text: Text, face: Face, width: float, centered: bool) -> list[Line]:
        parts = spans(text)
        faces = [Face(face.size, face.bold or part.bold) for part in parts]
        # Qt counts in UTF-16, and breaks lines at U+2028.
        encoded = [part.text.replace("\n", "\u2028").replace("\t", " ").encode("utf-16-le") for part in parts]
        whole = b"".join(encoded)
        starts = list(accumulate(map(len, encoded), initial=0))
        layout = QTextLayout(whole.decode("utf-16-le"), self._font(max(faces, default=face))[0])
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.beginLayout()
        lines: list[Line] = []
        while (laid := layout.createLine()).isValid():
            laid.setLineWidth(width)
            begin, end = 2 * laid.textStart(), 2 * (laid.textStart() + laid.textLength())
            marks, x = [], 0.0
            for part, part_face, start, stop in zip(parts, faces, starts, starts[1:], strict=False):
                if piece := whole[max(begin, start) : min(end, stop)].decode("utf-16-le").rstrip("\u2028"):
                    advance = self._font(part_face)[1].horizontalAdvance(piece)
                    fill = TONE_COLORS[part.tone] if part.tone else None
                    marks.append(Mark(QRectF(x, 0, advance, face.line_height), piece, part_face, fill))
                    x += advance
            lines.append(_moved(marks, (width - x) / 2 if centered else 0, 0))
        layout.endLayout()
        return lines or [[]]

    def _font(self, face: Face) -> tuple[QFont, QFontMetricsF]:
        if face not in self._fonts:
            font = face.font()
            self._fonts[face] = font, QFontMetricsF(font)
        return self._fonts[face]


def _row_height(line_count: int) -> float:
    return line_count * _CELL.line_height + 1.5 * _PADDING


def _moved(marks: list[Mark], right: float, down: float) -> list[Mark]:
    return [Mark(m.box.translated(right, down), m.text, m.face, m.fill, m.ruled, m.image) for m in marks]
