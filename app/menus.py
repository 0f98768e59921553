"""The menu bar, and the work on the library as a whole that it starts."""

from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence

from app.logs import log_folder
from engine import VERSION
from engine.errors import FanbenError
from widgets.common.controls import choose, pick_file, pick_files, pick_folder, pick_target
from widgets.common.tasks import TaskBar

if TYPE_CHECKING:
    from app.window import MainWindow
    from engine.library.backups import Merged

LIBRARY_FILTER = "范本资料库 (*.db)"


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self._workspace = window.workspace
        self._library = window.workspace.library
        bar = window.menuBar()
        file = bar.addMenu("文件(&F)")
        file.addAction("导入文件…", QKeySequence.StandardKey.Open, self._import_files)
        file.addAction("导入文件夹…", QKeySequence("Ctrl+Shift+O"), self._import_folder)
        file.addSeparator()
        file.addAction("新建资料库…", self._new_library)
        file.addAction("打开资料库…", self._open_library)
        file.addAction("合并资料库…", self.merge)
        file.addSeparator()
        file.addAction("备份资料库…", self.back_up)
        file.addAction("从备份恢复…", self.restore)
        file.addAction("检查并修复资料库…", self._check)
        file.addSeparator()
        file.addAction("设置…", QKeySequence("Ctrl+,"), self._settings)
        file.addAction("退出", QKeySequence("Ctrl+Q"), window.close)
        self.view = bar.addMenu("页面(&V)")
        help_menu = bar.addMenu("帮助(&H)")
        help_menu.addAction("使用指南", QKeySequence("F1"), self.guide)
        help_menu.addAction("运行环境检查", self.doctor)
        help_menu.addAction("打开日志文件夹", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(str(log_folder()))))
        help_menu.addAction("关于范本", lambda: choose(window, f"范本 {VERSION}\n\n所有处理都在本机完成，不联网。"))

    def back_up(self) -> None:
        if target := pick_target(self._window, Path.home() / f"范本备份-{date.today()}.db", "范本资料库"):
            tasks = self._idle_tasks()
            done = partial(tasks.banner.say, f"已备份到 {target}", "good")
            tasks.run("正在备份", partial(self._library.back_up, target), lambda _: done())

    def restore(self) -> None:
        from engine.library.backups import restore

        backup = pick_file(self._window, "选择备份", LIBRARY_FILTER)
        question = "资料库将回到备份时的样子。现在的内容会先另存一份，放在资料库旁边。"
        if backup and choose(self._window, question, "恢复"):
            tasks = self._idle_tasks()
            self._set_pages_enabled(False)  # An edit made now would be written over the restored content.
            tasks.runner.ended.connect(partial(self._set_pages_enabled, True))
            tasks.run("正在恢复", partial(restore, self._library, backup), self._restored)

    def merge(self) -> None:
        from engine.library.backups import merge

        if other := pick_file(self._window, "选择要并入的资料库", LIBRARY_FILTER):
            self._idle_tasks().run("正在合并", partial(merge, self._library, other), self._merged)

    def guide(self) -> None:
        from app.help import show_guide

        show_guide(self._window)

    def doctor(self) -> None:
        from app.help import show_checks

        show_checks(self._window, self._library.path)

    def _idle_tasks(self) -> TaskBar:
        if any(tasks.busy for tasks in self._window.findChildren(TaskBar)):
            raise FanbenError("还有任务在进行。请等它完成，或先取消它。")
        for cause in self._window.save_pending():
            raise FanbenError(cause)
        return self._window.tasks

    def _set_pages_enabled(self, enabled: bool) -> None:
        for page in self._window.pages.values():
            page.setEnabled(enabled)

    def _restored(self, kept: Path) -> None:
        choose(self._window, f"已恢复。恢复前的内容保存在：\n{kept}")
        self._window.reopen(self._library.path)

    def _merged(self, merged: "Merged") -> None:
        from app.recovery import describe

        self._window.tasks.banner.say(f"已并入 {describe(merged)}。", "good")
        self._workspace.hand_over("documents", "extract outdated")

    def _check(self) -> None:
        def conclude(sound: bool) -> None:
            if sound:
                self._window.tasks.banner.say("资料库完好。", "good")
            else:
                self._window.damaged = True
                self._window.reopen(self._library.path)

        self._idle_tasks().run("正在检查资料库", lambda _: self._library.is_sound(), conclude)

    def _import_files(self) -> None:
        if paths := pick_files(self._window, "导入文件"):
            self._workspace.hand_over("documents", paths)

    def _import_folder(self) -> None:
        if folder := pick_folder(self._window, "导入文件夹"):
            self._workspace.hand_over("documents", [folder])

    def _new_library(self) -> None:
        if path := pick_target(self._window, self._library.path.with_name("新资料库.db"), "范本资料库"):
            if path.exists():
                raise FanbenError("已有这个文件。为了不丢失内容，新资料库不会替换它，请换一个名字。")
            self._window.reopen(path)

    def _open_library(self) -> None:
        if path := pick_file(self._window, "打开资料库", LIBRARY_FILTER):
            self._window.reopen(path)

    def _settings(self) -> None:
        from app.settings import SettingsDialog

        SettingsDialog(self._window, self._workspace).exec()
