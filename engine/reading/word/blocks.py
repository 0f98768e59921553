"""Paragraphs and tables in reading order."""

from collections.abc import Iterator

from engine.reading.document import Block, Cell, Paragraph, Table
from engine.reading.word.markup import VAL, Element, W, integer

_TABLE, _ROW, _CELL = (W + name for name in ("tbl", "tr", "tc"))
_WRAPPERS = {W + name for name in ("sdt", "sdtContent", "customXml", "ins", "moveTo", "smartTag", "txbxContent")}
_SPAN, _MERGE, _OLD_MERGE, _SKIPPED = (W + name for name in ("gridSpan", "vMerge", "hMerge", "gridBefore"))
_MAX_SPAN = 64  # Word's own limit on columns


class BlockReader:
    def __init__(self, body: Element, lines: dict[Element, list[Paragraph]]) -> None:
        self._lines = lines
        self._layout: dict[Element, dict[str, str | None]] = {}
        for element in body.iter(_SPAN, _MERGE, _OLD_MERGE, _SKIPPED):
            self._layout.setdefault(element.getparent().getparent(), {})[element.tag] = element.get(VAL)

    def blocks(self, parent: Element) -> list[Block]:
        blocks: list[Block] = []
        for child in parent:
            if (lines := self._lines.get(child)) is not None:
                blocks += lines
            elif (tag := child.tag) == _TABLE:
                blocks.append(self._table(child))
            elif tag in _WRAPPERS:
                blocks += self.blocks(child)
        return blocks

    def _table(self, table: Element) -> Table:
        rows = []
        above: dict[int, Cell] = {}
        for row in _children(table, _ROW):
            cells: list[Cell] = []
            covering: dict[int, Cell] = {}
            column = _width(self._layout[row].get(_SKIPPED), 0) if row in self._layout else 0
            for element in _children(row, _CELL):
                layout = self._layout.get(element, {})
                span = _width(layout.get(_SPAN), 1) if layout else 1
                blocks = self.blocks(element)
                if layout.get(_MERGE, "restart") != "restart" and column in above:
                    cell = above[column]  # Word prints nothing of a covered cell.
                    cell.row_span += 1
                elif layout.get(_OLD_MERGE, "restart") != "restart" and cells:
                    cell = cells[-1]
                    cell.column_span += span
                else:
                    cells.append(cell := Cell(blocks, column, span))
                covering[column] = cell
                column += span
            rows.append(cells)
            above = covering
        return Table(rows)


def _width(value: str | None, least: int) -> int:
    return min(max(integer(value, least), least), _MAX_SPAN)


def _children(parent: Element, wanted: str) -> Iterator[Element]:
    """Those inside content controls too."""
    for child in parent:
        if (tag := child.tag) == wanted:
            yield child
        elif tag in _WRAPPERS:
            yield from _children(child, wanted)
