"""Stopping what another process started."""

from contextlib import suppress


def kill_children(pid: int | None) -> None:
    import psutil

    with suppress(psutil.Error):
        for child in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                child.kill()
