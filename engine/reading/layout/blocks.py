"""Pages into the document's paragraphs and tables."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import zip_longest
from statistics import median

from engine.reading.document import Block, Cell, Paragraph, Region, Table
from engine.reading.layout import furniture, joining
from engine.reading.layout.grids import arrange, find_grids
from engine.reading.layout.lines import set_margins, wrapping_edge
from engine.reading.layout.page import SAME_BORDER, Flow, Grid, Line, Page, borders_of
from engine.reading.layout.unruled import with_unruled_tables
from engine.reading.layout.wrapping import continues, glue, list_number, unspread


def lay_out(pages: Sequence[Page], edges: Sequence[Sequence[str]]) -> dict[int, list[Block]]:
    """The blocks of each stretch of consecutive pages, by its first page's number.

    `edges` holds the first and last lines of every page of the file, laid out or not.
    """
    furniture.remove_stamps(pages)
    flows = {page: arrange(page.runs, find_grids(page.across, page.down)) for page in pages}
    edges = list(edges)
    for page, flow in flows.items():
        edges[page.number - 1] = furniture.margin_texts(page, flow)
    flows = {page: furniture.without_furniture(page, flow, edges) for page, flow in flows.items()}
    _set_page_margins(flows)
    stretches: dict[int, Flow] = {}
    stretch: Flow = []
    previous = -1
    for page, flow in flows.items():
        if page.number != previous + 1:
            stretch = stretches[page.number] = []
        joining.extend(stretch, with_unruled_tables(flow, page))
        previous = page.number
        page.runs = []  # Lines refer to their page; without the cycle they are freed at once.
    return {number: _blocks(flow) for number, flow in stretches.items()}


def _set_page_margins(flows: dict[Page, Flow]) -> None:
    """A page with too little prose to show its margins takes those of the other pages of its size."""
    lines_on = {page: [part for part in flow if isinstance(part, Line)] for page, flow in flows.items()}
    shown = {}
    by_width = defaultdict(list)
    for page, lines in lines_on.items():
        if edge := wrapping_edge(lines, 0.75 * page.width):
            shown[page] = min(line.left for line in lines), edge
            by_width[round(page.width / 10)].append(shown[page])
    usual = {width: tuple(map(median, zip(*margins, strict=True))) for width, margins in by_width.items()}
    for page, lines in lines_on.items():
        if lines:
            left = min(line.left for line in lines)
            right = max(page.width - left, 0.8 * page.width, *(line.right for line in lines))
            set_margins(lines, *(shown.get(page) or usual.get(round(page.width / 10)) or (page.width - right, right)))


def _blocks(flow: Flow) -> list[Block]:
    blocks: list[Block] = []
    lines: list[Line] = []
    last_number = ""
    for part, after in zip_longest(flow, flow[1:]):
        below = after if isinstance(after, Line) else None
        if lines and not (isinstance(part, Line) and continues(lines, part, below, last_number)):
            blocks.append(_paragraph(lines))
            lines = []
        if isinstance(part, Line):
            if not lines and (number := list_number(part.text)):
                last_number = number
            lines.append(part)
        elif len(part.cells) == 1:  # a frame around text
            blocks += _blocks(part.cells[0].flow)
        else:
            blocks.append(_table(part))
    return [*blocks, _paragraph(lines)] if lines else blocks


def _paragraph(lines: list[Line]) -> Paragraph:
    text = ""
    regions = []
    for line in lines:
        printed = unspread(line)
        if text:
            text += glue(text, printed)
        regions.append(Region(line.page.number, line.page.displayed(line), len(text)))
        text += printed
    last = lines[-1]
    centered = last.indent > 2.5 * last.size and abs(last.indent - last.room) < 1.5 * last.size
    return Paragraph(text, regions, None, lines[0].bold and last.bold, centered, any(x.from_ocr for x in lines))


def _table(grid: Grid) -> Table:
    borders = borders_of(grid.cells)
    rows: list[list[Cell]] = [[] for _ in range(grid.row_count)]
    for cell in grid.cells:
        column = bisect_right(borders, cell.left) - 1
        span = max(1, bisect_right(borders, cell.right - SAME_BORDER - 0.1) - column)
        rows[cell.row].append(Cell(_blocks(cell.flow), column, span, cell.row_span))
    return Table(rows)
