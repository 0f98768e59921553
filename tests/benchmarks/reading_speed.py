"""Reading alone: more and more pages of a tender, a scanned page beside RapidOCR's own pipeline, and a DOC file."""

import numpy as np
import pypdfium2

from engine.reading import read_document
from engine.reading.converter import find_converter
from engine.reading.ocr import check_ocr
from tests.benchmarks.harness import Timing, timed
from tests.pdfs import pdf, table
from tests.scans import pdf_of, scan_of


def table_page():
    clauses = "1、叶轮经过动平衡试验，轴承使用寿命不低于两万小时，机械密封不得有可见泄漏。\n2、流量：≥120m3/h"
    rows = [[str(number), "离心泵", clauses] for number in range(1, 13)]
    return pdf([table([70, 110, 165, 525], range(80, 741, 55), rows)])


def write_pages(source, count, path):
    """The source's pages, from the first again when they run out."""
    made = pypdfium2.PdfDocument.new()
    made.import_pages(source, [index % len(source) for index in range(count)])
    made.save(path)


def run(data, scratch):
    path = scratch / "reading.pdf"
    longest = max(map(pypdfium2.PdfDocument, (data / "tenders/documents").glob("*.pdf")), key=len)
    path.write_bytes(table_page())
    read_document(path)  # Loads the libraries.
    for size, pages in (("small", 10), ("usual", 100), ("large", 1000)):
        write_pages(longest, pages, path)
        seconds, _ = timed(lambda: read_document(path, ocr=False))
        yield Timing("Lay out a PDF", f"{size}: {pages} pages", "engine", seconds, f"{pages / seconds:.0f} pages/s")

    from rapidocr import RapidOCR

    scan = scan_of(table_page(), 1, 1.0)
    path.write_bytes(pdf_of([scan]))
    check_ocr()
    ours, document = timed(lambda: read_document(path))
    size = f"1 page, {len(document.text)} characters"
    yield Timing("OCR, table included", size, "engine", ours)
    defaults = RapidOCR(params={"Global.log_level": "error"})
    theirs, _ = timed(lambda: defaults(np.asarray(scan)))
    yield Timing("OCR, text only", size, "RapidOCR's defaults", theirs, f"{theirs / ours:.1f} times ours")

    if converter := find_converter():
        file = min((data / "tenders/documents").glob("*.doc"))
        yield Timing("Read a DOC file", "1 tender", "engine", timed(lambda: read_document(file))[0], converter.name)
