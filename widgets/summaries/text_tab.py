"""Pasted text and dropped documents, with the card of each tender."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QWidget

from engine.errors import FanbenError, explain
from engine.export.printable import Printable
from engine.library import records
from engine.library.digest import Digest
from engine.library.documents import StoredDocument
from engine.library.records import Field, Record
from engine.progress import Progress
from engine.summarizing import cards
from engine.summarizing.documents import Entry, Source, digest_source, source_from_file, source_from_library
from engine.summarizing.options import Options
from widgets.common.controls import STRETCH, button, column, label, panel, row, splitter
from widgets.common.page import Page
from widgets.common.table import Column, RowsTable
from widgets.common.tasks import TaskBar
from widgets.summaries.results import ResultEditor, SourceText

PASTED = "粘贴的文本"


@dataclass
class Opened:
    source: Source
    record: Record  # its id is 0 until it is saved


class TextTab(QWidget):
    def __init__(self, page: Page, settings: Callable[[], tuple[Path | None, Options]]) -> None:
        super().__init__()
        self._library, self._settings = page.library, settings
        self.tasks = TaskBar()  # Its own, so that a sheet can go on in the other tab.
        self._opened = [Opened(Source(PASTED, ""), _unsaved("", None))]
        self.chooser = QComboBox(minimumContentsLength=16)
        self.chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.chooser.addItem(PASTED)
        self.chooser.currentIndexChanged.connect(self._show)
        self.text = SourceText("在这里粘贴一段文字，或把 Word、PDF、Excel 文件拖到窗口中。", read_only=False)
        self.text.textChanged.connect(self._keep_typing)
        self.write_button = button("生成", self.write, "primary", tip="Ctrl+Enter")
        QShortcut(QKeySequence("Ctrl+Return"), self, self.write)
        self.editor = ResultEditor(with_problem=False)
        self.editor.edited.connect(self._save_edit)
        self.save_button = button("存入记录", self._save, tip="存入资料库，以后可在“记录表”中搜索")
        self.card = RowsTable(_card_columns(), lines=2)
        self.card.current_row_changed.connect(self._show_entry)
        self._card_panel = panel(
            row(label("招标要点", "heading"), label("点击一行，左侧显示出处", "muted"), STRETCH), self.card
        )
        top = row(self.chooser, self.save_button, self.write_button)
        top.setStretch(0, 1)
        results = splitter((panel(self.editor, card=True), 240), (self._card_panel, 340), vertical=True)
        layout = column(self.tasks, splitter((panel(top, self.text), 500), (results, 560)))
        layout.setStretch(1, 1)
        layout.setContentsMargins(0, 6, 0, 0)
        self.setLayout(layout)
        self._show()

    @property
    def current(self) -> Opened:
        return self._opened[self.chooser.currentIndex()]

    def write(self) -> None:
        self.editor.commit()
        opened, source, settings = self.current, self.current.source, self._settings()
        if not source.text.strip():
            self.tasks.banner.say("请先粘贴文字，或拖入文件。", "warn")
            return

        def written(made: Opened) -> None:
            if opened is self._opened[0] and opened.source.text != source.text:
                return  # The user has typed on since.
            opened.source, opened.record = made.source, made.record
            if opened is self.current:
                self._show_results()

        self.tasks.run("正在生成", lambda progress: self._digest(source, *settings, progress), written)

    def open_documents(self, documents: list[Path] | list[StoredDocument]) -> None:
        add, settings = self.tasks.relay(self._add), self._settings()

        def work(progress: Progress) -> list[str]:
            failures = []
            for document in documents:
                progress(0, 0, f"正在读取 {document.name}")
                try:
                    if isinstance(document, Path):
                        source = source_from_file(document, progress)
                    else:
                        source = source_from_library(self._library, document)
                    add(self._digest(source, *settings, progress))
                except Exception as error:
                    failures.append(f"{document.name}：{explain(error)}")
            return failures

        def report(failures: list[str]) -> None:
            if failures:
                self.tasks.fail(
                    "\n".join(failures[:5]) + f"\n……共 {len(failures)} 个文件未能读取" * (len(failures) > 5)
                )

        self.tasks.run("正在读取", work, report)

    def printable(self) -> Printable:
        self.editor.commit()
        source, record = self.current.source, self.current.record
        if not record.digest:
            raise FanbenError("还没有结果。请先粘贴文字并点“生成”，或拖入文件。")
        if source.card:
            return cards.card_printable(source)
        return cards.digest_printable(source, record.shown("title"), record.shown("summary"), record.digest)

    def full_card(self) -> Printable:
        if not self.current.source.card:
            raise FanbenError("只有招标文件才有要点表。请先拖入一份招标文件。")
        return cards.full_card_printable(self.current.source)

    def _digest(self, source: Source, model: Path | None, options: Options, progress: Progress) -> Opened:
        digest = digest_source(source, model, options, progress)
        record = _unsaved(source.text, digest)
        record.edits = records.edits_of(self._library, source.text)
        return Opened(source, record)

    def _add(self, opened: Opened) -> None:
        self._opened.append(opened)
        self.chooser.addItem(opened.source.name)
        self.chooser.setCurrentIndex(len(self._opened) - 1)

    def _show(self) -> None:
        self.text.setReadOnly(self.current is not self._opened[0])
        self.text.show_text(self.current.source.text)
        self._show_results()

    def _keep_typing(self) -> None:
        if not self.text.isReadOnly() and (text := self.text.toPlainText()) != self.current.source.text:
            self._opened[0].source, self._opened[0].record = Source(PASTED, text), _unsaved(text, None)
            self._show_results()

    def _show_results(self) -> None:
        source, record = self.current.source, self.current.record
        self.editor.show_record(record)
        self.text.highlight(record.digest.spans if record.digest else ())
        self.card.set_rows(source.card)
        self._card_panel.setVisible(bool(source.card))
        self.save_button.setEnabled(bool(record.digest) and not record.id)

    def _show_entry(self, entry: Entry | None) -> None:
        if entry:
            self.text.highlight([entry.span] if entry.span else (), scroll=True)

    def _save(self) -> None:
        self._store(self.current.record)
        self.tasks.banner.say("已存入“记录表”中的“单独保存的文本”。", "good")

    def _store(self, record: Record) -> None:
        assert record.digest
        name = next((each.source.name for each in self._opened if each.record is record), PASTED)
        record.id = records.add_text(self._library, name, record.text, record.digest).id
        self.save_button.setEnabled(not self.current.record.id and bool(self.current.record.digest))

    def _save_edit(self, record: Record, name: Field, wording: str | None) -> None:
        """An edit is the user's work, so it saves its text too."""
        self._store(record)
        records.save_edit(self._library, record, name, wording)


def _unsaved(text: str, digest: Digest | None) -> Record:
    return Record(0, 0, 0, [], text, digest)


def _card_columns() -> list[Column]:
    return [
        Column("项目", lambda entry: entry.label, 80),
        Column("内容", lambda entry: entry.text or "文件中未找到", ink=lambda entry: None if entry.text else "muted"),
        Column("页", lambda entry: entry.page, 44, centered=True),
    ]
