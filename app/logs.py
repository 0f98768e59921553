"""The rotating log. It holds events and code locations, never a document's text."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from engine.resources import user_folder


def log_folder() -> Path:
    return user_folder() / "logs"


def start_logging() -> None:
    root = logging.getLogger()
    if root.handlers:
        return
    logging.raiseExceptions = False
    root.addHandler(logging.NullHandler())
    with suppress(OSError):  # A read-only home is no reason to stop.
        log_folder().mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(log_folder() / "fanben.log", "a", 1_000_000, 3, "utf-8", delay=True)
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        # Other libraries' messages may quote what they were reading.
        handler.addFilter(lambda record: record.name.partition(".")[0] in ("app", "widgets", "engine"))
        root.addHandler(handler)
        for package in ("app", "widgets", "engine"):
            logging.getLogger(package).setLevel(logging.INFO)
