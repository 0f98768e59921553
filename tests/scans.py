"""Scans made from PDF pages: 200 dpi, skewed, blurred, noisy and saved as JPEG."""

import io

import numpy as np
from PIL import Image, ImageFilter

from engine.reading.pdf.render import render_page

DPI = 200


def scan_of(pdf, page, degrees, seed=0):
    """A picture of one page of the PDF's bytes, turned anticlockwise."""
    picture = Image.fromarray(render_page(pdf, page, DPI / 72))
    picture = picture.rotate(degrees, Image.BICUBIC, expand=abs(degrees) > 45, fillcolor="white")
    pixels = np.asarray(picture.filter(ImageFilter.GaussianBlur(0.5)), np.float32) * 0.94
    pixels += np.random.default_rng(seed).normal(0, 5, (*pixels.shape[:2], 1))
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def pdf_of(pictures):
    saved = io.BytesIO()
    pictures[0].save(saved, "PDF", save_all=True, append_images=pictures[1:], resolution=DPI, quality=75)
    return saved.getvalue()
