"""How long work reports progress and learns that it was cancelled."""

from collections.abc import Callable

Progress = Callable[[int, int, str], None]
"""Called with (done, total, what is being done); total is 0 when unknown. It raises Cancelled to stop the work."""


class Cancelled(BaseException):
    """Not an Exception, so that a handler for bad input cannot swallow it."""


def no_progress(done: int, total: int, activity: str) -> None:
    """The Progress of a caller who does not watch."""
