import io
import math
import socket

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from engine.progress import Cancelled
from engine.reading.ocr import check_ocr
from engine.text import fold
from tests.documents import outline_of
from tests.pdfs import HEIGHT, WIDTH, pdf, prose, table, text
from tests.scans import pdf_of, scan_of

ROWS = [["序号", "名称", "参数"], ["1", "离心泵", "额定流量120"], ["2", "闸阀", "公称压力1.6"]]
PAGE = prose(100, ["一、技术要求", "设备须为全新产品", "随机提供合格证书"]) + table(
    [70, 120, 220, 420], [150, 175, 200, 225], ROWS
)


def folded(outline):
    return fold(outline) if isinstance(outline, str) else [folded(part) for part in outline]


def joined(*files):
    whole, saved = pypdfium2.PdfDocument.new(), io.BytesIO()
    for file in files:
        whole.import_pages(pypdfium2.PdfDocument(file))
    whole.save(saved)
    return saved.getvalue()


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("OCR opened a connection"))


def test_the_models_load_and_read():
    assert "RapidOCR" in check_ocr()


@pytest.mark.parametrize("degrees", [1.5, 88.8, 180.7])
def test_a_skewed_or_turned_scan_gives_its_paragraphs_and_table(read, degrees):
    steps = []
    document = read(pdf_of([scan_of(pdf([PAGE]), 1, degrees)]), ocr=True, progress=lambda *step: steps.append(step))
    assert folded(outline_of(document)) == folded(outline_of(read(pdf([PAGE]))))
    assert all(paragraph.from_ocr for paragraph in document.paragraphs)
    assert (document.unread_pages, [step[:2] for step in steps]) == ([], [(0, 1)])


def test_boxes_lie_on_the_skewed_picture(read):
    left, top, right, bottom = read(pdf_of([scan_of(pdf([PAGE]), 1, 3)]), ocr=True).paragraphs[0].regions[0].box
    x, y, turn = 100 - WIDTH / 2, 96 - HEIGHT / 2, math.radians(3)
    expected = x * math.cos(turn) + y * math.sin(turn), y * math.cos(turn) - x * math.sin(turn)
    assert ((left + right - 1) / 2 * WIDTH, (top + bottom - 1) / 2 * HEIGHT) == pytest.approx(expected, abs=3)


def test_a_seal_and_a_watermark_on_a_scan_are_not_read_but_red_print_is(read):
    seal = f"q 1 0 0 RG 3 w 215 {HEIGHT - 270} 110 110 re S Q\n" + text(230, 255, "合同专用章", 16, style="1 0 0 rg")
    marks = text(100, 330, "仅供投标使用", 50, degrees=35, style="0.85 g") + seal
    red = text(70, 400, "交货时提供检验报告", style="1 0 0 rg")
    document = read(pdf_of([scan_of(pdf([marks + PAGE + red]), 1, -1)]), ocr=True)
    assert folded(outline_of(document)) == folded(outline_of(read(pdf([PAGE + red]))))


def test_without_ocr_only_pages_of_print_are_unread(read):
    photograph = Image.fromarray(np.random.default_rng(0).integers(0, 255, (12, 9, 3), np.uint8)).resize((800, 1100))
    document = read(joined(pdf([PAGE, "", PAGE]), pdf_of([scan_of(pdf([PAGE]), 1, 1), photograph])))
    assert (document.page_count, document.unread_pages) == (5, [4])


def test_a_scanner_s_hidden_text_serves_until_ocr_gives_the_tables(read):
    picture = f"q {WIDTH} 0 0 {HEIGHT} 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID f0> EI Q\n"
    hidden, shown = (read(pdf([picture + f"{mode} Tr\n" + prose(100, ["设备须为全新产品"] * 40)])) for mode in (3, 0))
    assert (hidden.text, hidden.unread_pages, shown.unread_pages) == (shown.text, [1], [])


def test_a_garbled_layer_is_never_taken_for_text(read):
    words = "设备须为全新产品，随机提供合格证书以及使用说明"
    data = pdf([prose(100, [words])], unicode_of={char: chr(0xE000 + n) for n, char in enumerate(words)})
    unread = read(data)
    assert (unread.text, unread.unread_pages) == ("", [1])


def test_ocr_can_be_cancelled(read):
    def cancel(*_):
        raise Cancelled

    with pytest.raises(Cancelled):
        read(pdf_of([scan_of(pdf([PAGE]), 1, 0)]), ocr=True, progress=cancel)


def test_a_heading_drawn_as_outlines_is_read_into_its_place(read, qapp):
    from PySide6.QtGui import QFont, QPainterPath

    font, letters = QFont(), QPainterPath()
    font.setPixelSize(64)
    letters.addText(0, 0, font, "供货范围")
    shape = ""
    for outline in letters.toSubpathPolygons():
        points = [f"{240 + point.x() / 4:.2f} {HEIGHT - 120 - point.y() / 4:.2f}" for point in outline]
        shape += f"{points[0]} m " + " l ".join(points[1:]) + " l h\n"
    data = pdf([shape + "f*\n" + prose(160, ["离心泵两台"])])
    assert (read(data).text, read(data).unread_pages) == ("离心泵两台", [1])
    found = [(paragraph.text, paragraph.from_ocr) for paragraph in read(data, ocr=True).paragraphs]
    assert found == [("供货范围", True), ("离心泵两台", False)]
