"""Guiding the user through the recovery of a damaged library."""

from pathlib import Path

from PySide6.QtWidgets import QDialog

from engine.library.backups import Merged, recover
from widgets.common.controls import choose, column
from widgets.common.tasks import TaskBar


def offer_recovery(path: Path) -> bool:
    question = (
        f"资料库已损坏：\n{path}\n\n"
        "修复会把损坏的文件原样留在旁边，再把其中还能读出的文档、修正和已保存的内容放进一个新资料库。"
        "如果您有备份，修复后可以用“文件 → 合并资料库”补回其余内容。"
    )
    if not choose(None, question, "修复"):
        return False
    dialog = QDialog()
    dialog.setWindowTitle("正在修复资料库")
    dialog.setMinimumWidth(560)
    tasks = TaskBar()
    tasks.cancel_button.hide()
    dialog.setLayout(column(tasks))

    def finish(result: tuple[Merged, Path]) -> None:
        merged, aside = result
        lost = "有一部分内容已无法读出。" if merged.losses else ""
        choose(dialog, f"已找回 {describe(merged)}。{lost}\n\n损坏的文件保留在：\n{aside}")
        dialog.accept()

    tasks.run("正在修复", lambda progress: recover(path, progress), finish)
    return bool(dialog.exec())


def describe(merged: Merged) -> str:
    return f"{merged.documents} 份文档、{merged.corrections} 条修正、{merged.saved_work} 项已保存的内容"
