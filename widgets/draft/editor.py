"""An open template: its equipment, their lines, the threshold, and the evidence beside them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QSlider, QTabWidget, QWidget

from engine.drafting.model import EquipmentType, Source
from engine.drafting.template import edits
from engine.drafting.template.findings import Findings, review_equipment, wording_findings
from engine.drafting.template.history import locate
from engine.drafting.template.model import Line, Template
from widgets.common.controls import STRETCH, button, column, label, menu_button, panel, row, splitter
from widgets.common.page import Page
from widgets.common.source import Place, open_source
from widgets.common.tasks import Banner, Runner
from widgets.draft.dialogs import WeightsDialog, ask
from widgets.draft.line_actions import LineActions
from widgets.draft.lines import LinesView
from widgets.draft.session import Session
from widgets.draft.side import EvidencePane, ItemsPane
from widgets.draft.template_actions import TemplateActions


class Editor(QWidget):
    def __init__(self, page: Page, template: Template, types: Callable[[], list[EquipmentType]]) -> None:
        super().__init__()
        self._library = page.library
        self.session = session = Session(self, page.library, template, page.tasks.fail)
        self.lines = LinesView(session)
        self.line_actions = LineActions(session, self.lines)
        self.items, self.evidence = ItemsPane(), EvidencePane()
        self.template_actions = whole = TemplateActions(page, session, self.lines, self.items, types)
        self._reviewer, self._locator = Runner(self, page.tasks.fail), Runner(self, page.tasks.fail)
        self._review_soon = QTimer(self, singleShot=True, interval=200)
        self._review_soon.timeout.connect(self._review)

        self.equipment_box = QComboBox(maxVisibleItems=20)
        self.equipment_box.setFixedWidth(200)
        self.equipment_box.currentIndexChanged.connect(self._show_equipment)
        self.save_state = label(role="muted")
        self.undo_button = button("", self._undo, icon_name="undo")
        self.redo_button = button("", session.redo, icon_name="redo")
        self.undo_button.setShortcut(QKeySequence.StandardKey.Undo)
        for keys in ("Ctrl+Y", "Ctrl+Shift+Z"):
            QShortcut(QKeySequence(keys), self, session.redo)
        QShortcut(QKeySequence.StandardKey.Find, self, self.lines.search.setFocus)
        top = row(
            self.equipment_box,
            button("＋ 添加设备", whole.add_equipment, "flat"),
            STRETCH,
            self.save_state,
            self.undo_button,
            self.redo_button,
            button("项目与货物清单…", whole.edit_project),
            button("审查…", whole.review, tip="品牌、型号、专利、产地、含糊用语，以及只有一家能满足的取值"),
            menu_button("更多", whole.menu()),
        )
        self.notice = Banner()

        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(0, 100)
        self.slider.setFixedWidth(140)
        self.slider.setToolTip("得分达到阈值的要求自动选入。向左更全，向右更精；您勾选或改过的行不受影响")
        self.slider.valueChanged.connect(self._set_threshold)
        self._threshold = label()
        bottom = row(
            self.line_actions, STRETCH, self._threshold, self.slider, button("权重…", self._ask_weights, "flat")
        )
        self.side = QTabWidget()
        self.side.addTab(self.items, "来源货物")
        self.side.addTab(self.evidence, "这一行的依据")
        layout = column(top, self.notice, splitter((panel(self.lines, bottom), 820), (self.side, 350)))
        layout.setStretch(2, 1)
        layout.setSpacing(6)
        self.setLayout(layout)

        self.lines.table.current_row_changed.connect(self._line_chosen)
        self.evidence.source_opened.connect(self._open_source)
        self.evidence.wording_chosen.connect(self._reword)
        session.changed.connect(self._show)
        session.save_state_changed.connect(self._show_save_state)
        self._show()
        self._show_save_state()

    def _show(self) -> None:
        session, equipment = self.session, self.session.equipment
        with QSignalBlocker(self.equipment_box), QSignalBlocker(self.slider):
            self.equipment_box.clear()
            self.equipment_box.addItems([each.name for each in session.template.equipment])
            self.equipment_box.setCurrentIndex(session.place)
            self.slider.setValue(round(100 * equipment.scoring.threshold))
        self._threshold.setText(f"阈值 {equipment.scoring.threshold:.2f}")
        for made, steps, verb, keys in (
            (self.undo_button, session.undo_steps, "撤销", "Ctrl+Z"),
            (self.redo_button, session.redo_steps, "重做", "Ctrl+Y"),
        ):
            made.setEnabled(bool(steps))
            made.setToolTip(f"{verb}{steps[-1].title if steps else ''}（{keys}）")
        if equipment.notices:
            checked = ("已核对，不再印出", lambda: session.edit("核对提示", replace(session.equipment, notices=())))
            self.notice.say(" ".join(equipment.notices), "warn", checked, closable=False)
        else:
            self.notice.hide()
        self.lines.show_lines()
        self.line_actions.enable()
        self.items.show_equipment(equipment)
        self._show_evidence()
        self._reviewer.cancel()
        self._review_soon.start()

    def _show_save_state(self) -> None:
        saved = f"已保存为“{self.session.template.name[:14]}”" if self.session.is_saved else "尚未保存"
        self.save_state.setText("资料库只读，不能保存" if self._library.read_only else saved)

    def _show_equipment(self, place: int) -> None:
        self.lines.commit_typing()
        self.session.show(place)
        self.lines.table.scrollToTop()
        self.side.setCurrentWidget(self.items)

    def _line_chosen(self, line: Line | None) -> None:
        self._show_evidence()
        if line and self.lines.table.hasFocus():
            self.side.setCurrentWidget(self.evidence)

    def _show_evidence(self) -> None:
        line = self.lines.table.current_row
        findings = (self.lines.findings.get(line.id) or wording_findings(line)) if line else []
        self.evidence.show_line(self.session.equipment, line, findings)

    def _review(self) -> None:
        def show(findings: Findings) -> None:
            self.lines.set_findings(findings)
            self._show_evidence()

        self._reviewer.run(partial(review_equipment, self.session.equipment), show)

    def _undo(self) -> None:
        self.lines.commit_typing()
        self.session.undo()

    def _set_threshold(self, hundredths: int) -> None:
        equipment = self.session.equipment
        self.lines.forget_kept()
        scoring = replace(equipment.scoring, threshold=hundredths / 100)
        self.session.edit("调整阈值", edits.set_scoring(equipment, scoring), continuous=True)

    def _ask_weights(self) -> None:
        dialog = WeightsDialog(self, self.session.equipment.scoring)
        ask(dialog, lambda: self.session.edit("调整权重", edits.set_scoring(self.session.equipment, dialog.scoring())))

    def _reword(self, requirement: str) -> None:
        line = self.lines.table.current_row
        self.session.edit("改写", edits.change(self.session.equipment, {line.id}, requirement=requirement))

    def _open_source(self, source: Source) -> None:
        self._locator.run(
            lambda _: locate(self._library, source), lambda found: open_source(self, self._library, Place.of(*found))
        )
