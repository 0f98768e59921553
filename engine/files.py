"""Writing a file without ever leaving half of one."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from engine.errors import FanbenError

_CAUSES = {
    errno.ENOENT: "文件或文件夹不存在",
    errno.ENOTDIR: "文件或文件夹不存在",
    errno.EACCES: "没有权限，或文件正被其他程序（如 Word、Excel）打开",
    errno.EISDIR: "这是一个文件夹",
    errno.ENOSPC: "磁盘已满",
    errno.EROFS: "磁盘是只读的",
    errno.ENAMETOOLONG: "文件名太长",
}


def cause_of(error: OSError) -> str:
    return _CAUSES.get(error.errno or 0, error.strerror or str(error))


def is_text(name: str) -> bool:
    """False for a file name whose bytes the system could not decode."""
    return not any("\udc80" <= char <= "\udcff" for char in name)


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A scratch path beside `target`, which takes its place if the block succeeds."""
    partial = target.with_name(f".fanben-{os.urandom(4).hex()}{target.suffix}")
    try:
        partial.touch()
        yield partial
        partial.replace(target)
    except OSError as error:
        raise FanbenError(f"无法写入 {target}：{cause_of(error)}") from error
    finally:
        with suppress(OSError):
            partial.unlink()
