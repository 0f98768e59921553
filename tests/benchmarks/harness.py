"""What the benchmarks share.

A speed benchmark is a module `AREA_speed` whose `run(data, scratch)` yields Timings; `python -m tests.benchmarks DATA
[AREA...]` runs them. An accuracy benchmark runs alone: `python -m tests.benchmarks.AREA_accuracy DATA`.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import pairwise
from typing import NamedTuple

from tests.support import settle


class Timing(NamedTuple):
    feature: str
    size: str  # such as "usual: 55 documents"
    through: str  # "engine", "command", "window", or the alternative that it is measured beside
    seconds: float
    note: str = ""


def timed(work):
    """(seconds, result)"""
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def command(library_path, *words):
    """Run `fanben` in a new process, start-up included. Gives (seconds, rows)."""
    line = [sys.executable, "-m", "app", *map(str, words), "--json", "--library", str(library_path)]
    seconds, done = timed(lambda: subprocess.run(line, capture_output=True, encoding="utf-8"))
    if done.returncode and not done.stdout:
        raise RuntimeError(done.stderr)
    return seconds, [json.loads(row) for row in done.stdout.split("\n") if row]


@contextmanager
def open_window(library_path):
    """The real window, set up as the launcher does it, off screen."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from app.launcher import start_application
    from app.window import MainWindow
    from engine.library.database import Library
    from widgets.common.tasks import stop_all_tasks
    from widgets.common.workspace import Workspace

    if QApplication.instance() is None:
        start_application()
    with Library(library_path) as library:
        window = MainWindow(Workspace(library))
        window.resize(1366, 728)
        window.show()
        settle(window)
        try:
            yield window
        finally:
            window.close()
            stop_all_tasks()


def in_window(window, action):
    """Do `action` and wait for the work that it starts. Gives (seconds, a note of the event loop's longest stall)."""
    from PySide6.QtCore import Qt, QTimer

    beats = [time.perf_counter()]
    timer = QTimer(interval=5, timerType=Qt.PreciseTimer)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start()
    action()
    settle(window, 900)
    timer.stop()
    beats.append(time.perf_counter())
    stall = max(later - earlier for earlier, later in pairwise(beats))
    return beats[-1] - beats[0], f"longest stall {stall * 1000:.0f} ms"
