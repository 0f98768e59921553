"""Tables that go on over a page break."""

from itertools import takewhile

from engine.reading.layout.page import SAME_BORDER, Flow, Grid, GridCell, borders_of, text_of
from engine.reading.layout.split_rows import cells_going_on, is_same_row

_MOST_HEADER_ROWS = 3
_HEADER_LINES = 8


def extend(flow: Flow, following: Flow) -> None:
    """Add what the next page holds to a flow, joining a table that ends the one and opens the other."""
    above, below = flow[-1] if flow else None, following[0] if following else None
    if isinstance(above, Grid) and isinstance(below, Grid) and _align(above, below):
        _join(above, below)
        following = following[1:]
    flow.extend(following)


def _last_row(grid: Grid) -> list[GridCell]:
    last = (cell for cell in grid.latest if cell.row + cell.row_span >= grid.row_count)
    return sorted(last, key=lambda cell: cell.left)


def _row(grid: Grid, index: int) -> list[GridCell]:
    return [cell for cell in takewhile(lambda cell: cell.row <= index, grid.cells) if cell.row == index]


def _texts(grid: Grid, row: int) -> list[str]:
    return [text_of(cell.flow[:_HEADER_LINES]) for cell in _row(grid, row)]


def _align(above: Grid, below: Grid) -> bool:
    """Move the lower table's borders onto the upper one's. False if it is another table."""
    upper, lower = borders_of(_row(above, 0) + above.latest), borders_of(below.cells)
    width = upper[-1] - upper[0]
    shift = upper[0] - lower[0]
    alike = len(upper) > 3 and all(abs(a - b - shift) < 0.1 * width for a, b in zip(upper, lower, strict=False))
    same_header = any(_texts(below, 0)) and _texts(above, 0) == _texts(below, 0)
    if len(upper) == len(lower) and (alike or same_header):
        moved = upper  # Scans, and tables typed a page at a time, vary a little in their widths.
    elif abs(lower[-1] + shift - upper[-1]) < 2 * SAME_BORDER:
        moved = [_snapped(border + shift, upper) for border in lower]
        if 2 * len(set(moved[1:-1]).intersection(upper)) < min(len(upper), len(lower)) - 2:
            return False
    else:
        moved = [_snapped(border, upper) for border in lower]  # A merged first column may not be drawn again.
        if not set(moved) <= set(upper):
            return False
    place = dict(zip(lower, moved, strict=True))
    for cell in below.cells:
        cell.left, cell.right = (place[_nearest(border, lower)] for border in (cell.left, cell.right))
    return True


def _nearest(x: float, borders: list[float]) -> float:
    return min(borders, key=lambda border: abs(border - x))


def _snapped(x: float, borders: list[float]) -> float:
    nearest = _nearest(x, borders)
    return nearest if abs(nearest - x) <= SAME_BORDER else x


def _join(above: Grid, below: Grid) -> None:
    _drop_repeated_header(above, below)
    last_row, first_row = _last_row(above), _row(below, 0)
    pairs = [
        (upper, lower)
        for lower in first_row
        for upper in last_row
        if abs(upper.left - lower.left) < SAME_BORDER and abs(upper.right - lower.right) < SAME_BORDER
    ]
    same_row = len(pairs) == len(first_row) and is_same_row(pairs, above, below)
    offset = above.row_count - same_row
    merged = pairs if same_row else cells_going_on(pairs)
    for upper, lower in merged:
        extend(upper.flow, lower.flow)
        upper.row_span = offset + lower.row_span - upper.row
        upper.top, upper.bottom = lower.top, lower.bottom
    absorbed = {lower for _, lower in merged}
    added = [cell for cell in below.cells if cell not in absorbed]
    for cell in added:
        cell.row += offset
    above.cells += added
    above.latest = [upper for upper, _ in merged] + added or above.latest
    above.row_count = offset + below.row_count


def _drop_repeated_header(above: Grid, below: Grid) -> None:
    rows = min(_MOST_HEADER_ROWS, above.row_count, below.row_count)
    repeated = next((row for row in range(rows) if _texts(above, row) != _texts(below, row)), rows)
    while any(cell.row < repeated < cell.row + cell.row_span for cell in below.cells):
        repeated -= 1
    if repeated and any(_texts(below, 0)):
        below.cells = [cell for cell in below.cells if cell.row >= repeated]
        below.row_count -= repeated
        for cell in below.cells:
            cell.row -= repeated
