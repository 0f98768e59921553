"""How each column was understood. A click on a cell changes it."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtWidgets import QMenu

from widgets.common.controls import Action, fill_menu
from widgets.common.table import Column, RowsTable


def _is_measure(column: Any) -> bool:
    return column.role.name == "MEASURE"


def _direction(column: Any) -> str:
    from engine.reporting.dataset import DIRECTION_WORDS

    return f"{DIRECTION_WORDS[column.direction]} ▾" if _is_measure(column) else ""


class ColumnsTable(RowsTable):
    column_changed = Signal(object)

    def __init__(self) -> None:
        super().__init__(
            [
                Column("列", lambda column: column.name),
                Column("用途", lambda column: f"{column.role.value} ▾", 90),
                Column("好坏", _direction, 110),
                Column("多行合并时", lambda column: f"{column.combine.value} ▾" * _is_measure(column), 100),
            ]
        )
        self.clicked.connect(self._offer_choices)
        self.activated.connect(self._offer_choices)

    def choices(self, index: QModelIndex) -> dict[str, Action]:
        from engine.reporting.dataset import DIRECTION_WORDS, Combine
        from engine.reporting.roles import Role

        column, changed = self.rows[index.row()], {}
        if index.column() == 1:
            changed = {role.value: replace(column, role=role) for role in Role}
        elif index.column() == 2 and _is_measure(column):
            changed = {word: replace(column, direction=sign) for sign, word in DIRECTION_WORDS.items()}
        elif index.column() == 3 and _is_measure(column):
            changed = {way.value: replace(column, combine=way) for way in Combine}
        return {text: partial(self.column_changed.emit, each) for text, each in changed.items()}

    def _offer_choices(self, index: QModelIndex) -> None:
        if (actions := self.choices(index)) and not any(menu.isVisible() for menu in self.findChildren(QMenu)):
            menu = fill_menu(QMenu(self), actions)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.popup(self.viewport().mapToGlobal(self.visualRect(index).bottomLeft()))
