"""响应核对: choose a specification, drop offers in, go through the verdicts."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QLineEdit, QSizePolicy, QStackedWidget

from engine.errors import FanbenError
from engine.library.saved import delete_work, list_work, unused_name
from engine.progress import Progress
from engine.responses.matrix import check_printable, matrix_rows
from engine.responses.model import VERDICT_WORDS, Check, Offer, Specification, Verdict
from engine.responses.saved import KIND, load_check, save_check
from widgets.common.autosave import Autosave
from widgets.common.controls import (
    Action,
    EmptyState,
    FormDialog,
    button,
    choose,
    label,
    live_menu_button,
    panel,
    pick_file,
    pick_files,
    row,
    splitter,
)
from widgets.common.output import OutputButtons
from widgets.common.page import Page
from widgets.common.workspace import Workspace
from widgets.responses.evidence import EvidencePanel
from widgets.responses.matrix import MatrixTable

_FILTERS: dict[str, set[Verdict]] = {
    "全部要求": set(),
    "有问题的": {"fails", "missing", "review"},
    "有不满足的": {"fails"},
    "有未响应的": {"missing"},
    "有待复核的": {"review"},
}
_MOST_PROBLEMS = 6
_MOST_LISTED = 30


class ResponsesPage(Page):
    topics = ()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "响应核对", "按所写数值逐项核对供应商的响应")
        self.check: Check | None = None
        self.name = ""  # what the check is saved under, once it has an offer
        self._autosave = Autosave(self, self.tasks.fail)
        self.table, self.evidence = MatrixTable(), EvidencePanel()
        self.summary = label(role="muted")
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.filter = QComboBox()
        self.filter.addItems(list(_FILTERS))
        self.search = QLineEdit(placeholderText="搜索参数或货物", clearButtonEnabled=True)
        self.search.setMaximumWidth(180)
        self.add_button = button("添加响应文件…", self._pick_offers, "primary")
        self.report_button = button("生成报告", self._hand_to_reports)
        self.output = OutputButtons(self, {"核对表": lambda: check_printable(self._finished_check())})
        for control in (
            live_menu_button("新建核对", self._specification_actions),
            live_menu_button("已保存的核对", self._saved_actions),
            self.report_button,
            self.output,
        ):
            self.header.addWidget(control)
        tools = row(self.add_button, self.filter, self.search, self.summary)
        tools.setStretch(3, 1)
        self._sides = QStackedWidget()
        self._sides.addWidget(
            EmptyState("第二步：拖入响应文件", "响应表或产品参数表，每家一个文件。\n也可以拖入文件夹或 ZIP。")
        )
        self._sides.addWidget(self.evidence)
        self._stack = QStackedWidget()
        hint = "选一份已保存的范本，或把招标文件、规格书、参数清单拖到这里。\n然后拖入各家供应商的响应文件。"
        self._stack.addWidget(
            EmptyState("第一步：选择核对依据", hint, live_menu_button("选择范本或规格书", self._specification_actions))
        )
        halves = splitter((self.table, 780), (self._sides, 340))
        halves.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        work = panel(tools, halves)
        self._stack.addWidget(work)
        self.body.addWidget(self._stack, 1)
        self.table.cell_changed.connect(self._show_evidence)
        self.table.menu_actions = self._cell_actions
        self.evidence.edited.connect(self._note_edit)
        self.filter.currentIndexChanged.connect(self._show_check)
        self.search.textChanged.connect(self._show_check)
        self._show_check()

    def accept_files(self, paths: list[Path]) -> None:
        if self.check:
            self.add_offers(paths)
        elif len(paths) == 1 and not paths[0].is_dir():
            self.use_file(paths[0])
        else:
            self.tasks.fail("请先拖入一份规格书或选择一份范本，再拖入响应文件。")

    def receive(self, payload: object) -> None:
        if isinstance(payload, str):
            self.use_template(payload)

    def use_template(self, name: str) -> None:
        def work(_: Progress) -> Specification:
            from engine.responses.specification import saved_specification

            return saved_specification(self.library, name)

        self.tasks.run("正在读取范本", work, lambda specification: self._open("", Check(specification)))

    def use_file(self, path: Path) -> None:
        def work(progress: Progress) -> Specification:
            from engine.responses.specification import read_specification

            return read_specification(path, progress)

        self.tasks.run("正在读取规格书", work, lambda specification: self._open("", Check(specification)))

    def open_saved(self, name: str) -> None:
        self.save_pending()
        self.tasks.run("正在打开", lambda _: load_check(self.library, name), partial(self._open, name))

    def add_offers(self, paths: list[Path]) -> None:
        check = self.check
        if not check or not paths:
            return
        if self.tasks.busy:
            raise FanbenError("上一批文件还在核对，请等它完成或先取消。")
        add = self.tasks.relay(partial(self._add_offer, check))

        def work(progress: Progress) -> list[str]:
            from engine.responses.checking import check_files

            problems = []
            for result in check_files(check.specification, paths, progress):
                if isinstance(result, Offer):
                    add(result)
                    problems += [f"{result.supplier}：{result.notice}"] if result.notice else []
                else:
                    problems.append(f"未核对 {result}")
            return problems

        self.tasks.run("正在核对", work, self._show_problems)

    def _show_problems(self, problems: list[str]) -> None:
        more = [f"……共 {len(problems)} 条"] if len(problems) > _MOST_PROBLEMS else []
        if problems:
            self.tasks.banner.say("\n".join(problems[:_MOST_PROBLEMS] + more), "warn")

    def save_pending(self) -> None:
        self._autosave.flush()

    def _specification_actions(self) -> dict[str, Action]:
        from engine.drafting.template.storage import list_templates

        templates = list_templates(self.library)[:_MOST_LISTED]
        actions: dict[str, Action] = {f"范本：{name}": partial(self.use_template, name) for name, _ in templates}
        return actions | {"规格书文件…": self._pick_specification}

    def _saved_actions(self) -> dict[str, Action]:
        saved = list_work(self.library, KIND)
        actions: dict[str, Action] = {f"{name}（{at[:10]}）": partial(self.open_saved, name) for name, at in saved}
        if self.name:
            actions["删除当前核对…"] = self._delete
        return actions or {"还没有保存的核对": lambda: None}

    def _cell_actions(self) -> dict[str, Action]:
        offer = self.table.current_offer
        if not offer:
            return {}
        return {
            "供应商改名…": partial(self._rename_offer, offer),
            f"移除“{offer.supplier}”…": partial(self._remove_offer, offer),
        }

    def _pick_specification(self) -> None:
        if path := pick_file(self, "选择规格书"):
            self.use_file(path)

    def _pick_offers(self) -> None:
        self.add_offers(pick_files(self, "选择响应文件"))

    def _open(self, name: str, check: Check | None) -> None:
        self.save_pending()
        self.name, self.check = name, check
        self.filter.setCurrentIndex(0)
        self.search.clear()
        self._show_check()

    def _add_offer(self, check: Check, offer: Offer) -> None:
        if check is self.check:
            check.add(offer)
            self.name = self.name or unused_name(self.library, KIND, check.specification.name)
            self._show_check()
            self._note_edit()

    def _rename_offer(self, offer: Offer) -> None:
        name = QLineEdit(offer.supplier)
        if FormDialog(self, "供应商改名", {"名称": name}).exec() and name.text().strip():
            offer.supplier = name.text().strip()
            self._show_check()
            self._note_edit()

    def _remove_offer(self, offer: Offer) -> None:
        if self.check and choose(self, f"从这次核对中移除“{offer.supplier}”？对它的改判也会删除。", "移除"):
            self.check.offers = [each for each in self.check.offers if each is not offer]
            self._show_check()
            self._note_edit()

    def _delete(self) -> None:
        if choose(self, f"删除核对“{self.name}”及其中的改判？", "删除"):
            self.save_pending()
            delete_work(self.library, KIND, self.name)
            self._open("", None)

    def _note_edit(self) -> None:
        if self.check:
            self._autosave.changed(partial(save_check, self.library, self.name, self.check))
        self.table.rows_model.repaint()
        self._show_evidence()
        self._show_summary()

    def _show_check(self) -> None:
        check = self.check
        self._stack.setCurrentIndex(check is not None)
        self._sides.setCurrentIndex(bool(check and check.offers))
        self.report_button.setEnabled(bool(check and check.offers))
        self.output.setEnabled(bool(check and check.offers))
        if check:
            self.table.show_check(check, check.find(self.search.text(), _FILTERS[self.filter.currentText()]))
            self._show_summary()
            self._show_evidence()

    def _show_summary(self) -> None:
        if not self.check:
            return
        check, tallies = self.check, [offer.tally() for offer in self.check.offers]
        parts = [self.name or check.specification.name, f"{len(check.specification.requirements)} 项要求"]
        for verdict in ("fails", "missing", "review"):
            parts += [f"{VERDICT_WORDS[verdict]} {count}"] if (count := sum(each[verdict] for each in tallies)) else []
        if voided := sum(check.mandatory_failures(offer) > 0 for offer in check.offers):
            parts.append(f"{voided} 家有 ★ 项未达到")
        self.summary.setText(" · ".join(parts))

    def _show_evidence(self) -> None:
        offer, place = self.table.current_offer, self.table.current_row
        if self.check and offer:
            self.evidence.show_finding(self.check.specification.requirements[place], offer, offer.findings[place])
        else:
            self.evidence.clear()

    def _finished_check(self) -> Check:
        if not self.check or not self.check.offers:
            raise FanbenError("还没有核对任何响应文件。")
        return self.check

    def _hand_to_reports(self) -> None:
        self.workspace.hand_over("reports", matrix_rows(self._finished_check()))
