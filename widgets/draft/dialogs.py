"""The editor's small forms. None changes the template: each gives what the user entered."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit, QPlainTextEdit, QSpinBox, QWidget
from rapidfuzz.fuzz import ratio

from engine.drafting.model import EquipmentType, Row, Scoring, Source
from engine.drafting.template.history import said
from engine.drafting.template.model import MARKERS, Equipment, Line, Template
from widgets.common.controls import STRETCH, Action, FormDialog, button, column, label, row
from widgets.common.table import Column, RowsTable
from widgets.draft.start import TypePicker


def ask(dialog: QDialog, on_accept: Action) -> None:
    """Without a nested event loop, so that saving and background work go on."""
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(on_accept)
    dialog.open()


def category_box(equipment: Equipment, current: str) -> QComboBox:
    box = QComboBox(editable=True)
    box.addItems(list(dict.fromkeys(line.category for line in equipment.lines)))
    box.setCurrentText(current)
    return box


class LineDialog(FormDialog):
    def __init__(self, parent: QWidget, title: str, equipment: Equipment, line: Line) -> None:
        self.name = QLineEdit(line.name, placeholderText="如：额定功率")
        self.requirement = QPlainTextEdit(line.requirement, placeholderText="如：≥2.2kW", tabChangesFocus=True)
        self.category = category_box(equipment, line.category)
        self.marker = QComboBox(editable=True)
        self.marker.addItems(["", *MARKERS])
        self.marker.setCurrentText(line.marker)
        self.proof = QLineEdit(line.proof, placeholderText="如：检测报告")
        fields = {"参数": self.name, "要求": self.requirement, "类别": self.category, "标记": self.marker}
        super().__init__(parent, title, {**fields, "证明材料": self.proof})
        self.name.textChanged.connect(self._check)
        self._check()

    def values(self) -> dict[str, Any]:
        return {
            "name": self.name.text().strip(),
            "requirement": self.requirement.toPlainText().strip(),
            "category": self.category.currentText().strip(),
            "marker": self.marker.currentText().strip(),
            "proof": self.proof.text().strip(),
        }

    def _check(self) -> None:
        self.buttons.button(self.buttons.StandardButton.Ok).setEnabled(bool(self.name.text().strip()))


class _TickDialog(FormDialog):
    """Ticks among (key, text, projects). It can be accepted once some are ticked, but no more than `most`."""

    def __init__(self, parent: QWidget, title: str, hint: str, options: list[tuple[str, str, int]], most: int) -> None:
        self.chosen: set[str] = set()
        self._most = most
        self.table = RowsTable(
            [
                Column(
                    "写法", lambda option: option[1], checked=lambda option: option[0] in self.chosen, check=self._tick
                ),
                Column("项目", lambda option: option[2], 48, True),
            ],
            lines=2,
        )
        self.table.set_rows(options)
        search = QLineEdit(placeholderText="查找", clearButtonEnabled=True)
        search.textChanged.connect(lambda text: self.table.set_rows(each for each in options if text in each[1]))
        super().__init__(parent, title, {"": column(label(hint, wrap=True), search, self.table)})
        self.resize(660, 480)
        self.buttons.button(self.buttons.StandardButton.Ok).setEnabled(False)

    def _tick(self, option: tuple[str, str, int], chosen: bool) -> None:
        (self.chosen.add if chosen else self.chosen.discard)(option[0])
        self.buttons.button(self.buttons.StandardButton.Ok).setEnabled(0 < len(self.chosen) <= self._most)


class SplitDialog(_TickDialog):
    def __init__(self, parent: QWidget, evidence: Row) -> None:
        groups: dict[str, list[Source]] = {wording: [] for wording in evidence.wordings}
        for source in evidence.sources:
            groups[source.wording].append(source)
        options = [(key, said(group[0]), len({source.project for source in group})) for key, group in groups.items()]
        hint = "勾选不属于这一行的写法，它们会成为新的一行。以后起草这种设备时也会分开。"
        super().__init__(parent, "拆分", hint, options, len(options) - 1)


class PartnerDialog(_TickDialog):
    """The other lines, likeliest first."""

    def __init__(self, parent: QWidget, equipment: Equipment, line: Line) -> None:
        others = [each for each in equipment.lines if each.id != line.id and not each.dropped]
        others.sort(key=lambda each: -2 * ratio(each.name, line.name) - ratio(each.requirement, line.requirement))
        options = [(each.id, each.text, each.evidence.projects if each.evidence else 0) for each in others]
        hint = f"勾选与“{line.name[:30]}”是同一参数的行。以后起草这种设备时也会合并。"
        super().__init__(parent, "合并", hint, options, len(options))


class WeightsDialog(FormDialog):
    def __init__(self, parent: QWidget, scoring: Scoring) -> None:
        self._scoring = scoring
        self.frequency, self.recency = (QSpinBox(maximum=100, singleStep=5, suffix=" %") for _ in range(2))
        self.frequency.valueChanged.connect(lambda share: self.recency.setValue(100 - share))
        self.recency.valueChanged.connect(lambda share: self.frequency.setValue(100 - share))
        self.recency.setValue(100)
        self._show(scoring)
        hint = label("得分由两部分加权而成：多少个独立项目提出过，以及最近一次提出有多近。", "muted", wrap=True)
        default = row(button("恢复默认", lambda: self._show(Scoring()), "flat"), STRETCH)
        super().__init__(
            parent, "权重", {"项目数": self.frequency, "新近程度": self.recency, "": column(hint, default)}
        )

    def scoring(self) -> Scoring:
        return Scoring(self.frequency.value() / 100, self.recency.value() / 100, self._scoring.threshold)

    def _show(self, scoring: Scoring) -> None:
        self.frequency.setValue(
            round(100 * scoring.frequency_weight / (scoring.frequency_weight + scoring.recency_weight))
        )


class ProjectDialog(FormDialog):
    """The template's name, its project, its goods list and its legend."""

    def __init__(self, parent: QWidget, template: Template) -> None:
        self.name = QLineEdit(template.name)
        self.project = QLineEdit(template.project, placeholderText="印在标题下面，可以不填")
        self.legend = QPlainTextEdit(template.legend, tabChangesFocus=True)
        self.legend.setMaximumHeight(64)

        def text(title: str, key: str, width: int) -> Column:
            return Column(
                title,
                lambda goods: goods[key],
                width,
                fill=lambda goods: None if goods[key] else "highlight",
                edit=lambda goods, value: goods.update({key: value.strip()}),
            )

        self.goods = RowsTable([text("货物名称", "name", 0), text("数量", "quantity", 80), text("单位", "unit", 80)])
        self.goods.setEditTriggers(RowsTable.EditTrigger.AllEditTriggers)
        self.goods.set_rows(
            {"name": each.name, "quantity": each.quantity, "unit": each.unit} for each in template.equipment
        )
        fields = {"保存为": self.name, "项目名称": self.project, "货物清单": self.goods, "★/▲ 说明": self.legend}
        super().__init__(parent, "项目与货物清单", {**fields})
        self.resize(600, 420)

    def applied_to(self, template: Template) -> Template:
        equipment = tuple(
            replace(each, **goods | {"name": goods["name"] or each.name})
            for each, goods in zip(template.equipment, self.goods.rows, strict=True)
        )
        legend = self.legend.toPlainText().strip()
        return replace(template, equipment=equipment, project=self.project.text().strip(), legend=legend)


class TypeDialog(QDialog):
    def __init__(self, parent: QWidget, types: list[EquipmentType]) -> None:
        super().__init__(parent)
        self.setWindowTitle("添加设备")
        self.resize(520, 480)
        self.type_name = ""
        self.picker = TypePicker()
        self.picker.set_types(types)
        self.picker.picked.connect(self._pick)
        layout = column(self.picker)
        layout.setContentsMargins(12, 12, 12, 12)
        self.setLayout(layout)

    def _pick(self, type_name: str) -> None:
        if type_name and not self.type_name:
            self.type_name = type_name
            self.accept()
