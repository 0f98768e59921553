"""Dropping in tenders, and seeing what was read and what was not."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDate
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QDateEdit, QLineEdit, QStackedWidget

from engine.files import replacing
from engine.importing import importer
from engine.importing.importer import FileResult
from engine.library import aliases, corrections
from engine.library.documents import StoredDocument, original
from engine.library.storing import remove_documents
from engine.progress import Progress
from engine.text import fold
from widgets.common.controls import (
    STRETCH,
    Action,
    EmptyState,
    FormDialog,
    button,
    choose,
    label,
    live_menu_button,
    panel,
    pick_files,
    pick_folder,
    pick_target,
    row,
)
from widgets.common.page import Page
from widgets.common.source import Place, open_source
from widgets.common.table import RowsTable
from widgets.common.tasks import Banner, Runner
from widgets.common.workspace import Workspace
from widgets.documents.entries import COLUMNS, Entry, load_entries

Job = Callable[[Progress], Iterator[FileResult]]
_STATUS_NAMES = {"imported": "已导入", "partial": "部分导入", "unchanged": "已在库中", "failed": "失败"}


class DocumentsPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "文档", "把以往的招标文件或整个文件夹拖到这里")
        self._entries: list[Entry] = []
        self._jobs: deque[Job] = deque()  # A drop during an import waits its turn.
        self._results: Counter[str] = Counter()
        self.loader = Runner(self, self.tasks.fail)
        self.tasks.cancel_button.clicked.connect(self._cancelled)
        self.header.addWidget(button("导入文件夹…", self._pick_folder, "primary"))
        self.header.addWidget(button("导入文件…", self._pick_files))
        self.header.addWidget(live_menu_button("更多", self._more_actions))
        self.samples_button = button("试用示例文档", self.import_samples)
        self._empty = EmptyState(
            "把招标文件拖到这里",
            "① 导入以往的招标文件　② 在“范本”页选择一种设备　③ 导出或打印技术范本\n"
            "支持 PDF（含扫描件）、Word、WPS、Excel、TXT 和 ZIP 压缩包。所有处理都在本机完成。",
            button("选择文件夹…", self._pick_folder, "primary"),
            self.samples_button,
        )
        self.table = RowsTable(COLUMNS, sortable=True)
        self.table.menu_actions = self._row_actions
        self.table.row_activated.connect(self._show_clauses)
        QShortcut(QKeySequence.StandardKey.Delete, self.table, self._remove)
        self.filter = QLineEdit(placeholderText="按文件名或结果筛选", clearButtonEnabled=True)
        self.filter.setFixedWidth(280)
        self.filter.textChanged.connect(self._show_entries)
        QShortcut(QKeySequence.StandardKey.Find, self, self.filter.setFocus)
        self._totals = label(role="muted")
        self._outdated = Banner()
        hint = label("双击查看要求，右键修正日期或移除", "muted")
        self._list = panel(self._outdated, row(self.filter, self._totals, STRETCH, hint), self.table)
        self._stack = QStackedWidget()
        self._stack.addWidget(self._empty)
        self._stack.addWidget(self._list)
        self.body.addWidget(self._stack)
        if self.library.read("SELECT 1 FROM documents LIMIT 1"):
            self._stack.setCurrentWidget(self._list)

    def refresh(self) -> None:
        self.loader.run(lambda _: (load_entries(self.library), importer.outdated_documents(self.library)), self._loaded)

    def accept_files(self, paths: list[Path]) -> None:
        self._queue(lambda progress: importer.import_paths(self.library, paths, progress=progress))

    def receive(self, payload: object) -> None:
        """Paths to import. Anything else asks for the outdated documents to be extracted again."""
        if isinstance(payload, list):
            self.accept_files(payload)
        else:
            self.extract_again(importer.outdated_documents(self.library))

    def import_samples(self) -> None:
        self.accept_files([importer.SAMPLES])

    def extract_again(self, documents: list[StoredDocument]) -> None:
        if documents:
            self._queue(partial(importer.extract_again, self.library, documents))

    def _queue(self, job: Job) -> None:
        self._jobs.append(job)
        if not self.tasks.busy:
            self._results.clear()
            self._run_next()

    def _run_next(self) -> None:
        if not self._jobs:
            self._conclude()
            return
        job, count = self._jobs.popleft(), self.tasks.relay(lambda status: self._results.update([status]))

        def work(progress: Progress) -> None:
            for result in job(progress):
                count(result.status)

        self._outdated.hide()
        self.tasks.run("正在导入", work, lambda _: self._run_next())

    def _cancelled(self) -> None:
        self._jobs.clear()
        self._conclude("已取消，再次导入会接着进行。")

    def _conclude(self, opening: str = "完成。") -> None:
        counts = "，".join(
            f"{name} {self._results[key]} 个" for key, name in _STATUS_NAMES.items() if self._results[key]
        )
        usable = self._results.total() > self._results["failed"]
        self.tasks.banner.say(
            opening + (counts or "没有新的文件") + ("，原因见下表。" if self._results["failed"] else "。"),
            "warn" if self._results["failed"] else "good",
            ("去起草范本", partial(self.workspace.hand_over, "draft")) if usable else None,
        )
        self.refresh()

    def _loaded(self, loaded: tuple[list[Entry], list[StoredDocument]]) -> None:
        self._entries, outdated = loaded
        documents = [entry.document for entry in self._entries if entry.document]
        projects, clauses = len({d.project_id for d in documents}), sum(d.clause_count for d in documents)
        self._totals.setText(f"{len(documents)} 份文档，{projects} 个项目，{clauses} 条要求")
        self._stack.setCurrentWidget(self._list if self._entries else self._empty)
        self._outdated.hide()
        if outdated and not self.tasks.busy:
            text = f"{len(outdated)} 份文档可以提取得更完整（有待识别的扫描页，或由旧版本提取）。您的修正会保留。"
            self._outdated.say(text, action=("现在提取", partial(self.extract_again, outdated)))
        self._show_entries()

    def _show_entries(self) -> None:
        wanted = fold(self.filter.text())
        shown = [entry for entry in self._entries if not wanted or wanted in fold(entry.name + entry.status)]
        self.table.set_rows(shown, key=lambda entry: entry.key)

    def _more_actions(self) -> dict[str, Action]:
        folders = aliases.folders(self.library)
        documents = [entry.document for entry in self._entries if entry.document]
        actions: dict[str, Action] = {"导入示例文档": self.import_samples}
        if samples := [document for document in documents if document.is_sample]:
            actions = {"移除示例文档": partial(self._remove_documents, samples)}
        if documents:
            actions["全部重新提取（保留修正）"] = partial(self.extract_again, documents)
        if folders:
            rescan = partial(importer.rescan, self.library)
            actions[f"重新扫描记住的 {len(folders)} 个文件夹"] = partial(self._queue, rescan)
        return actions | {f"不再扫描 {path}": partial(aliases.forget_folder, self.library, path) for path in folders}

    def _row_actions(self) -> dict[str, Action]:
        entry = self.table.current_row
        if not entry or not (document := entry.document):
            retry = [Path(entry.file) for entry in self.table.selected_rows if not entry.document]
            return {"重试": partial(self.accept_files, retry), "从列表中清除": self._remove}
        chosen = self._selected_documents()
        role = "标为招标文件" if document.is_offer else "标为投标或报价文件（不参与起草）"
        return {
            "查看提取的要求": partial(self._show_clauses, entry),
            "查看原文": partial(open_source, self, self.library, Place(document.id, paragraph_count=0)),
            "查找相近文档" if len(chosen) != 2 else "对照这两份": partial(
                self.workspace.hand_over, "compare", chosen if len(chosen) == 2 else [document]
            ),
            "修正日期…": partial(self.correct_date, document),
            role: partial(corrections.set_is_offer, self.library, document.id, not document.is_offer),
            "重新提取": partial(self.extract_again, chosen),
            "另存原件…": partial(self._save_original, document),
            "从资料库移除…": self._remove,
        }

    def correct_date(self, document: StoredDocument) -> None:
        day = QDateEdit(QDate.fromString(document.date or str(date.today()), "yyyy-MM-dd"))
        day.setCalendarPopup(True)
        day.setDisplayFormat("yyyy-MM-dd")
        automatic = QCheckBox("恢复为从文件中读到的日期")
        automatic.setEnabled(document.date_source == "user")
        automatic.toggled.connect(day.setDisabled)
        if FormDialog(self, "修正日期", {"文件": label(document.name, wrap=True), "日期": day, "": automatic}).exec():
            chosen = date(day.date().year(), day.date().month(), day.date().day())
            corrections.set_date(self.library, document.id, None if automatic.isChecked() else chosen)

    def _show_clauses(self, entry: Entry) -> None:
        if entry.document:
            self.workspace.hand_over("library", entry.document)

    def _save_original(self, document: StoredDocument) -> None:
        if target := pick_target(self, Path.home() / document.name, "原件"):
            with replacing(target) as partial_file:
                partial_file.write_bytes(original(self.library, document.hash))

    def _selected_documents(self) -> list[StoredDocument]:
        return [entry.document for entry in self.table.selected_rows if entry.document]

    def _remove(self) -> None:
        documents = self._selected_documents()
        question = f"从资料库移除 {len(documents)} 份文档及其要求？磁盘上的文件和已保存的范本不受影响。"
        if not documents or choose(self, question, "移除"):
            aliases.dismiss_failures(self.library, [entry.file for entry in self.table.selected_rows])
            self._remove_documents(documents)

    def _remove_documents(self, documents: list[StoredDocument]) -> None:
        ids = [document.id for document in documents]
        Runner(self, self.tasks.fail).run(lambda _: remove_documents(self.library, ids))

    def _pick_files(self) -> None:
        if paths := pick_files(self, "导入文件"):
            self.accept_files(paths)

    def _pick_folder(self) -> None:
        if folder := pick_folder(self, "导入文件夹"):
            self.accept_files([folder])
