"""The ruling lines and pictures of a PDF page."""

import ctypes
from collections.abc import Iterator
from itertools import pairwise, repeat
from typing import Any

import pypdfium2
import pypdfium2.raw as raw

from engine.reading.document import Box
from engine.reading.layout.page import Page, Rule
from engine.reading.pdf.frame import Matrix
from engine.reading.pdf.pdfium import Handle, unchecked

_THICKEST_RULE = 3.2  # a thicker filled shape is shading
_SHORTEST_RULE = 3.0
_DEEPEST_FORM = 8
_MOST_SEGMENTS = 5000
_FEWEST_LETTER_SEGMENTS = 20

_page_object = unchecked(raw.FPDFPage_GetObject, Handle)
_form_object = unchecked(raw.FPDFFormObj_GetObject, Handle)
_count_form_objects = unchecked(raw.FPDFFormObj_CountObjects)
_kind = unchecked(raw.FPDFPageObj_GetType)
_get_matrix = unchecked(raw.FPDFPageObj_GetMatrix)
_get_bounds = unchecked(raw.FPDFPageObj_GetBounds)
_get_draw_mode = unchecked(raw.FPDFPath_GetDrawMode)
_get_fill = unchecked(raw.FPDFPageObj_GetFillColor)
_get_stroke = unchecked(raw.FPDFPageObj_GetStrokeColor)
_count_segments = unchecked(raw.FPDFPath_CountSegments)
_segment = unchecked(raw.FPDFPath_GetPathSegment, Handle)
_segment_kind = unchecked(raw.FPDFPathSegment_GetType)
_segment_point = unchecked(raw.FPDFPathSegment_GetPoint)

# Results land in these; the PDFium lock keeps them to one thread.
_floats, _ints = (ctypes.c_float * 6)(), (ctypes.c_int * 4)()
_float_slots = [ctypes.byref(_floats, 4 * index) for index in range(4)]
_int_slots = [ctypes.byref(_ints, 4 * index) for index in range(4)]

Point = tuple[float, float]


def _objects(page: pypdfium2.PdfPage, wanted: int, frame: Matrix) -> Iterator[tuple[Handle, Matrix]]:
    """The objects of one kind, those inside forms too, each with the matrix of the space that it stands in."""
    pending: list[tuple[Any, Any, int, Matrix, int]] = [
        (_page_object, page.raw, raw.FPDFPage_CountObjects(page), frame, 0)
    ]
    while pending:
        get, parent, count, matrix, depth = pending.pop()
        handles = list(map(get, repeat(parent), range(count)))
        for handle, kind in zip(handles, map(_kind, handles), strict=True):
            if kind == wanted:
                yield handle, matrix
            elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
                pending.append((_form_object, handle, _count_form_objects(handle), _inside(handle, matrix), depth + 1))


def _inside(handle: Handle, outer: Matrix) -> Matrix:
    _get_matrix(handle, _floats)
    return Matrix(*_floats).then(outer)


def _bounds(handle: Handle, matrix: Matrix) -> Box:
    _get_bounds(handle, *_float_slots)
    (x0, y0), (x1, y1) = matrix.apply(_floats[0], _floats[1]), matrix.apply(_floats[2], _floats[3])
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def pictured_share(page: pypdfium2.PdfPage) -> float:
    """How much of the page pictures cover."""
    boxes = [_bounds(*found) for found in _objects(page, raw.FPDF_PAGEOBJ_IMAGE, Matrix(1, 0, 0, 1, 0, 0))]
    width, height = page.get_size()
    return sum((right - left) * (bottom - top) for left, top, right, bottom in boxes) / max(1.0, width * height)


def outlined_letters(page: pypdfium2.PdfPage, frame: Matrix) -> list[Box]:
    """Filled shapes of a line's height and a letter's intricacy. Word draws fonts so when it may not embed them."""
    boxes = []
    for path, matrix in _objects(page, raw.FPDF_PAGEOBJ_PATH, frame):
        count = _count_segments(path)
        filled = count >= _FEWEST_LETTER_SEGMENTS and _get_draw_mode(path, *_int_slots[:2]) and _ints[0]
        if filled and _is_lettering(box := _bounds(path, matrix), count):
            boxes.append(box)
    return boxes


def _is_lettering(box: Box, segments: int) -> bool:
    left, top, right, bottom = box
    return 5 < bottom - top < 50 and segments >= max(_FEWEST_LETTER_SEGMENTS, 15 * (right - left) / (bottom - top))


def add_rules(source: pypdfium2.PdfPage, frame: Matrix, page: Page) -> None:
    """Stroked lines and thin filled bars are rules; shading, and lines drawn in white, are not."""
    for path, matrix in _objects(source, raw.FPDF_PAGEOBJ_PATH, frame):
        _get_draw_mode(path, _int_slots[0], _int_slots[1])
        filled, stroked = _ints[0], _ints[1]
        stroked = stroked and _shows(_get_stroke, path)
        if not stroked and not (filled and _shows(_get_fill, path)):
            continue
        box = _bounds(path, matrix)
        if _add_bar(page, *box):
            continue
        count = _count_segments(path)
        if count > _MOST_SEGMENTS or (not stroked and count <= 5) or _is_lettering(box, count):
            continue
        for points in _straight_outlines(path, count, _inside(path, matrix)):
            for part in pairwise(points) if stroked else [points]:
                xs, ys = zip(*part, strict=True)
                _add_bar(page, min(xs), min(ys), max(xs), max(ys))


def _shows(get_colour: Any, path: Handle) -> bool:
    return not get_colour(path, *_int_slots) or (_ints[3] > 40 and _ints[0] + _ints[1] + _ints[2] < 735)


def _add_bar(page: Page, left: float, top: float, right: float, bottom: float) -> bool:
    """Take a thin box as a rule. False if it is not thin."""
    width, height = right - left, bottom - top
    if min(width, height) > _THICKEST_RULE:
        return False
    if width > max(height, _SHORTEST_RULE):
        page.across.append(Rule((top + bottom) / 2, left, right))
    elif height > _SHORTEST_RULE:
        page.down.append(Rule((left + right) / 2, top, bottom))
    return True


def _straight_outlines(path: Handle, count: int, matrix: Matrix) -> list[list[Point]]:
    outlines: list[list[Point]] = []
    for index in range(count):
        segment = _segment(path, index)
        _segment_point(segment, _float_slots[0], _float_slots[1])
        point = matrix.apply(_floats[0], _floats[1])
        if outlines and _segment_kind(segment) == raw.FPDF_SEGMENT_LINETO:
            outlines[-1].append(point)
        else:
            outlines.append([point])
    return [points for points in outlines if len(points) > 1]
