"""What runs in a worker process. It imports neither Qt nor the library's database, and so starts quickly."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.errors import FanbenError, code_trace
from engine.files import cause_of
from engine.progress import Progress

if TYPE_CHECKING:
    from engine.library.rows import DocumentRows


@dataclass(frozen=True, slots=True)
class ReadJob:
    path: Path
    name: str
    content_hash: str
    ocr: bool


class Heartbeat(NamedTuple):
    done: int
    total: int
    activity: str


class Failure(NamedTuple):
    message: str
    trace: str = ""  # code locations only, for the log


def read_file(job: ReadJob, progress: Progress) -> "DocumentRows":
    from engine.extraction import EXTRACTOR_VERSION, extract_file
    from engine.library.rows import encode_document

    document, extraction = extract_file(job.path, ocr=job.ocr, progress=progress, name=job.name)
    return encode_document(document, extraction, extractor_version=EXTRACTOR_VERSION, ocr=job.ocr)


def serve(connection: Connection, work: Callable[[Any, Progress], Any]) -> None:
    """Answer each job with heartbeats, then its result or a Failure."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    gc.set_threshold(200_000, 5, 5)  # A document is many small objects that all live to its end.
    try:
        while True:
            connection.send(_attempt(work, connection.recv(), lambda *beat: connection.send(Heartbeat(*beat))))
    except (EOFError, OSError):
        return


def _attempt(work: Callable[[Any, Progress], Any], job: Any, progress: Progress) -> Any:
    try:
        return work(job, progress)
    except FanbenError as error:
        return Failure(str(error))
    except OSError as error:
        return Failure(f"无法读取：{cause_of(error)}")
    except Exception as error:
        return Failure(f"读取时出错（{type(error).__name__}），文件可能已损坏", code_trace(error))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
