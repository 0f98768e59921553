"""报告: drop a table in, and get a report whose every sentence shows its cells."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QComboBox, QStackedWidget

from engine.errors import FanbenError
from engine.export.printable import Printable
from engine.library.saved import list_work, unused_name
from engine.progress import Progress
from engine.reading.sheets import SUFFIXES, Sheet, read_sheets
from engine.resources import RESOURCES
from widgets.common.autosave import Autosave
from widgets.common.controls import (
    Action,
    EmptyState,
    button,
    choose,
    live_menu_button,
    pick_file,
)
from widgets.common.output import OutputButtons
from widgets.common.page import Page
from widgets.common.workspace import Workspace
from widgets.reports.editor import ReportEditor

if TYPE_CHECKING:
    from engine.reporting.report import Report
    from engine.reporting.roles import Column

SAMPLE = RESOURCES / "samples" / "tables" / "示例-产线质量.csv"
_KIND = "report"  # As in engine.reporting.saved, which is too slow to import with the page.


class ReportsPage(Page):
    topics = ()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "报告", "把表格写成报告，每个数字都对回单元格")
        self.name = ""  # what the report is saved under, once it has been changed
        self._sheets: list[Sheet] = []
        self._autosave = Autosave(self, self.tasks.fail)
        self.editor = ReportEditor(self.tasks)
        self.sheet_choice = QComboBox()
        self.sheet_choice.setToolTip("工作表")
        self.sheet_choice.setMaximumWidth(180)
        self.saved_button = live_menu_button("已保存的报告", self._saved_actions)
        self.output = OutputButtons(self, {"报告": self._printable})
        for control in (self.sheet_choice, button("打开表格…", self._pick), self.saved_button, self.output):
            self.header.addWidget(control)
        self.sample_button = button("用示例试一试", lambda: self.open_file(SAMPLE))
        hint = (
            "XLSX、XLS 或 CSV：各产线或各月的质量数据、比价表、检验记录等。\n带标题、两行表头或合计行的表格不必整理。"
        )
        self._stack = QStackedWidget()
        self._stack.addWidget(
            EmptyState("把表格拖到这里", hint, button("选择表格…", self._pick, "primary"), self.sample_button)
        )
        self._stack.addWidget(self.editor)
        self.body.addWidget(self._stack, 1)
        self.sheet_choice.activated.connect(lambda place: self._write(lambda _: self._sheets, place))
        self.editor.edited.connect(self._save_soon)
        self.editor.columns.column_changed.connect(self._change_column)
        self._open("", [], None)

    @property
    def report(self) -> "Report | None":
        return self.editor.report

    def accept_files(self, paths: list[Path]) -> None:
        if len(paths) == 1 and not paths[0].is_dir():
            self.open_file(paths[0])
        else:
            self.tasks.fail("一份报告对应一张表格，请一次拖入一个文件。")

    def receive(self, payload: object) -> None:
        """A table as (title, rows), its header first."""

        def sheets(_: Progress) -> list[Sheet]:
            from engine.reporting.report import sheet_of

            return [sheet_of(title, rows)]

        if isinstance(payload, tuple):
            title, rows = payload
            self._write(sheets)

    def open_file(self, path: Path) -> None:
        self._write(partial(read_sheets, path))

    def open_saved(self, name: str) -> None:
        def work(progress: Progress) -> "Report":
            from engine.reporting.saved import load_report

            return load_report(self.library, name, model, progress)

        model = self.workspace.chosen_path("planner")
        self.save_pending()
        self.tasks.run("正在打开", work, partial(self._open, name, []))

    def save_pending(self) -> None:
        self.editor.take_title()
        self._autosave.flush()

    def _write(self, read: Callable[[Progress], list[Sheet]], place: int | None = None) -> None:
        def work(progress: Progress) -> tuple[list[Sheet], "Report"]:
            from engine.reporting.report import report_on_first

            sheets = read(progress)
            return sheets, report_on_first(sheets if place is None else [sheets[place]], model, progress)

        model = self.workspace.chosen_path("planner")
        self._show_sheet_choice()  # It names the report on show until another takes its place.
        self.tasks.run("正在写报告", work, lambda result: self._open("", *result))

    def _change_column(self, column: "Column") -> None:
        from engine.reporting.editing import with_column

        def finish(rewritten: "Report") -> None:
            if self.report is report:
                self.editor.change_to(rewritten)
            else:  # It was edited meanwhile.
                self._change_column(column)

        if report := self.report:
            model = self.workspace.chosen_path("planner")
            self.tasks.run("正在重写", partial(with_column, report, column, model), finish)

    def _open(self, name: str, sheets: list[Sheet], report: "Report | None") -> None:
        self.save_pending()
        self.name, self._sheets = name, sheets
        self._stack.setCurrentIndex(report is not None)
        self.editor.open(report)
        self.output.setEnabled(report is not None)
        self._show_sheet_choice()

    def _show_sheet_choice(self) -> None:
        self.sheet_choice.clear()
        self.sheet_choice.addItems([sheet.name for sheet in self._sheets])
        self.sheet_choice.setCurrentText(self.report.table.sheet.name if self.report else "")
        self.sheet_choice.setVisible(len(self._sheets) > 1)

    def _save_soon(self) -> None:
        from engine.reporting.saved import save_report

        if self.report:
            self.name = self.name or unused_name(self.library, _KIND, self.report.title)
            self._autosave.changed(partial(save_report, self.library, self.name, self.report))

    def _saved_actions(self) -> dict[str, Action]:
        saved = list_work(self.library, _KIND)
        actions: dict[str, Action] = {f"{name}（{at[:10]}）": partial(self.open_saved, name) for name, at in saved}
        if self.name:
            actions["删除当前报告…"] = self._delete
        return actions or {"改动过的报告会自动保存在这里": lambda: None}

    def _delete(self) -> None:
        from engine.reporting.saved import delete_report

        if choose(self, f"删除报告“{self.name}”？原表格文件不受影响。", "删除"):
            self.save_pending()
            delete_report(self.library, self.name)
            self._open("", [], None)

    def _pick(self) -> None:
        if path := pick_file(self, "选择表格", f"表格 ({' '.join('*' + suffix for suffix in SUFFIXES)});;所有文件 (*)"):
            self.open_file(path)

    def _printable(self) -> Printable:
        self.editor.take_title()
        if not self.report or not self.report.points:
            raise FanbenError("报告中还没有内容。")
        return self.report.printable()
