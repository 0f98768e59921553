"""Saving work shortly after each change, off the window's thread."""

import threading
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from widgets.common.controls import Action
from widgets.common.tasks import Runner


class Autosave(QObject):
    def __init__(self, parent: QObject, on_error: Callable[[str], object]) -> None:
        super().__init__(parent)
        self._pending: Action | None = None
        self._writing = threading.Lock()  # An older save must never land after a newer one.
        self._runner = Runner(self, on_error)
        self._timer = QTimer(self, singleShot=True, interval=400)
        self._timer.timeout.connect(lambda: self._runner.run(lambda _: self._write()))

    def changed(self, save: Action) -> None:
        """`save` replaces the one that is waiting, so `flush` before turning to other work."""
        self._pending = save
        self._timer.start()

    def flush(self) -> None:
        self._timer.stop()
        self._write()

    def _write(self) -> None:
        with self._writing:
            if pending := self._pending:
                pending()
                if self._pending is pending:  # Otherwise it changed meanwhile, and is saved again.
                    self._pending = None
