"""A Printable as XLSX: a sheet for each shape of table, set up to print on A4."""

import math
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from engine.errors import FanbenError
from engine.export.printable import (
    HEADER_COLOR,
    TONE_COLORS,
    Block,
    Chart,
    DrawChart,
    Grid,
    Heading,
    Printable,
    Prose,
    Text,
    plain,
    spans,
)
from engine.files import replacing
from engine.progress import Progress, no_progress
from engine.text import fold

_A4 = 9
_PICTURE_ROWS = 19
_MOST_CHARACTERS = 32767
_MOST_ROWS = 1_048_576


def write_xlsx(printable: Printable, path: Path, draw_chart: DrawChart, progress: Progress = no_progress) -> None:
    with replacing(path) as partial:
        try:
            with Workbook(str(partial), {"constant_memory": True, "nan_inf_to_errors": True}) as book:
                for name, blocks in _by_sheet(printable).items():
                    _Sheet(book, name, printable, blocks, progress).write(draw_chart)
        except FileCreateError as error:
            raise error.args[0] from error


def _by_sheet(printable: Printable) -> dict[str, list[tuple[str, Block]]]:
    """Tables with the same columns share a sheet. Headings and text go with the table that follows them."""
    sheets: dict[tuple[str, ...], list[tuple[str, Block]]] = {}
    waiting: list[tuple[str, Block]] = []
    columns: tuple[str, ...] = ()
    for number, block in printable.numbered_blocks():
        if isinstance(block, Heading) or waiting or not sheets:
            waiting.append((number, block))
        elif not isinstance(block, Grid):
            sheets[columns].append((number, block))
        if isinstance(block, Grid):
            columns = tuple(block.headers)
            sheets.setdefault(columns, []).extend(waiting or [(number, block)])
            waiting = []
    sheets.setdefault(columns, []).extend(waiting)
    named = {}
    for place, blocks in enumerate(sheets.values(), 1):
        heading = next((block.text for _, block in blocks if isinstance(block, Heading)), "内容")
        named[f"{place} {fold(heading)[:14]}"] = blocks
    return named


class _Sheet:
    def __init__(
        self, book: Workbook, name: str, printable: Printable, blocks: list[tuple[str, Block]], progress: Progress
    ) -> None:
        self._printable = printable
        self._blocks = blocks
        self._progress = progress
        self._sheet = book.add_worksheet(name)
        self._format = cache(lambda **look: book.add_format({"font_name": "宋体", "valign": "vcenter", **look}))
        self._row = 0
        self._grids = [block for _, block in blocks if isinstance(block, Grid)]
        main = self._grids[0] if self._grids else Grid([""], [])
        total = max(140 if printable.landscape else 100, 14 * len(main.headers))
        self._widths = [max(6.0, share * total) for share in main.shares]

    def write(self, draw_chart: DrawChart) -> None:
        sheet, printable = self._sheet, self._printable
        sheet.set_paper(_A4)
        sheet.fit_to_pages(1, 0)
        sheet.set_footer("&C第 &P 页  共 &N 页")
        if printable.landscape:
            sheet.set_landscape()
        for column, width in enumerate(self._widths):
            sheet.set_column(column, column, width)
        self._line(printable.title, 16, bold=True, align="center")
        if printable.subtitle:
            self._line(printable.subtitle, 10, align="center")
        for number, block in self._blocks:
            if isinstance(block, Heading):
                self._line(number + block.text, 14 - block.level, bold=True)
            elif isinstance(block, Prose):
                self._line(plain(block.text), 9 if block.note else 11)
            elif isinstance(block, Grid):
                self._table(block)
            else:
                png = draw_chart(block) if isinstance(block, Chart) else block.png
                scale = 360 / int.from_bytes(png[20:24])  # to 360 pixels high, from the PNG's header
                options = {"image_data": BytesIO(png), "x_scale": scale, "y_scale": scale}
                sheet.insert_image(self._row, 0, "chart.png", options)
                self._row += _PICTURE_ROWS

    def _line(self, text: str, size: int, **look: Any) -> None:
        cell_format = self._format(font_size=size, text_wrap=True, **look)
        self._fit_row([text], [sum(self._widths)], size)
        if len(self._widths) > 1:
            self._sheet.merge_range(self._row, 0, self._row, len(self._widths) - 1, "", cell_format)
        self._write(0, text, cell_format)
        self._row += 1

    def _fit_row(self, values: Sequence[Text], widths: list[float], size: int = 11) -> None:
        """Spreadsheet programs do not reliably fit rows to wrapped text. A column's unit is half an ideograph."""
        lines = max(
            sum(math.ceil(len(line.encode("gb18030")) * size / 10.5 / width) or 1 for line in plain(value).split("\n"))
            for value, width in zip(values, widths, strict=False)
        )
        self._sheet.set_row(self._row, min(409, lines * size * 1.45 + 6))

    def _table(self, grid: Grid) -> None:
        if len(self._grids) == 1:
            self._sheet.repeat_rows(self._row)
            self._sheet.autofilter(self._row, 0, self._row + len(grid.rows), len(grid.headers) - 1)
            if self._row < 4:
                self._sheet.freeze_panes(self._row + 1, 0)
        header = self._format(bold=True, border=1, align="center", text_wrap=True, bg_color=f"#{HEADER_COLOR}")
        for column, text in enumerate(grid.headers):
            self._write(column, text, header)
        for done, row in enumerate(grid.rows):
            self._progress(done, len(grid.rows), "正在写入表格")
            self._row += 1
            self._fit_row(row, self._widths)
            for column, value in enumerate(row):
                look: dict[str, Any] = {"align": "center"} if column in grid.centered else {}
                if tone := next((span.tone for span in spans(value) if span.tone), None):
                    look["bg_color"] = f"#{TONE_COLORS[tone]}"
                if not isinstance(value, int | float):
                    look["num_format"] = "@" if len(plain(value)) < 256 else "General"  # Old Excel shows ### past 255.
                self._write(column, value, self._format(border=1, text_wrap=True, **look))
        self._row += 2

    def _write(self, column: int, value: Text, cell_format: Any) -> None:
        """Never `write`, which takes text that begins with = for a formula."""
        text = plain(value)
        if len(text) > _MOST_CHARACTERS or self._row >= _MOST_ROWS:
            raise FanbenError("内容超出了 Excel 的上限（一格 32767 字，1048576 行），请改为导出 DOCX")
        if isinstance(value, int | float):
            self._sheet.write_number(self._row, column, value, cell_format)
        elif text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take this for its own markup.
            self._sheet.write_rich_string(self._row, column, text[0], text[1], text[2:], cell_format)
        elif text:
            self._sheet.write_string(self._row, column, text, cell_format)
        else:
            self._sheet.write_blank(self._row, column, None, cell_format)
