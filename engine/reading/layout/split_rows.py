"""Whether the first row of a page is the rest of the last row of the page before."""

import re

from engine.reading.layout.page import SAME_BORDER, Grid, GridCell, Line, text_of
from engine.reading.layout.wrapping import counts_on, is_full, leading_number, list_number, reads_on

Pair = tuple[GridCell, GridCell]
"""A cell at the foot of one page, and the cell under it at the head of the next."""

_SERIAL = re.compile(
    r"[★▲*#]?[（(]?[A-Z]{0,2}\d{1,4}(?:[.\-]\d{1,3})*[）).、]?|[（(]?[一二三四五六七八九十]{1,3}[）)、]?"
)
_WIDE = 100  # points: a cell for sentences, not for a name


def is_same_row(pairs: list[Pair], above: Grid, below: Grid) -> bool:
    if len(pairs) < 2:
        return len(pairs) == 1 and (below.row_count == 1 or _runs_over(*pairs[0]))
    own = [(upper, lower) for upper, lower in pairs if upper.row_span == 1 == lower.row_span]
    both = [(upper, lower) for upper, lower in pairs if upper.flow and lower.flow]
    if not own or any(_are_two_numbers(upper, lower, above) for upper, lower in both):
        return False
    if not any(lower.flow for _, lower in pairs):
        return True
    carries_on = [pair for pair in both if _runs_over(*pair) or _list_goes_on(*pair)]
    surely = any(upper.right - upper.left > _WIDE for upper, _ in carries_on)
    # A name that stands only below begins a new row, unless it was centred over both parts.
    late = [(upper, lower) for upper, lower in pairs if lower.flow and not upper.flow]
    if late and not (surely or _is_centred_over_both(*late[0])):
        return False
    halves = [upper for upper, lower in own if bool(upper.flow) != bool(lower.flow)]
    if len(carries_on) == len(both):
        return surely or bool(halves)
    # A row is split because one cell was too long for the page; the others ended above, or are split too.
    if len(both) - len(carries_on) > 1 or not halves:
        return False
    return any(_fills(*pair) for pair in both) and any(_is_usually_filled(cell, above, below) for cell in halves)


def cells_going_on(pairs: list[Pair]) -> list[Pair]:
    """The cells that span rows on both sides of the break, where the page itself opens with a new row."""
    merged: list[Pair] = []
    leading = True  # no cell to the left has begun anything new
    list_goes_on = any(_list_goes_on(*pair) for pair in pairs)
    for upper, lower in pairs:
        spans = upper.row_span > 1 or lower.row_span > 1
        if not lower.flow:
            goes_on = spans or leading
        elif not upper.flow:
            goes_on = spans and (list_goes_on or _is_centred_over_both(upper, lower))
        else:
            begun = bool(merged) or list_goes_on
            goes_on = spans and leading and begun and _runs_over(upper, lower) and not _is_number(upper)
        if goes_on:
            merged.append((upper, lower))
        else:
            leading = False
    return merged if len(merged) < len(pairs) else []


def _is_number(cell: GridCell) -> bool:
    return len(cell.flow) < 6 and _SERIAL.fullmatch(text_of(cell.flow)) is not None


def _are_two_numbers(upper: GridCell, lower: GridCell, above: Grid) -> bool:
    """Not so where a narrow column wraps one number, as 1 and 0 after row 9."""
    if not (_is_number(upper) and _is_number(lower)):
        return False
    before = (text_of(cell.flow) for cell in _column(upper, above.cells[-200:]) if cell is not upper)
    wrapped = text_of(upper.flow) + text_of(lower.flow)
    return not any(text.isdecimal() and len(text) < 5 and str(int(text) + 1) == wrapped for text in list(before)[-1:])


def _column(like: GridCell, cells: list[GridCell]) -> list[GridCell]:
    return [cell for cell in cells if abs(cell.left - like.left) < SAME_BORDER]


def _is_usually_filled(like: GridCell, above: Grid, below: Grid) -> bool:
    column = _column(like, above.cells[-60:] + below.cells[:60])
    return sum(not cell.flow for cell in column) <= 1 + 0.25 * len(column)


def _is_centred_over_both(upper: GridCell, lower: GridCell) -> bool:
    middle = (lower.flow[0].top + lower.flow[-1].bottom) / 2
    rise = (upper.bottom - upper.top) / 2
    return abs((lower.top + lower.bottom) / 2 - rise - middle) < min(0.4 * rise, 12)


def _fills(upper: GridCell, lower: GridCell) -> bool:
    """Whether the text reaches the foot of the one cell, and starts at the head of the other."""
    last, first = upper.flow[-1], lower.flow[0]
    slack = 4.5 * last.size if isinstance(last, Line) else 50
    return upper.bottom - last.bottom < slack and first.top - lower.top < slack


def _runs_over(upper: GridCell, lower: GridCell) -> bool:
    """Whether the upper cell breaks off in the middle of a paragraph."""
    last, first = upper.flow[-1], lower.flow[0]
    if not (isinstance(last, Line) and isinstance(first, Line)):
        return isinstance(last, Grid) and isinstance(first, Grid)
    if upper.right - upper.left < _WIDE and upper.bottom - last.bottom > 1.6 * last.size:
        return False  # There was room for the name's next line.
    return _fills(upper, lower) and is_full(last, first) and reads_on(last.text, first.text)


def _list_goes_on(upper: GridCell, lower: GridCell) -> bool:
    """Whether the lower cell's first numbered line follows the upper cell's last."""
    lines = [line.text for line in upper.flow[-40:] if isinstance(line, Line)]
    numbers = list(filter(None, map(list_number, lines))) or [leading_number(text) for text in lines[:1]]
    first = next((line.text for line in lower.flow if isinstance(line, Line) and list_number(line.text)), "")
    lasts = numbers[-1:] + [number.partition(".")[0] for number in numbers[-1:]]  # 3.24h may be entry 3
    return bool(first) and not _is_number(lower) and any(counts_on(last, first) for last in lasts)
