"""Beside the lines: the goods that the draft was made from, and the evidence for one line."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from engine.drafting.model import MatchedItem, Source
from engine.drafting.review import Finding
from engine.drafting.template.findings import remarks
from engine.drafting.template.history import file_name, history_chart, said
from engine.drafting.template.model import Equipment, Line
from engine.drafting.template.review_copy import basis
from widgets.common.charts import ChartView
from widgets.common.controls import STRETCH, Action, button, column, label, panel, row
from widgets.common.table import Column, RowsTable


class ItemsPane(QWidget):
    ticked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.pending: dict[str, bool] = {}  # ticks whose draft has not arrived yet
        self._items: Sequence[MatchedItem] = ()
        self._summary = label(role="muted", wrap=True)
        self.table = RowsTable(
            [
                Column(
                    "货物",
                    lambda item: f"{item.name}（属于{item.parent}）" if item.parent else item.name,
                    ink=lambda item: None if self._is_used(item) else "muted",
                    tip=lambda item: f"{item.name}\n{item.reason}\n{file_name(item.file)}",
                    checked=self._is_used,
                    check=self._tick,
                ),
                Column(
                    "日期",
                    lambda item: (item.date or "")[:7],
                    68,
                    ink=lambda _: "muted",
                    tip=lambda item: file_name(item.file),
                ),
                Column("条数", lambda item: item.clause_count, 44, True, ink=lambda _: "muted"),
            ]
        )
        self._reason = label(role="muted", wrap=True)
        self.table.current_row_changed.connect(
            lambda item: self._reason.setText(f"{item.reason}。出自 {file_name(item.file)[:60]}" if item else "")
        )
        self.setLayout(column(self._summary, self.table, self._reason))

    def show_equipment(self, equipment: Equipment) -> None:
        if equipment.items is not self._items:
            self._items = equipment.items
            self.table.set_rows(equipment.items, key=lambda item: item.key)
        used = sum(item.used for item in equipment.items)
        found = f"依据 {equipment.projects} 个项目中的 {used} 种货物。不是同一类的，请去掉勾选。"
        self._summary.setText(found if equipment.items else "资料库中没有同类货物。")

    def clear_pending(self) -> None:
        self.pending = {}
        self.table.viewport().update()

    def _is_used(self, item: MatchedItem) -> bool:
        return self.pending.get(item.key, item.used)

    def _tick(self, item: MatchedItem, used: bool) -> None:
        self.pending[item.key] = used
        self.ticked.emit()


class EvidencePane(QWidget):
    source_opened = Signal(object)
    wording_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._rewording = ""
        self._shown: Line | None = None
        self.title = label(role="heading", wrap=True)
        self.basis = label(wrap=True)
        self.warnings = label(role="warn", wrap=True)
        self._advice, self._rule = label(wrap=True), label(role="muted", wrap=True)
        self.reword_button = button("采用建议的写法", lambda: self.wording_chosen.emit(self._rewording))
        self.chart = ChartView(140)
        texts = (self.title, self.basis, self.warnings, self._advice)
        for text in texts:
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        notes = QScrollArea(widgetResizable=True)
        notes.setFrameShape(QFrame.Shape.NoFrame)
        notes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        notes.setWidget(panel(*texts, row(self.reword_button, STRETCH), self._rule, self.chart, STRETCH))
        self.sources = RowsTable(
            [
                Column("日期", lambda source: (source.date or "")[:7], 68, ink=lambda _: "muted", tip=_origin),
                Column(
                    "来源（双击看原文）",
                    lambda source: source.marker + said(source),
                    ink=lambda source: "warn" if source.suspect else None,
                    tip=lambda source: f"{source.text}\n{_origin(source)}",
                ),
            ],
            lines=2,
        )
        self.sources.row_activated.connect(self.source_opened)
        self.sources.menu_actions = self._source_actions
        layout = column(notes, self.sources)
        layout.setStretch(0, 5)
        layout.setStretch(1, 4)
        self.setLayout(layout)

    def show_line(self, equipment: Equipment, line: Line | None, findings: list[Finding]) -> None:
        evidence = line and line.evidence
        self.title.setText(line.name[:60] if line else "")
        sentences = (
            basis(equipment, evidence)
            if evidence
            else ["历史招标中没有对应的要求" if line else "选中一行，这里显示它的依据"]
        )
        proof = [f"证明材料：{line.proof}"] if line and line.proof else []
        self.basis.setText("\n".join(sentences + proof))
        self.warnings.setText("\n".join(remarks(line, findings)[:8]) if line else "")
        self.warnings.setVisible(bool(self.warnings.text()))
        self._rewording = findings[0].rewording if findings else ""
        self._advice.setText(f"建议改为：{self._rewording}")
        self._rule.setText(findings[0].rule if findings else "")
        self._rule.setVisible(bool(self._rule.text()))
        self._advice.setVisible(bool(findings))
        self.reword_button.setVisible(bool(line and findings and self._rewording != line.requirement))
        if evidence is not (self._shown and self._shown.evidence):
            self.chart.set_chart(history_chart(evidence) if evidence else None)
            self.sources.set_rows(evidence.sources if evidence else [])
        self.chart.setVisible(self.chart.chart is not None)
        self._shown = line

    def _source_actions(self) -> dict[str, Action]:
        source = self.sources.current_row
        return {
            "查看原文": lambda: self.source_opened.emit(source),
            "采用这个写法": lambda: self.wording_chosen.emit(source.statement),
        }


def _origin(source: Source) -> str:
    return f"{source.item} · {file_name(source.file)}" + (f" 第 {source.page} 页" if source.page else "")
