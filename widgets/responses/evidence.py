"""One verdict with its reason and the supplier's own words, and the controls that overrule it."""

from pathlib import Path

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit, QSizePolicy, QTextEdit

from engine.errors import FanbenError
from engine.responses.matrix import TONES, full_name, verdict_word
from engine.responses.model import CONTEXT_PARAGRAPHS, VERDICT_WORDS, Finding, Offer, Requirement
from widgets.common.controls import button, column, label, row
from widgets.common.theme import color


class EvidencePanel(QFrame):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._finding: Finding | None = None
        self._file = Path()
        self.heading = label(role="heading")
        self.heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.text = QTextEdit(readOnly=True, placeholderText="选中一个结论，这里显示它的依据")
        self.verdict = QComboBox()
        self.verdict.addItem("保持程序的结论", None)
        for verdict, word in VERDICT_WORDS.items():
            self.verdict.addItem(f"改判为{word}", verdict)
        self.note = QLineEdit(placeholderText="改判理由（会写入核对表）")
        self._open = button("打开文件", self._open_file, "flat")
        self.verdict.activated.connect(self._apply)
        self.note.textEdited.connect(self._apply)
        header = row(self.heading, self._open)
        header.setStretch(0, 1)
        layout = column(header, self.text, self.verdict, self.note)
        layout.setContentsMargins(12, 10, 12, 10)
        self.setLayout(layout)
        self.clear()

    def clear(self) -> None:
        self._finding = None
        self.heading.setText("依据")
        self.text.clear()
        self._show_controls()

    def show_finding(self, requirement: Requirement, offer: Offer, finding: Finding) -> None:
        self._finding, self._file = finding, Path(offer.file)
        self.heading.setText(offer.supplier)
        self.text.clear()
        self._write(f" {verdict_word(finding)} ", ink=TONES[finding.verdict], fill=f"{TONES[finding.verdict]}_fill")
        original = f"程序的结论是{VERDICT_WORDS[finding.judged]}：" if finding.overruled else ""
        self._write(f"  {original}{finding.reason}\n")
        if offer.notice:
            self._write(f"{offer.notice}\n", ink="warn")
        place = " · ".join(filter(None, [requirement.item, requirement.component]))
        self._write(f"\n要求{f'（{place}）' if place else ''}\n", ink="muted")
        self._write(f"{requirement.marker}{requirement.clause}\n")
        if requirement.demand and len(requirement.clause) > len(requirement.name + requirement.demand) + 4:
            self._write(f"本项：{full_name(requirement, with_item=False)} {requirement.demand}\n")
        self._write_sources(offer, finding)
        self.text.moveCursor(QTextCursor.MoveOperation.Start)
        self.verdict.setCurrentIndex(max(0, self.verdict.findData(finding.overruled)))
        if self.note.text() != finding.note:
            self.note.setText(finding.note)
        self._show_controls()

    def _write_sources(self, offer: Offer, finding: Finding) -> None:
        marked = {evidence.paragraph for evidence in finding.evidence}
        written: set[int] = set()
        for evidence in finding.evidence:
            if evidence.paragraph in written:
                continue
            page = f"，第 {evidence.page} 页" if evidence.page else ""
            self._write(f"\n供应商原文（{self._file.name}{page}）\n", ink="muted")
            for index in range(evidence.paragraph - CONTEXT_PARAGRAPHS, evidence.paragraph + CONTEXT_PARAGRAPHS + 1):
                if index in offer.paragraphs:
                    style = {"fill": "highlight"} if index in marked else {"ink": "muted"}
                    self._write(offer.paragraphs[index], **style)
                    written.add(index)

    def _write(self, text: str, ink: str = "text", fill: str = "") -> None:
        style = QTextCharFormat()
        style.setForeground(color(ink))
        if fill:
            style.setBackground(color(fill))
        cursor = QTextCursor(self.text.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.insertText(text, style)

    def _show_controls(self) -> None:
        self.verdict.setVisible(self._finding is not None)
        self._open.setVisible(self._finding is not None)
        self.note.setVisible(bool(self._finding and self._finding.overruled))

    def _apply(self) -> None:
        if self._finding:
            self._finding.overruled, self._finding.note = self.verdict.currentData(), self.note.text()
            self.edited.emit()

    def _open_file(self) -> None:
        existing = next((path for path in (self._file, *self._file.parents) if path.is_file()), None)  # or its ZIP
        if not existing:
            raise FanbenError(f"文件已不在原处：{self._file}")
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(existing)))
