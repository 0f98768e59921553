"""Searching every requirement, seeing it in its source, and correcting it."""

from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QStackedWidget

from engine.library import corrections
from engine.library.clauses import StoredClause, item_names, search_clauses
from engine.library.documents import StoredDocument, all_documents
from engine.text import fold
from widgets.common.controls import STRETCH, Action, EmptyState, button, choose, label, panel, row, splitter
from widgets.common.page import Page
from widgets.common.source import Place, SourceView
from widgets.common.table import Column, RowsTable
from widgets.common.tasks import Banner, Runner
from widgets.common.workspace import Workspace
from widgets.library.dialogs import ClauseDialog, CorrectionsDialog

PAGE_SIZE = 200


class ItemName(NamedTuple):
    name: str
    documents: int | None  # None on the row that stands for all
    folded: str


ALL_ITEMS = ItemName("全部货物", None, "")


class LibraryPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "参数库", "搜索每一条要求，对照原文，随手修正")
        self._documents: dict[int, StoredDocument] = {}
        self._names: list[ItemName] = []
        self._only: StoredDocument | None = None
        self._has_more = False
        self.loader = Runner(self, self.tasks.fail)
        self.searcher = Runner(self, self.tasks.fail)
        self.corrections_button = button("我的修正", self.show_corrections)
        self.header.addWidget(self.corrections_button)
        self.header.addWidget(button("起草范本", self._draft, "primary", tip="为所选的货物起草范本"))

        self.type_filter = QLineEdit(placeholderText="筛选货物", clearButtonEnabled=True)
        self.type_filter.textChanged.connect(self._filter_types)
        self.types = RowsTable([Column("货物", lambda t: t.name), Column("文档", lambda t: t.documents, 46, True)])
        self.types.setSelectionMode(RowsTable.SelectionMode.SingleSelection)
        self.types.clicked.connect(self._search)
        self.types.current_row_changed.connect(self._type_changed)

        self.search = QLineEdit(placeholderText="搜索要求，如：功率；多个词用空格分开", clearButtonEnabled=True)
        self.search.textChanged.connect(self._search)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        self._count = label(role="muted")
        self._scope = Banner()
        self.table = RowsTable(self._columns(), lines=2)
        self.table.current_row_changed.connect(self._show_clause)
        self.table.row_activated.connect(self.edit)
        self.table.menu_actions = self._row_actions
        self.table.verticalScrollBar().valueChanged.connect(self._scrolled)

        self.source = SourceView(self.library)
        self._reading = label(role="muted", wrap=True)
        self._edit_button = button("修正…", lambda: self.edit(self.table.current_row), icon_name="edit")
        self._add_button = button("补录遗漏的要求…", self.add, icon_name="add", tip="先在原文中选中遗漏的文字")
        self._panes = splitter(
            (panel(self.type_filter, self.types), 190),
            (panel(self._scope, row(self.search, self._count), self.table), 560),
            (panel(self.source, self._reading, row(self._edit_button, self._add_button, STRETCH)), 420),
        )
        go = button("去导入文档", partial(workspace.hand_over, "documents"), "primary")
        self._empty = EmptyState(
            "参数库还是空的", "导入招标文件后，其中每一条技术要求都会列在这里。", go, icon_name="library"
        )
        self._stack = QStackedWidget()
        self._stack.addWidget(self._panes)
        self._stack.addWidget(self._empty)
        self.body.addWidget(self._stack)
        self._show_clause(None)

    def refresh(self) -> None:
        def load(_: object) -> tuple[list[StoredDocument], list[ItemName], int]:
            names = [ItemName(name, count, fold(name)) for name, count in item_names(self.library)]
            lost = sum(not correction.anchored for correction in corrections.all_corrections(self.library))
            return all_documents(self.library), names, lost

        self.loader.run(load, lambda loaded: self._loaded(*loaded))

    def receive(self, payload: object) -> None:
        """A document, to show only its clauses."""
        self._only = payload if isinstance(payload, StoredDocument) else None
        self._scope.hide()
        if self._only:
            self._scope.say(f"只看：{self._only.name}", action=("看全部", partial(self.receive, None)), closable=False)
            self.search.clear()
            self.type_filter.clear()
            self.types.select_where(lambda name: name is ALL_ITEMS)
        self._search()

    def edit(self, stored: StoredClause | None) -> None:
        if stored:
            shown = {"item": stored.item, "text": stored.clause.text, "marker": stored.clause.marker}
            dialog = ClauseDialog(self, "修正要求", self.library, stored.document_id, **shown)
            if dialog.exec() and dialog.values() != shown:
                corrections.edit_clause(self.library, stored, **dialog.values())

    def add(self) -> None:
        if place := self.source.selection():
            item = self.table.current_row.item if self.table.current_row else ""
            dialog = ClauseDialog(
                self, "补录要求", self.library, place.document_id, item=item, text=place.quote, marker=""
            )
            if dialog.exec():
                where = {"page": place.page, "paragraph": place.paragraph}
                corrections.add_clause(self.library, place.document_id, **where, **dialog.values())  # type: ignore[arg-type]

    def remove(self) -> None:
        chosen = self.table.selected_rows
        if choose(self, f"把所选的 {len(chosen)} 条从参数库中删除？可以在“我的修正”中撤销。", "删除"):
            with self.library.write("documents"):
                for stored in chosen:
                    corrections.remove_clause(self.library, stored)

    def show_corrections(self) -> None:
        if CorrectionsDialog(self, self.library).exec():
            self.workspace.hand_over("documents", "extract outdated")

    def _columns(self) -> list[Column]:
        def document(stored: StoredClause) -> StoredDocument | None:
            return self._documents.get(stored.document_id)

        def flags(stored: StoredClause) -> str:
            return "（已修正）" if stored.correction_id else "（扫描识别）" if stored.clause.from_ocr else ""

        return [
            Column("货物", lambda stored: " › ".join([stored.item, *stored.clause.components]), 124),
            Column("", lambda stored: stored.clause.marker, 24, True, ink=lambda _: "bad"),
            Column(
                "要求",
                lambda stored: flags(stored) + stored.clause.text,
                fill=lambda stored: "warn_fill" if stored.clause.from_ocr else None,
            ),
            Column(
                "日期",
                lambda stored: (found := document(stored)) and (found.date or "")[:7],
                70,
                ink=lambda _: "muted",
                tip=lambda stored: found.name if (found := document(stored)) else "",
            ),
        ]

    def _row_actions(self) -> dict[str, Action]:
        return {"修正…": partial(self.edit, self.table.current_row), "这不是技术要求，删除…": self.remove}

    def _loaded(self, documents: list[StoredDocument], names: list[ItemName], lost: int) -> None:
        self._documents, self._names = {document.id: document for document in documents}, names
        self._stack.setCurrentWidget(self._panes if documents else self._empty)
        self.corrections_button.setText(f"我的修正（{lost} 条找不到原文）" if lost else "我的修正")
        if self._only and self._only.id not in self._documents:
            self.receive(None)
        self._list_types()
        self._fetch(0, max(PAGE_SIZE, len(self.table.rows) + (not self._has_more)), keep_place=True)

    def _list_types(self) -> None:
        wanted = fold(self.type_filter.text())
        self.types.set_rows([ALL_ITEMS, *(t for t in self._names if wanted in t.folded)], key=lambda t: t.name)
        if self.types.current_row is None:
            self.types.select_where(lambda name: name is ALL_ITEMS)

    def _type_changed(self) -> None:
        """By the keyboard. A refresh moves the current row too, and must not restart the search."""
        if self.types.hasFocus():
            self._search()

    def _filter_types(self) -> None:
        self._list_types()
        self._search()

    def _chosen_names(self) -> list[str] | None:
        chosen = self.types.current_row
        if chosen and chosen is not ALL_ITEMS:
            return [chosen.name]
        return [name.name for name in self.types.rows[1:]] if fold(self.type_filter.text()) else None

    def _search(self) -> None:
        self._fetch(0, PAGE_SIZE)

    def _scrolled(self, position: int) -> None:
        bar = self.table.verticalScrollBar()
        if self._has_more and not self.searcher.busy and position > bar.maximum() - 2 * bar.pageStep():
            self._fetch(self.table.rows[-1].id, PAGE_SIZE)

    def _fetch(self, after: int, limit: int, *, keep_place: bool = False) -> None:
        def show(found: list[StoredClause]) -> None:
            self._has_more = False
            if after:
                self.table.append_rows(found)
            else:
                self.table.set_rows(found, key=_place_key if keep_place else None)
                if self.table.current_row is None:
                    self.table.select_where(lambda _: True)
                    self._show_clause(self.table.current_row)
            self._has_more = len(found) == limit
            self._count.setText(f"{len(self.table.rows)} 条" + "以上" * self._has_more)

        only = self._only.id if self._only else None
        search = partial(search_clauses, self.library, self.search.text(), names=self._chosen_names(), document_id=only)
        self.searcher.run(lambda _: search(after=after, limit=limit), show)

    def _show_clause(self, stored: StoredClause | None) -> None:
        whole = Place(self._only.id, paragraph_count=0) if self._only else None
        self.source.show_place(Place.of(stored.document_id, stored.clause) if stored else whole)
        self._edit_button.setEnabled(stored is not None)
        self._add_button.setEnabled(self.source.place is not None)
        parameters = stored.clause.parameters if stored else []
        read = [f"{p.name} {p.value}" + (p.warning and f"（{p.warning}）") for p in parameters if p.value]
        self._reading.setText(f"读出的参数：{'；'.join(read)}"[:120] if read else "")

    def _draft(self) -> None:
        chosen = self.types.current_row
        name = chosen.name if chosen and chosen is not ALL_ITEMS else self.type_filter.text().strip()
        self.workspace.hand_over("draft", name or (self.table.current_row and self.table.current_row.item))


def _place_key(stored: StoredClause) -> tuple[int, int]:
    """Unlike its id, this outlasts a correction."""
    return stored.document_id, stored.clause.paragraph
