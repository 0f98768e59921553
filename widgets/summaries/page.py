"""Titles and summaries for pasted text, documents and sheets of records."""

from pathlib import Path

from PySide6.QtWidgets import QComboBox, QSpinBox, QTabWidget

from engine.library.documents import StoredDocument, all_documents
from engine.summarizing.options import SUMMARY_CHARS, Options
from widgets.common.controls import FormDialog, label, menu_button, pick_files
from widgets.common.output import OutputButtons
from widgets.common.page import Page
from widgets.common.workspace import Workspace
from widgets.summaries.records_tab import RecordsTab
from widgets.summaries.text_tab import TextTab

_LENGTH_SETTING = "summaries/length"


class SummariesPage(Page):
    topics = ("records",)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "摘要与标题", "只用原文中的话，出处一一标出")
        self.length = QSpinBox(minimum=20, maximum=1000, singleStep=20, suffix=" 字")
        self.length.setKeyboardTracking(False)
        self.length.setValue(int(str(workspace.settings.value(_LENGTH_SETTING, SUMMARY_CHARS))))
        self.length.valueChanged.connect(self._change_length)
        self.text_tab = TextTab(self, self._settings)
        self.records_tab = RecordsTab(self, self._pick_files, self._settings)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.addTab(self.text_tab, "文本与文档")
        self.tabs.addTab(self.records_tab, "记录表")
        self.body.addWidget(self.tabs)
        text, records = self.text_tab, self.records_tab
        self.text_output = OutputButtons(self, {"摘要或要点卡": text.printable, "招标要点全表": text.full_card})
        self.records_output = OutputButtons(
            self, {"问题统计": records.problem_report, "原表加结果列": records.sheet_copy}
        )
        self.tabs.currentChanged.connect(self._show_outputs)
        sources = {"文件或记录表…": self._pick_files, "资料库中的文档…": self._pick_document}
        for control in (label("摘要长度"), self.length, menu_button("打开", sources, icon_name="add")):
            self.header.addWidget(control)
        self.header.addWidget(self.text_output)
        self.header.addWidget(self.records_output)
        self._show_outputs()

    def refresh(self) -> None:
        if not self.records_tab.tasks.busy and not self.records_tab.editor.has_focus:
            self.records_tab.reload()

    def accept_files(self, paths: list[Path]) -> None:
        self.tasks.run("正在查找文件", lambda _: _sort_files(paths), lambda found: self._open(*found))

    def receive(self, payload: object) -> None:
        """A library document, or files."""
        if isinstance(payload, StoredDocument):
            self.tabs.setCurrentWidget(self.text_tab)
            self.text_tab.open_documents([payload])
        elif isinstance(payload, list):
            self.accept_files(payload)

    def save_pending(self) -> None:
        self.text_tab.editor.commit()
        self.records_tab.editor.commit()

    def _settings(self) -> tuple[Path | None, Options]:
        return self.workspace.chosen_path("summarizer"), Options(summary_chars=self.length.value())

    def _open(self, documents: list[Path], sheets: list[Path]) -> None:
        if documents:
            self.tabs.setCurrentWidget(self.text_tab)
            self.text_tab.open_documents(documents)
        if sheets:
            self.tabs.setCurrentWidget(self.records_tab)
            self.records_tab.open_sheets(sheets)
        if not documents and not sheets:
            self.tasks.banner.say("文件夹中没有可以读取的文件。", "warn")

    def _show_outputs(self) -> None:
        self.text_output.setVisible(self.tabs.currentWidget() is self.text_tab)
        self.records_output.setVisible(self.tabs.currentWidget() is self.records_tab)

    def _change_length(self, length: int) -> None:
        self.workspace.settings.setValue(_LENGTH_SETTING, length)
        if self.text_tab.current.record.digest:
            self.text_tab.write()

    def _pick_files(self) -> None:
        if paths := pick_files(self, "选择文档或记录表"):
            self.accept_files(paths)

    def _pick_document(self) -> None:
        self.tasks.run("正在读取资料库", lambda _: all_documents(self.library), self._choose_document)

    def _choose_document(self, documents: list[StoredDocument]) -> None:
        if not documents:
            self.tasks.banner.say("资料库中还没有文档。可以直接把文件拖到这里。", "warn")
            return
        chooser = QComboBox(minimumContentsLength=36)
        chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        chooser.addItems([document.name for document in documents])
        if FormDialog(self, "资料库中的文档", {"文档": chooser}).exec():
            self.receive(documents[chooser.currentIndex()])


def _sort_files(paths: list[Path]) -> tuple[list[Path], list[Path]]:
    """The documents and the sheets, with those inside folders."""
    from engine import reading
    from engine.reading import sheets

    files = []
    for path in paths:
        inside = (each for each in sorted(path.rglob("*")) if each.suffix.lower() in reading.SUFFIXES)
        files += [each for each in inside if not reading.is_office_lock_file(each)] if path.is_dir() else [path]
    tables = [file for file in files if file.suffix.lower() in sheets.SUFFIXES]
    return [file for file in files if file not in tables], tables
