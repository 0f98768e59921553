"""Lists to go through row by row: an update's changes, and a review's findings."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from engine.drafting.review import Finding
from engine.drafting.template.findings import Findings
from engine.drafting.template.model import Line, Template
from engine.drafting.template.review_copy import CAVEAT
from engine.drafting.template.updating import Change, Update
from widgets.common.controls import STRETCH, Part, button, column, label, row
from widgets.common.table import Column, RowsTable

# Kind: (its name, its colour)
_CHANGES = {"add": ("新增", "good"), "change": ("修改", "warn"), "drop": ("移出", "bad")}


class _ListDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, *parts: Part) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.resize(min(1100, parent.window().width() - 60), min(580, parent.window().height() - 60))
        layout = column(*parts)
        layout.setContentsMargins(14, 12, 14, 12)
        self.setLayout(layout)


class UpdateDialog(_ListDialog):
    """Sets each change's `accepted`."""

    def __init__(self, parent: QWidget, updates: list[Update]) -> None:
        goods = {id(change): update.equipment.name for update in updates for change in update.changes}
        self.table = RowsTable(
            [
                Column(
                    "接受",
                    lambda change: _CHANGES[change.kind][0],
                    76,
                    ink=lambda change: _CHANGES[change.kind][1],
                    checked=lambda change: change.accepted,
                    check=lambda change, accepted: setattr(change, "accepted", accepted),
                ),
                Column("货物", lambda change: goods[id(change)], 110),
                Column("现在", lambda change: _printed(change.declined)),
                Column("更新后", lambda change: _printed(change.proposed)),
                Column("原因", lambda change: change.reason, 220, ink=lambda _: "muted"),
            ],
            lines=2,
        )
        self.table.set_rows(change for update in updates for change in update.changes)
        self.apply_button = button("更新范本", self.accept, "primary")
        self.apply_button.setDefault(True)
        super().__init__(
            parent,
            "按资料库更新",
            label(f"有 {len(goods)} 处变化。只有勾选的才会改动范本，其余保持原样。"),
            self.table,
            row(
                button("全选", lambda: self._accept_all(True), "flat"),
                button("全不选", lambda: self._accept_all(False), "flat"),
                STRETCH,
                self.apply_button,
                button("取消", self.reject),
            ),
        )

    def _accept_all(self, accepted: bool) -> None:
        changes: list[Change] = self.table.rows
        for change in changes:
            change.accepted = accepted
        self.table.rows_model.repaint()


def _printed(line: Line) -> str:
    return line.text + (line.proof and f"（{line.proof}）") if line.included else "—"


class Found(NamedTuple):
    place: int  # of its equipment
    goods: str
    line: Line
    finding: Finding


class FindingsDialog(_ListDialog):
    def __init__(
        self,
        parent: QWidget,
        template: Template,
        findings: Findings,
        actions: dict[str, Callable[[list[Found]], object]],
    ) -> None:
        """Each action closes the dialog, and is given the selected findings."""
        self.table = RowsTable(
            [
                Column("货物", lambda found: found.goods, 100),
                Column(
                    "问题",
                    lambda found: found.finding.title,
                    72,
                    ink=lambda found: "bad" if found.finding.points_to_supplier else "warn",
                ),
                Column("原文", lambda found: found.line.text),
                Column("原因", lambda found: found.finding.reason, 250),
                Column("建议改为", lambda found: found.finding.rewording),
            ],
            lines=3,
        )
        self.table.set_rows(
            Found(place, equipment.name, line, finding)
            for place, equipment in enumerate(template.equipment)
            for line in equipment.lines
            for finding in findings.get(line.id, [])
        )
        rule = label(role="muted", wrap=True)
        self.table.current_row_changed.connect(lambda found: rule.setText(found.finding.rule if found else ""))
        self.table.select_where(lambda _: True)
        self.buttons: dict[str, QPushButton] = {text: self._closing(text, action) for text, action in actions.items()}
        checked = sum(len(equipment.numbered()) for equipment in template.equipment)
        super().__init__(
            parent,
            f"审查：{template.name}",
            label(f"审查了 {checked} 条要求，有 {len(self.table.rows)} 处值得留意。{CAVEAT}"),
            self.table,
            rule,
            row(*self.buttons.values(), STRETCH, button("关闭", self.reject)),
        )

    def _closing(self, text: str, action: Callable[[list[Found]], object]) -> QPushButton:
        def act() -> None:
            chosen = self.table.selected_rows
            self.reject()
            action(chosen)

        return button(text, act)
