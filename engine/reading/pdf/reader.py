"""A PDF file into a Document: each page by its text layer, its layout, or OCR."""

import re
from collections.abc import Callable
from datetime import date
from pathlib import Path

import pypdfium2

from engine.progress import Progress
from engine.reading import limits
from engine.reading.document import Block, Document
from engine.reading.layout.blocks import lay_out
from engine.reading.layout.furniture import edge_lines
from engine.reading.layout.page import Page
from engine.reading.pdf import text_layer
from engine.reading.pdf.drawings import add_rules
from engine.reading.pdf.frame import upright
from engine.reading.pdf.glyphs import add_runs, text_turns
from engine.reading.pdf.pdfium import LOCK, open_page, open_pdf
from engine.reading.pdf.plain import plain_paragraphs


def read_pdf(
    path: Path, ocr: bool, choose_pages: Callable[[list[str]], set[int]] | None, progress: Progress
) -> Document:
    with open_pdf(path) as pdf:
        with LOCK:
            count, created = len(pdf), _date(pdf.get_metadata_value("CreationDate"))
        limits.check_pages(count)
        texts, pages, unread = _survey(pdf, count, with_layout=choose_pages is None)
        if ocr:
            for done, number in enumerate(unread):
                progress(done, len(unread), f"正在识别第 {number} 页")
                pages[number] = _recognize(pdf, number)
                texts[number - 1] = "\n".join(run.text for run in pages[number].runs)
            unread = []
        if choose_pages:
            for number in sorted(choose_pages(texts).intersection(range(1, count + 1)).difference(pages, unread)):
                with open_page(pdf, number) as source:
                    pages[number] = _layout(source, source.get_textpage(), number)
    edges = [edge_lines(text) for text in texts]
    laid_out = lay_out([pages[number] for number in sorted(pages)], edges)
    blocks: list[Block] = []
    for number, text in enumerate(texts, 1):
        blocks += laid_out.get(number, []) if number in pages else plain_paragraphs(text, number, edges)
    return Document("pdf", blocks, count, created, unread)


def _survey(pdf: pypdfium2.PdfDocument, count: int, with_layout: bool) -> tuple[list[str], dict[int, Page], list[int]]:
    """Each page's bare text, its layout if wanted, and the pages that only OCR can read."""
    texts, pages, garbled, pictured = [], {}, [], []
    for number in range(1, count + 1):
        with open_page(pdf, number) as source:
            textpage = source.get_textpage()
            texts.append(text_layer.bare_text(textpage))
            if text_layer.is_garbled(texts[-1]):
                garbled.append(number)
                continue
            if text_layer.may_be_scan(source, texts[-1]):
                pictured.append(number)
            if with_layout:
                pages[number] = _layout(source, textpage, number)
    if 2 * len(pictured) <= count:  # In a file that is mostly text, a picture may be just a picture.
        pictured = [number for number in pictured if _shows_writing(pdf, number)]
    unread = sorted(garbled + pictured)
    for number in unread:
        texts[number - 1] = ""
        pages.pop(number, None)
    return texts, pages, unread


def _shows_writing(pdf: pypdfium2.PdfDocument, number: int) -> bool:
    with open_page(pdf, number) as source:
        return text_layer.shows_writing(source)


def _layout(source: pypdfium2.PdfPage, textpage: pypdfium2.PdfTextPage, number: int) -> Page:
    rotation = source.get_rotation() // 90
    turns = text_turns(textpage)
    turns = rotation if turns is None else turns
    left, bottom, right, top = box = source.get_bbox()
    width, height = (top - bottom, right - left) if turns % 2 else (right - left, top - bottom)
    page = Page(number, max(1.0, width), max(1.0, height), turns=(rotation - turns) % 4)
    frame = upright(box, turns)
    add_rules(source, frame, page)
    add_runs(textpage, frame, page)
    return page


def _recognize(pdf: pypdfium2.PdfDocument, number: int) -> Page:
    from engine.reading.ocr.scan import PIXELS_ON_LONG_SIDE, read_scan
    from engine.reading.pdf.render import picture_of

    with open_page(pdf, number) as source:
        picture = picture_of(source, PIXELS_ON_LONG_SIDE / max(source.get_size()), annotations=False)
    return read_scan(picture, number)


def _date(stamp: str) -> date | None:
    found = re.search(r"\d{8}", stamp)
    try:
        return date.fromisoformat(found[0]) if found else None
    except ValueError:
        return None
