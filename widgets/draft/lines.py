"""The table of a template's lines, with the views that it can show."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QItemSelectionModel, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QTabBar, QWidget

from engine.drafting.model import BLANK
from engine.drafting.scoring import score_of
from engine.drafting.template import edits
from engine.drafting.template.findings import Findings, is_lacking, remarks
from engine.drafting.template.model import Line
from widgets.common.controls import STRETCH, column, label, row
from widgets.common.table import Column, Index, RowsTable
from widgets.draft.session import Session

INCLUDED, CANDIDATES, TO_CHECK, DROPPED = range(4)
# (name, what to say when it has no lines)
_VIEWS = (
    ("已选入", "还没有选入的要求。请调低阈值，或到“候选”中勾选。"),
    ("候选", "没有候选的要求。"),
    ("待处理", "没有待填的取值，审查也没有发现问题。"),
    ("已删除", "删除的行会留在这里，勾选即可恢复。"),
)
_WARNINGS = {"supplier": "指向供应商", "suspect_value": "来源可疑", "recent_only": "新近出现"}


class _BlankFirst(QStyledItemDelegate):
    """Opens a cell with its first blank selected, so that typing keeps the ≥ and the unit. Tab goes to the next."""

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        super().setEditorData(editor, index)
        QTimer.singleShot(0, editor, partial(_select_blank, editor))  # after Qt's own selectAll

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        is_tab = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Tab
        return (is_tab and _select_blank(editor, onward=True)) or super().eventFilter(editor, event)


def _select_blank(editor: QObject, *, onward: bool = False) -> bool:
    assert isinstance(editor, QLineEdit)
    start = editor.text().find(BLANK, editor.cursorPosition() if onward else 0)
    if start >= 0:
        editor.setSelection(start, len(BLANK))
    return start >= 0


class LinesView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.findings: Findings = {}
        self._session = session
        self._numbers: dict[str, int] = {}
        self._kept: set[str] = set()  # Lines just ticked or filled in stay in sight until the view changes.
        self.views = QTabBar(drawBase=False, expanding=False)
        for name, _ in _VIEWS:
            self.views.addTab(name)
        self.views.currentChanged.connect(self._start_view)
        self.search = QLineEdit(placeholderText="在列表中查找", clearButtonEnabled=True)
        self.search.setMaximumWidth(180)
        self.search.textChanged.connect(self._start_view)
        self.table = RowsTable(self._columns(), lines=2)
        self.table.setItemDelegate(_BlankFirst(self.table))
        self.table.setEditTriggers(RowsTable.EditTrigger.DoubleClicked | RowsTable.EditTrigger.EditKeyPressed)
        self._empty = label(role="muted")
        self.table.viewport().setLayout(column(STRETCH, row(STRETCH, self._empty, STRETCH), STRETCH))
        self.setLayout(column(row(self.views, STRETCH, self.search), self.table))

    def show_lines(self) -> None:
        equipment, view = self._session.equipment, self.views.currentIndex()
        self._numbers = {line.id: number for number, line in equipment.numbered()}
        tests = self._view_tests()
        for place, test in enumerate(tests):
            self.views.setTabText(place, f"{_VIEWS[place][0]} {sum(map(test, equipment.lines))}")
        wanted, test = self.search.text().strip().lower(), tests[view]
        lines = [line for line in equipment.lines if test(line) or (line.id in self._kept and not line.dropped)]
        if wanted:
            lines = [line for line in lines if wanted in f"{line.category} {line.text}".lower()]
        if view == CANDIDATES:
            lines.sort(key=lambda line: -self._score(line))
        if [line.id for line in lines] == [line.id for line in self.table.rows]:
            self.table.rows[:] = lines  # A reset would lose the selection, and any cell being typed in.
            self.table.viewport().update()
        else:
            self.table.set_rows(lines, key=lambda line: line.id)
        self._empty.setText("" if lines else "没有找到。" if wanted else _VIEWS[view][1])

    def set_findings(self, findings: Findings) -> None:
        self.findings = findings
        if self.table.state() != RowsTable.State.EditingState:
            self.show_lines()

    def forget_kept(self) -> None:
        self._kept.clear()

    def select(self, ids: list[str]) -> None:
        """In whichever view has the first of them."""
        if all(line.id != ids[0] for line in self.table.rows):
            first = next(line for line in self._session.equipment.lines if line.id == ids[0])
            self.search.clear()
            self.views.setCurrentIndex(next(place for place, test in enumerate(self._view_tests()) if test(first)))
        self.table.select_where(lambda line: line.id == ids[0])
        flags = QItemSelectionModel.SelectionFlag.Select | QItemSelectionModel.SelectionFlag.Rows
        for place in (place for place, line in enumerate(self.table.rows) if line.id in ids):
            self.table.selectionModel().select(self.table.rows_model.index(place, 0), flags)

    def commit_typing(self) -> None:
        if editor := self.table.indexWidget(self.table.currentIndex()):
            self.table.commitData(editor)
            self.table.closeEditor(editor, QStyledItemDelegate.EndEditHint.NoHint)

    def _start_view(self) -> None:
        self.forget_kept()
        self.show_lines()
        self.table.scrollToTop()

    def _view_tests(self) -> list[Callable[[Line], bool]]:
        return [
            lambda line: line.included,
            lambda line: not line.included and not line.dropped,
            lambda line: (line.has_blank or line.id in self.findings) if line.included else self._is_lacking(line),
            lambda line: line.dropped,
        ]

    def _is_lacking(self, line: Line) -> bool:
        return line.pinned and is_lacking(self._session.equipment, line)

    def _score(self, line: Line) -> float:
        return score_of(line.evidence, self._session.equipment.scoring) if line.evidence else 0.0

    def _columns(self) -> list[Column]:
        def muted(line: Line) -> str | None:
            return None if line.included else "muted"

        return [
            Column(
                "选入",
                lambda line: self._numbers.get(line.id),
                62,
                checked=lambda line: line.included,
                check=self._tick,
            ),
            Column("类别", lambda line: line.category, 84, ink=lambda _: "muted"),
            Column("参数", lambda line: line.name, 124, ink=muted, edit=partial(self._type, "name")),
            Column(
                "要求",
                lambda line: line.requirement,
                ink=lambda line: muted(line) or ("warn" if line.has_blank else None),
                tip=lambda line: line.requirement + "\n双击填写，Tab 跳到下一个空" * line.has_blank,
                edit=partial(self._type, "requirement"),
            ),
            Column("标记", lambda line: line.marker, 42, True, ink=lambda _: "bad"),
            Column(
                "项目",
                lambda line: line.evidence and line.evidence.projects,
                42,
                True,
                ink=lambda _: "muted",
                tip=lambda line: f"提出这一要求的独立项目数；得分 {self._score(line):.2f}",
            ),
            Column(
                "提示",
                self._hint,
                82,
                ink=lambda line: "bad" if line.id in self.findings else "warn",
                tip=lambda line: "\n".join(remarks(line, self.findings.get(line.id, []))),
            ),
        ]

    def _hint(self, line: Line) -> str:
        if line.id in self.findings:
            first, *others = dict.fromkeys(finding.title for finding in self.findings[line.id])
            return first + "等" * bool(others)
        if line.included and line.has_blank:
            return "待填"
        if self._is_lacking(line):
            return "历史常有"
        kinds = [warning.kind for warning in line.evidence.warnings] if line.evidence and not line.own else []
        return next((_WARNINGS.get(kind, "") for kind in kinds if kind != "supplier" or not line.included), "")

    def _tick(self, line: Line, included: bool) -> None:
        self._kept.add(line.id)
        self._session.edit(
            "选入" if included else "不选入", edits.include(self._session.equipment, {line.id}, included)
        )

    def _type(self, text: str, line: Line, value: str) -> None:
        self._kept.add(line.id)
        self._session.edit("修改", edits.change(self._session.equipment, {line.id}, **{text: value.strip()}))
