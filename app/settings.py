"""The settings dialog."""

from functools import partial

from PySide6.QtWidgets import QApplication, QComboBox, QLayout, QLineEdit, QWidget

from widgets.common.controls import FormDialog, button, pick_file, pick_folder, row
from widgets.common.theme import apply_theme
from widgets.common.workspace import Workspace

_THEMES = {"system": "跟随系统", "light": "浅色", "dark": "深色"}
# Key: (label, what an empty field means)
_PATHS = {
    "letterhead": ("公司样式", "导出 Word 时套用这份 DOCX 的样式、页眉和页脚"),
    "summarizer": ("摘要与标题模型", "内置模型"),
    "planner": ("报告模型", "内置模型"),
    "matcher": ("比对模型", "内置模型"),
}


class SettingsDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        self._settings = workspace.settings
        self.theme = QComboBox()
        for key, name in _THEMES.items():
            self.theme.addItem(name, key)
        self.theme.setCurrentIndex(max(0, self.theme.findData(self._settings.value("theme", "system"))))
        self.paths: dict[str, QLineEdit] = {}
        fields: dict[str, QWidget | QLayout] = {"外观": self.theme}
        for key, (name, placeholder) in _PATHS.items():
            field = QLineEdit(str(workspace.chosen_path(key) or ""), placeholderText=placeholder)
            field.setClearButtonEnabled(True)
            self.paths[key] = field
            fields[name] = row(field, button("选择…", partial(self._browse, key)))
        super().__init__(parent, "设置", fields)
        self.setMinimumWidth(620)
        self.accepted.connect(self._save)

    def _browse(self, key: str) -> None:
        title = _PATHS[key][0]
        path = pick_file(self, title, "Word 文档 (*.docx)") if key == "letterhead" else pick_folder(self, title)
        if path:
            self.paths[key].setText(str(path))

    def _save(self) -> None:
        for key, field in self.paths.items():
            self._settings.setValue(f"paths/{key}", field.text().strip())
        application = QApplication.instance()
        if self.theme.currentData() != self._settings.value("theme", "system") and isinstance(
            application, QApplication
        ):
            self._settings.setValue("theme", self.theme.currentData())
            apply_theme(application, self.theme.currentData())
