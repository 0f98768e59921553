"""One chart painter for the window, the printer and the exports."""

import math
from collections.abc import Callable
from itertools import accumulate

from PySide6.QtCore import QBuffer, QIODevice, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from engine.export.printable import Chart
from widgets.common.theme import SANS_FAMILIES, color

_SERIES_COLORS = ("#3b7dd8", "#e8893a", "#3aa675", "#b066c9", "#d9576b", "#7c8a9c")
_CENTER = Qt.AlignmentFlag.AlignCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class ChartView(QWidget):
    def __init__(self, minimum_height: int = 180) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self.setMinimumHeight(minimum_height)

    def set_chart(self, chart: Chart | None) -> None:
        self.chart = chart
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.chart:
            with QPainter(self) as painter:
                _ChartPainter(painter, QRectF(self.rect()), self.chart, color("text")).paint()


def chart_png(chart: Chart) -> bytes:
    image = QImage(1920, 900, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.scale(3, 3)
        _ChartPainter(painter, QRectF(0, 0, 640, 300), chart, QColor("#222222")).paint()
    return png_bytes(image)


def png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


class _ChartPainter:
    def __init__(self, painter: QPainter, area: QRectF, chart: Chart, ink: QColor) -> None:
        self._painter, self._area, self._chart, self._ink = painter, area, chart, ink
        font = QFont()
        font.setFamilies(SANS_FAMILIES)
        font.setPixelSize(11)
        painter.setFont(font)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._metrics = painter.fontMetrics()
        self._bars = chart.kind in ("bar", "pareto")
        values = [value for series in chart.series.values() for value in series if value is not None]
        self._ticks = _ticks([*values, 0.0] if self._bars or not values else values)
        left = 12 + max(self._metrics.horizontalAdvance(_short(tick)) for tick in self._ticks)
        widest = max(map(self._metrics.horizontalAdvance, chart.labels[:200]), default=0)
        self._slanted = self._bars and (widest + 4) * len(chart.labels) > area.width() - left - 44
        bottom = min(widest, 90) * 0.6 + 22 if self._slanted else 22
        top = 48 if len(chart.series) > 1 else 34
        self._plot = area.adjusted(left + 14 * self._slanted, top, -44 if chart.kind == "pareto" else -12, -bottom)
        self._slot = self._plot.width() / max(1, len(chart.labels))

    def paint(self) -> None:
        chart, area = self._chart, self._area
        title = f"{chart.title}（{chart.unit}）" if chart.unit else chart.title
        self._text(QRectF(area.left(), area.top() + 2, area.width(), 18), title)
        self._axes()
        for place, values in enumerate(chart.series.values()):
            pen = QColor(_SERIES_COLORS[place % len(_SERIES_COLORS)])
            points = [(slot, value) for slot, value in enumerate(values) if value is not None]
            if self._bars:
                self._draw_bars(points, place, pen)
            else:
                self._draw_points(points, self._y, pen, joined=chart.kind == "line")
            if chart.kind == "pareto" and (total := sum(value for _, value in points)):
                self._draw_cumulative([running / total for running in accumulate(value for _, value in points)])
        if len(chart.series) > 1:
            self._legend()

    def _y(self, value: float) -> float:
        return self._height_of((value - self._ticks[0]) / (self._ticks[-1] - self._ticks[0]))

    def _height_of(self, share: float) -> float:
        return self._plot.bottom() - share * self._plot.height()

    def _x(self, slot: int) -> float:
        return self._plot.left() + (slot + 0.5) * self._slot

    def _text(self, box: QRectF, text: str, align: Qt.AlignmentFlag = _CENTER) -> None:
        self._painter.setPen(self._ink)
        self._painter.drawText(
            box, align, self._metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
        )

    def _axes(self) -> None:
        painter, plot, labels = self._painter, self._plot, self._chart.labels
        for tick in self._ticks:
            y = self._y(tick)
            painter.setPen(QColor(128, 128, 128, 60))
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            self._text(QRectF(plot.left() - 106, y - 8, 100, 16), _short(tick), _RIGHT)
        room = 18 if self._slanted else 4 + max(map(self._metrics.horizontalAdvance, labels[:200]), default=0)
        step = max(1, math.ceil(min(room, 110) / max(self._slot, 1e-6)))
        for slot in range(0, len(labels), step):
            painter.save()
            painter.translate(self._x(slot), plot.bottom() + 4)
            if self._slanted:
                painter.rotate(-35)
                self._text(QRectF(-92, -2, 92, 16), labels[slot], _RIGHT)
            else:
                self._text(QRectF(-self._slot * step / 2, 0, self._slot * step, 16), labels[slot])
            painter.restore()

    def _draw_bars(self, points: list[tuple[int, float]], place: int, fill: QColor) -> None:
        count = len(self._chart.series)
        width = min(48.0, self._slot * 0.7 / count)
        for slot, value in points:
            left = self._x(slot) + (place - count / 2) * width
            bar = QRectF(QPointF(left, self._y(value)), QPointF(left + width, self._y(0))).normalized()
            self._painter.fillRect(bar, fill)
            if self._metrics.horizontalAdvance(_short(value)) < (self._slot if count == 1 else width + 4):
                self._text(QRectF(bar.center().x() - 50, bar.top() - 16, 100, 16), _short(value))

    def _draw_points(
        self, points: list[tuple[int, float]], y_of: Callable[[float], float], pen: QColor, *, joined: bool
    ) -> None:
        places = [QPointF(self._x(slot), y_of(value)) for slot, value in points]
        self._painter.setPen(QPen(pen, 1.8))
        self._painter.setBrush(pen)
        if joined:
            self._painter.drawPolyline(places)
        for place in places if not joined or len(places) <= 60 else []:
            self._painter.drawEllipse(place, 2.5, 2.5)

    def _draw_cumulative(self, shares: list[float]) -> None:
        self._draw_points(list(enumerate(shares)), self._height_of, QColor(_SERIES_COLORS[1]), joined=True)
        for share in (0, 0.5, 0.8, 1):
            self._text(QRectF(self._plot.right() + 2, self._height_of(share) - 8, 38, 16), f"{share:.0%}", _RIGHT)

    def _legend(self) -> None:
        widths = [min(140, self._metrics.horizontalAdvance(name)) + 30 for name in self._chart.series]
        x, y = self._area.center().x() - sum(widths) / 2, self._area.top() + 22
        for place, (name, width) in enumerate(zip(self._chart.series, widths, strict=True)):
            self._painter.fillRect(QRectF(x, y + 4, 9, 9), QColor(_SERIES_COLORS[place % len(_SERIES_COLORS)]))
            self._text(QRectF(x + 12, y, width - 26, 16), name)
            x += width


def _ticks(values: list[float]) -> list[float]:
    """Round numbers that enclose the values."""
    low, high = min(values), max(values)
    rough = ((high - low) or abs(high) or 1) / 4
    power = 10 ** math.floor(math.log10(rough))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)
    first, last = math.floor(low / step), math.ceil(high / step)
    if first == last:
        first, last = first - bool(low), last + 1
    return [count * step for count in range(first, last + 1)]


def _short(value: float) -> str:
    for size, word in ((1e8, "亿"), (1e4, "万")):
        if abs(value) >= 10 * size:
            return f"{value / size:.5g}{word}"
    return f"{value:.6g}" if abs(value) >= 1000 else f"{value:.4g}"
