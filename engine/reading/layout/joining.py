"""Tables, and single rows, that go on over a page break."""

import re

from engine.reading.layout.page import Flow, Grid, GridCell, Line, text_of
from engine.reading.layout.wrapping import is_full, opens_paragraph, reads_on

_ALIGNED = 4.0  # points within which two borders are the same one
_SERIAL = re.compile(r"[★▲*#]?[（(]?\d{1,4}(?:[.\-]\d{1,3})*[）).、]?")
_MOST_HEADER_ROWS = 3


def extend(flow: Flow, following: Flow) -> None:
    """Add what the next page holds to a flow, joining a table that ends the one and opens the other."""
    if flow and following and isinstance(above := flow[-1], Grid) and isinstance(below := following[0], Grid):
        shift = _shift_to_align(above, below)
        if shift is not None:
            _join(above, below, shift)
            following = following[1:]
    flow.extend(following)


def _last_row(grid: Grid) -> list[GridCell]:
    return sorted((cell for cell in grid.cells if cell.row + cell.row_span >= grid.row_count), key=lambda c: c.left)


def _row(grid: Grid, index: int) -> list[GridCell]:
    return [cell for cell in grid.cells if cell.row == index]


def _shift_to_align(above: Grid, below: Grid) -> float | None:
    """How far to move the lower table to line it up with the upper one; None if it is another table."""
    if abs((above.right - above.left) - (below.right - below.left)) > 2 * _ALIGNED:
        # A merged first column is sometimes not drawn again.
        borders = {cell.left for cell in _last_row(above)}
        same_side = abs(above.right - below.right) < _ALIGNED and any(abs(below.left - x) < _ALIGNED for x in borders)
        return 0.0 if same_side else None
    shift = above.left - below.left
    upper = {cell.left for cell in above.cells} - {above.left}
    lower = {cell.left + shift for cell in below.cells if cell.left != below.left}
    shared = sum(any(abs(x - other) < _ALIGNED for other in upper) for x in lower)
    return shift if 2 * shared >= min(len(upper), len(lower)) else None


def _join(above: Grid, below: Grid, shift: float) -> None:
    for cell in below.cells:
        cell.left += shift
        cell.right += shift
    _drop_repeated_header(above, below)
    last_row = _last_row(above)
    pairs = [
        (upper, lower)
        for lower in _row(below, 0)
        for upper in last_row
        if abs(upper.left - lower.left) < _ALIGNED and abs(upper.right - lower.right) < _ALIGNED
    ]
    same_row = len(pairs) == len(_row(below, 0)) and _is_same_row(pairs, above, below)
    first_row = above.row_count - same_row
    merged = pairs if same_row else _merged_cells(pairs)
    for upper, lower in merged:
        extend(upper.flow, lower.flow)
        upper.row_span = first_row + lower.row_span - upper.row
        upper.top, upper.bottom = lower.top, lower.bottom
    absorbed = {lower for _, lower in merged}
    for cell in below.cells:
        if cell not in absorbed:
            cell.row += first_row
            above.cells.append(cell)
    above.row_count = first_row + below.row_count


def _drop_repeated_header(above: Grid, below: Grid) -> None:
    def texts(grid: Grid, index: int) -> list[str]:
        return [text_of(cell.flow) for cell in _row(grid, index)]

    rows = min(_MOST_HEADER_ROWS, above.row_count, below.row_count)
    repeated = next((row for row in range(rows) if texts(above, row) != texts(below, row)), rows)
    if repeated and any(texts(below, 0)):
        below.cells = [cell for cell in below.cells if cell.row >= repeated]
        below.row_count -= repeated
        for cell in below.cells:
            cell.row -= repeated


def _is_same_row(pairs: list[tuple[GridCell, GridCell]], above: Grid, below: Grid) -> bool:
    """Whether the first row of a page is the rest of the last row of the page before."""
    if len(pairs) < 2:
        return len(pairs) == 1 and (below.row_count == 1 or _runs_over(*pairs[0]))
    own = [(upper, lower) for upper, lower in pairs if upper.row_span == 1 == lower.row_span]
    if not own:
        return False
    both = [(upper, lower) for upper, lower in own if upper.flow and lower.flow]
    if any(_SERIAL.fullmatch(text_of(upper.flow)) and _SERIAL.fullmatch(text_of(lower.flow)) for upper, lower in both):
        return False
    if not both:
        return True
    # Where a row is split, some cell was too long for the page: it is full to the bottom and goes on from the top.
    if not any(_fills(upper, lower) for upper, lower in both):
        return False
    if all(_runs_over(upper, lower) for upper, lower in both):
        return len(both) < len(own) or any(upper.right - upper.left > 100 for upper, _ in both)
    halves = [upper for upper, lower in own if bool(upper.flow) != bool(lower.flow)]
    if not any(_is_usually_filled(cell, above, below) for cell in halves):
        return False
    return sum(not _runs_over(upper, lower) for upper, lower in both) <= len(halves)


def _is_usually_filled(like: GridCell, above: Grid, below: Grid) -> bool:
    column = [cell for cell in above.cells[-60:] + below.cells[:60] if abs(cell.left - like.left) < _ALIGNED]
    return sum(not cell.flow for cell in column) <= 1 + 0.25 * len(column)


def _fills(upper: GridCell, lower: GridCell) -> bool:
    last, first = upper.flow[-1], lower.flow[0]
    slack = 3 * last.size if isinstance(last, Line) else 40
    return upper.bottom - last.bottom < slack and first.top - lower.top < slack


def _runs_over(upper: GridCell, lower: GridCell) -> bool:
    """Whether the upper cell breaks off in the middle of a paragraph."""
    if not (upper.flow and lower.flow):
        return False
    last, first = upper.flow[-1], lower.flow[0]
    if not (isinstance(last, Line) and isinstance(first, Line)):
        return isinstance(last, Grid) and isinstance(first, Grid)
    return _fills(upper, lower) and is_full(last, first) and reads_on("", last.text, first.text, "")


def _merged_cells(pairs: list[tuple[GridCell, GridCell]]) -> list[tuple[GridCell, GridCell]]:
    """The cells that span rows on both sides of the break, where the page itself opens with a new row."""
    merged = []
    leading = True  # no cell to the left has begun anything new
    for upper, lower in pairs:
        spans = upper.row_span > 1 or lower.row_span > 1
        if upper.flow and lower.flow:
            goes_on = spans and leading and bool(merged) and _is_split_name(upper, lower)
        else:
            goes_on = spans or (leading and not lower.flow)
        if goes_on:
            merged.append((upper, lower))
        else:
            leading = False
    return merged if len(merged) < len(pairs) else []


def _is_split_name(upper: GridCell, lower: GridCell) -> bool:
    return _runs_over(upper, lower) and not opens_paragraph(text_of(lower.flow))
