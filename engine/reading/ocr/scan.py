"""A picture of a page into its text and ruling lines."""

from itertools import pairwise
from statistics import median

import numpy as np

from engine.reading.document import Box
from engine.reading.layout.page import Line, Page, Rule
from engine.reading.ocr.networks import Reading, read_strip
from engine.reading.ocr.picture import INK, find_skew, straightened, take_rules, whitened
from engine.reading.ocr.strips import PixelBox, find_strips, stretches, strip_picture

PIXELS_ON_LONG_SIDE = 2340  # 200 dpi on A4
_POINTS_ON_LONG_SIDE = 842  # Scanners give pages any size; layout is judged as if it were A4.
_LEAST_CONFIDENCE = 0.55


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
        if not reading.text.strip() or reading.confidence < _LEAST_CONFIDENCE:
            continue
        left, top, right, bottom = box
        size = 1.06 * (usual if bottom - top < 1.25 * usual else bottom - top)  # Ink is a little smaller than its em.
        placed = _spaced(reading, strip, size)
        text = "".join(char for _, char in placed)
        # Full-width punctuation inks only half of its em.
        start = left - (0.6 * size if text[0] in "（《【" else 0)
        end = right + (0.6 * size if text[-1] in "，。；、：）》】" else 0)
        insets = (centre - margin - size * (0.25 if char.isascii() else 0.5) for centre, char in placed[1:])
        lefts = sorted(at / scale for at in (start, *(left + max(0, inset) for inset in insets)))
        top_of_em, bottom_of_em = ((top + bottom + side * size) / 2 / scale for side in (-1, 1))
        page.runs.append(Line(text, lefts, top_of_em, end / scale, bottom_of_em, page, from_ocr=True))


def _spaced(reading: Reading, strip: np.ndarray, size: float) -> list[tuple[float, str]]:
    """Each character with its centre. The recogniser is trusted on spaces only in Latin text; elsewhere the ink is."""
    gaps = [(end + start) / 2 for (_, end), (start, _) in pairwise(stretches((strip < INK).sum(axis=0), 0.58 * size))]
    placed: list[tuple[float, str]] = []
    space_read = False
    for char, fraction in zip(reading.text, reading.centres, strict=True):
        centre = fraction * strip.shape[1]
        if placed and not char.isspace():
            before, previous = placed[-1]
            latin = previous.isascii() and char.isascii()
            parted = previous.isalnum() and (char.isalnum() or char in "★▲") and any(before < x < centre for x in gaps)
            if space_read if latin else parted:
                placed.append(((before + centre) / 2, " "))
        space_read = char.isspace()
        if not space_read:
            placed.append((centre, char))
    return placed
