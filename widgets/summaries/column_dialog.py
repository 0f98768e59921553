"""Asks which column of a sheet holds the text."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QComboBox, QWidget

from engine.errors import FanbenError
from engine.progress import Progress
from engine.summarizing.sheets import columns_by_text
from widgets.common.controls import FormDialog
from widgets.common.table import Column, RowsTable

if TYPE_CHECKING:
    from engine.reading.sheet_table import SheetTable

_PREVIEW_ROWS = 50


def read_tables(path: Path, progress: Progress) -> list["SheetTable"]:
    from engine.reading.sheet_table import find_table
    from engine.reading.sheets import read_sheets

    tables = [table for table in map(find_table, read_sheets(path, progress)) if table.rows]
    if not tables:
        raise FanbenError(f"“{path.name}”中只有表头，没有记录")
    return tables


class ColumnDialog(FormDialog):
    def __init__(self, parent: QWidget, name: str, tables: list["SheetTable"]) -> None:
        sheets, columns, preview = QComboBox(), QComboBox(), RowsTable([Column("内容", str)], lines=2)
        fields = {"工作表": sheets} if len(tables) > 1 else {}
        super().__init__(parent, f"选择正文所在的列：{name}", {**fields, "正文列": columns, "预览": preview})
        self._tables, self.sheets, self.columns, self._preview = tables, sheets, columns, preview
        self.resize(680, 420)
        columns.currentIndexChanged.connect(self._show_preview)
        sheets.currentIndexChanged.connect(self._list_columns)
        sheets.addItems([table.sheet for table in tables])

    @property
    def table(self) -> "SheetTable":
        return self._tables[self.sheets.currentIndex()]

    @property
    def text_column(self) -> int:
        return self.columns.currentIndex()

    def _list_columns(self) -> None:
        self.columns.clear()
        self.columns.addItems(self.table.columns)
        self.columns.setCurrentIndex(columns_by_text(self.table)[0][1])

    def _show_preview(self) -> None:
        self._preview.set_rows(row[self.text_column] for row in self.table.rows[:_PREVIEW_ROWS])
