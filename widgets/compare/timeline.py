"""Each project's copies and revisions on a timeline, where the user can regroup them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QStyleOptionViewItem

from engine.export.printable import Printable
from engine.library import projects
from engine.library.documents import DATE_SOURCE_NAMES, StoredDocument
from engine.matching.report import project_report
from engine.matching.revisions import Project, describe_revisions, keep_apart, list_projects, split_off
from engine.text import fold
from widgets.common.controls import STRETCH, EmptyState, button, label, panel, row, splitter
from widgets.common.page import Page
from widgets.common.table import Column, Index, RowsTable
from widgets.common.tasks import Runner
from widgets.common.theme import color
from widgets.compare.choosing import Choice, pick_stored
from widgets.compare.tab import Tab


class Version(NamedTuple):
    document: StoredDocument
    governs: bool
    note: str


class TimelineTab(Tab):
    comparison_wanted = Signal(object, object)

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._all: list[Project] = []
        self._followed = 0  # a document whose project stays selected when the grouping changes
        self.listing, self.describing = Runner(self, self.tasks.fail), Runner(self, self.tasks.fail)
        self.search = QLineEdit(placeholderText="筛选项目", clearButtonEnabled=True)
        self.projects = RowsTable(
            [
                Column("项目", lambda project: project.name),
                Column("文档", lambda project: len(project.documents), 48, centered=True),
                Column(
                    "待确认", lambda project: len(project.suggestions) or "", 60, centered=True, ink=lambda _: "warn"
                ),
            ],
            lines=2,
        )
        self.versions = RowsTable(
            [
                Column("", lambda _: "", 36),
                Column("日期", _date, 96),
                Column("文档", lambda version: version.document.name, tip=lambda version: version.document.file),
                Column("变化", lambda version: version.note, 170),
                Column("", _standing, 80, ink=lambda _: "good"),
            ],
            lines=3,
        )
        self.versions.setItemDelegateForColumn(0, _Rail(self.versions))
        self.suggestions = RowsTable(
            [
                Column("文档", lambda suggestion: suggestion.document.name),
                Column("日期", lambda suggestion: suggestion.document.date, 96),
                Column("理由", lambda suggestion: suggestion.reason, 200),
            ],
            lines=2,
        )
        self._name = label(role="heading", wrap=True)
        self.govern_button = button("以此为准", self._govern, "primary", tip="生成范本时，这个项目以这份文档为准")
        self.previous_button = button("与上一版对照", self._compare_with_previous)
        self.split_button = button("移出本项目", self._split)
        self.join_button = button("并入本项目", lambda: self._join(self.suggestions.current_row.document), "primary")
        self.dismiss_button = button("不是同一项目", self._dismiss)
        self._suggested = panel(
            label("可能属于本项目的文档", "heading"),
            self.suggestions,
            row(self.join_button, button("对照", self._compare_suggested), self.dismiss_button, STRETCH),
        )
        self._suggested.setMaximumHeight(230)
        add = button("加入其他文档…", lambda: self._join(pick_stored(page, "选择要并入本项目的文档")))
        actions = row(self.govern_button, self.previous_button, self.split_button, STRETCH, add)
        self._details = panel(self._name, self.versions, actions, self._suggested)
        self.lay_out(
            row(),
            EmptyState(
                "资料库中还没有项目",
                "导入招标文件后，同一项目的副本和修订版会按时间排在这里。",
                button("去导入文档", lambda: page.workspace.hand_over("documents"), "primary"),
                icon_name="documents",
            ),
            splitter((panel(self.search, self.projects), 400), (self._details, 740)),
        )
        self.search.textChanged.connect(self._filter)
        self.projects.current_row_changed.connect(self._show_project)
        self.versions.current_row_changed.connect(self._enable_actions)
        self.versions.row_activated.connect(self._compare_with_previous)
        self.suggestions.row_activated.connect(self._compare_suggested)

    def refresh(self) -> None:
        self.listing.run(lambda _: list_projects(self.library), self._show_projects)

    def printable(self) -> Printable:
        if not (project := self.projects.current_row):
            return super().printable()
        return project_report(project, [version.note for version in self.versions.rows])

    def _show_projects(self, found: list[Project]) -> None:
        self._all = found
        self._filter()
        self.show_results(bool(found))

    def _filter(self) -> None:
        wanted, followed = fold(self.search.text()), self._followed
        self.projects.set_rows(
            project
            for project in self._all
            if not wanted or wanted in fold(project.name + "".join(document.name for document in project.documents))
        )
        self.projects.select_where(lambda project: any(document.id == followed for document in project.documents))
        if not self.projects.current_row:
            self.projects.select_where(lambda _: True)

    def _show_project(self, project: Project | None) -> None:
        self._details.setEnabled(project is not None)
        self._name.setText(project.name if project else "")
        self.suggestions.set_rows(project.suggestions if project else [])
        self.suggestions.select_where(lambda _: True)
        self._suggested.setVisible(bool(self.suggestions.rows))
        self.describing.cancel()
        self.versions.set_rows([])
        if project:
            self._followed = project.governing.id
            self._show_versions(project, [""] * len(project.documents))
            self.versions.select_where(lambda version: version.governs)
            self.describing.run(
                partial(describe_revisions, self.library, project), partial(self._show_versions, project)
            )

    def _show_versions(self, project: Project, notes: list[str]) -> None:
        versions = [Version(d, d == project.governing, note) for d, note in zip(project.documents, notes, strict=True)]
        self.versions.set_rows(versions, key=lambda version: version.document.id)

    def _enable_actions(self, version: Version | None) -> None:
        several = version is not None and len(self.versions.rows) > 1
        self.govern_button.setEnabled(several and version is not None and not version.document.chosen_to_govern)
        self.split_button.setEnabled(several)
        self.previous_button.setEnabled(several and version != self.versions.rows[0])

    def _write(self, change: Callable[[], object]) -> None:
        """In the background, since an import may hold the library. The page hears of the change and refreshes."""
        self.tasks.run("正在保存", lambda _: change())

    def _govern(self) -> None:
        self._write(partial(projects.set_governing, self.library, self.versions.current_row.document))

    def _split(self) -> None:
        project, leaving = self.projects.current_row, self.versions.current_row.document
        self._followed = next(document.id for document in project.documents if document != leaving)
        self._write(partial(split_off, self.library, project, leaving))

    def _join(self, document: StoredDocument | None) -> None:
        if document:
            project_id = self.projects.current_row.governing.project_id
            self._write(partial(projects.regroup, self.library, [document.id], project_id))

    def _dismiss(self) -> None:
        self._write(partial(keep_apart, self.library, self.projects.current_row, self.suggestions.current_row.document))

    def _compare_with_previous(self) -> None:
        place = self.versions.currentIndex().row()
        if place > 0:
            self.comparison_wanted.emit(*(Choice.of(v.document) for v in self.versions.rows[place - 1 : place + 1]))

    def _compare_suggested(self) -> None:
        documents = self.projects.current_row.governing, self.suggestions.current_row.document
        self.comparison_wanted.emit(*map(Choice.of, documents))


def _date(version: Version) -> str:
    document = version.document
    return f"{document.date}\n{DATE_SOURCE_NAMES[document.date_source]}" if document.date else "日期不详"


def _standing(version: Version) -> str:
    return f"以此为准\n（{'手动' if version.document.chosen_to_govern else '最新'}）" if version.governs else ""


class _Rail(QStyledItemDelegate):
    """The line of time, with a dot for each version. The governing one's is filled."""

    def __init__(self, table: RowsTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        rows, centre = self._table.rows, QPointF(option.rect.center())
        top = option.rect.top() if index.row() else centre.y()
        bottom = option.rect.bottom() + 1 if index.row() < len(rows) - 1 else centre.y()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(color("accent"), 2, c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(QPointF(centre.x(), top), QPointF(centre.x(), bottom))
        painter.setBrush(color("accent" if rows[index.row()].governs else "surface"))
        painter.drawEllipse(centre, 6, 6)
        painter.restore()
