"""A PDF file into a Document: each page by its bare text, its layout, or OCR."""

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
from engine.reading.layout.lines import printed_lines, text_as_drawn
from engine.reading.layout.page import Page
from engine.reading.pdf.drawings import add_rules, outlined_letters
from engine.reading.pdf.frame import upright
from engine.reading.pdf.glyphs import add_runs, text_turns
from engine.reading.pdf.pdfium import LOCK, open_page, open_pdf
from engine.reading.pdf.plain import plain_paragraphs
from engine.reading.pdf.render import picture_of
from engine.reading.pdf.text_layer import bare_text, may_be_shuffled
from engine.reading.pdf.triage import Lack, find_lack, shows_more_writing


def read_pdf(
    path: Path, ocr: bool, choose_pages: Callable[[list[str]], set[int]] | None, progress: Progress
) -> Document:
    with open_pdf(path) as pdf:
        with LOCK:
            count, created = len(pdf), _date(pdf.get_metadata_value("CreationDate"))
        limits.check_pages(count)
        texts, pages, lacks = _survey(pdf, count, choose_pages is None, progress)
        for done, (number, lack) in enumerate(lacks.items() if ocr else ()):
            progress(done, len(lacks), f"正在识别第 {number} 页")
            pages[number] = _recognize(pdf, number, lack)
            texts[number - 1] = "\n".join(line.text for line in printed_lines(pages[number].runs))
        if choose_pages:
            for number in sorted(choose_pages(texts).intersection(range(1, count + 1)).difference(pages)):
                if lacks.get(number) is not Lack.GARBLED:
                    with open_page(pdf, number) as source:
                        pages[number] = _layout(source, source.get_textpage(), number)
    edges = [edge_lines(text) for text in texts]
    laid_out = lay_out([pages[number] for number in sorted(pages)], edges)
    blocks: list[Block] = []
    for number, text in enumerate(texts, 1):
        blocks += laid_out.get(number, []) if number in pages else plain_paragraphs(text, number, edges)
    return Document("pdf", blocks, count, created, [] if ocr else list(lacks))


def _survey(
    pdf: pypdfium2.PdfDocument, count: int, with_layout: bool, progress: Progress
) -> tuple[list[str], dict[int, Page], dict[int, Lack]]:
    """Each page's bare text, its layout if wanted, and the pages that need OCR."""
    texts, pages, lacks = [], {}, {}
    shuffled = False  # once one page is, no bare text of this file is trusted
    for number in range(1, count + 1):
        if number % 100 == 0:
            progress(0, 0, f"正在读取第 {number} 页")
        with open_page(pdf, number) as source:
            textpage = source.get_textpage()
            text = bare_text(textpage)
            if lack := find_lack(source, textpage, text):
                lacks[number] = lack
            if lack is Lack.GARBLED:
                text = ""
            elif (doubted := shuffled or may_be_shuffled(text)) or with_layout:
                pages[number] = _layout(source, textpage, number)
                if doubted:
                    bare, text = text, text_as_drawn(pages[number].runs)
                    shuffled = shuffled or _is_reordered(bare, text)
            texts.append(text)
    pictured = [number for number, lack in lacks.items() if lack is Lack.PICTURED]
    if 2 * sum(len(texts[number - 1]) < 30 for number in pictured) <= count:  # not a scanned file
        for number in pictured:
            with open_page(pdf, number) as source:
                if not shows_more_writing(source, texts[number - 1]):
                    del lacks[number]
    return texts, pages, lacks


def _is_reordered(bare: str, placed: str) -> bool:
    flat = "".join(bare.split())
    return sum(line.replace(" ", "") not in flat for line in placed.split("\n")) > max(2, placed.count("\n") / 4)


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


def _recognize(pdf: pypdfium2.PdfDocument, number: int, lack: Lack) -> Page:
    from engine.reading.ocr.scan import PIXELS_ON_LONG_SIDE, add_outlined_text, read_scan

    with open_page(pdf, number) as source:
        picture = picture_of(source, PIXELS_ON_LONG_SIDE / max(source.get_size()), annotations=False)
        if lack is Lack.OUTLINED:
            page = _layout(source, source.get_textpage(), number)
            frame = upright(source.get_bbox(), (source.get_rotation() // 90 - page.turns) % 4)
            outlines = outlined_letters(source, frame)
    if lack is not Lack.OUTLINED:
        return read_scan(picture, number)
    add_outlined_text(page, picture, outlines)
    return page


def _date(stamp: str) -> date | None:
    found = re.search(r"\d{8}", stamp)
    try:
        return date.fromisoformat(found[0]) if found else None
    except ValueError:
        return None
