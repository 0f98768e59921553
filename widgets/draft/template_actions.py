"""What can be done to an open template as a whole."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from engine.drafting.model import EquipmentType
from engine.drafting.template import edits
from engine.drafting.template.findings import Findings, review_template
from engine.drafting.template.history import history_table
from engine.drafting.template.model import Equipment
from engine.drafting.template.starting import draft_equipment
from engine.drafting.template.storage import save_copy
from engine.drafting.template.updating import Update, plan_update
from engine.errors import FanbenError
from engine.progress import Progress
from widgets.common.controls import Action
from widgets.common.page import Page
from widgets.draft.dialogs import ProjectDialog, TypeDialog, ask
from widgets.draft.lines import LinesView
from widgets.draft.reviews import FindingsDialog, Found, UpdateDialog
from widgets.draft.session import Session, with_equipment
from widgets.draft.side import ItemsPane


class TemplateActions(QObject):
    def __init__(
        self, page: Page, session: Session, lines: LinesView, items: ItemsPane, types: Callable[[], list[EquipmentType]]
    ) -> None:
        super().__init__(session)
        self._page, self._library, self._tasks = page, page.library, page.tasks
        self._session, self._lines, self._items, self._types = session, lines, items, types
        items.ticked.connect(self._apply_ticks)
        self._tasks.runner.ended.connect(items.clear_pending)

    def menu(self) -> dict[str, Action]:
        return {
            "按资料库更新…": self.update,
            "用它核对供应商的响应": self._check_offers,
            "用历年参数写报告": self._report_history,
            "另存一份副本": self._save_copy,
            "从范本中移除这种设备": self.remove_equipment,
        }

    def edit_project(self) -> None:
        dialog = ProjectDialog(self._page, self._session.template)

        def apply() -> None:
            self._session.edit_template("修改项目信息", dialog.applied_to(self._session.template))
            self._session.rename(dialog.name.text().strip())

        ask(dialog, apply)

    def add_equipment(self) -> None:
        dialog = TypeDialog(self._page, self._types())

        def draft(name: str, progress: Progress) -> Equipment | str:
            try:
                return draft_equipment(self._library, Equipment(name, name), progress)
            except FanbenError as error:
                return str(error)

        def add(name: str, drafted: Equipment | str) -> None:
            template = self._session.template
            if isinstance(drafted, str):
                self._tasks.banner.say(
                    drafted, "warn", ("仍然添加，自己编写", partial(add, name, Equipment(name, name)))
                )
            else:
                self._tasks.banner.hide()
                grown = replace(template, equipment=(*template.equipment, drafted))
                self._session.edit_template("添加设备", grown, place=len(template.equipment))

        ask(
            dialog,
            lambda: self._tasks.run("正在起草", partial(draft, dialog.type_name), partial(add, dialog.type_name)),
        )

    def remove_equipment(self) -> None:
        template, shown = self._session.template, self._session.equipment
        if len(template.equipment) == 1:
            raise FanbenError("范本至少要有一种设备。要删除整份范本，请返回列表")
        rest = tuple(each for each in template.equipment if each is not shown)
        self._session.edit_template("移除设备", replace(template, equipment=rest))

    def update(self) -> None:
        self._plan(dict(enumerate(self._session.template.equipment)), "更新", self.update, confirm=True)

    def review(self) -> None:
        self._lines.commit_typing()
        template = self._session.template

        def show(findings: Findings) -> None:
            if findings:
                actions = {"转到这一行": self._go_to, "采用所选的建议": self._reword}
                ask(FindingsDialog(self._page, template, findings, {**actions}), lambda: None)
            else:
                self._tasks.banner.say("没有发现品牌、型号、专利、产地、含糊用语或只有一家能满足的取值。", "good")

        self._tasks.run("正在审查", partial(review_template, template), show)

    def _apply_ticks(self, ticks: dict[str, bool] | None = None) -> None:
        equipment, ticks = self._session.equipment, ticks or dict(self._items.pending)
        wanted = replace(equipment, item_ticks=equipment.item_ticks | ticks)
        self._plan({self._session.place: wanted}, "更改来源货物", partial(self._apply_ticks, ticks), confirm=False)

    def _plan(self, wanted: dict[int, Equipment], title: str, again: Action, *, confirm: bool) -> None:
        self._lines.commit_typing()
        session, before = self._session, self._session.template

        def plan(progress: Progress) -> dict[int, Update]:
            if not self._library.read_only:
                session.save()  # An undone merge must have left the saved rules.
            return {place: plan_update(self._library, each, progress) for place, each in wanted.items()}

        def planned(updates: dict[int, Update]) -> None:
            def apply() -> None:
                results = {place: update.result() for place, update in updates.items()}
                session.edit_template(title, with_equipment(session.template, results))

            # Changes that newly imported tenders bring are never taken unseen.
            unseen = any(update.equipment.stamp != wanted[place].stamp for place, update in updates.items())
            if session.template is not before:  # edited meanwhile
                again()
            elif (confirm or unseen) and any(update.changes for update in updates.values()):
                ask(UpdateDialog(self._page, list(updates.values())), apply)
            else:
                apply()
                if confirm:
                    self._tasks.banner.say("选入的要求不需要改动；来源和候选已是最新。", "good")

        self._tasks.run("正在重新起草", plan, planned)

    def _go_to(self, chosen: list[Found]) -> None:
        for found in chosen[:1]:
            self._session.show(found.place)
            self._lines.select([found.line.id])

    def _reword(self, chosen: list[Found]) -> None:
        equipment = dict(enumerate(self._session.template.equipment))
        for found in reversed(chosen):  # Of several for one line, the first holds.
            equipment[found.place] = edits.change(
                equipment[found.place], {found.line.id}, requirement=found.finding.rewording
            )
        if chosen:
            self._session.edit_template("改写", with_equipment(self._session.template, equipment))

    def _check_offers(self) -> None:
        name = self._session.template.name
        self._tasks.run(
            "正在保存", lambda _: self._session.save(), lambda _: self._page.workspace.hand_over("responses", name)
        )

    def _report_history(self) -> None:
        equipment = self._session.equipment
        hand_over = partial(self._page.workspace.hand_over, "reports")
        self._tasks.run("正在整理历年参数", lambda _: history_table(self._library, equipment), hand_over)

    def _save_copy(self) -> None:
        template = self._session.template
        self._tasks.run(
            "正在保存",
            lambda _: save_copy(self._library, template),
            lambda name: self._tasks.banner.say(f"已另存为“{name}”，可以从列表中打开。", "good"),
        )
