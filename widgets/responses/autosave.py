"""Saving a check shortly after each change, off the window's thread."""

import threading
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from engine.library.database import Library
from engine.responses.model import Check
from engine.responses.saved import save_check
from widgets.common.tasks import Runner


class Autosave(QObject):
    def __init__(self, parent: QObject, library: Library, on_error: Callable[[str], object]) -> None:
        super().__init__(parent)
        self._library = library
        self._pending: tuple[str, Check] | None = None
        self._writing = threading.Lock()  # An older save must never land after a newer one.
        self._runner = Runner(self, on_error)
        self._timer = QTimer(self, singleShot=True, interval=400)
        self._timer.timeout.connect(lambda: self._runner.run(lambda _: self._write()))

    def changed(self, name: str, check: Check) -> None:
        self._pending = (name, check)
        self._timer.start()

    def flush(self) -> None:
        self._timer.stop()
        self._write()

    def _write(self) -> None:
        with self._writing:
            if pending := self._pending:
                save_check(self._library, *pending)
                if self._pending is pending:  # Otherwise it changed meanwhile, and is saved again.
                    self._pending = None
