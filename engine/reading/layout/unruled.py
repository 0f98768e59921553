"""Tables that lack lines: columns are found by the gutters between them, and rows by entries that stand level."""

import re
from itertools import pairwise
from statistics import median

from engine.reading.layout.grids import arrange, grid_of
from engine.reading.layout.page import Flow, Grid, Line, Page
from engine.reading.layout.wrapping import is_full, opens_paragraph

Span = tuple[float, float]

_SECTION_NUMBER = re.compile(r"\d{1,2}(?:(?:\.\d{1,2})+ ?| )[\u4e00-\u9fff]{2}")
_FORM_FIELD = re.compile(r"[：:]$|_{3}|\.{5}|…{2}")


def with_unruled_tables(flow: Flow, page: Page) -> Flow:
    flow = [_with_rows(part) if isinstance(part, Grid) else part for part in flow]
    result: Flow = []
    start = 0
    while start < len(flow):
        lines, columns = _aligned_lines(flow, start)
        grid = _grid(lines, columns, page) if len(lines) > 1 else None
        result.append(grid or flow[start])
        start += len(lines) if grid else 1
    return result


def _with_rows(grid: Grid) -> Grid:
    """Part the body of a table that is ruled down but not across, if its short entries stand level with each other."""
    lines_in = {cell: [part for part in cell.flow if isinstance(part, Line)] for cell in grid.cells}
    body = max(grid.cells, key=lambda cell: cell.bottom - cell.top)
    beside = [lines for cell, lines in lines_in.items() if cell.row == body.row and lines]
    plain = all(cell.row_span == 1 and len(lines) == len(cell.flow) for cell, lines in lines_in.items())
    if not plain or grid.row_count > 3 or len(beside) < 2:
        return grid
    first, *others = beside
    starts = [line for line in first if any(abs(line.top - other.top) < 2 for other in others[-1])]
    entries = sum(not is_full(line, following) and "：" not in line.text for line, following in pairwise(first))
    level_with_all = all(len(lines) >= 0.6 * len(starts) for lines in others)
    if len(starts) < max(3, 0.7 * len(first), 0.5 * len(others[-1])) or 2 * entries < len(first) or not level_with_all:
        return grid
    edges = [body.top, *(line.top - 1 for line in starts[1:]), body.bottom]
    boxes = [
        (cell.left, top, cell.right, bottom)
        for cell in grid.cells
        for top, bottom in (pairwise(edges) if cell.row == body.row else [(cell.top, cell.bottom)])
    ]
    parted = grid_of(boxes)
    arrange([line for lines in lines_in.values() for line in lines], [parted])
    return parted


def _aligned_lines(flow: Flow, start: int) -> tuple[list[Line], list[Span]]:
    """The lines from `start` on that leave the same gutters free, and the columns between the gutters."""
    lines: list[Line] = []
    columns: list[Span] = []
    for line in flow[start:]:
        if not isinstance(line, Line) or not (lines or line.runs):
            break
        if lines and line.top - lines[-1].bottom > 3 * line.size:
            break
        widened = _union([*columns, *_spans(line)], 0.5 * line.size)
        if len(widened) < max(2, len(columns)) or (lines and not line.runs and _ends_table(line, lines, columns)):
            break
        lines.append(line)
        columns = widened
    return lines, columns


def _spans(line: Line) -> list[Span]:
    """Single characters close together are one spaced-out word, such as 名  称."""
    spans: list[Span] = []
    runs = line.runs or [line]
    for before, run in zip([None, *runs], runs, strict=False):
        if before and _is_ideograph(before) and _is_ideograph(run) and run.left - before.right < 2.2 * run.size:
            spans[-1] = spans[-1][0], run.right
        else:
            spans.append((run.left, run.right))
    return spans


def _is_ideograph(run: Line) -> bool:
    return len(run.text) == 1 and "\u4e00" <= run.text <= "\u9fff"


def _ends_table(line: Line, lines: list[Line], columns: list[Span]) -> bool:
    """Whether a line with no gap is the heading or sentence after the table, not a wrapped cell."""
    in_first_column = line.left < columns[0][1]
    is_numbered = opens_paragraph(line.text) or _SECTION_NUMBER.match(line.text) is not None
    return in_first_column and (is_numbered or line.top - lines[-1].bottom > line.size)


def _union(spans: list[Span], gutter: float) -> list[Span]:
    merged: list[Span] = []
    for left, right in sorted(spans):
        if merged and left - merged[-1][1] < gutter:
            merged[-1] = merged[-1][0], max(right, merged[-1][1])
        else:
            merged.append((left, right))
    return merged


def _grid(lines: list[Line], columns: list[Span], page: Page) -> Grid | None:
    size = lines[0].size
    left, top, right, bottom = columns[0][0] - 2, lines[0].top - 2, columns[-1][1] + 2, lines[-1].bottom + 2
    rules = sorted(
        {
            round(at)
            for at, start, end in page.across
            if top - 2 * size < at < bottom + 2 * size and start < left + size and end > right - size
        }
    )
    starts = [line for line in lines if line.runs and (line.left < columns[0][1] or 2 * len(line.runs) > len(columns))]
    if not _looks_like_table(starts, columns, ruled=len(rules) > 1):
        return None
    inner = [at for at in rules if lines[0].middle < at < lines[-1].middle]
    cuts = inner if len(inner) > max(1, len(starts) / 2) else [_row_border(lines, *pair) for pair in pairwise(starts)]
    xs = [left, *((before[1] + after[0]) / 2 for before, after in pairwise(columns)), right]
    boxes = [(x0, y0, x1, y1) for y0, y1 in pairwise([top, *cuts, bottom]) for x0, x1 in pairwise(xs)]
    grid = grid_of(boxes)
    arrange([run for line in lines for run in line.runs or [line]], [grid])
    for cell in grid.cells:  # Text wraps at the column's widest line, not in the middle of the gutter.
        for part in cell.flow:
            if isinstance(part, Line):
                part.room = columns[xs.index(cell.left)][1] - part.right
    return grid


def _looks_like_table(rows: list[Line], columns: list[Span], ruled: bool) -> bool:
    if len(rows) < (2 if ruled else 3):
        return False
    runs = [run for row in rows for run in row.runs]
    if 3 * sum(bool(_FORM_FIELD.search(run.text)) for run in runs) > len(rows):
        return False
    if ruled:
        return True
    if not all(_is_aligned([run for run in runs if left <= run.left < right]) for left, right in columns):
        return False
    if 2 * sum("：" in run.text or ":" in run.text for run in runs) > len(rows):
        return False  # `name：value` pairs set side by side
    numbered = sum(opens_paragraph(row.text) or row.text[0].isdigit() or row.text[0] in "第附" for row in rows)
    named = len(columns) - (2 * numbered > len(rows))
    return named >= 2 and 2 * sum(len(_spans(row)) >= max(2, named) for row in rows) > len(rows)


def _is_aligned(column: list[Line]) -> bool:
    """Whether most of a column's texts share their left edge, their middle or their right edge."""
    for places in zip(*((run.left, (run.left + run.right) / 2, run.right) for run in column), strict=True):
        usual = median(places)
        if 4 * sum(abs(place - usual) < 0.6 * column[0].size for place in places) >= 3 * len(places):
            return True
    return False


def _row_border(lines: list[Line], upper: Line, lower: Line) -> float:
    """The widest gap between two rows' first lines; in evenly spaced text, the last."""
    between = lines[lines.index(upper) : lines.index(lower) + 1]
    gaps = [(below.top - above.bottom, (below.top + above.bottom) / 2) for above, below in pairwise(between)]
    widest = max(gap for gap, _ in gaps)
    return [at for gap, at in gaps if gap > widest - 1][-1]
