"""Spreadsheets and delimited text as grids of text, the same whichever format they were saved in."""

import csv
import datetime
import io
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from engine.errors import FanbenError
from engine.progress import Progress, no_progress
from engine.reading.decoding import decode

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MAX_FILE_BYTES = 200 * 2**20
MAX_CELLS = 20_000_000
SUFFIXES = (".xlsx", ".xlsm", ".xls", ".et", ".csv", ".tsv")

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SEPARATORS = "\t,;|"
_NO_SEPARATOR = "\x1f"


class Merge(NamedTuple):
    """A merged range; zero-based, both ends included."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class Sheet:
    """`rows[0][0]` is A1. Rows are equally long and cells are stripped; a merged range has its text at its top left."""

    name: str
    rows: list[list[str]]
    merges: list[Merge] = field(default_factory=list)
    blank_records: set[int] = field(default_factory=set)
    """The rows of a one-column CSV that are written as an empty cell, unlike a blank line."""


def read_sheets(path: Path, progress: Progress = no_progress) -> list[Sheet]:
    """The visible sheets that hold anything, at least one. The format is told by content, not by the file's name."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise FanbenError(f"“{path.name}”超过 {MAX_FILE_BYTES // 2**20} MB，请拆分后再试")
        data = path.read_bytes()
    except FileNotFoundError as error:
        raise FanbenError(f"找不到文件“{path}”") from error
    except OSError as error:
        raise FanbenError(f"无法打开“{path}”：{error.strerror}") from error
    progress(0, 0, f"正在读取 {path.name}")
    sheets = _read_workbook(data, path, progress) if data.startswith((_ZIP, _OLE)) else [_read_delimited(data, path)]
    sheets = [sheet for sheet in sheets if any(map(any, sheet.rows))]
    if not sheets:
        raise FanbenError(f"“{path.name}”是空的，没有可读取的内容")
    return sheets


@cache
def column_letters(column: int) -> str:
    """A for column 0, AA for column 26."""
    rest, letter = divmod(column, 26)
    return (column_letters(rest - 1) if rest else "") + chr(ord("A") + letter)


def _read_workbook(data: bytes, path: Path, progress: Progress) -> list[Sheet]:
    import python_calamine as calamine

    from engine.reading import workbook_formats

    sheets = []
    try:
        # An XLSX is sized before calamine unpacks it; an XLS goes to calamine first, which knows a password.
        layouts = workbook_formats.scan_xlsx(data) if data.startswith(_ZIP) else None
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        layouts = layouts or workbook_formats.scan_xls(data)
        _check_size(sum(layout.cell_count for layout in layouts.values()), path)
        for about in book.sheets_metadata:
            if about.visible == calamine.SheetVisibleEnum.Visible and about.typ == calamine.SheetTypeEnum.WorkSheet:
                source = book.get_sheet_by_name(about.name, load_merged_cells=True)
                sheets.append(_sheet(source, layouts[about.name].percent_cells, progress))
    except calamine.PasswordError as error:
        raise FanbenError(f"“{path.name}”设有密码，请先在 Excel 或 WPS 中取消密码") from error
    except (calamine.CalamineError, *workbook_formats.ERRORS) as error:
        raise FanbenError(f"“{path.name}”不是 XLSX、XLS 或 CSV 表格，或者文件已损坏") from error
    return sheets


def _sheet(source: "CalamineSheet", percent_cells: dict[int, list[int]], progress: Progress) -> Sheet:
    text_of = lru_cache(50_000, typed=True)(_text)  # Most values recur, and then share one string.
    margin = [""] * (source.start[1] if source.start else 0)  # calamine leaves out empty columns on the left.
    rows = []
    for number, stored in enumerate(source.iter_rows()):
        if number % 5000 == 0:
            progress(number, source.total_height + 1, f"正在读取工作表 {source.name}")
        values = [*margin, *stored]
        for column in percent_cells.get(number, ()):
            if column < len(values) and isinstance(value := values[column], float | int):
                values[column] = text_of(value * 100.0) + "%"
        rows.append(list(map(text_of, values)))
    return Sheet(source.name, rows, [Merge(*start, *end) for start, end in source.merged_cell_ranges])


def _text(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, float):
        text = f"{value:.15g}"  # Excel's own precision, which hides binary noise.
        return f"{Decimal(text):f}" if "e" in text else text
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return str(value)


def _read_delimited(data: bytes, path: Path) -> Sheet:
    text = decode(data)
    if text is None or text.startswith("%PDF") or text.count("\0") > len(text) / 10:
        raise FanbenError(f"“{path.name}”不是 XLSX、XLS 表格，也不是 UTF-8、GBK 或 UTF-16 编码的 CSV 文本")
    if text[:200].lstrip().lower().startswith(("<html", "<!doctype", "<?xml", "<table", "<meta")):
        raise FanbenError(f"“{path.name}”其实是网页或 XML 文件，请用 Excel 或 WPS 打开后另存为 XLSX")
    text = text.replace("\0", "")
    csv.field_size_limit(MAX_FILE_BYTES)
    if text[:4].lower() == "sep=" and text[5:6] in ("\r", "\n") and text[4] in _SEPARATORS:
        separator, text = text[4], text[5:].lstrip("\r\n")
    else:
        separator = _find_separator(text[:1_000_000])
    rows = [list(map(str.strip, row)) for row in _parse(text, separator)]
    _refuse_open_quote(text, rows, path)
    width = max(map(len, rows), default=0)
    _check_size(width * len(rows), path)
    blank_records = {index for index, row in enumerate(rows) if width == 1 and row == [""]}
    for row in rows:
        row.extend([""] * (width - len(row)))
    return Sheet(path.stem, rows, blank_records=blank_records)


def _parse(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _refuse_open_quote(text: str, rows: list[list[str]], path: Path) -> None:
    """A quote that never closes makes one cell of all the lines after it."""
    last = rows[-1][-1] if rows and rows[-1] else ""
    if "\n" in last and not text.rstrip().endswith('"'):
        raise FanbenError(f"“{path.name}”第 {len(rows)} 行的引号没有闭合，其后各行无法分开")


def _find_separator(sample: str) -> str:
    """The one that cuts most lines into equally many fields. Commas in a single column's prose cut them unevenly."""

    def evenness(separator: str) -> tuple[float, int]:
        widths = [len(row) for row in islice(_parse(sample, separator), 200) if any(map(str.strip, row))]
        usual = Counter(width for width in widths if width > 1).most_common(1)
        if not usual:
            return 0, 0
        width, count = usual[0]
        if widths[0] == max(widths):  # A header over rows that leave out their empty last fields.
            count = max(count, sum(width > 1 for width in widths))
        return count / len(widths), width

    best = max(_SEPARATORS, key=evenness)
    return best if evenness(best)[0] > 0.5 else _NO_SEPARATOR


def _check_size(cell_count: int, path: Path) -> None:
    if cell_count > MAX_CELLS:
        raise FanbenError(f"“{path.name}”超过 {MAX_CELLS // 10000} 万个单元格，请删去多余的行列或拆分后再试")
