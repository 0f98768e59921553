"""What calamine does not tell: which cells show as percentages, and a sheet's size before it is loaded."""

import io
import posixpath
import re
import struct
import zipfile
import zlib
from dataclasses import dataclass
from functools import cache
from xml.etree import ElementTree

import xlrd

from engine.errors import FanbenError

MAX_UNPACKED_BYTES = 1024 * 2**20
ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    ElementTree.ParseError,
    xlrd.XLRDError,
    xlrd.compdoc.CompDocError,
    struct.error,
    LookupError,
    ValueError,
    EOFError,
    RuntimeError,
    AssertionError,
)

_BUILT_IN_PERCENT_FORMATS = {"9", "10"}
_LITERAL = re.compile(r'"[^"]*"|\\.')
_DIMENSION = re.compile(rb'dimension ref="(?:[A-Z]+\d+:)?([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb'c r="([A-Z]+)(\d+)"[^>/]*>')
_PLAUSIBLE_CELLS = 5_000_000


@dataclass
class SheetLayout:
    cell_count: int
    percent_cells: dict[int, list[int]]
    """Each row's columns."""


def scan_xlsx(data: bytes) -> dict[str, SheetLayout]:
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        if sum(part.file_size for part in package.infolist()) > MAX_UNPACKED_BYTES:
            raise FanbenError(f"表格解压后超过 {MAX_UNPACKED_BYTES // 2**20} MB，请拆分后再试")
        styles = _percent_styles(package)
        links = ElementTree.fromstring(package.read("xl/_rels/workbook.xml.rels"))
        parts = {link.get("Id"): posixpath.join("/xl", link.attrib["Target"])[1:] for link in links}
        layouts = {}
        for sheet in ElementTree.fromstring(package.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
            link = next(value for key, value in sheet.attrib.items() if key.endswith("}id"))
            xml = package.read(parts[link])
            layouts[sheet.attrib["name"]] = SheetLayout(_cell_count(xml), _cells_in_styles(xml, styles))
        return layouts


def scan_xls(data: bytes) -> dict[str, SheetLayout]:
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    formats = {key for key, form in book.format_map.items() if _is_percent(form.format_str or "")}
    styles = {style.xf_index for style in book.xf_list if style.format_key in formats}
    return {
        sheet.name: SheetLayout(
            sheet.nrows * sheet.ncols,
            {
                row: [column for column in range(sheet.row_len(row)) if sheet.cell_xf_index(row, column) in styles]
                for row in range(sheet.nrows)
            },
        )
        for sheet in book.sheets()
    }


def _is_percent(format_code: str) -> bool:
    return "%" in _LITERAL.sub("", format_code)


def _percent_styles(package: zipfile.ZipFile) -> list[int]:
    if "xl/styles.xml" not in package.namelist():
        return []
    root = ElementTree.fromstring(package.read("xl/styles.xml"))
    custom = root.iterfind("{*}numFmts/{*}numFmt")
    formats = _BUILT_IN_PERCENT_FORMATS | {f.attrib["numFmtId"] for f in custom if _is_percent(f.get("formatCode", ""))}
    return [index for index, style in enumerate(root.iterfind("{*}cellXfs/{*}xf")) if style.get("numFmtId") in formats]


def _cells_in_styles(xml: bytes, styles: list[int]) -> dict[int, list[int]]:
    cells: dict[int, list[int]] = {}
    pattern = rb'c r="([A-Z]+)(\d+)"[^>]*? s="(?:' + "|".join(map(str, styles)).encode() + rb')"'
    for cell in re.finditer(pattern, xml) if styles else ():
        cells.setdefault(int(cell[2]) - 1, []).append(_column_number(cell[1]) - 1)
    return cells


def _cell_count(xml: bytes) -> int:
    """The stated extent also counts cells that are merely formatted, so a large one is measured again."""
    stated = _DIMENSION.search(xml[:4000])
    if stated and (count := _column_number(stated[1]) * int(stated[2])) <= _PLAUSIBLE_CELLS:
        return count
    width = height = 0
    for cell in _FILLED_CELL.finditer(xml):
        width, height = max(width, _column_number(cell[1])), int(cell[2])
    return width * height


@cache
def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
