"""The main window: the page list, the pages, the menus and the status bar."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, QTimer
from PySide6.QtGui import QCloseEvent, QIcon, QKeySequence
from PySide6.QtWidgets import QLabel, QListWidget, QListWidgetItem, QMainWindow, QStackedWidget, QWidget

from app.menus import Menus
from engine.errors import explain
from engine.progress import Progress
from widgets.common.controls import STRETCH, choose, column, label, panel, row, tooltip
from widgets.common.page import Page
from widgets.common.tasks import Runner, TaskBar
from widgets.common.theme import icon
from widgets.common.workspace import Workspace

# A page's key names its icon, and its class: widgets.KEY.page.KeyPage. Pages are built when first shown.
PAGES = {
    "documents": "文档",
    "library": "参数库",
    "draft": "范本",
    "responses": "响应核对",
    "summaries": "摘要与标题",
    "reports": "报告",
    "compare": "比对",
}


class MainWindow(QMainWindow):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.pages: dict[str, Page] = {}
        self.next_library: Path | None = None  # to be opened once this window has closed
        self.damaged = False
        self.tasks = TaskBar()  # for work on the library as a whole
        self._reporting = False
        self._stack = QStackedWidget()
        self._page_list = QListWidget()
        self.setWindowTitle("范本" + "（只读）" * workspace.library.read_only)
        layout = row(self._sidebar(), column(self.tasks, self._stack))
        layout.setSpacing(0)
        self.setCentralWidget(panel(layout))
        self.menus = Menus(self)
        go = self.menus.view
        for number, (key, title) in enumerate(PAGES.items(), 1):
            go.addAction(title, QKeySequence(f"Ctrl+{number}"), partial(self.show_page, key))
        self._fill_status_bar()
        workspace.handed_over.connect(self._hand_over)
        self.resize(QSize(1320, 720).boundedTo(self.screen().availableSize() - QSize(20, 40)))
        geometry = workspace.settings.value("window/geometry")
        if isinstance(geometry, QByteArray):
            self.restoreGeometry(geometry)
        self.show_page("documents")
        # Only the code of the other pages, so that each is quick to build when its turn comes.
        Runner(self, self.tasks.fail).run(lambda _: [_page_class(key) for key in PAGES])

    def show_page(self, key: str) -> Page:
        if key not in self.pages:
            self.pages[key] = _page_class(key)(self.workspace)
            self._stack.addWidget(self.pages[key])
        self._stack.setCurrentWidget(self.pages[key])
        self._page_list.setCurrentRow(list(PAGES).index(key))
        return self.pages[key]

    def save_pending(self) -> list[str]:
        """Gives the causes of whatever could not be saved."""
        causes = []
        for page in self.pages.values():
            try:
                page.save_pending()
            except Exception as error:
                causes.append(explain(error))
        return causes

    def report(self, message: str, *, expected: bool) -> None:
        """An error that no page handled."""
        if self._reporting:
            return
        self._reporting = True  # An error in painting would otherwise open dialogs without end.
        if not expected:
            self.save_pending()
        choose(self, message)
        self._reporting = False

    def reopen(self, library: Path) -> None:
        self.next_library = library
        if not self.close():
            self.next_library = None

    def closeEvent(self, event: QCloseEvent) -> None:
        causes = self.save_pending()
        if causes and not choose(self, f"有修改没能保存：{causes[0]}", "仍然关闭"):
            event.ignore()
            return
        for runner in self.findChildren(Runner):
            runner.cancel()
        self.workspace.settings.setValue("window/geometry", self.saveGeometry())

    def _hand_over(self, key: str, payload: object) -> None:
        page = self.show_page(key)
        if payload is not None:
            page.receive(payload)

    def _sidebar(self) -> QWidget:
        for key, title in PAGES.items():
            picture = icon(key, "#c5cfdd")
            picture.addPixmap(icon(key, "#ffffff").pixmap(40), QIcon.Mode.Selected)
            self._page_list.addItem(QListWidgetItem(picture, f" {title}"))
        self._page_list.setIconSize(QSize(20, 20))
        self._page_list.currentRowChanged.connect(lambda place: self.show_page(list(PAGES)[place]))
        logo = QLabel()
        logo.setPixmap(icon("fanben", size=120).pixmap(30))
        name = row(logo, label("范本"), STRETCH)
        name.setContentsMargins(16, 14, 0, 6)
        sidebar = panel(name, self._page_list)
        sidebar.setObjectName("sidebar")
        sidebar.setFixedWidth(148)
        return sidebar

    def _fill_status_bar(self) -> None:
        where = label(f" 资料库：{self.workspace.library.path.name}")
        where.setToolTip(tooltip(str(self.workspace.library.path)))
        self.statusBar().addWidget(where)
        self.device = label()
        self.statusBar().addPermanentWidget(self.device)
        runner = Runner(self, self.device.setText)

        def ask(_: Progress) -> str:
            from engine.inference.session import device_in_use

            device = device_in_use()
            return f"计算设备：{device.name}（{device.reason}）"

        def show_device() -> None:
            if self.isVisible() and not runner.busy:
                runner.run(ask, self.device.setText)

        # Asked again and again, since a GPU can fail at any time and hand its work to the CPU.
        timer = QTimer(self, interval=2000)
        timer.timeout.connect(show_device)
        timer.start()


def _page_class(key: str) -> Callable[[Workspace], Page]:
    return getattr(import_module(f"widgets.{key}.page"), f"{key.title()}Page")
