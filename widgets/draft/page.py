"""Choosing what to draft or reopen, and the frame round the editor."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QStackedWidget

from engine.drafting.model import EquipmentType
from engine.drafting.template import storage
from engine.drafting.template.model import Equipment, Template
from engine.errors import FanbenError
from engine.export.printable import Printable
from engine.library.cache import content_stamp
from engine.progress import Progress
from widgets.common.controls import EmptyState, button, choose, pick_file
from widgets.common.output import OutputButtons
from widgets.common.page import Page
from widgets.common.tasks import Banner, Runner
from widgets.common.workspace import Workspace
from widgets.draft.start import StartView

if TYPE_CHECKING:
    from engine.drafting.template.findings import Findings
    from widgets.draft.editor import Editor

_FILES = "范本或规格书 (*.docx *.doc *.wps *.pdf *.xlsx *.xls *.txt);;所有文件 (*)"


class DraftPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "范本", "从历史招标起草技术要求，改好就能发出")
        self.editor: Editor | None = None
        self._stamp = ""  # of the library's content now
        self._loader = Runner(self, self.tasks.fail)
        go = button("去导入文档", partial(workspace.hand_over, "documents"), "primary")
        self.start = StartView(
            EmptyState(
                "还没有可以起草的设备", "先导入一些历史招标文件，这里就会列出其中的设备。", go, icon_name="draft"
            ),
            button(
                "从自己的范本开始…", partial(self._pick, self.start_from_file), tip="看看它缺少什么，哪些取值不寻常"
            ),
            button("审查规格书…", partial(self._pick, self.review_file), tip="查找品牌、型号、专利、产地和含糊用语"),
        )
        self.start.picker.picked.connect(self.draft)
        self.start.opened.connect(self.open)
        self.start.deleted.connect(self._delete)
        self.outdated = Banner()
        self._stack = QStackedWidget()
        self._stack.addWidget(self.start)
        self.body.addWidget(self.outdated)
        self.body.addWidget(self._stack, 1)
        self.back_button = button("返回列表", self.close_template, tip="换一种设备，或打开别的范本")
        documents = {"范本（可发出）": "template", "审查稿（内部）": "review", "空白技术偏离表": "response"}
        self.output = OutputButtons(self, {name: partial(self._printable, key) for name, key in documents.items()})
        self.output.print_button.setProperty("role", "primary")
        self.output.print_button.setIcon(QIcon())
        self.header.addWidget(self.back_button)
        self.header.addWidget(self.output)
        self._show_editor(None)

    def refresh(self) -> None:
        def load(_: Progress) -> tuple[str, list[EquipmentType]]:
            from engine.drafting.catalogue import equipment_types

            return content_stamp(self.library), equipment_types(self.library)

        def show(loaded: tuple[str, list[EquipmentType]]) -> None:
            self._stamp = loaded[0]
            self.start.set_types(loaded[1])
            self._show_outdated()

        self.start.set_saved(storage.list_templates(self.library))
        self._loader.run(load, show)

    def receive(self, payload: object) -> None:
        """The name of an equipment type."""
        if isinstance(payload, str) and payload:
            self.draft(payload)

    def accept_files(self, paths: list[Path]) -> None:
        uses: dict[str, Callable[[Path], None]] = {"从它开始编写范本": self.start_from_file, "审查它": self.review_file}
        single = len(paths) == 1 and paths[0].is_file()
        answer = choose(self, f"要怎样使用“{paths[0].name}”？", *uses, "导入资料库") if single else "导入资料库"
        if answer in uses:
            uses[answer](paths[0])
        elif answer:
            super().accept_files(paths)

    def save_pending(self) -> None:
        if self.editor:
            self.editor.lines.commit_typing()
            self.editor.session.save()

    def draft(self, type_name: str) -> None:
        def work(progress: Progress) -> Template:
            from engine.drafting.template.starting import draft_equipment

            drafted = draft_equipment(self.library, Equipment(type_name, type_name), progress)
            return self._kept(Template(type_name, (drafted,)), progress)

        self._open_with("正在起草", work)

    def open(self, name: str) -> None:
        def work(_: Progress) -> Template:
            if template := storage.load_template(self.library, name):
                return template
            raise FanbenError(f"范本“{name}”已被删除")

        self._open_with("正在打开", work)

    def start_from_file(self, path: Path) -> None:
        def work(progress: Progress) -> Template:
            from engine.drafting.template.own_file import read_own_template

            return self._kept(read_own_template(self.library, path, progress=progress), progress)

        self._open_with("正在读取", work, self._compare)

    def review_file(self, path: Path) -> None:
        def work(progress: Progress) -> tuple[Template, "Findings"]:
            from engine.drafting.template.findings import review_template
            from engine.drafting.template.own_file import read_for_review

            import_module("widgets.draft.editor")
            template = read_for_review(self.library, path, progress=progress)
            return template, review_template(template, progress)

        self.tasks.run("正在审查", work, lambda result: self._show_findings(path, *result))

    def close_template(self) -> None:
        """An edit that cannot be saved keeps the template open, unless the user gives it up."""
        if self._leave():
            self.tasks.runner.cancel()
            self.tasks.banner.hide()
            self._show_editor(None)

    def _leave(self) -> bool:
        try:
            self.save_pending()
        except FanbenError as error:
            return bool(choose(self, f"有修改没能保存：{error}", "放弃这些修改"))
        return True

    def _open_with(
        self, title: str, work: Callable[[Progress], Template], then: Callable[[], object] = lambda: None
    ) -> None:
        def load(progress: Progress) -> Template:
            import_module("widgets.draft.editor")  # here, so that the window does not wait for it
            return work(progress)

        def show(template: Template) -> None:
            from widgets.draft.editor import Editor

            self._show_editor(Editor(self, template, lambda: self.start.picker.types))
            then()

        if self._leave():
            self._show_editor(None)
            self.tasks.run(title, load, show)

    def _kept(self, template: Template, progress: Progress) -> Template:
        """Saved under a name that replaces nothing of the user's. A read-only library still drafts and prints."""
        progress(0, 0, "正在保存")
        template = replace(template, name=storage.name_for(self.library, template))
        if not self.library.read_only:
            storage.save_template(self.library, template)
        return template

    def _show_editor(self, editor: "Editor | None") -> None:
        if self.editor:
            for runner in self.editor.findChildren(Runner):
                runner.cancel()
            self._stack.removeWidget(self.editor)
            self.editor.deleteLater()
        self.editor = editor
        if editor:
            self._stack.addWidget(editor)
            editor.session.changed.connect(self._show_outdated)
        else:
            self.start.set_saved(storage.list_templates(self.library))
        self._stack.setCurrentWidget(editor or self.start)
        self.back_button.setVisible(editor is not None)
        self.output.setVisible(editor is not None)
        self._show_outdated()

    def _show_outdated(self) -> None:
        stamps = {each.stamp for each in self.editor.session.template.equipment} if self.editor else set()
        if self.editor and self._stamp and stamps - {self._stamp, ""}:
            action = ("查看变化…", self.editor.template_actions.update)
            self.outdated.say("这份范本起草之后，资料库有了变化。", action=action, closable=False)
        else:
            self.outdated.hide()

    def _compare(self) -> None:
        from widgets.draft.lines import TO_CHECK

        assert self.editor
        self.editor.lines.views.setCurrentIndex(TO_CHECK)
        self.tasks.banner.say("已读入您的范本。“待处理”列出历史招标常有而它没有的参数，以及不寻常的取值和措辞。")

    def _show_findings(self, path: Path, template: Template, findings: "Findings") -> None:
        from engine.drafting.template.review_copy import findings_printable
        from widgets.draft.dialogs import ask
        from widgets.draft.reviews import FindingsDialog

        if not findings:
            count = sum(len(equipment.numbered()) for equipment in template.equipment)
            self.tasks.banner.say(f"审查了“{template.name}”的 {count} 条要求，没有发现问题。", "good")
            return
        build = partial(findings_printable, template, findings)
        dialog = FindingsDialog(
            self,
            template,
            findings,
            {
                "导出为 Word…": lambda _: self.output.export(build, ".docx"),
                "导出为 Excel…": lambda _: self.output.export(build, ".xlsx"),
                "打印预览": lambda _: self.output.print(build),
                "作为范本打开": lambda _: self.start_from_file(path),
            },
        )
        ask(dialog, lambda: None)

    def _printable(self, document: str) -> Printable:
        from engine.drafting.template.printables import response_printable, template_printable
        from engine.drafting.template.review_copy import review_printable

        assert self.editor
        self.editor.lines.commit_typing()
        return {"template": template_printable, "review": review_printable, "response": response_printable}[document](
            self.editor.session.template
        )

    def _pick(self, use: Callable[[Path], None]) -> None:
        if path := pick_file(self, "选择范本或规格书", _FILES):
            use(path)

    def _delete(self, name: str) -> None:
        if choose(self, f"删除范本“{name}”？删除后不能恢复。", "删除"):
            storage.delete_template(self.library, name)
            self.start.set_saved(storage.list_templates(self.library))
