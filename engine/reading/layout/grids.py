"""Ruling lines into tables, and text into their cells. The only module that uses tablers."""

from bisect import bisect_left, bisect_right

import tablers

from engine.reading.layout.lines import printed_lines, set_margins, wrapping_edge
from engine.reading.layout.page import Flow, Grid, GridCell, Line, Rule
from engine.reading.layout.rules import TOLERANCE, closing_rules, whole_rules

_USUAL_PADDING = 5.4  # Word's default cell margin
_MOST_RULES = 600  # more than this is a drawing


def find_grids(across: list[Rule], down: list[Rule]) -> list[Grid]:
    across, down = whole_rules(across), whole_rules(down)
    if not across or not down or len(across) + len(down) > _MOST_RULES:
        return []
    across += closing_rules(across, down)
    tables = tablers.find_tables(
        None,
        extract_text=False,
        horizontal_strategy="explicit",
        vertical_strategy="explicit",
        explicit_h_edges=[tablers.Edge("h", start, at, end, at) for at, start, end in across],
        explicit_v_edges=[tablers.Edge("v", at, start, at, end) for at, start, end in down],
        snap_x_tolerance=TOLERANCE,
        snap_y_tolerance=TOLERANCE,
        include_single_cell=True,
        close_unclosed_boundaries=True,
        extend_partial_outer_boundaries=True,
    )
    return [grid_of([cell.bbox for cell in table.cells]) for table in tables]


def grid_of(boxes: list[tuple[float, float, float, float]]) -> Grid:
    tops = sorted({box[1] for box in boxes})
    cells = []
    for left, top, right, bottom in sorted(boxes, key=lambda box: (box[1], box[0])):
        row = bisect_left(tops, top)
        cells.append(GridCell(left, top, right, bottom, row, max(1, bisect_left(tops, bottom - 0.1) - row)))
    left, right, bottom = min(box[0] for box in boxes), max(box[2] for box in boxes), max(box[3] for box in boxes)
    return Grid(cells, left, tops[0], right, bottom, len(tops), list(cells))


def arrange(runs: list[Line], grids: list[Grid]) -> Flow:
    """Put each run in its cell and each inner table in the cell around it; return what is left, top to bottom."""
    outermost: Flow = []
    grids = sorted(grids, key=lambda grid: (grid.right - grid.left) * (grid.bottom - grid.top))
    for index, grid in enumerate(grids):
        runs = _fill(grid, runs)
        if any(cell.flow for cell in grid.cells):
            host = next((cell for outer in grids[index + 1 :] for cell in outer.cells if _holds(cell, grid)), None)
            (host.flow if host else outermost).append(grid)
    return sorted([*outermost, *printed_lines(runs)], key=lambda part: part.top)


def _holds(cell: GridCell, grid: Grid) -> bool:
    x, y = (grid.left + grid.right) / 2, (grid.top + grid.bottom) / 2
    return cell.left < x < cell.right and cell.top < y < cell.bottom


def _fill(grid: Grid, runs: list[Line]) -> list[Line]:
    """Move the runs that lie in the grid into its cells, cutting them at borders; return the others."""
    tops = sorted({cell.top for cell in grid.cells})
    rows: list[list[GridCell]] = [[] for _ in tops]
    for cell in grid.cells:
        for row in rows[cell.row : cell.row + cell.row_span]:
            row.append(cell)
    contents: dict[GridCell, list[Line]] = {}
    outside = []
    pending = runs[::-1]
    while pending:
        run = pending.pop()
        inked = 0.8 if run.text[0] in "（“《【" else 0.3  # An opening bracket may hang over the left border.
        middle, anchor = run.middle, min(run.left + inked * run.size, (run.left + run.right) / 2 + 1)
        row = rows[bisect_right(tops, middle) - 1] if grid.top <= middle < grid.bottom else []
        home = next((cell for cell in row if cell.left <= anchor < cell.right), None)
        if home is None:
            outside.append(run)
            continue
        if run.right > home.right and (cut := _cut_at(run, home.right)) and home.right < grid.right:
            pending.append(run.part(cut + (run.text[cut] == " "), len(run.text)))
            run = run.part(0, cut - (run.text[cut - 1] == " "))
        contents.setdefault(home, []).append(run)
    _set_lines(contents)
    return outside


def _cut_at(run: Line, border: float) -> int:
    """The first character that stands past the border, or 0. Punctuation may hang over it."""
    cut = bisect_left(run.lefts, border - 1, lo=1)
    while cut < len(run.text) and run.text[cut] in "，。；：、）":
        cut += 1
    return cut if cut < len(run.text) else 0


def _set_lines(contents: dict[GridCell, list[Line]]) -> None:
    lines_in = {cell: printed_lines(runs) for cell, runs in contents.items()}
    insets = (line.left - cell.left for cell, lines in lines_in.items() for line in lines)
    padding = min(_USUAL_PADDING, max(0.0, min(insets, default=0.0)))
    for cell, lines in lines_in.items():
        edge = wrapping_edge(lines, cell.right - 3 * lines[0].size) if cell.right - cell.left > 100 else None
        set_margins(lines, cell.left + padding, min(edge or cell.right, cell.right - padding))
        cell.flow = sorted([*cell.flow, *lines], key=lambda part: part.top) if cell.flow else list(lines)
