"""The page before a template is open: the equipment types to draft, and the saved templates."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from engine.drafting.model import EquipmentType
from engine.text import fold
from widgets.common.controls import STRETCH, Action, button, column, label, panel, row
from widgets.common.table import Column, RowsTable


class TypePicker(QWidget):
    """One click on a type picks it; so does Enter after any name."""

    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.types: list[EquipmentType] = []
        self._folded: list[str] = []
        self.name = QLineEdit(placeholderText="输入设备名称，如：洗碗机", clearButtonEnabled=True)
        self.name.textChanged.connect(self._filter)
        self.name.returnPressed.connect(self._pick_typed)
        self.table = RowsTable(
            [
                Column("设备类型", lambda found: found.name, ink=lambda _: "accent"),
                Column("项目", lambda found: found.projects, 64, True),
                Column("货物", lambda found: found.items, 64, True),
                Column("要求", lambda found: found.clauses, 64, True),
            ]
        )
        self.table.setSelectionMode(RowsTable.SelectionMode.SingleSelection)
        self.table.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.table.clicked.connect(lambda index: self.picked.emit(self.table.rows[index.row()].name))
        self.table.row_activated.connect(lambda found: self.picked.emit(found.name))
        self.setLayout(column(row(self.name, button("起草", self._pick_typed, "primary")), self.table))

    def set_types(self, types: list[EquipmentType]) -> None:
        self.types, self._folded = types, [fold(found.name) for found in types]
        self._filter()

    def _filter(self) -> None:
        wanted = fold(self.name.text())
        self.table.set_rows(found for found, name in zip(self.types, self._folded, strict=True) if wanted in name)

    def _pick_typed(self) -> None:
        self.picked.emit(self.name.text().strip())


class StartView(QWidget):
    opened = Signal(str)
    deleted = Signal(str)

    def __init__(self, nothing_to_draft: QWidget, *file_buttons: QPushButton) -> None:
        super().__init__()
        self.picker = TypePicker()
        self.saved = RowsTable(
            [
                Column("名称", lambda saved: saved[0]),
                Column("保存时间", lambda saved: saved[1][:16], 130, ink=lambda _: "muted"),
            ]
        )
        self.saved.setSelectionMode(RowsTable.SelectionMode.SingleSelection)
        self.saved.row_activated.connect(lambda saved: self.opened.emit(saved[0]))
        self.saved.current_row_changed.connect(self._enable)
        actions: dict[str, Action] = {
            "打开": lambda: self.opened.emit(self.saved.current_row[0]),
            "删除…": lambda: self.deleted.emit(self.saved.current_row[0]),
        }
        self.saved.menu_actions = lambda: actions
        self._buttons = [button(text, action) for text, action in actions.items()]
        self._nothing = nothing_to_draft
        self._new = panel(
            label("起草新范本", "heading"),
            label("点一种设备即可。项目越多，范本越可靠。", "muted"),
            self.picker,
            card=True,
        )
        mine = panel(
            label("我的范本", "heading"),
            label("起草和修改都会自动保存在这里。", "muted"),
            self.saved,
            row(*self._buttons, STRETCH, *file_buttons),
            card=True,
        )
        layout = row(self._new, self._nothing, mine)
        layout.setSpacing(12)
        for place in range(3):
            layout.setStretch(place, 1)
        self.setLayout(layout)
        self._nothing.hide()
        self._enable(None)

    def set_types(self, types: list[EquipmentType]) -> None:
        self.picker.set_types(types)
        self._new.setVisible(bool(types))
        self._nothing.setVisible(not types)

    def set_saved(self, saved: list[tuple[str, str]]) -> None:
        self.saved.set_rows(saved, key=lambda each: each[0])

    def _enable(self, current: object) -> None:
        for each in self._buttons:
            each.setEnabled(current is not None)
