"""Pictures of PDF pages."""

from typing import TYPE_CHECKING

import pypdfium2

from engine.reading.pdf.pdfium import open_page, open_pdf

if TYPE_CHECKING:
    import numpy as np

_LONGEST_SIDE = 6000  # pixels


def render_page(data: bytes, page: int, scale: float) -> "np.ndarray":
    """Page `page` (1-based) as it is displayed, at `scale` pixels a point: height x width x RGB bytes."""
    with open_pdf(data) as pdf, open_page(pdf, page) as opened:
        return picture_of(opened, scale)


def picture_of(page: pypdfium2.PdfPage, scale: float, annotations: bool = True) -> "np.ndarray":
    scale = min(scale, _LONGEST_SIDE / max(page.get_size()))
    bitmap = page.render(scale=scale, rev_byteorder=True, draw_annots=annotations)
    try:
        return bitmap.to_numpy()[:, :, :3].copy()
    finally:
        bitmap.close()
