"""Two documents side by side."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QTabWidget

from engine.export.printable import Printable
from engine.matching.report import comparison_report
from engine.matching.subject import Line
from engine.progress import Progress
from widgets.common.controls import EmptyState, button, label, panel, row, splitter
from widgets.common.page import Page
from widgets.common.table import Column, RowsTable
from widgets.compare.choosing import Choice, DocumentField
from widgets.compare.graph_view import GraphView, standing
from widgets.compare.marked_table import MarkedTable, kind_column
from widgets.compare.tab import Tab

if TYPE_CHECKING:
    from engine.matching.comparison import Comparison
    from engine.matching.concepts import Concept


class SideBySideTab(Tab):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.comparison: Comparison | None = None
        self.fields = DocumentField(page, "甲", "较早的一份"), DocumentField(page, "乙", "较新的一份")
        self.summary = label(wrap=True)
        item = Column("货物", lambda each: each.item, 130)
        self.passages = MarkedTable([item, kind_column()], lambda each: each.first, lambda each: each.second)
        self.changes = MarkedTable(
            [item, Column("参数", lambda change: change.name, 150), kind_column()],
            lambda change: change.before and change.before.line,
            lambda change: change.after and change.after.line,
        )
        self.scope = QComboBox()
        self.scope.setMinimumWidth(110)
        self.only_differences = QCheckBox("只看差异")
        self.only_differences.setChecked(True)
        self.search = QLineEdit(placeholderText="筛选货物或文字", clearButtonEnabled=True)
        self.search.setMinimumWidth(170)
        self.graph = GraphView()
        self._concept_caption = label(role="heading")
        self.sentences = [
            RowsTable([Column(title, lambda line: line.text), Column("位置", lambda line: line.place, 84)], lines=2)
            for title in ("甲的句子", "乙的句子")
        ]
        self.views = QTabWidget()
        self.views.addTab(panel(self.passages), "逐条对照")
        self.views.addTab(panel(self.changes), "参数变化")
        self.views.addTab(splitter((self.graph, 560), (panel(self._concept_caption, *self.sentences), 560)), "概念图")
        filters = panel(row(self.scope, self.only_differences, self.search))
        self.views.setCornerWidget(filters)
        self.lay_out(
            row(self.fields[0], button("对调", self._swap), self.fields[1]),
            EmptyState(
                "对照两份文档",
                "把两份文档拖到这里，或在上方选择。可以看到改动的文字、变化的参数和概念图。",
                icon_name="compare",
            ),
            panel(self.summary, self.views),
        )
        for side, (field, sentences) in enumerate(zip(self.fields, self.sentences, strict=True)):
            field.chosen.connect(self._compare)
            sentences.row_activated.connect(lambda line, side=side: self._open(side, line))
        for table in (self.passages, self.changes):
            table.side_activated.connect(self._open)
        for signal in (self.scope.activated, self.only_differences.toggled, self.search.textChanged):
            signal.connect(self._filter)
        self.views.currentChanged.connect(self._enable_filters)
        self.graph.concept_chosen.connect(self._show_concept)

    def compare(self, first: Choice | None, second: Choice | None) -> None:
        self.fields[0].set_choice(first)
        self.fields[1].set_choice(second)
        self._compare()

    def accept_files(self, paths: list[Path]) -> None:
        dropped = [Choice.of(path) for path in paths[:2]]
        if len(dropped) == 2:
            self.compare(*dropped)
        else:
            self.compare(
                *((self.fields[0].choice, dropped[0]) if self.fields[0].choice else (dropped[0], self.fields[1].choice))
            )

    def printable(self) -> Printable:
        if not self.comparison or not self.has_results:
            return super().printable()
        return comparison_report(self.comparison, self.scope.currentData(), self.graph.png())

    def _swap(self) -> None:
        self.compare(self.fields[1].choice, self.fields[0].choice)

    def _compare(self) -> None:
        sources = [field.choice.source for field in self.fields if field.choice]
        model = self.page.workspace.chosen_path("matcher")

        def work(progress: Progress) -> Comparison:
            from engine.matching.comparison import compare
            from engine.matching.loading import load_subjects
            from engine.matching.model import Matcher

            first, second = load_subjects(self.library, sources, progress)
            return compare(Matcher(model), first, second, progress)

        if len(sources) == 2:
            self.start("正在比对", work, self._show)

    def _show(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.summary.setText(comparison.summary)
        self.scope.clear()
        if comparison.clause_rows:
            self.scope.addItem("技术条款", False)
        self.scope.addItem("全文", True)
        self.views.setTabText(1, f"参数变化（{len(comparison.changes)}）")
        self.graph.set_map(comparison.concepts)
        self.search.clear()
        self._filter()
        self.show_results()
        if comparison.caveats:
            self.tasks.banner.say("".join(comparison.caveats), "warn")

    def _filter(self) -> None:
        if not self.comparison:
            return
        whole_text, wanted = self.scope.currentData(), self.search.text().strip().lower()
        rows = self.comparison.text_rows if whole_text else self.comparison.clause_rows
        changes = self.comparison.changes
        if self.only_differences.isChecked():
            rows = [each for each in rows if each.kind != "same"]
        if wanted:
            rows = [each for each in rows if _mentions(wanted, each.item, each.first, each.second)]
            changes = [
                c for c in changes if _mentions(wanted, c.item, *(s and s.line for s in (c.before, c.after)), c.name)
            ]
        self.passages.setColumnHidden(0, whole_text)
        self.passages.set_rows(rows)
        self.changes.set_rows(changes)
        self.views.setTabText(0, f"逐条对照（{len(rows)}）")

    def _enable_filters(self, view: int) -> None:
        self.scope.setEnabled(view == 0)
        self.only_differences.setEnabled(view == 0)
        self.search.setEnabled(view < 2)

    def _show_concept(self, concept: Concept | None) -> None:
        caption = (
            f"{concept.name}：{standing(concept)}，用词相似度 {concept.similarity:.0%}" if concept else "没有找到概念"
        )
        self._concept_caption.setText(caption)
        self.sentences[0].set_rows(concept.first if concept else [])
        self.sentences[1].set_rows(concept.second if concept else [])

    def _open(self, side: int, line: Line | None) -> None:
        if self.comparison:
            self.show_source((self.comparison.first, self.comparison.second)[side], line)


def _mentions(wanted: str, *parts: str | Line | None) -> bool:
    return any(wanted in (part if isinstance(part, str) else part.text).lower() for part in parts if part)
