"""Colours, fonts and icons, light and dark."""

from string import Template

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from engine.resources import RESOURCES

SANS_FAMILIES = ["Microsoft YaHei UI", "Microsoft YaHei", "Noto Sans CJK SC", "Source Han Sans SC", "PingFang SC"]
SERIF_FAMILIES = ["SimSun", "Noto Serif CJK SC", "Source Han Serif SC", "Songti SC", *SANS_FAMILIES]

# Name: (light, dark)
_COLORS = {
    "window": ("#f4f6f9", "#1b1e24"),
    "surface": ("#ffffff", "#242830"),
    "stripe": ("#f8fafc", "#282d36"),
    "border": ("#d8dee6", "#3a414d"),
    "text": ("#1d2530", "#e4e8ee"),
    "muted": ("#626e7e", "#9aa5b4"),
    "accent": ("#1f62c4", "#5b9bf0"),
    "on_accent": ("#ffffff", "#10151c"),
    "selection": ("#dbe9fd", "#2d4468"),
    "sidebar": ("#1c2a3f", "#14171c"),
    "good": ("#1b7a43", "#6fd19a"),
    "good_fill": ("#e0f4e7", "#1f3b2c"),
    "bad": ("#bd2c24", "#f58f89"),
    "bad_fill": ("#fde4e2", "#4a2626"),
    "warn": ("#8f5a00", "#eebd62"),
    "warn_fill": ("#fdf0d2", "#453817"),
    "highlight": ("#fff3a3", "#5c5213"),
}
_dark = False


def color(name: str) -> QColor:
    """Ask when painting, not once: the user can change the theme."""
    return QColor(_COLORS[name][_dark])


def apply_theme(application: QApplication, choice: str = "system") -> None:
    """`choice` is "light", "dark" or "system"."""
    global _dark
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    _dark = choice == "dark" or (choice == "system" and system_is_dark)
    font = QFont()
    font.setFamilies(SANS_FAMILIES)
    font.setPointSizeF(10)
    application.setFont(font)
    application.setStyle("Fusion")
    role = QPalette.ColorRole
    palette = QPalette(color("surface"), color("window"))
    for name, roles in {
        "surface": (role.Base, role.Button, role.ToolTipBase),
        "stripe": (role.AlternateBase,),
        "text": (role.Text, role.WindowText, role.ButtonText, role.ToolTipText, role.HighlightedText),
        "muted": (role.PlaceholderText,),
        "selection": (role.Highlight,),
        "accent": (role.Link, role.Accent),
    }.items():
        for each in roles:
            palette.setColor(each, color(name))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, color("muted"))
    application.setPalette(palette)
    style = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
    colors = {name: color(name).name() for name in _COLORS}
    application.setStyleSheet(style.substitute(colors, icons=(RESOURCES / "icons").as_posix()))


def icon(name: str, tint: str = "#7f8b9b", size: int = 40) -> QIcon:
    """From resources/icons. The default tint reads on light and dark alike."""
    svg = (RESOURCES / "icons" / f"{name}.svg").read_text(encoding="utf-8").replace("currentColor", tint)
    pixmap = QPixmap(size, size)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(svg.encode())).render(painter)
    return QIcon(pixmap)
