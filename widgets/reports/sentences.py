"""The list of a report's sentences, and the dialogs that add to it and reword it."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from widgets.common.controls import FormDialog, column, label
from widgets.common.table import Column, RowsTable

if TYPE_CHECKING:
    from engine.reporting.report import Point, Report

_STATUS_INK = {"不符": "bad", "未核对": "warn", "已核对": "good", "无数字": "muted"}


def check_message(point: "Point") -> str:
    if not point.reading.is_sound:
        return "；".join(dict.fromkeys((point.reading.problems + point.reading.unchecked)[:4]))
    return f"{point.reading.claims} 处数字和比较与表格一致" if point.reading.claims else "没有需要核对的数字或比较"


class SentenceTable(RowsTable):
    def __init__(self) -> None:
        super().__init__(
            [
                Column("主题", lambda point: point.topic, 84, ink=lambda _: "muted"),
                Column(
                    "内容", lambda point: point.text, fill=lambda point: "bad_fill" if point.reading.problems else None
                ),
                Column(
                    "核对",
                    lambda point: point.status,
                    62,
                    True,
                    lambda point: _STATUS_INK[point.status],
                    tip=check_message,
                ),
            ],
            lines=2,
        )
        self._fit_soon = QTimer(self, singleShot=True, interval=0)
        self._fit_soon.timeout.connect(self._fit_rows)
        self.rows_model.modelReset.connect(self._fit_soon.start)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_soon.start()

    def _fit_rows(self) -> None:
        for place in range(len(self.rows)):
            self.setRowHeight(place, self.sizeHintForRow(place) + 8)


class SentenceDialog(FormDialog):
    """Verifies the sentence as it is typed."""

    def __init__(self, parent: QWidget, report: "Report", point: "Point | None") -> None:
        self.text = QPlainTextEdit(point.text if point else "", tabChangesFocus=True)
        self.result_label = label(role="muted", wrap=True)
        super().__init__(parent, "修改要点" if point else "写一条要点", {"": column(self.text, self.result_label)})
        self._report = report
        self._check_soon = QTimer(self, singleShot=True, interval=250)
        self._check_soon.timeout.connect(self._check)
        self.text.textChanged.connect(self._check_soon.start)
        self.resize(560, 220)
        self._check()

    def _check(self) -> None:
        from engine.reporting.editing import MAX_SENTENCE_LENGTH

        text = self.text.toPlainText()
        is_too_long = len(text) > MAX_SENTENCE_LENGTH
        self.buttons.button(self.buttons.StandardButton.Ok).setEnabled(not is_too_long)
        point = self._report.checked("", "" if is_too_long else text)
        self.result_label.setText(f"一条要点不能超过 {MAX_SENTENCE_LENGTH} 字" if is_too_long else check_message(point))
        self.result_label.setProperty("role", "bad" if is_too_long else _STATUS_INK[point.status])
        self.result_label.style().polish(self.result_label)


class SparePointsDialog(FormDialog):
    def __init__(self, parent: QWidget, points: list["Point"]) -> None:
        self._points = points
        self._ticked: set[Point] = set()
        self.search = QLineEdit(placeholderText="搜索名称或指标", clearButtonEnabled=True)
        sentence = Column("内容", lambda point: point.text, checked=self._ticked.__contains__, check=self._tick)
        self.table = RowsTable([Column("主题", lambda point: point.topic, 96), sentence], lines=2)
        super().__init__(parent, "添加要点", {"": column(self.search, self.table)})
        self.search.textChanged.connect(self._filter)
        self.resize(820, 520)
        self._filter("")

    @property
    def chosen(self) -> list["Point"]:
        """The ticked ones or, if none is ticked, the selected ones."""
        return [point for point in self._points if point in self._ticked] or self.table.selected_rows

    def _tick(self, point: "Point", is_ticked: bool) -> None:
        (self._ticked.add if is_ticked else self._ticked.discard)(point)

    def _filter(self, text: str) -> None:
        words = text.casefold().split()
        self.table.set_rows(point for point in self._points if all(word in point.text.casefold() for word in words))
