"""The library's documents nearest to one that the user brings."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal

from engine.export.printable import Printable
from engine.matching.report import nearest_report
from engine.progress import Progress
from widgets.common.controls import STRETCH, EmptyState, button, label, panel, row
from widgets.common.page import Page
from widgets.common.table import Column, RowsTable
from widgets.compare.choosing import Choice, DocumentField
from widgets.compare.tab import Tab

if TYPE_CHECKING:
    from engine.matching.nearest import Neighbour


class NearestTab(Tab):
    comparison_wanted = Signal(object, object)

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.field = DocumentField(page, "文档")
        self.table = RowsTable(
            [
                Column("资料库中的文档", lambda n: n.document.name, tip=lambda n: n.document.file),
                Column("日期", lambda n: n.document.date, 96),
                Column("得分", lambda n: f"{n.verdict.score:.2f}", 56, centered=True),
                Column("关系", lambda n: n.relation, 110, ink=lambda n: "good" if n.verdict.same else "muted"),
                Column("原文重合", lambda n: f"{n.overlap:.0%}", 76, centered=True),
                Column("共同概念", lambda n: "、".join(n.concepts), 330),
            ],
        )
        hint = label("得分表示是否在采购同类货物，招标程序和合同的通用条款不计在内。双击一行，对照两份文档。", "muted")
        self.compare_button = button("对照所选文档", self._compare, "primary")
        self.lay_out(
            row(self.field),
            EmptyState(
                "哪份旧招标文件和它最像？",
                "把一份文档拖到这里，查找资料库中最相近的十份。文档不会被导入。",
                button("选择文件…", self.field.pick_file, "primary"),
                button("从资料库选择…", self.field.pick_stored),
                icon_name="search",
            ),
            panel(self.table, row(hint, STRETCH, self.compare_button)),
        )
        self.field.chosen.connect(self.search)
        self.table.row_activated.connect(self._compare)

    def accept_files(self, paths: list[Path]) -> None:
        self.search(Choice.of(paths[0]))

    def printable(self) -> Printable:
        if not self.field.choice or not self.has_results:
            return super().printable()
        return nearest_report(self.field.choice.name, self.table.rows)

    def search(self, choice: Choice) -> None:
        self.field.set_choice(choice)
        model = self.page.workspace.chosen_path("matcher")

        def work(progress: Progress) -> tuple[list[Neighbour], str]:
            from engine.matching.loading import load_subjects
            from engine.matching.model import Matcher
            from engine.matching.nearest import nearest_documents

            (subject,) = load_subjects(self.library, [choice.source], progress)
            itself = choice.source if isinstance(choice.source, int) else None
            return nearest_documents(self.library, Matcher(model), subject, progress, leave_out=itself), subject.caveat

        self.start("正在查找", work, lambda found: self._show(*found))

    def _show(self, neighbours: list[Neighbour], caveat: str) -> None:
        self.table.set_rows(neighbours)
        self.table.select_where(lambda _: True)
        self.show_results()
        if caveat:
            self.tasks.banner.say(caveat, "warn")

    def _compare(self) -> None:
        if neighbour := self.table.current_row:
            self.comparison_wanted.emit(Choice.of(neighbour.document), self.field.choice)
