"""Correcting a clause, and the list of the user's corrections."""

from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from engine.library import corrections
from engine.library.clauses import items
from engine.library.corrections import Correction
from engine.library.database import Library
from engine.library.documents import all_documents
from widgets.common.controls import STRETCH, FormDialog, button, column, label, row
from widgets.common.table import Column, RowsTable

_KINDS = {"edit": "修改", "add": "补录", "remove": "删除"}


class ClauseDialog(FormDialog):
    def __init__(
        self, parent: QWidget, title: str, library: Library, document_id: int, *, item: str, text: str, marker: str
    ) -> None:
        self.item = QComboBox(editable=True)
        self.item.addItems(list(dict.fromkeys(found.name for found in items(library, document_id=document_id))))
        self.item.setCurrentText(item)
        self.marker = QComboBox(editable=True)
        self.marker.addItems(["", "★", "▲"])
        self.marker.setCurrentText(marker)
        self.text = QPlainTextEdit(text, tabChangesFocus=True)
        super().__init__(parent, title, {"货物": self.item, "标记": self.marker, "要求": self.text})
        self.item.currentTextChanged.connect(self._check)
        self.text.textChanged.connect(self._check)
        self.text.setFocus()
        self._check()

    def values(self) -> dict[str, str]:
        text = self.text.toPlainText().replace("\n", " ")
        return {"item": self.item.currentText(), "text": text, "marker": self.marker.currentText().strip()}

    def _check(self) -> None:
        filled = bool(self.item.currentText().strip() and self.text.toPlainText().strip())
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(filled)


class CorrectionsDialog(QDialog):
    """Accepted when corrections were withdrawn, and their documents need extracting again."""

    def __init__(self, parent: QWidget, library: Library) -> None:
        super().__init__(parent)
        self._library = library
        self.setWindowTitle("我的修正")
        self.resize(1000, 460)
        names = {document.hash: document.name for document in all_documents(library)}
        self.table = RowsTable(
            [
                Column("操作", lambda fix: _KINDS[fix.kind], 56),
                Column("状态", _state, 110, ink=lambda fix: None if fix.anchored else "warn"),
                Column("货物", lambda fix: fix.item, 120),
                Column("原文", lambda fix: "" if fix.kind == "add" else fix.quote),
                Column("改为", lambda fix: "" if fix.kind == "remove" else fix.marker + fix.text),
                Column("文件", lambda fix: names[fix.document_hash], 200),
            ],
            lines=2,
        )
        self.table.set_rows(corrections.all_corrections(library))
        note = label("“找不到原文”：重新提取后，这条原文不再被读成一条要求。可以照着它重新修改或补录。", "muted")
        layout = column(self.table, row(note, STRETCH, button("撤销所选", self.withdraw), button("关闭", self.reject)))
        layout.setContentsMargins(12, 12, 12, 12)
        self.setLayout(layout)

    def withdraw(self) -> None:
        if chosen := self.table.selected_rows:
            for correction in chosen:
                corrections.withdraw(self._library, correction)
            self.accept()


def _state(correction: Correction) -> str:
    return "已生效" if correction.anchored else "找不到原文"
