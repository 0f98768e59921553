"""Worker processes that may hang or crash without taking anything else with them."""

import multiprocessing
import time
from collections import deque
from collections.abc import Callable, Iterator
from multiprocessing.connection import wait
from typing import Any, Generic, Self, TypeVar

from engine.importing.worker import Failure, Heartbeat, serve
from engine.processes import kill_children
from engine.progress import Progress

SILENCE_SECONDS = 180.0  # A long job stays alive by reporting progress.
POLL_SECONDS = 0.1

Job = TypeVar("Job")


class _Worker:
    def __init__(self, work: Callable[[Any, Progress], Any]) -> None:
        # Spawned, as on Windows: a fork would copy Qt's threads and open SQLite handles.
        context = multiprocessing.get_context("spawn")
        self.connection, far_end = context.Pipe()
        self.process = context.Process(target=serve, args=(far_end, work), daemon=True)
        self.process.start()
        far_end.close()
        self.heard_at = time.monotonic()

    def stop(self, *, mid_job: bool = False) -> None:
        if mid_job:
            kill_children(self.process.pid)  # It may have started a converter.
        self.process.kill()
        self.process.join()
        self.connection.close()


class Pool(Generic[Job]):
    def __init__(self, work: Callable[[Job, Progress], Any], size: int) -> None:
        self.waiting: deque[Job] = deque()  # more may be added while results are being taken
        self._work = work
        self._size = size
        self._idle: list[_Worker] = []
        self._busy: dict[_Worker, Job] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for worker in (*self._idle, *self._busy):
            worker.stop(mid_job=worker in self._busy)

    def events(self, on_poll: Callable[[], None]) -> Iterator[tuple[Job, Any]]:
        """Each job with its Heartbeats, then with its result or Failure. `on_poll` may raise to stop."""
        while self.waiting or self._busy:
            self._hand_out()
            on_poll()
            wait([worker.connection for worker in self._busy], POLL_SECONDS)
            heard = [(job, self._listen(worker)) for worker, job in list(self._busy.items())]
            self._hand_out()  # Workers go on while the caller stores what they finished.
            yield from ((job, event) for job, event in heard if event is not None)

    def _hand_out(self) -> None:
        while self.waiting and len(self._busy) < self._size:
            worker = self._idle.pop() if self._idle else _Worker(self._work)
            try:
                worker.connection.send(self.waiting[0])
            except OSError:  # It died while idle.
                worker.stop()
                continue
            worker.heard_at = time.monotonic()
            self._busy[worker] = self.waiting.popleft()

    def _listen(self, worker: _Worker) -> Any:
        try:
            if not worker.connection.poll():
                if time.monotonic() - worker.heard_at < SILENCE_SECONDS:
                    return None
                return self._give_up(worker, f"读取超过 {SILENCE_SECONDS:g} 秒没有进展，已跳过。文件可能已损坏")
            event = worker.connection.recv()
        except (EOFError, OSError):
            return self._give_up(worker, "读取这个文件时进程意外退出，已跳过。文件可能已损坏")
        worker.heard_at = time.monotonic()
        if not isinstance(event, Heartbeat):
            del self._busy[worker]
            self._idle.append(worker)
        return event

    def _give_up(self, worker: _Worker, message: str) -> Failure:
        del self._busy[worker]
        worker.stop(mid_job=True)
        return Failure(message)
