"""A table over a list of any rows, with copy, sorting and a context menu."""

import csv
import io
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QHeaderView, QMenu, QTableView

from widgets.common.controls import Action, fill_menu, tooltip
from widgets.common.theme import color

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
# Plain ints: `data` is called for every role of every visible cell, and comparing enums is slow.
_DISPLAY, _EDIT, _TIP, _INK, _FILL, _ALIGN, _CHECK = map(
    int,
    (
        Role.DisplayRole,
        Role.EditRole,
        Role.ToolTipRole,
        Role.ForegroundRole,
        Role.BackgroundRole,
        Role.TextAlignmentRole,
        Role.CheckStateRole,
    ),
)


@dataclass(frozen=True, slots=True)
class Column:
    """Each function takes a row."""

    title: str
    value: Callable[[Any], object]
    width: int = 0  # 0 shares out the spare room
    centered: bool = False
    ink: Callable[[Any], str | None] | None = None  # a theme colour's name
    fill: Callable[[Any], str | None] | None = None
    tip: Callable[[Any], str] | None = None  # the cell's text if left out
    edit: Callable[[Any, str], object] | None = None
    checked: Callable[[Any], bool] | None = None
    check: Callable[[Any, bool], object] | None = None


class RowsModel(QAbstractTableModel):
    def __init__(self, columns: list[Column]) -> None:
        super().__init__()
        self.columns = columns
        self.rows: list[Any] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation == Qt.Orientation.Horizontal and section < len(self.columns):
            if role == _ALIGN and not self.columns[section].centered:
                return Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
            return self.columns[section].title if role == _DISPLAY else None
        return None

    def text(self, row: int, column: int) -> str:
        value = self.columns[column].value(self.rows[row])
        return "" if value is None else str(value)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        column, row = self.columns[index.column()], self.rows[index.row()]
        if role in (_DISPLAY, _EDIT):
            return self.text(index.row(), index.column())
        if role == _TIP:
            return tooltip((column.tip(row) if column.tip else self.text(index.row(), index.column()))[:2000])
        if role in (_INK, _FILL):
            choose = column.ink if role == _INK else column.fill
            return color(name) if choose and (name := choose(row)) else None
        if role == _ALIGN and column.centered:
            return Qt.AlignmentFlag.AlignCenter
        if role == _CHECK and column.checked:
            return Qt.CheckState.Checked if column.checked(row) else Qt.CheckState.Unchecked
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        if index.isValid() and self.columns[index.column()].edit:
            flags |= Qt.ItemFlag.ItemIsEditable
        if index.isValid() and self.columns[index.column()].check:
            flags |= Qt.ItemFlag.ItemIsUserCheckable
        return flags

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        column, row = self.columns[index.column()], self.rows[index.row()]
        if role == _CHECK and column.check:
            column.check(row, Qt.CheckState(value) == Qt.CheckState.Checked)
        elif role == _EDIT and column.edit and value != self.text(index.row(), index.column()):
            column.edit(row, value)
        else:
            return False
        self.repaint()
        return True

    def repaint(self) -> None:
        """The rows were changed in place."""
        if self.rows:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows) - 1, len(self.columns) - 1))


class RowsTable(QTableView):
    current_row_changed = Signal(object)  # the row, or None
    row_activated = Signal(object)

    def __init__(self, columns: list[Column], *, sortable: bool = False, lines: int = 1) -> None:
        """Rows are all `lines` high: fitting each to its text would stutter on long tables."""
        super().__init__()
        self.rows_model = RowsModel([])
        self.menu_actions: Callable[[], dict[str, Action]] = dict  # what the context menu offers besides copying
        self.setModel(self.rows_model)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setWordWrap(lines > 1)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(lines * self.fontMetrics().lineSpacing() + 9)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSelectionModel(QItemSelectionModel(self.rows_model, self))  # Else it checks every selected row.
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(sortable)
        if sortable:
            header.sortIndicatorChanged.connect(lambda: self.set_rows(self.rows, key=id))
        self.set_columns(columns)
        self.selectionModel().currentRowChanged.connect(lambda: self.current_row_changed.emit(self.current_row))
        self.activated.connect(lambda index: self.row_activated.emit(self.rows[index.row()]))

    @property
    def rows(self) -> list[Any]:
        return self.rows_model.rows

    @property
    def current_row(self) -> Any:
        index = self.currentIndex()
        return self.rows[index.row()] if index.isValid() else None

    @property
    def selected_rows(self) -> list[Any]:
        return [self.rows[place] for place in self._selected_places()]

    def set_columns(self, columns: list[Column]) -> None:
        """Empties the table."""
        self.rows_model.beginResetModel()
        self.rows_model.columns, self.rows_model.rows = columns, []
        self.rows_model.endResetModel()
        header = self.horizontalHeader()
        for place, column in enumerate(columns):
            mode = QHeaderView.ResizeMode.Interactive if column.width else QHeaderView.ResizeMode.Stretch
            header.setSectionResizeMode(place, mode)
            if column.width:
                header.resizeSection(place, column.width)

    def set_rows(self, rows: Iterable[Any], key: Callable[[Any], object] | None = None) -> None:
        """With `key`, the row with the same key stays current and the table keeps its place."""
        before, position = self.current_row, self.verticalScrollBar().value()
        self.rows_model.beginResetModel()
        self.rows_model.rows = self._sorted(rows)
        self.rows_model.endResetModel()
        if key:
            if before is not None:
                self.select_where(lambda row: key(row) == key(before))
            self.updateGeometries()
            self.verticalScrollBar().setValue(position)
        else:
            self.scrollToTop()
        if before is not None and self.current_row is None:
            self.current_row_changed.emit(None)

    def append_rows(self, rows: list[Any]) -> None:
        if rows:
            self.rows_model.beginInsertRows(ROOT, len(self.rows), len(self.rows) + len(rows) - 1)
            self.rows.extend(rows)
            self.rows_model.endInsertRows()

    def select_where(self, wanted: Callable[[Any], bool]) -> None:
        place = next((place for place, row in enumerate(self.rows) if wanted(row)), None)
        if place is not None:
            self.setCurrentIndex(self.rows_model.index(place, 0))

    def copy(self) -> None:
        """Tab-separated, for Excel, where a leading = + - or @ on text would start a formula."""
        copied = io.StringIO()
        writer = csv.writer(copied, csv.excel_tab, lineterminator="\n")
        for place in self._selected_places():
            texts = (self.rows_model.text(place, column) for column in range(len(self.rows_model.columns)))
            writer.writerow(f"'{text}" if _starts_formula(text) else text for text in texts)
        QApplication.clipboard().setText(copied.getvalue())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.selected_rows:
            menu = fill_menu(QMenu(self), {**self.menu_actions(), "复制": self.copy})
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.popup(event.globalPos())

    def _selected_places(self) -> list[int]:
        selection = self.selectionModel().selection()
        ranges = map(selection.at, range(selection.count()))
        return sorted({place for part in ranges for place in range(part.top(), part.bottom() + 1)})

    def _sorted(self, rows: Iterable[Any]) -> list[Any]:
        header = self.horizontalHeader()
        if not header.isSortIndicatorShown() or not 0 <= header.sortIndicatorSection() < header.count():
            return list(rows)
        value_of = self.rows_model.columns[header.sortIndicatorSection()].value

        def order(row: Any) -> tuple[bool, Any]:
            value = value_of(row)
            return (False, value) if isinstance(value, int | float) else (True, str(value or ""))

        return sorted(rows, key=order, reverse=header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder)


def _starts_formula(text: str) -> bool:
    return text.startswith(("=", "+", "-", "@")) and not text[1:].rstrip("%").replace(".", "").isdigit()
