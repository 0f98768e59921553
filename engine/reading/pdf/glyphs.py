"""The characters of a PDF page, as runs of text with their places."""

import ctypes
import math
from collections import Counter, deque
from itertools import pairwise, repeat
from typing import Any

import numpy as np
import pypdfium2
import pypdfium2.raw as raw

from engine.reading.layout.lines import WIDE_GAP
from engine.reading.layout.page import Line, Page
from engine.reading.pdf.frame import Matrix
from engine.reading.pdf.pdfium import Handle, unchecked
from engine.reading.pdf.text_layer import characters

_get_box = unchecked(raw.FPDFText_GetLooseCharBox)
_get_matrix = unchecked(raw.FPDFText_GetMatrix)
_get_origin = unchecked(raw.FPDFText_GetCharOrigin)
_get_fill = unchecked(raw.FPDFText_GetFillColor)
_get_font = unchecked(raw.FPDFText_GetFontInfo, ctypes.c_ulong)
_font_size = unchecked(raw.FPDFText_GetFontSize, ctypes.c_double)
_text_object = unchecked(raw.FPDFText_GetTextObject, Handle)
_render_mode = unchecked(raw.FPDFTextObj_GetTextRenderMode)

# Results land in these; the PDFium lock keeps them to one thread.
_BATCH = 2048
_boxes = (ctypes.c_float * (4 * _BATCH))()
_box_slots = [ctypes.byref(_boxes, 16 * index) for index in range(_BATCH)]
_matrix, _origin, _colour = (ctypes.c_float * 6)(), (ctypes.c_double * 2)(), (ctypes.c_uint * 4)()
_origin_slots = [ctypes.byref(_origin, 8 * index) for index in range(2)]
_colour_slots = [ctypes.byref(_colour, 4 * index) for index in range(4)]
_font_name = ctypes.create_string_buffer(128)
_font_name_size = ctypes.c_ulong(128)

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LEVEL = 0.04  # radians; text tilted further is a watermark or a seal


def text_turns(textpage: pypdfium2.PdfTextPage) -> int | None:
    """The quarter turns anticlockwise at which most of the text runs; None if none of it is square to the page."""
    count = textpage.count_chars()
    votes: Counter[int] = Counter()
    for index in range(0, count, count // 15 + 1):
        if _text_object(textpage.raw, index) and _get_matrix(textpage.raw, index, _matrix):
            quarters = math.atan2(_matrix[1], _matrix[0]) / (math.pi / 2)
            if abs(quarters - round(quarters)) < _LEVEL:
                votes[round(quarters) % 4] += 1
    return votes.most_common(1)[0][0] if votes else None


def add_runs(textpage: pypdfium2.PdfTextPage, frame: Matrix, page: Page) -> None:
    """Add the page's text, but for watermarks. Its rules must be there already."""
    codes: np.ndarray = np.frombuffer(characters(textpage).encode("utf-32-le"), np.uint32)
    blank = (codes <= 32) | (codes == 0xA0) | (codes == 0x3000)
    indexes: np.ndarray = np.flatnonzero(~blank)
    if not len(indexes):
        return
    left, top, right, bottom = _upright_boxes(textpage.raw, indexes.tolist(), frame)
    spaced, codes = blank[indexes - 1], codes[indexes]
    height = bottom - top

    twice = np.zeros(len(codes), bool)
    twice[1:] = (codes[1:] == codes[:-1]) & (abs(np.diff(left)) + abs(np.diff(top)) < 0.3 * (right - left)[1:])
    keep = ~twice & (right > 0) & (left < page.width) & (bottom > 0) & (top < page.height)
    doubled = np.roll(twice, -1)
    if not keep.all():
        columns = (codes, indexes, spaced, doubled, left, top, right, bottom, height)
        codes, indexes, spaced, doubled, left, top, right, bottom, height = (column[keep] for column in columns)
        if not len(codes):
            return

    gap = left[1:] - right[:-1]
    lower, taller = np.minimum(height[1:], height[:-1]), np.maximum(height[1:], height[:-1])
    shared = np.minimum(bottom[1:], bottom[:-1]) - np.maximum(top[1:], top[:-1])
    breaks = (shared < 0.45 * lower) | (left[1:] < left[:-1] - 0.1 * lower) | (gap > 0.7 * WIDE_GAP * lower)
    breaks |= taller > 2.2 * lower
    smaller = ~breaks & (height[1:] < 0.8 * height[:-1]) & (bottom[:-1] - bottom[1:] > 0.25 * height[:-1])
    for first in (np.flatnonzero(smaller & (codes[1:] <= ord("9"))) + 1).tolist():
        # Boxes differ from font to font, so only the baseline tells whether a digit is raised.
        before, own = (_baseline(textpage.raw, indexes.item(index), frame) for index in (first - 1, first))
        if before - own > 0.1 * height[first - 1]:
            _raise_exponent(codes, bottom, first)
    # Typesetters open a quarter of an em between Chinese and Latin text, which is not a space that was written.
    latin = codes < 0x2000
    spaces = ~breaks & spaced[1:] & (gap > np.where(latin[1:] & latin[:-1], 0.1, 0.36) * lower)

    starts = [0, *(np.flatnonzero(breaks) + 1).tolist(), len(codes)]
    at = np.flatnonzero(spaces) + 1
    text = np.insert(codes, at, 32).tobytes().decode("utf-32-le")
    lefts = np.insert(left, at, right[at - 1]).tolist()
    offsets = (starts + np.searchsorted(at, starts)).tolist()
    for (start, end), (first, last) in zip(pairwise(starts), pairwise(offsets), strict=True):
        sample = (start + end) // 2
        if height[sample] < 0.8 * height[start]:
            sample = start
        run = Line(
            text[first:last], lefts[first:last], top.item(sample), right.item(end - 1), bottom.item(sample), page
        )
        pale = _is_pale(textpage.raw, indexes.item(start)) and _is_pale(textpage.raw, indexes.item(end - 1))
        if not pale and _set_type(run, textpage.raw, indexes.item(sample), frame):
            run.bold |= doubled.item(sample)
            page.runs.append(run)


def _upright_boxes(textpage: Any, indexes: list[int], frame: Matrix) -> tuple[np.ndarray, ...]:
    batches = []
    for start in range(0, len(indexes), _BATCH):
        batch = indexes[start : start + _BATCH]
        deque(map(_get_box, repeat(textpage), batch, _box_slots), maxlen=0)
        batches.append(np.ctypeslib.as_array(_boxes)[: 4 * len(batch)].astype(float))
    boxes = np.concatenate(batches).reshape(-1, 4)
    xs, ys = boxes[:, 0::2], boxes[:, 1::2]
    (x0, x1), (y0, y1) = (frame.a * xs + frame.c * ys + frame.e).T, (frame.b * xs + frame.d * ys + frame.f).T
    return np.minimum(x0, x1), np.minimum(y0, y1), np.maximum(x0, x1), np.maximum(y0, y1)


def _raise_exponent(codes: np.ndarray, bottom: np.ndarray, first: int) -> None:
    """Write small raised digits as superscripts, so that 10⁶ does not become 106."""
    for index in range(first, min(first + 4, len(codes))):
        if abs(bottom[index] - bottom[first]) > 0.5 or codes[index] not in _RAISED:
            break
        codes[index] = _RAISED[codes[index]]


def _baseline(textpage: Any, index: int, frame: Matrix) -> float:
    _get_origin(textpage, index, *_origin_slots)
    return frame.apply(_origin[0], _origin[1])[1]


def _is_pale(textpage: Any, index: int) -> bool:
    """As a watermark is. White is not: it is the text of a dark header row."""
    known = _get_fill(textpage, index, *_colour_slots)
    red, green, blue, opacity = _colour
    return bool(known) and (0 < opacity < 140 or 170 < min(red, green, blue) < 240)


def _set_type(run: Line, textpage: Any, index: int, frame: Matrix) -> bool:
    """Give the run the size, baseline and weight of one of its characters. False if it is not part of the text."""
    _get_matrix(textpage, index, _matrix)
    a, b, c, d = _matrix[:4]
    tilt = abs(math.atan2(frame.b * a + frame.d * b, frame.a * a + frame.c * b))
    if tilt > _LEVEL:
        # Sideways text belongs to the document inside a table; in the margin it is a stamp.
        in_table = any(start < run.middle < end and at < run.left for at, start, end in run.page.down)
        return abs(tilt - math.pi / 2) < _LEVEL and in_table and any(at > run.right for at, _, _ in run.page.down)
    size = abs(_font_size(textpage, index) * (a * d - b * c)) / (math.hypot(a, b) or 1)
    if (
        0.4 * run.size < size < 2 * run.size
    ):  # Otherwise the font's own scale is unusual, and its box is the better guide.
        baseline = _baseline(textpage, index, frame)
        run.top, run.bottom = baseline - 0.88 * size, baseline + 0.12 * size
    _font_name[0] = b"\0"
    _get_font(textpage, index, _font_name, _font_name_size, None)
    outlined = _render_mode(_text_object(textpage, index)) == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
    run.bold = outlined or b"Bold" in _font_name.value
    return True
