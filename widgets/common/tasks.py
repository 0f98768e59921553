"""Background work: a thread for each task, and a bar that shows its progress and how it ended."""

import threading
import time
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QProgressBar, QSizePolicy, QWidget

from engine.errors import explain
from engine.progress import Cancelled, Progress
from widgets.common.controls import Action, button, column, label, row

T = TypeVar("T")
P = ParamSpec("P")

_live_threads: dict[threading.Thread, threading.Event] = {}


def stop_all_tasks(seconds: float = 5) -> bool:
    """Cancel every task and wait for them. False if one is still running."""
    running = _live_threads.copy()
    for cancelled in running.values():
        cancelled.set()
    deadline = time.monotonic() + seconds
    for thread in running:
        thread.join(max(0, deadline - time.monotonic()))
    return not _live_threads


class Runner(QObject):
    """Runs one task at a time. A new task cancels the last, whose results are then never delivered."""

    ended = Signal()
    _posted = Signal(object, object)

    def __init__(self, parent: QObject, on_error: Callable[[str], object]) -> None:
        super().__init__(parent)
        self.status = (0, 0, "")  # the latest progress
        self._on_error = on_error
        self._current: threading.Event | None = None
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._current is not None

    def run(self, work: Callable[[Progress], T], on_done: Callable[[T], object] | None = None) -> None:
        """`work` runs in a thread and must touch no widget. `on_done` runs in the window's thread."""
        if self._current:
            self._current.set()
        cancelled = self._current = threading.Event()
        self.status = (0, 0, "")

        def progress(done: int, total: int, activity: str) -> None:
            if cancelled.is_set():
                raise Cancelled
            self.status = (done, total, activity)

        def in_thread() -> None:
            try:
                result = work(progress)
                self._post(lambda: self._end(on_done, result))
            except Cancelled:
                pass
            except Exception as error:
                message = explain(error)
                self._post(lambda: self._end(self._on_error, message))
            finally:
                del _live_threads[thread]

        thread = threading.Thread(target=in_thread, daemon=True)
        _live_threads[thread] = cancelled
        thread.start()

    def relay(self, callback: Callable[P, object]) -> Callable[P, None]:
        """A function for `work` to call with partial results. It runs `callback` in the window's thread."""
        return lambda *args, **kwargs: self._post(lambda: callback(*args, **kwargs))

    def cancel(self) -> None:
        if self._current:
            self._current.set()
            self._end(None, None)

    def _post(self, call: Action) -> None:
        cancelled = _live_threads[threading.current_thread()]
        if not cancelled.is_set():
            self._posted.emit(cancelled, call)

    def _deliver(self, cancelled: threading.Event, call: Action) -> None:
        if not cancelled.is_set():
            call()

    def _end(self, callback: Callable[[Any], object] | None, value: object) -> None:
        self._current = None
        self.ended.emit()
        if callback:
            callback(value)


class Banner(QFrame):
    """A message that stays until it is closed or replaced."""

    def __init__(self) -> None:
        super().__init__()
        self.text = label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._action: Action = self.hide
        self._link = button("", lambda: self._action(), "flat")
        self._close = button("关闭", self.hide, "flat")
        layout = row(self.text, self._link, self._close)
        layout.setStretch(0, 1)
        layout.setContentsMargins(12, 4, 6, 4)
        self.setLayout(layout)
        self.hide()

    def say(
        self, text: str, tone: str = "", action: tuple[str, Action] | None = None, *, closable: bool = True
    ) -> None:
        """Tones: good, warn, bad."""
        self.text.setText(text)
        self.setProperty("tone", tone)
        self.style().polish(self)
        self._close.setVisible(closable)
        self._link.setVisible(action is not None)
        if action:
            self._link.setText(action[0])
            self._action = action[1]
        self.show()


class TaskBar(QWidget):
    """Progress with time left and a cancel button while a task runs; a banner for its failure."""

    def __init__(self) -> None:
        super().__init__()
        self.banner = Banner()
        self.runner = Runner(self, self.fail)
        self.relay = self.runner.relay
        self._activity = label()
        self._activity.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._time_left = label(role="muted")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(220)
        self.cancel_button = button("取消", self.runner.cancel, "flat")
        self._strip = QWidget()
        strip = row(self._bar, self._activity, self._time_left, self.cancel_button)
        strip.setStretch(1, 1)
        self._strip.setLayout(strip)
        self._strip.hide()
        self.setLayout(column(self._strip, self.banner))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._title = ""
        self._stage = (0, 0, 0.0)  # total, done and time when this stage was first seen
        self._timer = QTimer(self, interval=150)  # Quicker tasks never flash the bar.
        self._timer.timeout.connect(self._show_progress)
        self.runner.ended.connect(self._timer.stop)
        self.runner.ended.connect(self._strip.hide)

    @property
    def busy(self) -> bool:
        return self.runner.busy

    def run(self, title: str, work: Callable[[Progress], T], on_done: Callable[[T], object] | None = None) -> None:
        self._title, self._stage = title, (0, 0, 0.0)
        self.banner.hide()
        self._timer.start()
        self.runner.run(work, on_done)

    def fail(self, message: str) -> None:
        self.banner.say(message, "bad")

    def _show_progress(self) -> None:
        done, total, activity = self.runner.status
        if total != self._stage[0] or done < self._stage[1]:
            self._stage = (total, done, time.monotonic())
        self._bar.setRange(0, 1000 if total else 0)
        self._bar.setValue(1000 * done // max(1, total))
        self._activity.setText(activity or self._title)
        gained, elapsed = done - self._stage[1], time.monotonic() - self._stage[2]
        left = (total - done) * elapsed / gained if total and gained and elapsed > 1 else 0
        amount = f"{left / 60:.0f} 分钟" if left > 90 else f"{left + 0.5:.0f} 秒"
        self._time_left.setText(f"约剩 {amount}" if left else "")
        self._strip.show()
