"""What can be done to the selected lines, as buttons, a context menu and keys."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QWidget

from engine.drafting.template import edits
from engine.drafting.template.model import MARKERS, Line
from widgets.common.controls import Action, FormDialog, button, menu_button, row
from widgets.draft.dialogs import LineDialog, PartnerDialog, SplitDialog, ask, category_box
from widgets.draft.lines import CANDIDATES, LinesView
from widgets.draft.session import Session


class LineActions(QWidget):
    def __init__(self, session: Session, lines: LinesView) -> None:
        super().__init__()
        self._session, self._lines, self._table = session, lines, lines.table
        self._markers: dict[str, Action] = {f"标为 {marker}": partial(self.mark, marker) for marker in MARKERS}
        self._markers["去掉标记"] = partial(self.mark, "")
        self.buttons = {
            "add": button("", self.add, icon_name="add", tip="添加一行（Insert）"),
            "edit": button("", self.edit, icon_name="edit", tip="编辑这一行；也可以双击单元格直接改"),
            "drop": button("", self.drop, icon_name="remove", tip="删除（Delete）"),
            "up": button("", partial(self.move_lines, down=False), icon_name="up", tip="上移（Alt+↑）"),
            "down": button("", partial(self.move_lines, down=True), icon_name="down", tip="下移（Alt+↓）"),
            "mark": menu_button("标记", self._markers),
            "merge": button("合并", self.merge, tip="按住 Ctrl 选中几行，合为一行"),
            "split": button("拆分", self.split, tip="把误合在一起的写法分开"),
        }
        for name, keys in {"add": "Insert", "drop": "Delete", "up": "Alt+Up", "down": "Alt+Down"}.items():
            QShortcut(
                QKeySequence(keys), self._table, self.buttons[name].click, context=Qt.ShortcutContext.WidgetShortcut
            )
        layout = row(*self.buttons.values())
        layout.setSpacing(4)
        self.setLayout(layout)
        self._table.menu_actions = self._menu
        self._table.selectionModel().selectionChanged.connect(self.enable)
        self._table.rows_model.modelReset.connect(self.enable)

    @property
    def _ids(self) -> set[str]:
        return {line.id for line in self._table.selected_rows}

    def enable(self) -> None:
        chosen = self._table.selected_rows
        evidence = chosen[0].evidence if len(chosen) == 1 else None
        ordered = bool(chosen) and self._lines.views.currentIndex() != CANDIDATES  # Candidates are listed by score.
        able = {"add": True, "edit": len(chosen) == 1, "up": ordered, "down": ordered}
        able["split"] = bool(evidence and len(evidence.wordings) > 1)
        for name, made in self.buttons.items():
            made.setEnabled(able.get(name, bool(chosen)))

    def add(self) -> None:
        after = self._table.current_row
        dialog = LineDialog(self, "添加一行", self._session.equipment, Line("", "", after.category if after else ""))

        def added() -> None:
            line = Line(**dialog.values())
            self._session.edit("添加", edits.add(self._session.equipment, line, after))
            self._lines.select([line.id])

        ask(dialog, added)

    def edit(self) -> None:
        line = self._table.selected_rows[0]
        dialog = LineDialog(self, "编辑", self._session.equipment, line)

        def edited() -> None:
            equipment, values = self._session.equipment, dialog.values()
            if values["category"] != line.category:
                equipment = edits.file_under(equipment, {line.id}, values["category"])
            self._session.edit("编辑", edits.change(equipment, {line.id}, **values))

        ask(dialog, edited)

    def drop(self) -> None:
        place = self._table.currentIndex().row()
        self._session.edit("删除", edits.drop(self._session.equipment, self._ids))
        self._table.selectRow(min(place, len(self._table.rows) - 1))

    def include(self, included: bool) -> None:
        self._session.edit(
            "选入" if included else "不选入", edits.include(self._session.equipment, self._ids, included)
        )

    def mark(self, marker: str) -> None:
        self._session.edit("标记", edits.change(self._session.equipment, self._ids, marker=marker))

    def move_lines(self, *, down: bool) -> None:
        ids, shown = self._ids, self._table.rows
        places = [place for place, line in enumerate(shown) if line.id in ids]
        beside = places[-1] + 1 if down else places[0] - 1
        if 0 <= beside < len(shown):
            moved = [shown[place].id for place in places]
            self._session.edit("移动", edits.move(self._session.equipment, ids, shown[beside], down=down))
            self._lines.select(moved)

    def merge(self) -> None:
        """A single selected line asks for its partner, which may be in another view."""
        chosen = self._table.selected_rows
        if len(chosen) > 1:
            self._merge(self._ids)
        else:
            dialog = PartnerDialog(self, self._session.equipment, chosen[0])
            ask(dialog, lambda: self._merge({chosen[0].id, *dialog.chosen}))

    def split(self) -> None:
        line = self._table.selected_rows[0]
        dialog = SplitDialog(self, line.evidence)
        ask(dialog, lambda: self._session.edit("拆分", edits.split(self._session.equipment, line, dialog.chosen)))

    def _merge(self, ids: set[str]) -> None:
        self._session.edit("合并", edits.merge(self._session.equipment, ids))
        self._lines.select([line.id for line in self._session.equipment.lines if line.id in ids])

    def _menu(self) -> dict[str, Action]:
        named = {"edit": "编辑…", "merge": "合并", "split": "拆分…", "drop": "删除"}
        actions: dict[str, Action] = {"选入": partial(self.include, True), "不选入": partial(self.include, False)}
        actions |= {text: self.buttons[name].click for name, text in named.items() if self.buttons[name].isEnabled()}
        return (
            actions
            | self._markers
            | {
                "移到其他类别…": self._file_under,
                "重命名这个类别…": self._rename_category,
                "整个类别上移": partial(self._move_category, -1),
                "整个类别下移": partial(self._move_category, 1),
            }
        )

    def _file_under(self) -> None:
        ids, box = self._ids, category_box(self._session.equipment, self._table.current_row.category)
        ask(
            FormDialog(self, "移到其他类别", {"类别": box}),
            lambda: self._session.edit(
                "改类别", edits.file_under(self._session.equipment, ids, box.currentText().strip())
            ),
        )

    def _rename_category(self) -> None:
        name = QLineEdit(old := self._table.current_row.category)
        ask(
            FormDialog(self, "重命名类别", {"名称": name}),
            lambda: self._session.edit(
                "重命名类别", edits.rename_category(self._session.equipment, old, name.text().strip())
            ),
        )

    def _move_category(self, step: int) -> None:
        equipment, category = self._session.equipment, self._table.current_row.category
        order = list(
            dict.fromkeys(line.category for line in equipment.lines if line.included or line.category == category)
        )
        if 0 <= (beside := order.index(category) + step) < len(order):
            self._session.edit("移动类别", edits.swap_categories(equipment, category, order[beside]))
