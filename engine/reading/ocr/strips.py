"""Cutting a level page into strips that each hold one line of one cell."""

from itertools import pairwise

import cv2
import numpy as np

from engine.reading.layout.page import Rule
from engine.reading.ocr.networks import find_text

PixelBox = tuple[int, int, int, int]

_THIN_INK = 190


def find_strips(grey: np.ndarray, down: list[Rule], scale: float) -> list[PixelBox]:
    """Boxes tight around their ink."""
    ink = (grey < _THIN_INK) & (cv2.blur(grey, (3, 3)) < 220)  # hairline strokes, but not lone specks
    strips = []
    for box in sorted(find_text(grey), key=lambda box: box[0] - box[2]):
        for left, top, right, bottom in _cut(_widened(box, ink), ink, down, scale):
            strips.append((left, top, right, bottom))
            ink[top:bottom, left:right] = False  # so that no ink is read twice
    return strips + _missed(ink, strips, down, scale)


def _widened(box: PixelBox, ink: np.ndarray) -> PixelBox:
    """Over the ink that adjoins it: the detector often stops short of an opening 一 or a closing stop."""
    left, top, right, bottom = box
    trim = (bottom - top) // 4
    for start, end in stretches(ink[top + trim : bottom - trim].sum(axis=0), 0.5 * (bottom - top)):
        if start < right and end > left:
            left, right = min(left, start), max(right, end)
    return left, top, right, bottom


def _cut(box: PixelBox, ink: np.ndarray, down: list[Rule], scale: float) -> list[PixelBox]:
    """The detector runs over borders and wide gaps, and takes a column of single characters for one line."""
    left, top, right, bottom = box
    borders = sorted(round(at) for at, start, end in down if left < at < right and start < (top + bottom) / 2 < end)
    pieces = []
    for x0, x1 in pairwise([left, *borders, right]):
        for y0, y1 in _lines(ink[top:bottom, x0:x1].sum(axis=1), scale):
            for start, end in stretches(ink[top + y0 : top + y1, x0:x1].sum(axis=0), 1.6 * max(y1 - y0, 8 * scale)):
                if max(end - start, y1 - y0) > 4 * scale:
                    pieces.append((x0 + start, top + y0, x0 + end, top + y1))
    return pieces


def _lines(profile: np.ndarray, scale: float) -> list[tuple[int, int]]:
    """The bands of inked rows, less the slivers of neighbouring lines at the edges."""
    bands = stretches(profile, 1)
    if len(bands) > 1:
        bands = [(a, b) for a, b in bands if b - a > 6 * scale or (a > 0 and b < len(profile))]
    lines: list[tuple[int, int]] = []
    for start, end in bands:
        if lines and min(end - start, lines[-1][1] - lines[-1][0]) < 6 * scale and end - lines[-1][0] < 16 * scale:
            lines[-1] = lines[-1][0], end  # the strokes of 三 or ≥
        else:
            lines.append((start, end))
    return lines


def stretches(inked: np.ndarray, gap: float) -> list[tuple[int, int]]:
    """The start and end of each inked stretch, bridging blanks of up to `gap`."""
    at = np.flatnonzero(inked)
    if not len(at):
        return []
    breaks = np.flatnonzero(np.diff(at) > gap)
    return list(zip(at[np.r_[0, breaks + 1]].tolist(), (at[np.r_[breaks, -1]] + 1).tolist(), strict=True))


def _missed(ink: np.ndarray, strips: list[PixelBox], down: list[Rule], scale: float) -> list[PixelBox]:
    """Ink of a character's height that is left over: the detector overlooks a lone digit, or a ★ before a line."""
    words = cv2.dilate(ink.astype(np.uint8), np.ones((round(scale) | 1, round(3 * scale) | 1), np.uint8))
    missed = []
    for x, y, width, height, _ in cv2.connectedComponentsWithStats(words)[2][1:].tolist():
        if 5.5 * scale < height < 18 * scale:
            missed += _cut((x, max(0, y - 1), x + width, y + height + 1), ink, down, scale)
    return missed[: 20 + len(strips)]  # More than that is a photograph.


def strip_picture(grey: np.ndarray, box: PixelBox, line_height: float) -> tuple[np.ndarray, int]:
    """The box's ink with the white margin that the recogniser expects, and the margin's width."""
    left, top, right, bottom = box
    height = max(bottom - top, 0.85 * line_height)
    above, beside = round((1.3 * height - (bottom - top)) / 2), round(0.35 * height)
    inked = grey[max(0, top - 1) : bottom + 1, max(0, left - 1) : right + 1]
    return np.pad(inked, ((above, above), (beside, beside)), constant_values=255), beside + 1
