"""One module for each command. It has:

- `COLUMNS`: the fields shown in the readable table, with their Chinese headings;
- `add_arguments(parser)`;
- `run(arguments, progress)`, which yields a dict for each line. For one input that failed while the others go on, it
  yields a `FailedRow`, or a `FanbenError` if there is no line to print. Either makes the exit status 1.
"""

import os
from argparse import ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from engine.export.printable import Printable
    from engine.library.database import Library

# Command: (module, what it does)
COMMANDS = {
    "import": ("import_files", "把文件、文件夹或压缩包导入资料库"),
    "clauses": ("clauses", "列出或搜索资料库中的技术要求"),
    "draft": ("draft", "为一种设备起草技术范本"),
    "check": ("check", "对照范本或规格书核对供应商的响应"),
    "title": ("title", "为记录或文档拟标题"),
    "summarize": ("summarize", "为记录或文档写摘要"),
    "report": ("report", "根据表格写报告"),
    "match": ("match", "比较两份文档"),
    "similar": ("similar", "在资料库中查找最相近的文档"),
    "doctor": ("doctor", "检查运行环境"),
}

Row = dict[str, Any]


class FailedRow(Row):
    pass


def open_library(arguments: Namespace) -> "Library":
    from engine.library.database import Library, default_library_path

    return Library(arguments.library or default_library_path())


def positive_integer(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"应为正整数：{text}")
    return int(text)


def start_drawing() -> None:
    """Fonts need a Qt application, though not a screen."""
    from PySide6.QtGui import QGuiApplication

    if QGuiApplication.instance() is None:
        # Windows' offscreen platform has no fonts, and its own needs no screen.
        QGuiApplication(["fanben"] if os.name == "nt" else ["fanben", "-platform", "offscreen"])


def save_output(printable: "Printable", path: Path, letterhead: Path | None = None) -> None:
    """For `-o FILE`: DOCX, PDF or XLSX, by its suffix."""
    from widgets.common.printing import save_printable

    start_drawing()
    save_printable(printable, path, letterhead=letterhead)
