"""A text with its quoted clauses highlighted, and the editor for what was written about it."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QPlainTextEdit, QSizePolicy, QTextEdit, QWidget

from engine.library.records import Record
from widgets.common.controls import STRETCH, button, column, label, row
from widgets.common.theme import color

_LINE_BREAKS = str.maketrans("\r\u2028\u2029", "   ")  # Qt would merge \r\n, which shifts every later offset.


class SourceText(QPlainTextEdit):
    _spans: Sequence[tuple[int, int]] = ()

    def __init__(self, placeholder: str, *, read_only: bool) -> None:
        super().__init__(placeholderText=placeholder, readOnly=read_only)
        self.setAcceptDrops(False)  # Dropped files go to the page.
        self.textChanged.connect(lambda: self.highlight(()))

    def show_text(self, text: str) -> None:
        self.setPlainText(text.translate(_LINE_BREAKS))

    def highlight(self, spans: Sequence[tuple[int, int]], *, scroll: bool = False) -> None:
        self._spans, text = spans, self.toPlainText() if spans else ""
        marks: list[QTextEdit.ExtraSelection] = []
        for start, end in spans:
            cursor = QTextCursor(self.document())
            # Qt counts in UTF-16, where an emoji takes two places.
            cursor.setPosition(len(text[:start].encode("utf-16-le")) // 2)
            if scroll and not marks:
                self.setTextCursor(cursor)
                self.centerCursor()
            cursor.setPosition(len(text[:end].encode("utf-16-le")) // 2, QTextCursor.MoveMode.KeepAnchor)
            mark = QTextEdit.ExtraSelection()
            mark.cursor = cursor
            mark.format.setBackground(color("highlight"))
            marks.append(mark)
        self.setExtraSelections(marks)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._spans:
            self.highlight(self._spans)


class ResultEditor(QWidget):
    edited = Signal(object, str, object)  # the record, the field, and its new wording or None for the model's

    def __init__(self, *, with_problem: bool) -> None:
        super().__init__()
        self.record: Record | None = None
        self.title = QLineEdit(placeholderText="标题")
        self.candidates = QListWidget()
        self.candidates.setToolTip("点击一个候选，把它用作标题")
        self.candidates.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.candidates.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._line = QSize(1, self.fontMetrics().lineSpacing() + 4)
        self.candidates.setFixedHeight(3 * self._line.height() + 6)
        self.summary = QPlainTextEdit(placeholderText="摘要", tabChangesFocus=True)
        self.summary.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 16)
        self.problem = QLineEdit(placeholderText="问题类别")
        self.problem.setMaximumWidth(120)
        self.core_words = label(role="muted")
        self.core_words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.core_words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._length = label(role="muted")
        self.restore_button = button("恢复生成结果", self._restore, "flat")
        heading = row(label("摘要", "heading"), self._length, STRETCH, self.restore_button)
        layout = column(row(label("标题", "heading"), self.title, self.problem), self.candidates, heading, self.summary)
        layout.addWidget(self.core_words)
        layout.setSpacing(5)
        self.setLayout(layout)
        self.problem.setVisible(with_problem)
        self.title.editingFinished.connect(self.commit)
        self.problem.editingFinished.connect(self.commit)
        self.summary.installEventFilter(self)
        self.summary.textChanged.connect(lambda: self._length.setText(f"{len(self.summary.toPlainText())} 字"))
        self.candidates.currentTextChanged.connect(self._use_candidate)
        self._length.setMinimumHeight(self.restore_button.sizeHint().height())
        self._shown: dict[str, str] = {}
        self.show_record(None)

    @property
    def has_focus(self) -> bool:
        return any(field.hasFocus() for field in (self.title, self.candidates, self.summary, self.problem))

    def show_record(self, record: Record | None) -> None:
        self.commit()
        self.record = record
        digest = record.digest if record else None
        self.setEnabled(digest is not None and bool(record and record.text))
        self.title.setText(record.shown("title") if record else "")
        self.title.setCursorPosition(0)
        self.problem.setText(record.shown("problem") if record else "")
        self.summary.setPlainText(record.shown("summary") if record else "")
        self._shown = self._wordings()
        self.candidates.blockSignals(True)
        self.candidates.clear()
        for title in digest.titles if digest else ():
            QListWidgetItem(title, self.candidates).setSizeHint(self._line)
        if digest and self.title.text() in digest.titles:
            self.candidates.setCurrentRow(digest.titles.index(self.title.text()))
        self.candidates.blockSignals(False)
        self.core_words.setText(f"核心词：{'、'.join(digest.core_words)}" if digest and digest.core_words else "")
        self.restore_button.setVisible(bool(record and record.edits))

    def commit(self) -> None:
        """Report what the user has changed since it was shown."""
        record, shown = self.record, self._shown
        if record and record.digest:
            self._shown = self._wordings()
            for name, wording in self._shown.items():
                if wording != shown[name]:
                    self.edited.emit(record, name, None if wording == getattr(record.digest, name) else wording)
            self.restore_button.setVisible(bool(record.edits))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.commit()
        return False

    def _wordings(self) -> dict[str, str]:
        return {
            "title": self.title.text(),
            "summary": self.summary.toPlainText(),
            "problem": self.problem.text().strip(),
        }

    def _use_candidate(self, text: str) -> None:
        self.title.setText(text)
        self.commit()

    def _restore(self) -> None:
        if record := self.record:
            self.commit()
            for name in list(record.edits):
                self.edited.emit(record, name, None)
            self.show_record(record)
