"""A picture of a page into its text and ruling lines."""

import re
from statistics import median

import numpy as np

from engine.reading.document import Box
from engine.reading.layout.page import Line, Page, Rule
from engine.reading.ocr.networks import Reading, read_strip
from engine.reading.ocr.picture import INK, find_skew, straightened, take_rules, whitened
from engine.reading.ocr.strips import PixelBox, find_strips, strip_picture

PIXELS_ON_LONG_SIDE = 2340  # 200 dpi on A4
_POINTS_ON_LONG_SIDE = 842  # Scanners give pages any size; layout is judged as if it were A4.
_LEAST_CONFIDENCE = 0.55
_FALSE_SPACE = re.compile(r"(?<![!-~]) | (?![!-~])")


def read_scan(picture: np.ndarray, number: int) -> Page:
    """`picture` is RGB, in any of the four orientations."""
    scale = max(picture.shape) / _POINTS_ON_LONG_SIDE
    grey = whitened(picture, scale)
    skew = find_skew(grey)
    grey = straightened(grey, skew)
    attempts = []
    first = 1 if _is_sideways(grey, scale) else 0
    for turns in (first, first + 2, 1 - first, 3 - first):
        turned = np.rot90(grey, turns).copy()
        across, down = take_rules(turned, scale)
        strips = find_strips(turned, down, scale)
        attempts.append((_legibility(turned, strips), turns, turned, strips, across, down))
        if attempts[-1][0] > 0.9:
            break
    _, turns, grey, strips, across, down = max(attempts, key=lambda attempt: attempt[0])
    page = Page(number, grey.shape[1] / scale, grey.shape[0] / scale, turns, skew)
    page.across, page.down = ([Rule(*(value / scale for value in rule)) for rule in rules] for rules in (across, down))
    _add_runs(page, grey, strips, scale)
    return page


def add_outlined_text(page: Page, picture: np.ndarray, outlines: list[Box]) -> None:
    """Read the places, in points, where a page with a text layer draws letters as shapes."""
    scale = max(picture.shape) / max(page.width, page.height)
    whole = np.rot90(picture.min(axis=2), page.turns)
    grey = np.full(whole.shape, 255, np.uint8)
    for left, top, right, bottom in outlines:
        place = np.s_[
            max(0, int(top * scale)) : int(bottom * scale) + 1, max(0, int(left * scale)) : int(right * scale) + 1
        ]
        grey[place] = whole[place]
    for run in page.runs:
        grey[int(run.top * scale) : int(run.bottom * scale) + 1, int(run.left * scale) : int(run.right * scale)] = 255
    _add_runs(page, grey, find_strips(grey, [], scale), scale)


def _is_sideways(grey: np.ndarray, scale: float) -> bool:
    """Level print leaves white rows between its lines, in any patch of the page; sideways print, white columns."""
    side = round(60 * scale)
    rows, columns = grey.shape[0] // side, grey.shape[1] // side
    patches = (grey[: rows * side, : columns * side] < INK).reshape(rows, side, columns, side)
    inked = patches.mean(axis=(1, 3)) > 0.03
    white_rows, white_columns = (patches.sum(axis=3) < 6).sum(axis=1), (patches.sum(axis=1) < 6).sum(axis=2)
    return bool(white_columns[inked].sum() > white_rows[inked].sum())


def _legibility(grey: np.ndarray, strips: list[PixelBox]) -> float:
    """How surely the openings of the longest lines are read; a blank page counts as read."""
    readings = []
    for left, top, right, bottom in sorted(strips, key=lambda box: box[0] - box[2])[:3]:
        opening = left, top, min(right, left + 8 * (bottom - top)), bottom
        readings.append(read_strip(strip_picture(grey, opening, 0)[0]))
    if not readings:
        return 1.0
    return median(reading.confidence * (1.0 if len(reading.text) > 2 else 0.8) for reading in readings)


def _add_runs(page: Page, grey: np.ndarray, strips: list[PixelBox], scale: float) -> None:
    heights = [bottom - top for left, top, right, bottom in strips for _ in range(1 + (right - left) // 100)]
    usual = median(heights) if heights else 0
    for box in strips:
        strip, margin = strip_picture(grey, box, usual)
        reading = read_strip(strip)
        if reading.text.strip() and reading.confidence >= _LEAST_CONFIDENCE:
            page.runs.append(
                _run(
                    page, reading, box, [box[0] - margin + at * strip.shape[1] for at in reading.centres], usual, scale
                )
            )


def _run(page: Page, reading: Reading, box: PixelBox, centres: list[float], usual: float, scale: float) -> Line:
    left, top, right, bottom = box
    size = 1.06 * (usual if bottom - top < 1.25 * usual else bottom - top)  # Ink is a little smaller than its em.
    false = {found.start() for found in _FALSE_SPACE.finditer(reading.text)}
    placed = [pair for index, pair in enumerate(zip(reading.text, centres, strict=True)) if index not in false]
    text = "".join(char for char, _ in placed)
    # Full-width punctuation inks only half of its em.
    start = left - (0.6 * size if text[0] in "（《【" else 0)
    end = right + (0.6 * size if text[-1] in "，。；、：）》】" else 0)
    lefts = [start, *(max(left, centre - size * (0.25 if char.isascii() else 0.5)) for char, centre in placed[1:])]
    middle = (top + bottom) / 2
    lefts = sorted(at / scale for at in lefts)
    return Line(text, lefts, (middle - size / 2) / scale, end / scale, (middle + size / 2) / scale, page, from_ocr=True)
