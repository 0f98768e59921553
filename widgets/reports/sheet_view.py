"""The sheet as it was read, with the cells behind a sentence highlighted."""

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtWidgets import QTableView

from engine.reading.sheets import Sheet, column_letters
from widgets.common.controls import tooltip
from widgets.common.table import ROOT, Index, Role
from widgets.common.theme import color

if TYPE_CHECKING:
    import numpy as np

_DISPLAY, _FILL, _TIP = int(Role.DisplayRole), int(Role.BackgroundRole), int(Role.ToolTipRole)
_MOST_SPANS, _MOST_FITTED_COLUMNS, _FITTED_ROWS = 300, 60, 30


class _SheetModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[str]] = []
        self.highlights: np.ndarray | None = None

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.rows[0]) if self.rows and not parent.isValid() else 0

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role != _DISPLAY:
            return None
        return column_letters(section) if orientation == Qt.Orientation.Horizontal else str(section + 1)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role in (_DISPLAY, _TIP):
            text = self.rows[index.row()][index.column()][:500]
            return text if role == _DISPLAY else tooltip(text)
        if role == _FILL and self.highlights is not None and (level := self.highlights[index.row(), index.column()]):
            return color("highlight" if level == 2 else "selection")
        return None


class SheetView(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self._model = _SheetModel()
        self.setModel(self._model)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().lineSpacing() + 5)

    def show_sheet(self, sheet: Sheet) -> None:
        if sheet.rows is self._model.rows:
            return
        self._model.beginResetModel()
        self._model.rows, self._model.highlights = sheet.rows, None
        self._model.endResetModel()
        self.clearSpans()
        for merge in sheet.merges[:_MOST_SPANS]:
            self.setSpan(merge.top, merge.left, merge.bottom - merge.top + 1, merge.right - merge.left + 1)
        width = self._model.columnCount()
        shown = sheet.rows[:_FITTED_ROWS]
        for number, cells in enumerate(shown):  # A title runs on over the empty cells beside it, as in a spreadsheet.
            if (
                width > 1
                and cells[0]
                and not any(cells[1:])
                and self.columnSpan(number, 0) == self.rowSpan(number, 0) == 1
            ):
                self.setSpan(number, 0, 1, width)
        shown = [cells for cells in shown if any(cells[1:])] or shown
        for column in range(min(width, _MOST_FITTED_COLUMNS)):
            longest = max((cells[column][:30] for cells in shown), key=lambda text: len(text.encode()))
            self.setColumnWidth(column, min(170, self.fontMetrics().horizontalAdvance(longest) + 20))

    def highlight(self, highlights: "np.ndarray | None") -> None:
        """Scrolls to the first row that the sentence states, and to its figure rather than its name."""
        self._model.highlights = highlights
        self.viewport().update()
        if highlights is not None and highlights.any():
            row = int(highlights.max(1).argmax())
            column = highlights.shape[1] - 1 - int(highlights[row, ::-1].argmax())
            self.scrollTo(self._model.index(row, column), QTableView.ScrollHint.PositionAtCenter)
