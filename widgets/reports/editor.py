"""One report beside its sheet and charts, with the controls that change it."""

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QTabWidget, QWidget

from widgets.common.charts import ChartView
from widgets.common.controls import STRETCH, button, column, label, panel, row, splitter, tooltip
from widgets.common.tasks import TaskBar
from widgets.reports.columns import ColumnsTable
from widgets.reports.sentences import SentenceDialog, SentenceTable, SparePointsDialog, check_message
from widgets.reports.sheet_view import SheetView

if TYPE_CHECKING:
    from engine.reporting.report import Point, Report

_MOST_UNDONE = 50
_LONGEST_LINE = 66


class ReportEditor(QWidget):
    edited = Signal()

    def __init__(self, tasks: TaskBar) -> None:
        super().__init__()
        self.report: Report | None = None
        self.dialog: SentenceDialog | SparePointsDialog | None = None
        self._tasks = tasks
        self._earlier: list[Report] = []
        self.title = QLineEdit(placeholderText="报告标题", maxLength=100)
        self.sentences, self.sheet, self.columns = SentenceTable(), SheetView(), ColumnsTable()
        self.verdict, self.directions, self.notes = (
            label(wrap=True),
            label(role="muted", wrap=True),
            label(role="muted", wrap=True),
        )
        self.charts = [ChartView(150), ChartView(150)]
        self.add_button = button("添加要点…", self._offer_spare_points, icon_name="add")
        self.write_button = button("自己写…", lambda: self._ask_for_sentence(None))
        self.edit_button = button("修改…", lambda: self._ask_for_sentence(self.sentences.current_row), icon_name="edit")
        self.drop_button = button("删除", self._drop, icon_name="remove", tip="Delete")
        self.up_button = button("", lambda: self._move(-1), icon_name="up", tip="上移（Alt+↑）")
        self.down_button = button("", lambda: self._move(1), icon_name="down", tip="下移（Alt+↓）")
        self.undo_button = button("", self._undo, icon_name="undo", tip="撤销（Ctrl+Z）")
        for control, keys in ((self.up_button, "Alt+Up"), (self.down_button, "Alt+Down"), (self.undo_button, "Ctrl+Z")):
            control.setShortcut(QKeySequence(keys))
            control.setAccessibleName(control.toolTip())
        QShortcut(
            QKeySequence.StandardKey.Delete, self.sentences, self._drop, context=Qt.ShortcutContext.WidgetShortcut
        )
        self._lay_out()
        self.title.editingFinished.connect(self.take_title)
        self.sentences.current_row_changed.connect(self._show_evidence)
        self.sentences.row_activated.connect(self._ask_for_sentence)

    def open(self, report: "Report | None") -> None:
        self.report, self._earlier = report, []
        self._show(0)

    def change_to(self, report: "Report", current: int | None = None) -> None:
        if self.report:
            self._earlier = [*self._earlier[-_MOST_UNDONE:], self.report]
        self.report = report
        self._show(current)
        self.edited.emit()

    def take_title(self) -> None:
        title = self.title.text().strip()
        if self.report and title and title != self.report.title:
            self.change_to(replace(self.report, title=title))

    def _lay_out(self) -> None:
        self.tabs = QTabWidget()
        self.tabs.addTab(self.sheet, "原表")
        self.tabs.addTab(self.columns, "各列含义")
        change = button("更改", lambda: self.tabs.setCurrentWidget(self.columns), "flat")
        understood = row(self.directions, change)
        understood.setStretch(0, 1)
        tools = row(self.add_button, self.write_button, self.edit_button, self.drop_button, STRETCH)
        for control in (self.up_button, self.down_button, self.undo_button):
            tools.addWidget(control)
        halves = splitter(
            (panel(self.title, tools, self.sentences, self.verdict), 660),
            (panel(self.tabs, self.notes, understood), 480),
        )
        self._chart_card = panel(row(*self.charts), card=True)
        self.setLayout(column(splitter((halves, 470), (self._chart_card, 180), vertical=True)))

    def _show(self, current: int | None) -> None:
        report = self.report
        if report is None:
            return
        current = self.sentences.currentIndex().row() if current is None else current
        self.title.setText(report.title)
        self.sheet.show_sheet(report.table.sheet)
        self.columns.set_rows(report.table.columns(report.choices), key=lambda each: each.name)
        self.sentences.set_rows(report.points, key=id)
        if report.points:
            self.sentences.selectRow(max(0, min(current, len(report.points) - 1)))
        for line, text in ((self.directions, report.dataset.directions), (self.notes, "".join(report.dataset.notes))):
            line.setText(text if len(text) <= _LONGEST_LINE else text[:_LONGEST_LINE] + "…")
            line.setToolTip(tooltip(text))
        self.notes.setVisible(bool(report.dataset.notes))
        for place, view in enumerate(self.charts):
            view.set_chart(report.charts[place] if place < len(report.charts) else None)
            view.setVisible(view.chart is not None)
        self._chart_card.setVisible(bool(report.charts))
        self.undo_button.setEnabled(bool(self._earlier))
        self._show_evidence(self.sentences.current_row)

    def _show_evidence(self, point: "Point | None") -> None:
        report = self.report
        if report is None or point not in report.points:
            point = None
        for control in (self.edit_button, self.drop_button, self.up_button, self.down_button):
            control.setEnabled(point is not None)
        self.sheet.highlight(report.highlights(point) if report and point else None)
        is_wrong = bool(point and point.reading.problems)
        legend = "。黄色是所引的单元格，蓝色是参与比较的。" if point and point.status == "已核对" else ""
        self.verdict.setText(check_message(point) + legend if point else "")
        self.verdict.setProperty("role", "bad" if is_wrong else "muted")
        self.verdict.style().polish(self.verdict)

    def _undo(self) -> None:
        if self._earlier:
            self.report = self._earlier.pop()
            self._show(None)
            self.edited.emit()

    def _drop(self) -> None:
        from engine.reporting.editing import without_points

        if self.report and self.sentences.selected_rows:
            self.change_to(without_points(self.report, self.sentences.selected_rows))

    def _move(self, step: int) -> None:
        from engine.reporting.editing import moved

        place = self.sentences.currentIndex().row()
        if self.report and place >= 0 and 0 <= place + step < len(self.report.points):
            self.change_to(moved(self.report, self.sentences.current_row, step), place + step)

    def _ask_for_sentence(self, point: "Point | None") -> None:
        from engine.reporting.editing import with_sentence

        if report := self.report:
            dialog = self.dialog = SentenceDialog(self, report, point)
            dialog.accepted.connect(lambda: self._add(with_sentence(report, dialog.text.toPlainText(), point)))
            self._open_dialog(dialog)

    def _offer_spare_points(self) -> None:
        from engine.reporting.editing import with_points

        def offer(points: list["Point"]) -> None:
            if not points:
                self._tasks.banner.say("这张表能写的要点都已在报告中。还可以用“自己写”补充。")
            elif report := self.report:
                dialog = self.dialog = SparePointsDialog(self, points)
                dialog.accepted.connect(lambda: self._add(with_points(report, dialog.chosen)))
                self._open_dialog(dialog)

        if self.report:
            self._tasks.run("正在列出其他要点", self.report.spare_points, offer)

    def _open_dialog(self, dialog: QWidget) -> None:
        self._tasks.runner.cancel()  # A task that ended meanwhile would replace the report under the dialog.
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowModality(Qt.WindowModality.WindowModal)
        dialog.show()

    def _add(self, report: "Report") -> None:
        """Shows the first sentence that is new."""
        before = self.report.points if self.report else []
        if report.points != before:
            self.change_to(
                report, next((place for place, point in enumerate(report.points) if point not in before), None)
            )
