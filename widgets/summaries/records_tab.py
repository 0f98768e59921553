"""Saved sheets of records: filling in, searching, counting by problem, and editing."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QComboBox, QLineEdit, QStackedWidget, QWidget

from engine.errors import FanbenError
from engine.export.printable import Printable
from engine.library import records
from engine.library.records import Field, Record, RecordSheet
from engine.progress import Progress
from engine.summarizing import sheets
from engine.summarizing.options import Options
from widgets.common.charts import ChartView
from widgets.common.controls import Action, EmptyState, button, choose, column, label, panel, row, splitter
from widgets.common.page import Page
from widgets.common.table import Column, RowsTable
from widgets.common.tasks import Runner, TaskBar
from widgets.summaries.column_dialog import ColumnDialog, read_tables
from widgets.summaries.results import ResultEditor, SourceText

if TYPE_CHECKING:
    from engine.reading.sheet_table import SheetTable


class Group(NamedTuple):
    name: str | None  # None stands for all
    records: int


class RecordsTab(QWidget):
    def __init__(self, page: Page, pick_files: Action, settings: Callable[[], tuple[Path | None, Options]]) -> None:
        super().__init__()
        self._library, self._settings = page.library, settings
        self.tasks, self._page_tasks = TaskBar(), page.tasks
        self._loader = Runner(self, self.tasks.fail)
        self._searcher = Runner(self, self.tasks.fail)
        self._sheets: list[RecordSheet] = []
        self._records: dict[int, Record] = {}  # of the chosen sheet
        self._found: list[Record] = []  # those of them that match the search
        self._waiting: list[Path] = []  # dropped sheets whose turn has not come
        self.tasks.cancel_button.clicked.connect(self._waiting.clear)
        self.dialog: ColumnDialog | None = None

        self.chooser = QComboBox(minimumContentsLength=30)
        self.chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.chooser.activated.connect(lambda: self.reload())
        self.search = QLineEdit(placeholderText="搜索原文、标题或摘要", clearButtonEnabled=True)
        self.search.textChanged.connect(self._search)
        self._count = label(role="muted")
        self.write_button = button("继续生成", self.write, tip="按所选的摘要长度生成尚未完成的行；你的修改不会丢失")
        self.remove_button = button("删除", self._remove, icon_name="remove", tip="从资料库中删除这张表，不影响原文件")
        self.table = RowsTable(_columns(), lines=2)
        self.table.current_row_changed.connect(self._show_record)
        self.text = SourceText("选中一条记录，这里显示原文，并标出摘要的出处", read_only=True)
        self.editor = ResultEditor(with_problem=True)
        self.editor.edited.connect(self._save_edit)
        self.grouping = QComboBox()
        self.grouping.addItems(["按问题统计", "按部件统计"])
        self.grouping.currentIndexChanged.connect(self._filter_anew)
        self.chart = ChartView(230)
        self.groups = RowsTable(
            [Column("类别", lambda g: g.name or "全部"), Column("记录数", lambda g: g.records, 64, True)]
        )
        self.groups.setSelectionMode(RowsTable.SelectionMode.SingleSelection)
        self.groups.current_row_changed.connect(self._filter)
        self._group: str | None = None
        self._counting = False

        top = row(self.chooser, self.search, self._count, self.write_button, self.remove_button)
        top.setStretch(1, 1)
        detail = splitter((self.text, 320), (self.editor, 470))
        left = splitter((self.table, 320), (detail, 220), vertical=True)
        self._stack = QStackedWidget()
        self._stack.addWidget(panel(top, splitter((left, 790), (panel(self.grouping, self.chart, self.groups), 350))))
        hint = "把 Excel 或 CSV 记录表拖到这里，选出正文所在的列。\n每一行都会得到标题和摘要，并按问题归类统计。"
        choose_file = button("选择文件…", pick_files, "primary")
        self._stack.addWidget(EmptyState("还没有记录表", hint, choose_file, icon_name="summaries"))
        layout = column(self.tasks, self._stack)
        layout.setStretch(1, 1)
        layout.setContentsMargins(0, 6, 0, 0)
        self.setLayout(layout)

    @property
    def sheet(self) -> RecordSheet | None:
        """None while all sheets are shown."""
        return next((sheet for sheet in self._sheets if sheet.id == self.chooser.currentData()), None)

    def reload(self, sheet_id: int | None = None) -> None:
        self.editor.commit()
        wanted = sheet_id or self.chooser.currentData()

        def load(_: Progress) -> tuple[list[RecordSheet], int, list[Record]]:
            saved = records.all_sheets(self._library)
            ids = [sheet.id for sheet in saved]
            chosen = wanted if wanted in (0, *ids) else next(iter(ids), 0)
            return saved, chosen, records.records_of(self._library, chosen or None)

        self._loader.run(load, lambda loaded: self._loaded(*loaded))

    def open_sheets(self, paths: list[Path]) -> None:
        self._waiting += paths
        if not self.tasks.busy and not self.dialog:
            self._open_next()

    def write(self) -> None:
        if self.sheet:
            sheet_id = self.sheet.id
            self._write(lambda: sheet_id)

    def sheet_copy(self) -> Printable:
        self.editor.commit()
        if not self.sheet:
            raise FanbenError("请先打开或选择一张记录表。")
        whole = list(self._records.values())
        return sheets.records_copy(f"{self.sheet.name}（含摘要）", self.sheet.columns, whole)

    def problem_report(self) -> Printable:
        self.editor.commit()
        name = self.sheet.name if self.sheet else "全部记录表"
        query = self.search.text().strip()
        return sheets.problem_report(f"{name}（含“{query}”的）" if query else name, self._found)

    def _open_next(self) -> None:
        if not self._waiting:
            return
        path, fail = self._waiting.pop(0), self.tasks.relay(self._page_tasks.fail)

        def read(progress: Progress) -> list["SheetTable"]:
            try:
                return read_tables(path, progress)
            except FanbenError as error:  # The other dropped sheets still get their turn.
                fail(str(error))
                return []

        self.tasks.run("正在读取", read, lambda tables: self._ask(path, tables) if tables else self._open_next())

    def _ask(self, path: Path, tables: list["SheetTable"]) -> None:
        dialog = self.dialog = ColumnDialog(self, path.name, tables)

        def answered(accepted: int) -> None:
            table, place = dialog.table, dialog.text_column
            name = f"{path.stem} · {table.sheet}" if len(tables) > 1 else path.stem
            self.dialog = None
            dialog.deleteLater()
            if accepted:
                self.search.clear()
                self._write(
                    lambda: records.add_sheet(self._library, name, table.columns, table.rows, place, table.first_row)
                )
            else:
                self._open_next()

        dialog.finished.connect(answered)
        dialog.open()

    def _write(self, find_sheet: Callable[[], int]) -> None:
        model, options = self._settings()
        show, fill = self.tasks.relay(self.reload), self.tasks.relay(self._fill)

        def work(progress: Progress) -> None:
            sheet_id = find_sheet()
            show(sheet_id)
            for fresh in sheets.write_records(self._library, sheet_id, model, options, progress):
                fill(fresh)

        def done(_: None) -> None:
            self.reload()
            self._open_next()

        self.tasks.run("正在生成", work, done)

    def _loaded(self, saved: list[RecordSheet], chosen: int, found: list[Record]) -> None:
        self._sheets, self._records = saved, {record.id: record for record in found}
        self.chooser.clear()
        for sheet in saved:
            self.chooser.addItem(f"{sheet.name}（{sheet.saved_at[:10]}）", sheet.id)
        self.chooser.addItem("全部记录表", 0 if saved else None)
        self.chooser.setCurrentIndex(max(0, self.chooser.findData(chosen)))
        self._stack.setCurrentIndex(0 if saved else 1)
        self.remove_button.setEnabled(bool(chosen))
        self.write_button.setEnabled(bool(chosen))
        self._search()

    def _search(self) -> None:
        def show(ids: set[int] | None) -> None:
            self._found = [record for record in self._records.values() if ids is None or record.id in ids]
            self._show_counts()
            self._show_rows()

        if query := self.search.text().strip():
            self._searcher.run(lambda _: records.search_records(self._library, query), show)
        else:
            self._searcher.cancel()
            show(None)

    def _fill(self, fresh: list[Record]) -> None:
        for written in fresh:
            if record := self._records.get(written.id):
                record.digest, record.stamp = written.digest, written.stamp
                if record is self.editor.record:
                    self._show_record(record)
        self.table.rows_model.repaint()
        self._show_counts()

    def _show_counts(self) -> None:
        by_part = bool(self.grouping.currentIndex())
        counts = sheets.count_groups(self._found, by_part)
        self.chart.set_chart(sheets.pareto_chart(counts, by_part) if counts else None)
        if self._group not in dict(counts):
            self._group = None
        self._counting = True
        everything = Group(None, sum(count for _, count in counts))
        self.groups.set_rows([everything, *map(Group._make, counts)], key=lambda group: group.name)
        if not self.groups.current_row:
            self.groups.select_where(lambda group: group.name == self._group)
        self._counting = False
        unwritten = sum(record.digest is None for record in self._found)
        self._count.setText(f"{len(self._found)} 行" + f"，{unwritten} 行待生成" * bool(unwritten))
        self.write_button.setText("继续生成" if unwritten else "重新生成")

    def _filter_anew(self) -> None:
        self._group = None
        self._show_counts()
        self._show_rows()

    def _filter(self, group: Group | None) -> None:
        if group and not self._counting:
            self._group = group.name
            self._show_rows()

    def _show_rows(self) -> None:
        shown = self._found
        if self._group:
            by_part = bool(self.grouping.currentIndex())
            shown = [
                each for each in shown if each.text and each.digest and sheets.group_of(each, by_part) == self._group
            ]
        self.table.set_rows(shown, key=lambda record: record.id)
        if not self.table.current_row:
            self.table.select_where(lambda record: bool(record.text))

    def _show_record(self, record: Record | None) -> None:
        self.editor.show_record(record)
        self.text.show_text(record.text if record else "")
        self.text.highlight(record.digest.spans if record and record.digest else ())

    def _save_edit(self, record: Record, name: Field, wording: str | None) -> None:
        records.save_edit(self._library, record, name, wording)
        for other in self._records.values():
            if other.text == record.text:
                other.edits = record.edits
        self.table.rows_model.repaint()
        self._show_counts()

    def _remove(self) -> None:
        sheet = self.sheet
        if sheet and choose(self, f"删除“{sheet.name}”的全部记录、结果和你对它的修改？原文件不受影响。", "删除"):
            self.editor.show_record(None)
            self.tasks.run("正在删除", lambda _: records.remove_sheet(self._library, sheet.id), lambda _: self.reload())


def _columns() -> list[Column]:
    def result(title: str, name: Field, width: int) -> Column:
        return Column(
            title, lambda each: each.shown(name), width, ink=lambda each: "accent" if name in each.edits else None
        )

    summary = Column(
        "摘要",
        lambda record: record.shown("summary") if record.digest else record.text[:200],
        ink=lambda record: "muted" if not record.digest else "accent" if "summary" in record.edits else None,
    )
    return [
        Column("行", lambda record: record.row, 52, True),
        result("标题", "title", 200),
        summary,
        result("问题", "problem", 112),
    ]
