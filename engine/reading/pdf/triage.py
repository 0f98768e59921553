"""Which pages hold print that their text layer lacks."""

from enum import Enum, auto

import numpy as np
import pypdfium2
import pypdfium2.raw as raw

from engine.reading.pdf.drawings import outlined_letters, pictured_share
from engine.reading.pdf.frame import upright
from engine.reading.pdf.render import picture_of
from engine.reading.pdf.text_layer import is_garbled, is_invisible

_FEW_CHARACTERS = 300  # what a header and a watermark can add to a scan
_FEW_OBJECTS = 250
_MARGIN = 0.09  # of the page's height, where a logo is no letter


class Lack(Enum):
    GARBLED = auto()
    PICTURED = auto()  # a scan, or just a picture
    OUTLINED = auto()  # some lines are drawn as shapes
    REDRAWN = auto()  # all outlines, or a scan whose hidden text says nothing of its tables


def find_lack(page: pypdfium2.PdfPage, textpage: pypdfium2.PdfTextPage, text: str) -> Lack | None:
    if is_garbled(text):
        return Lack.GARBLED
    if is_invisible(textpage) and pictured_share(page) > 0.6:
        return Lack.REDRAWN
    sparse = len(text) < _FEW_CHARACTERS
    if sparse and pictured_share(page) > (0.2 if len(text) < 100 else 0.6):
        return Lack.PICTURED
    # A page with an object for each character has no outlines, and would be slow to search.
    if raw.FPDFPage_CountObjects(page) < max(_FEW_OBJECTS, 0.8 * len(text)) or len(text) < 50:
        height = page.get_height()
        outlines = outlined_letters(page, upright(page.get_bbox(), page.get_rotation() // 90))
        ems = sum((x1 - x0) / (y1 - y0) for x0, y0, x1, y1 in outlines if _MARGIN < y1 / height < 1 - _MARGIN)
        if ems >= 2:
            return Lack.REDRAWN if len(text) < 50 < ems else Lack.OUTLINED
    return None


def shows_more_writing(page: pypdfium2.PdfPage, text: str) -> bool:
    """Whether the page looks like more lines of print than its text has, and not like a photograph or a drawing."""
    grey = picture_of(page, 700 / max(page.get_size()), annotations=False).min(axis=2)
    paper = np.median(grey)
    ink = grey < 0.82 * paper
    if paper < 150:
        return False
    lines = max(map(_count_lines, (ink, ink.T)))
    return lines >= 4 + min(text.count("\n") + 1, len(text) // 12)


def _count_lines(ink: np.ndarray) -> int:
    counts = []
    for band in np.array_split(ink, 8, axis=1)[1:-1]:  # narrow enough for a skewed line to stay one line
        busy = (band[:, 1:] != band[:, :-1]).sum(axis=1) >= 7
        heights = np.diff(np.flatnonzero(np.diff(busy, prepend=False, append=False)))[::2]
        counts.append(int(((heights >= 5) & (heights <= 18)).sum()))
    return max(counts)
