"""The picture of a concept graph, in which a concept can be chosen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from widgets.common.charts import png_bytes
from widgets.common.theme import color

if TYPE_CHECKING:
    from engine.matching.concepts import Concept, ConceptMap

_ALIKE = 0.5
_LEGEND = {"双方写法相近": "#23804d", "双方写法不同": "#a86a08", "只有甲提到": "#bd4a42", "只有乙提到": "#3570c4"}
_LEGEND_HEIGHT = 30
_STEPS = {Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1}


def standing(concept: Concept) -> str:
    alike, unlike, only_first, only_second = _LEGEND
    if concept.first and concept.second:
        return alike if concept.similarity >= _ALIKE else unlike
    return only_first if concept.first else only_second


class GraphView(QWidget):
    concept_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.concepts: list[Concept] = []
        self._edges: list[tuple[int, int, float]] = []
        self.chosen = 0
        self.setMinimumSize(420, 300)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("概念图")

    def set_map(self, concept_map: ConceptMap) -> None:
        self.concepts, self._edges = concept_map.concepts, concept_map.edges
        self.choose(0)

    def choose(self, index: int) -> None:
        self.chosen = index
        self.update()
        self.concept_chosen.emit(self.concepts[index] if self.concepts else None)

    def boxes(self, area: QRectF) -> list[QRectF]:
        metrics = self.fontMetrics()
        boxes = []
        for concept in self.concepts:
            box = QRectF(
                0, 0, min(metrics.horizontalAdvance(concept.name) + 20, area.width() / 6), metrics.height() + 8
            )
            x, y = concept.position
            box.moveCenter(QPointF(x * area.width(), 10 + y * (area.height() - _LEGEND_HEIGHT - 20)))
            boxes.append(box)
        return boxes

    def png(self) -> bytes:
        """Dark on white whatever the theme, for paper."""
        image = QImage(1520, 840, QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            painter.scale(2, 2)
            self._draw(painter, QRectF(0, 0, 760, 420), QColor("#333333"), None)
        return png_bytes(image)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), color("surface"))
            self._draw(painter, QRectF(self.rect()), color("text"), self.chosen)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index, box in enumerate(self.boxes(QRectF(self.rect()))):
            if box.contains(event.position()):
                self.choose(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.concepts and (step := _STEPS.get(Qt.Key(event.key()))):
            self.choose((self.chosen + step) % len(self.concepts))
        else:
            super().keyPressEvent(event)

    def _draw(self, painter: QPainter, area: QRectF, ink: QColor, chosen: int | None) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self.font())
        boxes = self.boxes(area)
        for i, j, weight in self._edges:
            shade = QColor(ink)
            shade.setAlpha(190 if chosen in (i, j) else 50)
            painter.setPen(QPen(shade, 0.8 + 3 * weight))
            painter.drawLine(boxes[i].center(), boxes[j].center())
        for index, (concept, box) in enumerate(zip(self.concepts, boxes, strict=True)):
            painter.setPen(QPen(ink, 3) if index == chosen else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(_LEGEND[standing(concept)]))
            painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
            painter.setPen(Qt.GlobalColor.white)
            name = self.fontMetrics().elidedText(concept.name, Qt.TextElideMode.ElideRight, int(box.width()) - 6)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name)
        left, middle = 12.0, area.height() - _LEGEND_HEIGHT / 2
        for name, fill in _LEGEND.items():
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(fill))
            painter.drawEllipse(QPointF(left + 5, middle), 5, 5)
            painter.setPen(ink)
            painter.drawText(QRectF(left + 14, middle - 12, 200, 24), Qt.AlignmentFlag.AlignVCenter, name)
            left += self.fontMetrics().horizontalAdvance(name) + 28
