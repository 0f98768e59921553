"""Runs into printed lines, and lines against their margins."""

from bisect import bisect_left
from collections.abc import Sequence
from statistics import median

from engine.reading.layout.page import Line

WIDE_GAP = 0.9  # of the font size: wider than any space between words


def printed_lines(runs: list[Line]) -> list[Line]:
    """Merge the runs that stand at the same height, from top to bottom."""
    if len(runs) < 2:
        return runs
    rows: list[list[Line]] = []
    middle = size = 0.0
    for run in sorted(runs, key=lambda run: run.top + run.bottom):
        if rows and run.middle - middle < 0.5 * max(size, run.size):
            rows[-1].append(run)
        else:
            rows.append([run])
            middle, size = run.middle, run.size
    return [row[0] if len(row) == 1 else _merge(row) for row in rows]


def text_as_drawn(runs: list[Line]) -> str:
    """A line of text for each stretch of runs drawn one after another at the same height."""
    rows: list[list[Line]] = []
    for run in runs:
        if rows and abs(run.middle - rows[-1][0].middle) < 0.5 * run.size:
            rows[-1].append(run)
        else:
            rows.append([run])
    return "\n".join(_merge(row).text for row in rows)


def _merge(row: list[Line]) -> Line:
    row.sort(key=lambda run: run.left)
    pieces = [row[0]]
    for run in row[1:]:
        last = pieces[-1]
        if run.left - last.right >= WIDE_GAP * min(last.size, run.size):
            pieces.append(run)
        elif run.left < last.right - 0.5 * run.size:
            pieces[-1] = _overlay(last, run)
        else:
            pieces[-1] = _concatenate([last, run])
    if len(pieces) == 1:
        return pieces[0]
    line = _concatenate(pieces)
    line.runs = pieces
    return line


def _concatenate(runs: list[Line]) -> Line:
    text, lefts, right = runs[0].text, list(runs[0].lefts), runs[0].right
    for run in runs[1:]:
        spaced = 0.2 if text[-1].isascii() and run.text[0].isascii() else 0.45
        if run.left - right > spaced * run.size:
            text += " "
            lefts.append(right)
        text += run.text
        lefts += run.lefts
        right = run.right
    main = max(runs, key=lambda run: len(run.text))
    return Line(text, lefts, main.top, right, main.bottom, main.page, main.bold, any(run.from_ocr for run in runs))


def _overlay(under: Line, over: Line) -> Line:
    """Two runs in one place: bold type drawn twice, or a word drawn later into the space left for it."""
    placed: list[tuple[float, str]] = []
    last_at: dict[str, float] = {}
    twice = 0
    for left, char in sorted(zip(under.lefts + over.lefts, under.text + over.text, strict=True)):
        if char in last_at and left - last_at[char] < 0.15 * under.size:
            twice += 1
        else:
            placed.append((left, char))
            last_at[char] = left
    starts = [left for left, char in placed if char != " "]
    placed = [(left, char) for left, char in placed if char != " " or not _is_taken(left, starts, under.size)]
    text, lefts = "".join(char for _, char in placed), [left for left, _ in placed]
    bold = under.bold or 2 * twice > len(text)
    return Line(
        text,
        lefts,
        under.top,
        max(under.right, over.right),
        under.bottom,
        under.page,
        bold,
        under.from_ocr or over.from_ocr,
    )


def _is_taken(gap: float, starts: list[float], size: float) -> bool:
    """Whether a character of the other run stands in what one run left as a space."""
    index = bisect_left(starts, gap - 0.15 * size)
    return index < len(starts) and starts[index] < gap + 0.15 * size


def wrapping_edge(lines: Sequence[Line], beyond: float) -> float | None:
    """Where lines wrap, if at least three of them end together and further right than `beyond`."""
    ends = sorted((line.right for line in lines if line.right > beyond), reverse=True)
    if len(ends) < 3:
        return None
    size = lines[len(lines) // 2].size
    for outliers in range(min(3, len(ends) - 2)):
        together = [end for end in ends[outliers:] if ends[outliers] - end < 1.2 * size]
        if len(together) >= 3:
            return median(together)
    return None


def set_margins(lines: Sequence[Line], left: float, right: float) -> None:
    for line in lines:
        line.indent, line.room = line.left - left, right - line.right
