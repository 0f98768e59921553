"""Painting laid-out pages onto a PDF or a printer, and writing a Printable in the format of a file's suffix."""

import re
from functools import cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPointF, Qt
from PySide6.QtGui import QColor, QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter, QPen

from engine.errors import FanbenError
from engine.export.printable import Printable
from engine.files import replacing
from engine.progress import Progress, no_progress
from engine.text import mend_radicals
from widgets.common.charts import chart_png
from widgets.common.pagination import UNITS_PER_MM, Face, Mark, paginate

FORMATS = {".docx": "Word 文档", ".pdf": "PDF 文件", ".xlsx": "Excel 工作簿"}
_TEXT_MAP = re.compile(rb"> \[(?:<[0-9A-F]{4}> ?)+\]")
_RADICAL_CODE = re.compile(rb"<(2[EF][0-9A-F]{2})>")


def save_printable(
    printable: Printable, path: Path, *, letterhead: Path | None = None, progress: Progress = no_progress
) -> None:
    match path.suffix.lower():
        case ".docx":
            from engine.export.word import write_docx

            write_docx(printable, path, chart_png, letterhead, progress)
        case ".xlsx":
            from engine.export.excel import write_xlsx

            write_xlsx(printable, path, chart_png, progress)
        case ".pdf":
            _write_pdf(printable, path, progress)
        case _:
            raise FanbenError(f"不能导出为这种格式：{path.name}。文件名请以 {'、'.join(FORMATS)} 结尾")


def page_layout(printable: Printable) -> QPageLayout:
    orientation = QPageLayout.Orientation.Landscape if printable.landscape else QPageLayout.Orientation.Portrait
    return QPageLayout(QPageSize(QPageSize.PageSizeId.A4), orientation, QMarginsF())


def paint_pages(
    printable: Printable, pages: list[list[Mark]], device: QPagedPaintDevice, progress: Progress = no_progress
) -> None:
    """Scaled to fit, should the user choose other paper."""
    width, height = (side * UNITS_PER_MM for side in printable.page_mm)
    font = cache(Face.font)
    rule = QPen(QColor("#666666"), 5)
    painter = QPainter()
    if not painter.begin(device):
        raise FanbenError("无法开始打印，请检查打印机或要写入的文件")
    try:
        scale = min(device.width() / width, device.height() / height)
        painter.scale(scale, scale)
        for done, page in enumerate(pages):
            progress(done, len(pages), "正在生成页面")
            if done:
                device.newPage()
            for mark in page:
                if mark.fill:
                    painter.fillRect(mark.box, QColor(f"#{mark.fill}"))
                if mark.ruled:
                    painter.setPen(rule)
                    painter.drawRect(mark.box)
                if mark.face:
                    painter.setPen(Qt.GlobalColor.black)
                    painter.setFont(font(mark.face))
                    painter.drawText(QPointF(mark.box.left(), mark.box.center().y() + 0.37 * mark.face.size), mark.text)
                if mark.image:
                    painter.drawImage(mark.box, mark.image)
    finally:
        painter.end()


def _write_pdf(printable: Printable, path: Path, progress: Progress) -> None:
    buffer = QBuffer()  # QPdfWriter says nothing of a full disk; Python's write does.
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(printable.title)
    writer.setResolution(720)
    writer.setPageLayout(page_layout(printable))
    paint_pages(printable, paginate(printable, progress), writer, progress)
    with replacing(path) as partial:
        partial.write_bytes(searchable(bytes(buffer.data().data())))


def searchable(pdf: bytes) -> bytes:
    """Where a font draws 一 and the radical ⼀ with one glyph, Qt records the radical, and a search finds nothing."""

    def mend(code: re.Match[bytes]) -> bytes:
        ideograph = ord(mend_radicals(chr(int(code[1], 16))))
        return b"<%04X>" % ideograph if ideograph <= 0xFFFF else code[0]

    return _TEXT_MAP.sub(lambda listed: _RADICAL_CODE.sub(mend, listed[0]), pdf)
