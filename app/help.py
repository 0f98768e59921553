"""The help menu's dialogs."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from app.checks import run_checks
from engine.resources import RESOURCES
from widgets.common.controls import column
from widgets.common.table import Column, RowsTable
from widgets.common.tasks import TaskBar

GUIDE = RESOURCES / "guide" / "README.md"
_PICTURE_WIDTH = 780


def show_guide(parent: QWidget) -> QDialog:
    browser = QTextBrowser(openLinks=False)
    browser.setMarkdown(GUIDE.read_text(encoding="utf-8"))  # First, since it clears the pictures.
    browser.document().setDocumentMargin(20)
    for path in GUIDE.parent.glob("*.png"):
        ratio = parent.devicePixelRatioF()
        picture = QImage(str(path)).scaledToWidth(
            int(_PICTURE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation
        )
        picture.setDevicePixelRatio(ratio)
        browser.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(path.name), picture)
    browser.moveCursor(QTextCursor.MoveOperation.Start)
    return _show(parent, "使用指南", (_PICTURE_WIDTH + 90, 660), browser)


def show_checks(parent: QWidget, library_path: Path) -> QDialog:
    tasks = TaskBar()
    table = RowsTable(
        [
            Column("检查项", lambda check: check.name, 160),
            Column(
                "结果",
                lambda check: "正常" if check.ok else "异常" if check.needed else "未使用",
                70,
                ink=lambda check: "good" if check.ok else "bad" if check.needed else "warn",
            ),
            Column("说明", lambda check: check.detail),
        ]
    )
    dialog = _show(parent, "运行环境检查", (760, 400), tasks, table)
    dialog.finished.connect(tasks.runner.cancel)
    tasks.run("正在检查", lambda _: list(run_checks(library_path)), table.set_rows)
    return dialog


def _show(parent: QWidget, title: str, size: tuple[int, int], *parts: QWidget) -> QDialog:
    dialog = QDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(title)
    dialog.setLayout(column(*parts))
    dialog.resize(*size)
    dialog.show()
    return dialog
