"""From the paths that a user gives to the files to import."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from engine.errors import FanbenError
from engine.files import cause_of, is_text
from engine.library.aliases import Alias, known_alias
from engine.library.database import Library
from engine.reading import is_office_lock_file
from engine.reading.bundle import is_bundle, unpack
from engine.reading.limits import check_size

_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx", "$recycle.bin", "system volume information"}


@dataclass(frozen=True, slots=True)
class Found:
    file: str  # as shown to the user; a bundle's member stands under the bundle's path
    path: Path
    content_hash: str
    alias: Alias | None = None  # None if the library knows it already, and for a bundle's members


@dataclass(frozen=True, slots=True)
class Unreadable:
    file: str
    message: str


def scan(library: Library, paths: Iterable[Path], scratch: Path) -> Iterator[Found | Unreadable]:
    """Each file once. Bundles are unpacked under `scratch`."""
    seen = {Path(f"{library.path}{suffix}") for suffix in ("", "-wal", "-shm", ".lock")}
    for given in paths:
        for path in walk(Path(os.path.abspath(given))):  # noqa: PTH100  A link keeps the name that the user knows.
            if isinstance(path, Unreadable):
                yield path
            elif path not in seen and not is_office_lock_file(path):
                seen.add(path)
                try:
                    yield from _identify(library, path, scratch)
                except OSError as error:
                    yield Unreadable(shown(path), f"无法读取：{cause_of(error)}")
                except FanbenError as error:
                    yield Unreadable(shown(path), str(error))


def shown(path: Path) -> str:
    """Linux leaves a name's bytes undecoded if they are not UTF-8: here, a GBK name from an old archive."""
    parts = (part if is_text(part) else os.fsencode(part).decode("gb18030", "replace") for part in path.parts)
    return str(Path(*parts))


def walk(path: Path) -> Iterator[Path | Unreadable]:
    if not os.path.isdir(path):  # noqa: PTH112  Path.is_dir raises on an over-long name.
        yield path
        return
    errors: list[OSError] = []
    files = []
    for folder, subfolders, names in os.walk(path, onerror=errors.append):
        subfolders[:] = sorted(filter(_is_visible, subfolders))
        files += [Path(folder, name) for name in sorted(filter(_is_visible, names))]
    yield from files
    yield from (Unreadable(shown(Path(error.filename)), f"无法读取：{cause_of(error)}") for error in errors)
    if not files and not errors:
        yield Unreadable(shown(path), "文件夹里没有文件")


def _is_visible(name: str) -> bool:
    return not name.startswith(".") and name.lower() not in _SYSTEM_FILES


def _identify(library: Library, path: Path, scratch: Path) -> Iterator[Found]:
    status = path.stat()
    file = shown(path)
    if not path.is_file():
        raise FanbenError("这不是普通文件")
    known = known_alias(library, file)
    if known and (known.size, known.modified_ns) == (status.st_size, status.st_mtime_ns):
        yield Found(file, path, known.hash)
        return
    check_size(status.st_size)
    if is_bundle(path):
        members = unpack(path, Path(mkdtemp(dir=scratch)))
        yield from (Found(str(Path(file, name)), member, _hash(member)) for name, member in members)
    else:
        content_hash = _hash(path)
        yield Found(file, path, content_hash, Alias(file, content_hash, status.st_size, status.st_mtime_ns))


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
