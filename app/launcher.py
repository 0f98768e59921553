"""Starting the window: the application, the library, and what happens on an unexpected error."""

import gc
import os
import sys
from importlib import import_module
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QLibraryInfo, QLocale, QLockFile, QTimer, QTranslator
from PySide6.QtWidgets import QApplication

from app.menus import LIBRARY_FILTER
from app.window import MainWindow
from engine.errors import FanbenError, explain
from engine.library.database import DamagedLibraryError, Library, default_library_path
from widgets.common.controls import choose, pick_file
from widgets.common.tasks import stop_all_tasks
from widgets.common.theme import apply_theme, icon
from widgets.common.workspace import Workspace, open_settings


def launch(library_path: Path | None, dropped: list[Path]) -> int:
    application = start_application()
    sys.excepthook = report_error
    path = library_path or default_library_path()
    while opened := open_for_window(path):
        library, lock = opened
        window = MainWindow(Workspace(library))
        window.show()
        if dropped:
            window.workspace.hand_over("documents", dropped)
        application.exec()
        if not stop_all_tasks():
            lock.unlock()
            os._exit(0)  # A thread is still inside a library call. SQLite rolls back whatever it had begun.
        library.close()
        lock.unlock()
        if window.next_library is None:
            return 0
        path, dropped = window.next_library, []
        if window.damaged:
            _recover(path)
    return 1


def start_application() -> QApplication:
    if sys.platform == "linux" and "fcitx" in os.environ.get("QT_IM_MODULE", "") + os.environ.get("XMODIFIERS", ""):
        os.environ["QT_IM_MODULE"] = "ibus"  # PySide6 has no fcitx plugin; fcitx 5 speaks IBus.
    application = QApplication(["fanben"])
    application.setApplicationName("fanben")
    application.setDesktopFileName("fanben")
    application.setWindowIcon(icon("fanben", size=256))
    QLocale.setDefault(QLocale("zh_CN"))
    translator = QTranslator(application)
    translator.load("qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
    application.installTranslator(translator)
    apply_theme(application, str(open_settings().value("theme", "system")))
    import_module("rjieba")  # Loading its dictionary holds the GIL, which later would stall the window.
    # Painting a table calls into Python hundreds of times, and each call waits this long for a busy task.
    sys.setswitchinterval(0.0001)
    _collect_garbage_here(application)
    return application


def report_error(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    message = explain(error)
    window = next((w for w in QApplication.topLevelWidgets() if isinstance(w, MainWindow) and w.isVisible()), None)
    if window:
        window.report(message, expected=isinstance(error, FanbenError))
    else:
        choose(None, message)


def _collect_garbage_here(application: QApplication) -> None:
    """A widget that the collector frees in a task's thread crashes Qt, so only the window's thread collects."""
    gc.disable()
    gc.freeze()
    timer = QTimer(application, interval=1000)
    timer.timeout.connect(lambda: gc.collect(0 if gc.get_count()[1] < 120 else 2))
    timer.start()


def _recover(path: Path) -> bool:
    from app.recovery import offer_recovery

    return offer_recovery(path)


def open_for_window(path: Path) -> tuple[Library, QLockFile] | None:
    while True:
        lock = QLockFile(f"{path}.lock")
        lock.setStaleLockTime(0)  # Stale when its process is gone, however long the window has been open.
        try:
            if not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError:
                raise FanbenError(f"另一个范本窗口已经打开了这个资料库，请切换到那个窗口：{path}")
            return Library(path), lock
        except DamagedLibraryError:
            if not _recover(path):
                return None
        except FanbenError as error:
            other = choose(None, str(error), "打开其他资料库…") and pick_file(None, "打开资料库", LIBRARY_FILTER)
            if not other:
                return None
            path = other
        lock.unlock()
