"""What a file is, by its content, or why it cannot be read."""

import re
import struct
import zipfile
from pathlib import Path
from typing import BinaryIO, Literal

from engine.errors import FanbenError
from engine.reading import limits

Format = Literal["pdf", "docx", "doc", "rtf", "html", "sheet", "txt", "zip"]

_HEAD, _TAIL = 4096, 2**20
_ZIP_ENCRYPTED = 0x1
_WEB_PAGE = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<!doctype html|<html|<\?xml|MIME-Version:)", re.IGNORECASE)
_FOREIGN = {
    (b"Rar!", b"7z\xbc\xaf", b"\x1f\x8b"): "这是 RAR、7z 或 GZ 压缩包，不支持直接导入。请先解压。",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*"): "这是图片，不支持直接导入。请先转为 PDF。",
}
UNSUPPORTED = "不支持这种文件格式。可以导入 PDF、Word、WPS、RTF、Excel、CSV、TXT 和 ZIP。"
DAMAGED = "文件已损坏或不完整（可能没有下载完）。请重新获取该文件。"
ENCRYPTED = "文件已加密，需要密码才能打开。请去掉密码后再导入。"


def format_of(path: Path) -> Format:
    """Anything with no signature is "txt", which its reader may still refuse."""
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise FanbenError("这不是普通文件，无法导入。")
        if not size:
            raise FanbenError("文件是空的（0 字节）。")
        limits.check_size(size)
        with path.open("rb") as file:
            return _sniff(file, size, path.suffix.lower())
    except FileNotFoundError as error:
        raise FanbenError("找不到该文件，它可能已被移动或删除。") from error
    except OSError as error:
        raise FanbenError(f"无法打开该文件（{error.strerror}）。它可能正被占用，或没有读取权限。") from error


def _sniff(file: BinaryIO, size: int, suffix: str) -> Format:
    head = file.read(_HEAD)
    if head.startswith(b"PK\x03\x04") or head.startswith(b"PK\x05\x06"):
        return _zip_format(file)
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        return _compound_format(file)
    for signatures, message in _FOREIGN.items():
        if head.startswith(signatures):
            raise FanbenError(message)
    if b"%PDF-" in head[:1024]:
        file.seek(max(0, size - _TAIL))
        tail = file.read()
        if tail.rfind(b"%%EOF") <= tail.rfind(b"endobj"):  # PDFium would open what there is, and say nothing.
            raise FanbenError("PDF " + DAMAGED)
        return "pdf"
    if head.lstrip().startswith(b"{\\rtf"):
        file.seek(max(0, size - _HEAD))
        if not file.read().rstrip(b"\0 \r\n").endswith(b"}"):
            raise FanbenError("RTF " + DAMAGED)
        return "rtf"
    if _WEB_PAGE.match(head):  # Procurement sites export web pages under a Word file's name.
        if suffix in (".doc", ".docx", ".wps") and b"<html" in head.lower() and b"MIME-Version:" not in head:
            return "html"
        raise FanbenError("这是网页或 XML，不是文档本身。请重新下载，或用 Office、WPS 另存为 DOCX 或 XLSX。")
    return "txt"


def _zip_format(file: BinaryIO) -> Format:
    try:
        with zipfile.ZipFile(file) as archive:
            limits.Unpacking().admit(archive)
            if any(member.flag_bits & _ZIP_ENCRYPTED for member in archive.infolist()):
                raise FanbenError(ENCRYPTED)
            names = {name.replace("\\", "/").lower() for name in archive.namelist()}
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise FanbenError(DAMAGED) from error
    if "[content_types].xml" in names or "word/document.xml" in names:
        if any(name.startswith("word/") for name in names):
            return "docx"
        if any(name.startswith("xl/") for name in names):
            return "sheet"
        raise FanbenError(UNSUPPORTED)
    if "ofd.xml" in names:
        raise FanbenError("这是 OFD 版式文件，不支持直接导入。请先导出为 PDF。")
    if "mimetype" in names:
        raise FanbenError(UNSUPPORTED)
    return "zip"


def _compound_format(file: BinaryIO) -> Format:
    import olefile

    try:
        storage = olefile.OleFileIO(file)
        if storage.exists("EncryptedPackage"):
            raise FanbenError(ENCRYPTED)
        if storage.exists("Workbook") or storage.exists("Book"):
            return "sheet"
        if not storage.exists("WordDocument"):
            raise FanbenError(DAMAGED if storage.parsing_issues else UNSUPPORTED)
        stream = storage.openstream("WordDocument").read()
        if len(stream) < storage.get_size("WordDocument"):
            raise FanbenError(DAMAGED)
        if stream[11] & 1:  # fEncrypted, in the file information block
            raise FanbenError(ENCRYPTED)
    except (OSError, ValueError, IndexError, struct.error) as error:
        raise FanbenError(DAMAGED) from error
    return "doc"
