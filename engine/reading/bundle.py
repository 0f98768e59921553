"""ZIP bundles of tenders."""

import lzma
import re
import shutil
import tempfile
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from engine.errors import FanbenError
from engine.reading import SUFFIXES, is_office_lock_file, limits
from engine.reading.formats import format_of

_UTF8_NAME = 0x800
_BROKEN_ARCHIVE = b"PK\x03\x04"  # stands in for a damaged member, which then fails alone, as damaged
_NOT_IN_FILE_NAMES = re.compile(r'[<>:"|?*\x00-\x1f]')
_REFUSED_BY_NAME = (".rar", ".7z", ".ofd")  # They may hold tenders, so the user must hear that they were not read.


def is_bundle(path: Path) -> bool:
    """False for a file that cannot be read at all: `read_document` gives its cause."""
    try:
        with path.open("rb") as file:
            return file.read(2) == b"PK" and format_of(path) == "zip"
    except (OSError, FanbenError):
        return False


def unpack(path: Path, folder: Path) -> list[tuple[str, Path]]:
    """Write the documents of a bundle, and of the bundles in it, under `folder`.

    Returns each one's path inside the bundle and its file. A damaged member, or an inner bundle that cannot be opened,
    is returned as a file that `read_document` refuses, so that it fails alone.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
        documents = _unpack(path, folder, limits.Unpacking(), 1)
    except OSError as error:
        raise FanbenError(f"无法解压（{error.strerror}）。请检查磁盘空间。") from error
    if not documents:
        raise FanbenError("压缩包里没有可以导入的文档。")
    return documents


def _unpack(path: Path, folder: Path, unpacking: limits.Unpacking, depth: int) -> list[tuple[str, Path]]:
    limits.check_nesting(depth)
    documents = []
    with zipfile.ZipFile(path) as archive:
        unpacking.admit(archive)
        for member in archive.infolist():
            name = _name_of(member)
            if member.is_dir() or not _is_wanted(name):
                continue
            file = _extract(archive, member, name, folder)
            if is_bundle(file):
                documents += [
                    (f"{name}/{inner}", found) for inner, found in _unpack(file, folder, unpacking, depth + 1)
                ]
            else:
                documents.append((str(name), file))
    return documents


def _name_of(member: zipfile.ZipInfo) -> PurePosixPath:
    """Windows writes GBK names and macOS UTF-8 ones, both unflagged, which zipfile takes for code page 437."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        written = member.orig_filename.encode("cp437")
        try:
            name = written.decode("utf-8")
        except UnicodeDecodeError:
            name = written.decode("gb18030", "replace")
    return PurePosixPath(*(part for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")))


def _is_wanted(name: PurePosixPath) -> bool:
    litter = "__MACOSX" in name.parts or name.name.startswith("._") or is_office_lock_file(Path(name.name))
    return name.suffix.lower() in SUFFIXES + _REFUSED_BY_NAME and not litter


def _extract(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: PurePosixPath, folder: Path) -> Path:
    """Into a folder of its own, so that no name in the archive decides where anything is written."""
    file = Path(tempfile.mkdtemp(dir=folder)) / (_NOT_IN_FILE_NAMES.sub("_", name.stem)[:60] + name.suffix)
    try:
        with archive.open(member) as source, file.open("wb") as target:
            shutil.copyfileobj(source, target)
    except NotImplementedError as error:
        raise FanbenError("不支持该压缩包的压缩方式。请先解压再导入。") from error
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError):
        file.write_bytes(_BROKEN_ARCHIVE)
    return file
