"""A table of two texts side by side, with their differences marked and each row as high as its text."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QPointF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from engine.matching.alignment import KIND_NAMES, differences
from engine.matching.subject import Line
from widgets.common.table import Column, Index, RowsTable
from widgets.common.theme import color

Side = Callable[[Any], Line | None]
_PAD = 5
_SHOWN_LENGTH = 3000
_KIND_INKS = {"changed": "warn", "removed": "bad", "added": "good", "moved": "accent", "same": "muted"}
_differences = lru_cache(256)(differences)


def kind_column() -> Column:
    return Column("变化", lambda row: KIND_NAMES[row.kind], 52, centered=True, ink=lambda row: _KIND_INKS[row.kind])


class MarkedTable(RowsTable):
    side_activated = Signal(int, object)  # 0 or 1, and that side's line

    def __init__(self, leading: list[Column], first: Side, second: Side, *, mark_missing: bool = True) -> None:
        """With `mark_missing`, a text that has no counterpart is marked as a whole."""
        self.sides, self.first_column, self.mark_missing = (first, second), len(leading), mark_missing
        super().__init__([*leading, *_side_columns("甲", first), *_side_columns("乙", second)], lines=2)
        self._fitted: set[int] = set()
        self._fit_soon = QTimer(self, singleShot=True, interval=0)
        self._fit_soon.timeout.connect(self._fit_visible_rows)
        self.setItemDelegate(_WrappedText(self))
        self.rows_model.modelReset.connect(self._fitted.clear)
        self.horizontalHeader().sectionResized.connect(lambda *_: self._fitted.clear())
        self.activated.connect(self._activate)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._fit_soon.start()
        super().paintEvent(event)

    def _fit_visible_rows(self) -> None:
        """Only these: fitting thousands of rows at once would freeze the window."""
        place = max(0, self.rowAt(0))
        while place < len(self.rows) and self.rowViewportPosition(place) < self.viewport().height():
            if place not in self._fitted:
                self._fitted.add(place)
                self.resizeRowToContents(place)
            place += 1

    def _activate(self, index: Index) -> None:
        lines = [side(self.rows[index.row()]) for side in self.sides]
        side = int(lines[1] is not None and (index.column() >= self.first_column + 2 or lines[0] is None))
        self.side_activated.emit(side, lines[side])


def _side_columns(title: str, side: Side) -> list[Column]:
    return [
        Column(title, lambda row: (line := side(row)) and line.text, tip=lambda _: "双击查看原文"),
        Column("位置", lambda row: (line := side(row)) and line.place, 84, ink=lambda _: "muted"),
    ]


class _WrappedText(QStyledItemDelegate):
    def __init__(self, table: MarkedTable) -> None:
        super().__init__(table)
        self._table = table

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, round(self._layout(index).boundingRect().height()) + 2 * _PAD)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        painter.setClipRect(option.rect)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, color("selection"))
        painter.setPen(index.data(Qt.ItemDataRole.ForegroundRole) or color("text"))
        self._layout(index).draw(painter, QPointF(option.rect.topLeft()) + QPointF(_PAD, _PAD), self._marks(index))
        painter.restore()

    def _layout(self, index: Index) -> QTextLayout:
        text = self._table.rows_model.text(index.row(), index.column()).replace("\n", " ")
        layout = QTextLayout(text[:_SHOWN_LENGTH] + "…" * (len(text) > _SHOWN_LENGTH), self._table.font())
        wrapping = QTextOption()
        wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(wrapping)
        layout.beginLayout()
        top = 0.0
        while (line := layout.createLine()).isValid():
            line.setLineWidth(self._table.columnWidth(index.column()) - 2 * _PAD)
            line.setPosition(QPointF(0, top))
            top += line.height()
        layout.endLayout()
        return layout

    def _marks(self, index: Index) -> list[QTextLayout.FormatRange]:
        side = {0: 0, 2: 1}.get(index.column() - self._table.first_column)
        if side is None:
            return []
        lines = [of(self._table.rows[index.row()]) for of in self._table.sides]
        texts = [line.text[:_SHOWN_LENGTH] if line else "" for line in lines]
        spans = _differences(*texts)[side] if all(texts) or self._table.mark_missing else []
        style = QTextCharFormat()
        style.setBackground(color(("bad_fill", "good_fill")[side]))
        if all(texts):
            style.setForeground(color(("bad", "good")[side]))
            style.setFontUnderline(True)
        marks = [QTextLayout.FormatRange() for _ in spans]
        for mark, span in zip(marks, spans, strict=True):
            start, end = (len(texts[side][:at].encode("utf-16-le", "replace")) // 2 for at in span)  # as Qt counts
            mark.start, mark.length, mark.format = start, end - start, style
        return marks
