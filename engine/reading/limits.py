"""How large an input may be. Every limit is far above any real tender, and is checked before the work begins."""

from zipfile import ZipFile

from engine.errors import FanbenError

_MB = 2**20
MAX_FILE_BYTES = 500 * _MB
MAX_TEXT_BYTES = 20 * _MB
MAX_PAGES = 5000
MAX_SHEET_CELLS = 500_000
MAX_UNPACKED_BYTES = 2000 * _MB
MAX_MEMBERS = 10_000
MAX_NESTING = 3  # archives within archives


def check_size(size: int, limit: int | None = None) -> None:
    limit = limit or MAX_FILE_BYTES
    if size > limit:
        raise FanbenError(f"文件有 {size / _MB:,.1f} MB，超过 {limit // _MB} MB 的上限。请拆分后再导入。")


def check_pages(count: int) -> None:
    if count > MAX_PAGES:
        raise FanbenError(f"文件有 {count} 页，超过 {MAX_PAGES} 页的上限。请拆分后再导入。")


def check_cells(count: int) -> None:
    if count > MAX_SHEET_CELLS:
        raise FanbenError(f"表格有 {count} 个单元格，超过 {MAX_SHEET_CELLS} 个的上限。请只保留参数表后再导入。")


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise FanbenError(f"压缩包嵌套超过 {MAX_NESTING} 层的上限。请先解压再导入。")


class Unpacking:
    """What one input has declared so far. zipfile never yields more of a member than its declared size."""

    def __init__(self) -> None:
        self.size = self.members = 0

    def admit(self, archive: ZipFile) -> None:
        self.members += len(archive.infolist())
        self.size += sum(member.file_size for member in archive.infolist())
        if self.members > MAX_MEMBERS:
            raise FanbenError(f"文件内含 {self.members} 个条目，超过 {MAX_MEMBERS} 个的上限。请拆分后再导入。")
        if self.size > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // _MB
            raise FanbenError(f"文件解压后有 {self.size // _MB} MB，超过 {limit} MB 的上限。请拆分后再导入。")
