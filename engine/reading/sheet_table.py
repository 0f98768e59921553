"""The table inside a sheet: its title, its header and its data rows."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import median

from engine.errors import FanbenError
from engine.progress import Progress, no_progress
from engine.reading.sheets import Sheet, column_letters, read_sheets

_SEARCHED_ROWS = 40
_MAX_HEADER_ROWS = 3
_MAX_NAME_LENGTH = 40
_NUMBER = re.compile(r"[-+¥￥$]?\s*\d[\d,.\s]*(?:[eE][-+]?\d+)?\s*(?:[%％‰]|万?元|万)?")
_DATE = re.compile(r"\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}")
_YEAR_OR_MONTH = re.compile(r"(?:19|20)\d\d(?:\.?(?:0[1-9]|1[0-2])|\.[1-9])?")
_CAPTION = re.compile(r"[^:：]{1,12}[:：]")
_BRACKETED = re.compile(r"[(（\[].*[)）\]]")
_PROSE = re.compile(r"[，。；！？,;]")
_HEADING_OF_TEXT = re.compile(r"内容|描述|文本|记录|正文|原文|现象|说明|摘要|问题|名称|要求|参数|^[A-Za-z_ ]+$")


@dataclass
class SheetTable:
    """Columns keep their places: `columns[0]` and `rows[i][0]` are the sheet's column A."""

    sheet: str
    title: str
    notes: list[str]
    """The other texts above the header, such as 单位：万元."""
    headers: list[tuple[str, ...]]
    """Each column's header cells from the top down; empty for a column that has none."""
    rows: list[list[str]]
    """From the first data row to the last, empty ones included. A merged cell's text is in its first row only."""
    first_row: int
    """The sheet's number (1-based) for `rows[0]`."""

    @property
    def columns(self) -> list[str]:
        return [" ".join(parts) or f"{column_letters(index)}列" for index, parts in enumerate(self.headers)]

    def numbered_rows(self) -> list[tuple[int, list[str]]]:
        """The rows that hold anything, each with its number in the sheet."""
        return [(number, row) for number, row in enumerate(self.rows, self.first_row) if any(row)]

    def column(self, name: str) -> int:
        """The column of this name, whatever its case, width and spacing; the lower part of a two-row name will do."""
        for names in (self.columns, [parts[-1] if parts else "" for parts in self.headers]):
            found = [index for index, known in enumerate(names) if known and _loose(known) == _loose(name)]
            if len(found) == 1:
                return found[0]
            if found:
                raise FanbenError(f"表中有 {len(found)} 列都叫“{name}”（{'、'.join(map(column_letters, found))} 列）")
        raise FanbenError(f"表中没有“{name}”列。现有的列：{'、'.join(self.columns)}")


def read_table(path: Path, sheet: str | None = None, progress: Progress = no_progress) -> SheetTable:
    """The table of the named sheet, or of the first sheet that has data rows."""
    return find_table(choose_sheet(read_sheets(path, progress), sheet))


def choose_sheet(sheets: list[Sheet], name: str | None = None) -> Sheet:
    if name is None:
        return next((sheet for sheet in sheets if find_table(sheet).rows), sheets[0])
    for sheet in sheets:
        if _loose(sheet.name) == _loose(name):
            return sheet
    raise FanbenError(f"没有名为“{name}”的工作表。现有的工作表：{'、'.join(sheet.name for sheet in sheets)}")


def find_table(sheet: Sheet) -> SheetTable:
    """A sheet without a header gives columns named A列, B列 and so on; a header alone gives no rows."""
    rows = sheet.rows
    start = next((index for index, row in enumerate(rows) if any(row)), 0)
    end = next((index + 1 for index in reversed(range(len(rows))) if any(rows[index])), 0)
    searched = [index for index in range(start, min(end, start + _SEARCHED_ROWS)) if any(rows[index])]
    if not searched:
        return SheetTable(sheet.name, "", [], [], [], 1)
    if max(_filled(rows[index]) for index in searched) == 1:
        top, bottom = _single_column_header(rows, searched)
    else:
        top, bottom = _header_span(sheet, searched)
    above = [cell for row in rows[start:top] for cell in row if cell]
    titles = [next(filter(None, row)) for row in rows[start:top] if _filled(row) == 1]
    title = max((text for text in titles if not _CAPTION.match(text) and _loose(text).strip("`")), key=len, default="")
    first = next((index for index in range(bottom, end) if any(rows[index])), end)
    if records := [index for index in sheet.blank_records if index >= bottom]:
        first, end = min(first, *records), max(end, max(records) + 1)
    notes = [cell for cell in above if cell != title]
    return SheetTable(sheet.name, title, notes, _headers(sheet, top, bottom), rows[first:end], first + 1)


def _loose(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).lower().split())


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _is_figure(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell)) and not _YEAR_OR_MONTH.fullmatch(cell)


def _could_be_header(row: list[str]) -> bool:
    cells = [cell for cell in row if cell]
    figures = [cell for cell in cells if _is_figure(cell)]
    counts_up = len(figures) > 3 and figures == [str(day + 1) for day in range(len(figures))] and cells[0] != "1"
    long_cells = sum(len(cell) > _MAX_NAME_LENGTH for cell in cells)
    return (not figures or counts_up) and long_cells * 2 < len(cells)


def _is_caption(row: list[str]) -> bool:
    """Such as 部门：质检部, with the value in the same cell or the next."""
    cells = [cell for cell in row if cell]
    return 2 * sum(bool(_CAPTION.match(cell)) and not _BRACKETED.search(cell) for cell in cells) >= len(cells)


def _single_column_header(rows: list[list[str]], searched: list[int]) -> tuple[int, int]:
    texts = ["".join(rows[index]) for index in searched]
    if len(texts) > 1 and not _is_figure(texts[0]) and _is_figure(texts[1]):
        return searched[0], searched[0] + 1
    usual_length = median(map(len, texts))
    header = None
    for index, text in list(zip(searched, texts, strict=True))[:3]:
        if len(text) > 20 or _PROSE.search(text) or _is_figure(text):
            break
        if (len(text) <= 12 and _HEADING_OF_TEXT.search(text)) or (header is None and len(text) * 2 <= usual_length):
            if header is None or len(text) <= len("".join(rows[header])):
                header = index
        elif header is not None:
            break
    return (searched[0], searched[0]) if header is None else (header, header + 1)


def _header_span(sheet: Sheet, searched: list[int]) -> tuple[int, int]:
    """The header's first row and the row after its last; the two are equal when there is no header."""
    rows = sheet.rows
    widest = max(_filled(rows[index]) for index in searched)
    wide = [index for index in searched if _filled(rows[index]) >= max(2, widest * 0.55)]
    wide = [index for index in wide if not _is_caption(rows[index])] or wide
    # Export details can be as wide as a narrow table; an empty row sets them apart.
    apart = [index for index in wide[1:6] if not any(rows[index - 1])]
    top = wide[0]
    figures_above = sum(any(map(_is_figure, rows[index])) for index in wide if apart and index < apart[0])
    if (
        widest <= 3
        and apart
        and figures_above < 2
        and _could_be_header(rows[apart[0]])
        and _has_figures_under(rows, apart[0])
    ):
        top = apart[0]
    if not _could_be_header(rows[top]):
        later = next((index for index in wide[1:4] if _could_be_header(rows[index])), None)
        if later is None or _filled(rows[later]) <= _filled(rows[top]):
            return top, top
        top = later
    bottom = top + 1
    while bottom - top < _MAX_HEADER_ROWS and bottom < len(rows) and _continues_header(sheet, bottom):
        bottom += 1
    while bottom - top < _MAX_HEADER_ROWS and top > 0 and _names_groups(sheet, top - 1):
        top -= 1
    return top, bottom


def _figure_columns(rows: list[list[str]], after: int) -> list[int]:
    body = rows[after + 1 : after + 11]
    columns = [[cell for cell in column if cell] for column in zip(*body, strict=True)]
    return [index for index, cells in enumerate(columns) if 2 * sum(map(_is_figure, cells)) > len(cells)]


def _has_figures_under(rows: list[list[str]], index: int) -> bool:
    return any(rows[index][column] for column in _figure_columns(rows, index))


def _continues_header(sheet: Sheet, index: int) -> bool:
    """Whether this row holds the lower names or the units of the header above it."""
    above, row = sheet.rows[index - 1], sheet.rows[index]
    if not any(row) or not _could_be_header(row):
        return False
    if any(merge.top < index <= merge.bottom for merge in sheet.merges):
        return True
    if all(_BRACKETED.fullmatch(cell) for cell in row if cell):
        return True
    over_figures = [row[column] for column in _figure_columns(sheet.rows, index)]
    named = [cell for cell in over_figures if re.search(r"[^\W\d_]|[%℃]", cell) or _YEAR_OR_MONTH.fullmatch(cell)]
    fills_gap = any(cell and not upper for cell, upper in zip(row, above, strict=True))
    leaves_gap = any(upper and not cell for cell, upper in zip(row, above, strict=True))
    if fills_gap and leaves_gap and _filled(row) > 1 and not row[_first_filled(above)]:
        return True
    if any(_DATE.match(cell) for cell in row) or any(map(_YEAR_OR_MONTH.fullmatch, named)):
        return fills_gap
    # Words over every column of figures; a data row would have a figure in one at least.
    repeats = len(set(above) - {""}) < _filled(above)
    return bool(named) and len(named) == len(over_figures) and (fills_gap or repeats or not row[_first_filled(above)])


def _first_filled(row: list[str]) -> int:
    return next(index for index, cell in enumerate(row) if cell)


def _names_groups(sheet: Sheet, index: int) -> bool:
    """Whether this row, just above the header, names groups of its columns."""
    row = sheet.rows[index]
    if not any(row) or _is_caption(row) or not _could_be_header(row) or any(map(_DATE.search, row)):
        return False
    if any(merge.top <= index < merge.bottom for merge in sheet.merges):
        return _filled(row) > 1
    spans_columns = any(merge.top == index and merge.right > merge.left for merge in sheet.merges)
    return _filled(row) > 1 or (spans_columns and _first_filled(row) > _first_filled(sheet.rows[index + 1]))


def _headers(sheet: Sheet, top: int, bottom: int) -> list[tuple[str, ...]]:
    grid = [list(row) for row in sheet.rows[top:bottom]]
    width = len(sheet.rows[0])
    merges = [merge for merge in sheet.merges if top <= merge.top < bottom and merge.left < width]
    for merge in merges:
        row = grid[merge.top - top]
        for column in range(merge.left, min(merge.right + 1, width)):
            row[column] = row[merge.left]
    if not merges:  # A CSV file has lost its merges: a group's name runs on over the named columns to its right.
        for upper, lower in pairwise(grid):
            for column in range(1, width):
                if not upper[column] and lower[column] and lower[column - 1]:
                    upper[column] = upper[column - 1]
    return [tuple(dict.fromkeys(_one_line(row[column]) for row in grid if row[column])) for column in range(width)]


def _one_line(name: str) -> str:
    """Chinese names are wrapped and spaced out to fill their cells."""
    return re.sub(r"(?<![!-~]) | (?![!-~])", "", " ".join(name.split()))
