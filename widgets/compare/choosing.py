"""Choosing a document to compare: a file on disk, or one of the library's."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from engine.library.documents import StoredDocument, all_documents
from engine.text import fold
from widgets.common.controls import FormDialog, button, column, label, pick_file, row, tooltip
from widgets.common.page import Page
from widgets.common.table import Column, RowsTable
from widgets.common.tasks import Runner


class Choice(NamedTuple):
    name: str
    source: Path | int  # a file, or a library document's id

    @classmethod
    def of(cls, document: Path | StoredDocument) -> "Choice":
        return cls(document.name, document if isinstance(document, Path) else document.id)


class LibraryDialog(FormDialog):
    def __init__(self, page: Page, title: str) -> None:
        self._documents: list[StoredDocument] = []
        search = QLineEdit(placeholderText="输入文件名中的字", clearButtonEnabled=True)
        table = RowsTable([Column("文档", lambda d: d.name), Column("日期", lambda d: d.date, 100)])
        super().__init__(page, title, {"": column(search, table)})
        self.search, self.table = search, table
        self.resize(760, 480)
        search.textChanged.connect(self._filter)
        table.row_activated.connect(self.accept)
        self.runner = Runner(self, page.tasks.fail)
        self.runner.run(lambda _: all_documents(page.library), self._show)

    def _show(self, documents: list[StoredDocument]) -> None:
        self._documents = documents
        self.search.setPlaceholderText("输入文件名中的字" if documents else "资料库中还没有文档")
        self._filter()

    def _filter(self) -> None:
        wanted = fold(self.search.text())
        self.table.set_rows(document for document in self._documents if not wanted or wanted in fold(document.name))
        self.table.select_where(lambda _: True)


def pick_stored(page: Page, title: str) -> StoredDocument | None:
    dialog = LibraryDialog(page, title)
    chosen = dialog.table.current_row if dialog.exec() else None
    dialog.runner.cancel()
    dialog.deleteLater()
    return chosen


class DocumentField(QWidget):
    chosen = Signal(object)  # the user's Choice

    def __init__(self, page: Page, title: str, placeholder: str = "尚未选择") -> None:
        super().__init__()
        self.choice: Choice | None = None
        self._page = page
        self._name = QLineEdit(readOnly=True, placeholderText=placeholder)
        self._name.setAcceptDrops(False)
        buttons = button("文件…", self.pick_file), button("资料库…", self.pick_stored)
        self.setLayout(row(label(title, "heading"), self._name, *buttons))

    def set_choice(self, choice: Choice | None) -> None:
        self.choice = choice
        self._name.setText(choice.name if choice else "")
        self._name.setToolTip(tooltip(self._name.text()))
        self._name.setCursorPosition(0)

    def set_placeholder(self, text: str) -> None:
        self._name.setPlaceholderText(text)

    def pick_file(self) -> None:
        self._take(pick_file(self, "选择文档"))

    def pick_stored(self) -> None:
        self._take(pick_stored(self._page, "从资料库选择"))

    def _take(self, document: Path | StoredDocument | None) -> None:
        if document:
            self.set_choice(Choice.of(document))
            self.chosen.emit(self.choice)
