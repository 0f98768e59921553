"""Small controls in the product's look. All of them show text as text, never as markup."""

import html
from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QMessageBox,
    QPushButton,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from widgets.common.theme import icon

STRETCH = None
Part = QWidget | QLayout | None
Action = Callable[[], object]


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Roles: title, heading, muted, good, bad, warn."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    return made


def button(text: str, action: Action, role: str = "", *, icon_name: str = "", tip: str = "") -> QPushButton:
    """Roles: primary, flat."""
    made = QPushButton(text)
    made.setProperty("role", role)
    made.setToolTip(tip)
    if icon_name:
        made.setIcon(icon(icon_name))
    made.clicked.connect(lambda: action())
    return made


def fill_menu(menu: QMenu, actions: Mapping[str, Action]) -> QMenu:
    for text, action in actions.items():
        menu.addAction(text.replace("&", "&&")).triggered.connect(lambda _=False, action=action: action())
    return menu


def menu_button(text: str, actions: Mapping[str, Action], *, icon_name: str = "") -> QPushButton:
    made = button(text, lambda: None, "menu", icon_name=icon_name)
    made.setMenu(fill_menu(QMenu(made), actions))
    return made


def live_menu_button(text: str, actions: Callable[[], Mapping[str, Action]]) -> QPushButton:
    """Its menu is filled anew each time that it opens."""
    made = menu_button(text, {})
    menu = made.menu()
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: fill_menu(menu, actions()))
    return made


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so a user's text goes in escaped."""
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def row(*parts: Part) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, parts)
    return layout


def column(*parts: Part) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts)
    return layout


def panel(*parts: Part, card: bool = False) -> QFrame:
    """A column as a widget, for a splitter, a tab or a stack."""
    made = QFrame()
    layout = column(*parts)
    made.setLayout(layout)
    if card:
        made.setProperty("role", "card")
        layout.setContentsMargins(12, 10, 12, 10)
    return made


def splitter(*sized: tuple[QWidget, int], vertical: bool = False) -> QSplitter:
    made = QSplitter(Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal)
    made.setChildrenCollapsible(False)
    for place, (widget, size) in enumerate(sized):
        made.addWidget(widget)
        made.setStretchFactor(place, size)
    made.setSizes([size for _, size in sized])
    return made


class EmptyState(QFrame):
    """What a page shows before it has content: what to do, and buttons that do it."""

    def __init__(self, title: str, hint: str, *buttons: QPushButton, icon_name: str = "drop") -> None:
        super().__init__()
        self.setProperty("role", "drop")
        picture = QLabel()
        picture.setPixmap(icon(icon_name, size=128).pixmap(56))
        texts = [picture, label(title, "title"), label(hint, "muted", wrap=True)]
        for text in texts:
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        layout = column(STRETCH, *texts, row(STRETCH, *buttons, STRETCH), STRETCH)
        layout.setSpacing(14)
        layout.setContentsMargins(40, 16, 40, 24)
        self.setLayout(layout)


class FormDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, fields: dict[str, QWidget | QLayout]) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(480)
        layout = QFormLayout(self)
        for name, field in fields.items():
            layout.addRow(name, field)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        layout.addRow(self.buttons)


def choose(parent: QWidget | None, text: str, *answers: str) -> str | None:
    """A question with a button for each answer. None if cancelled; without answers it only informs."""
    box = QMessageBox(QMessageBox.Icon.Question if answers else QMessageBox.Icon.Warning, "范本", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = {answer: box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers}
    box.setDefaultButton(box.addButton("取消" if answers else "知道了", QMessageBox.ButtonRole.RejectRole))
    box.exec()
    return next((answer for answer, made in buttons.items() if made is box.clickedButton()), None)


def pick_files(parent: QWidget, title: str, name_filter: str = "所有文件 (*)") -> list[Path]:
    return [Path(name) for name in QFileDialog.getOpenFileNames(parent, title, "", name_filter)[0]]


def pick_file(parent: QWidget | None, title: str, name_filter: str = "所有文件 (*)") -> Path | None:
    name = QFileDialog.getOpenFileName(parent, title, "", name_filter)[0]
    return Path(name) if name else None


def pick_folder(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title)
    return Path(name) if name else None


def pick_target(parent: QWidget, suggested: Path, description: str) -> Path | None:
    """A file to save to, which ends as the suggested one does."""
    name = QFileDialog.getSaveFileName(parent, "保存", str(suggested), f"{description} (*{suggested.suffix})")[0]
    if not name or name.lower().endswith(suggested.suffix):
        return Path(name) if name else None
    target = Path(name + suggested.suffix)
    return target if not target.exists() or choose(parent, f"{target.name} 已存在。", "替换") else None


def _fill(layout: QBoxLayout, parts: tuple[Part, ...]) -> None:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(8)
    for part in parts:
        if part is STRETCH:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
