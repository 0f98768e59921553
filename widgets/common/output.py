"""The export and print buttons of a page."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence, QPaintEngine
from PySide6.QtPrintSupport import QPrinter, QPrintPreviewDialog
from PySide6.QtWidgets import QComboBox, QMenu, QToolBar, QToolButton, QWidget

from engine.export.printable import Printable
from engine.progress import Progress
from widgets.common.controls import button, fill_menu, menu_button, pick_target, row
from widgets.common.page import Page
from widgets.common.pagination import Mark, paginate
from widgets.common.printing import FORMATS, page_layout, paint_pages, save_printable, searchable
from widgets.common.tasks import TaskBar

Build = Callable[[], Printable]
"""Called in the window's thread. It may raise FanbenError to say why there is nothing to print."""


class OutputButtons(QWidget):
    """`documents` maps a name to what builds it. The print button and Ctrl+P print the first."""

    def __init__(self, page: Page, documents: dict[str, Build]) -> None:
        super().__init__()
        self._workspace = page.workspace
        self._tasks = TaskBar()  # Its own, so that an export never cancels the page's work.
        page.body.insertWidget(0, self._tasks)
        self.preview: QPrintPreviewDialog | None = None
        self.export_button = menu_button("导出", {}, icon_name="export")
        for name, build in documents.items():
            menu = self.export_button.menu()
            actions = {f"{kind} ({end})…": partial(self.export, build, end) for end, kind in FORMATS.items()}
            if len(documents) > 1:
                menu = menu.addMenu(name)
                assert isinstance(menu, QMenu)
                actions["打印预览…"] = partial(self.print, build)
            fill_menu(menu, actions)
        first = next(iter(documents.values()))
        self.print_button = button("打印预览", lambda: self.print(first), icon_name="print", tip="Ctrl+P")
        self.print_button.setShortcut(QKeySequence.StandardKey.Print)
        self.setLayout(row(self.export_button, self.print_button))

    @property
    def busy(self) -> bool:
        return self._tasks.busy

    def export(self, build: Build, suffix: str) -> None:
        printable = build()
        letterhead = self._workspace.chosen_path("letterhead")
        self.save_as(
            printable.title + suffix,
            FORMATS[suffix],
            lambda path, progress: save_printable(printable, path, letterhead=letterhead, progress=progress),
        )

    def save_as(self, name: str, description: str, write: Callable[[Path, Progress], object]) -> None:
        """Ask where, write in the background, and offer to open the file."""
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        folder = self._workspace.chosen_path("exports") or Path(documents)
        path = pick_target(self, folder / re.sub(r'[\\/:*?"<>|\s]+', " ", name)[-80:], description)
        if path:
            self._workspace.settings.setValue("paths/exports", str(path.parent))
            open_it = ("打开", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(str(path))))
            self._tasks.run(
                "正在导出",
                lambda progress: write(path, progress),
                lambda _: self._tasks.banner.say(f"已导出：{path}", "good", open_it),
            )

    def print(self, build: Build) -> None:
        printable = build()
        self._tasks.run("正在排版", partial(paginate, printable), partial(self._show_preview, printable))

    def _show_preview(self, printable: Printable, pages: list[list[Mark]]) -> None:
        def paint(printer: QPrinter) -> None:
            ranges = printer.pageRanges()
            chosen = [page for number, page in enumerate(pages, 1) if ranges.isEmpty() or ranges.contains(number)]
            paint_pages(printable, chosen, printer)
            if printer.paintEngine().type() == QPaintEngine.Type.Pdf and (name := printer.outputFileName()):
                Path(name).write_bytes(searchable(Path(name).read_bytes()))

        self._printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        self._printer.setFullPage(True)
        self._printer.setPageSize(page_layout(printable).pageSize())
        self._printer.setPageOrientation(page_layout(printable).orientation())
        self._printer.setDocName(printable.title)
        self.preview = QPrintPreviewDialog(self._printer, self)
        self.preview.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.preview.paintRequested.connect(paint)
        self.preview.resize(min(980, self.window().width()), self.window().height())
        _label_print_button(self.preview)
        self.preview.open()


def _label_print_button(preview: QPrintPreviewDialog) -> None:
    """Qt's own is the last of many small icons."""
    for bar in preview.findChildren(QToolBar):
        print_button = bar.widgetForAction(bar.actions()[-1])
        if isinstance(print_button, QToolButton):
            print_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        for zoom in bar.findChildren(QComboBox):
            zoom.setMinimumWidth(100)
