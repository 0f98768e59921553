"""A clause or passage where it stands: highlighted on its PDF page, or in its surrounding text."""

from dataclasses import dataclass, field
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPixmap, QResizeEvent, QTextCharFormat, QTextCursor, QWheelEvent
from PySide6.QtWidgets import (
    QDialog,
    QGraphicsScene,
    QGraphicsView,
    QSizePolicy,
    QStackedWidget,
    QTextEdit,
    QWidget,
)

from engine.extraction.model import Clause
from engine.library.database import Library
from engine.library.documents import Passage, StoredDocument, document_by_id, original, passages
from engine.reading.document import Box
from widgets.common.controls import button, column, label, row, tooltip
from widgets.common.tasks import Runner
from widgets.common.theme import color

CONTEXT_PARAGRAPHS = 60
_PAGE_SCALE = 2.0  # pixels a point
_SMALLEST_READABLE = 1.15 / _PAGE_SCALE


@dataclass(frozen=True, slots=True)
class Place:
    document_id: int
    paragraph: int = 0
    paragraph_count: int = 1
    page: int | None = None
    boxes: list[tuple[int, Box]] = field(default_factory=list)
    quote: str = ""

    @staticmethod
    def of(document_id: int, clause: Clause) -> "Place":
        return Place(document_id, clause.paragraph, clause.paragraph_count, clause.page, clause.boxes, clause.text)


class _PageView(QGraphicsView):
    def __init__(self) -> None:
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self.setToolTip("拖动查看；按住 Ctrl 滚动可缩放")
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.AnchorUnderMouse)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self._focus = QPointF()

    def show_page(self, image: QImage, boxes: list[Box]) -> None:
        scene, width, height = self.scene(), image.width(), image.height()
        scene.clear()
        scene.addPixmap(QPixmap.fromImage(image)).setTransformationMode(Qt.TransformationMode.SmoothTransformation)
        marked = [
            QRectF(QPointF(x0 * width, y0 * height), QPointF(x1 * width, y1 * height)) for x0, y0, x1, y1 in boxes
        ]
        for box in marked:
            scene.addRect(box.adjusted(-3, -3, 3, 3), QColor("#e8a200"), QColor(255, 214, 0, 80))
        scene.setSceneRect(0, 0, width, height)
        self._focus = marked[0].center() if marked else QPointF()
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        factor = 1.2 ** (event.angleDelta().y() / 120)
        if event.modifiers() != Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
        elif 0.2 < self.transform().m11() * factor < 3:
            self.scale(factor, factor)

    def _fit(self) -> None:
        scale = max(_SMALLEST_READABLE, self.viewport().width() / max(1.0, self.sceneRect().width()))
        self.resetTransform()
        self.scale(scale, scale)
        self.centerOn(self._focus)


class SourceView(QWidget):
    def __init__(self, library: Library) -> None:
        super().__init__()
        self.place: Place | None = None
        self.text = QTextEdit(readOnly=True, placeholderText="选中一条要求，这里显示它的原文")
        self.page_view = _PageView()
        self._library = library
        self._document: StoredDocument | None = None
        self._passages: list[Passage] = []
        self._first = 0  # the first paragraph in `text`
        self._page = 1
        self._read_passages = lru_cache(2)(lambda document_id, _: passages(library, document_id))
        self._caption = label(role="muted")
        self._caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._back = button("", lambda: self._turn(-1), icon_name="up", tip="向前翻")
        self._onward = button("", lambda: self._turn(1), icon_name="down", tip="向后翻")
        self.as_text = button("文字", lambda: self._turn(0), tip="显示可以选中的文字")
        self.as_text.setCheckable(True)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.text)
        self._stack.addWidget(self.page_view)
        self.runner = Runner(self, self._caption.setText)
        header = row(self._caption, self.as_text, self._back, self._onward)
        header.setStretch(0, 1)
        self.setLayout(column(header, self._stack))
        self.show_place(None)

    def show_place(self, place: Place | None) -> None:
        self.place = place
        if place:
            self.runner.run(lambda _: self._load(place), lambda loaded: self._show(place, *loaded))
            return
        self.runner.cancel()
        self._document = None
        self.text.clear()
        self._caption.clear()
        self._stack.setCurrentWidget(self.text)
        for control in (self.as_text, self._back, self._onward):
            control.hide()

    def selection(self) -> Place | None:
        """The text that the user selected; else the place of the paragraph shown, without a quote."""
        if not self.place or not self._document or not self._passages:
            return None
        cursor = self.text.textCursor()
        if self._stack.currentWidget() is self.page_view or not cursor.hasSelection():
            return Place(self._document.id, self.place.paragraph, page=self.place.page)
        index = self._first + self.text.document().findBlock(cursor.selectionStart()).blockNumber()
        quote = cursor.selectedText().replace("\u2029", "")
        return Place(self._document.id, index, page=self._passages[index].page, quote=quote)

    def _load(self, place: Place) -> tuple[StoredDocument, list[Passage]]:
        document = document_by_id(self._library, place.document_id)
        return document, self._read_passages(document.id, (document.extractor_version, document.ocr_done))

    def _show(self, place: Place, document: StoredDocument, text: list[Passage]) -> None:
        self._document, self._passages = document, text
        self._first = max(0, place.paragraph - CONTEXT_PARAGRAPHS)
        self._page = place.page or next((passage.page for passage in text[place.paragraph :]), None) or 1
        self.as_text.setVisible(document.format == "pdf")
        self._back.show()
        self._onward.show()
        self._turn(0)

    def _turn(self, step: int) -> None:
        document, place = self._document, self.place
        if not document or not place:
            return
        self._caption.setToolTip(tooltip(document.file))
        if document.format == "pdf" and not self.as_text.isChecked():
            page = self._page = min(max(1, self._page + step), document.page_count or 1)
            self._caption.setText(f"第 {page} / {document.page_count} 页 · {document.name}")
            boxes = [box for box_page, box in place.boxes if box_page == page]
            self.runner.run(lambda _: self._render(document, page), lambda image: self._show_page(image, boxes))
        else:
            last = max(0, len(self._passages) - CONTEXT_PARAGRAPHS)
            self._first = min(max(0, self._first + step * 2 * CONTEXT_PARAGRAPHS), last)
            self._caption.setText(document.name)
            self._show_text(place)

    def _render(self, document: StoredDocument, page: int) -> QImage:
        from engine.reading.pdf.render import render_page

        picture = render_page(original(self._library, document.hash), page, _PAGE_SCALE)
        height, width, _ = picture.shape
        return QImage(picture.tobytes(), width, height, 3 * width, QImage.Format.Format_RGB888).copy()

    def _show_page(self, image: QImage, boxes: list[Box]) -> None:
        self._stack.setCurrentWidget(self.page_view)
        self.page_view.show_page(image, boxes)

    def _show_text(self, place: Place) -> None:
        shown = self._passages[self._first : self._first + 2 * CONTEXT_PARAGRAPHS + 1]
        self._stack.setCurrentWidget(self.text)
        self.text.setPlainText("\n".join(" ".join(passage.text.splitlines()) for passage in shown))
        document = self.text.document()
        start = document.findBlockByNumber(place.paragraph - self._first)
        if not start.isValid() or not place.paragraph_count:
            return
        end = document.findBlockByNumber(min(start.blockNumber() + place.paragraph_count, len(shown)) - 1)
        stop = end.position() + end.length() - 1
        cursor = document.find(place.quote, start.position())
        if cursor.isNull() or cursor.selectionEnd() > stop:
            cursor = QTextCursor(start)
            cursor.setPosition(stop, QTextCursor.MoveMode.KeepAnchor)
        marked = QTextCharFormat()
        marked.setBackground(color("highlight"))
        cursor.mergeCharFormat(marked)
        self.text.setTextCursor(QTextCursor(start))
        QTimer.singleShot(0, self, self._center_cursor)

    def _center_cursor(self) -> None:
        bar = self.text.verticalScrollBar()
        bar.setValue(bar.value() + self.text.cursorRect().top() - self.text.viewport().height() // 3)


def open_source(parent: QWidget, library: Library, place: Place) -> QDialog:
    dialog = QDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle("原文")
    dialog.resize(820, 640)
    view = SourceView(library)
    layout = column(view)
    layout.setContentsMargins(12, 12, 12, 12)
    dialog.setLayout(layout)
    dialog.finished.connect(view.runner.cancel)
    view.show_place(place)
    dialog.show()
    return dialog
