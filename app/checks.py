"""What `fanben doctor` and the window's help menu check."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from engine.errors import FanbenError, explain
from engine.resources import MODELS


class Check(NamedTuple):
    name: str
    ok: bool
    detail: str
    needed: bool  # False for what the product works without


def run_checks(library_path: Path) -> Iterator[Check]:
    """Needs a Qt application, for the fonts."""
    models = sorted({path.parent for path in MODELS.glob("*/README.md") if path.parent.name != "training"})
    checks: dict[str, tuple[Callable[[], str], bool]] = {
        "资料库": (partial(_library, library_path), True),
        "中文字体": (_font, True),
        "扫描件识别": (_ocr, True),
        **{f"模型 {folder.name}": (partial(_model, folder), True) for folder in models},
        "DOC/WPS/RTF 转换": (_converter, False),
        "GPU": (_gpu, False),  # Last, so that it knows whether the models really loaded on it.
    }
    for name, (check, needed) in checks.items():
        try:
            yield Check(name, True, check(), needed)
        except Exception as error:
            yield Check(name, False, explain(error), needed)


def _library(path: Path) -> str:
    from engine.library.database import Library
    from engine.library.documents import all_documents

    with Library(path) as library:
        if not library.is_sound():
            raise FanbenError(f"已损坏，请在窗口中用“文件 → 检查并修复资料库”：{path}")
        return f"{len(all_documents(library))} 份文档{'，只读' * library.read_only}：{library.path}"


def _font() -> str:
    from PySide6.QtGui import QFontDatabase

    families = QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese)
    if not families:
        raise FanbenError("没有中文字体，界面和 PDF 中的汉字无法显示。请安装 fonts-noto-cjk")
    return f"{len(families)} 种，如 {families[0]}"


def _ocr() -> str:
    from engine.reading.ocr import check_ocr

    return check_ocr()


def _model(folder: Path) -> str:
    from engine.inference.session import Model

    files = [path for path in folder.iterdir() if path.is_file() and path.name != "README.md"]
    if not files:
        raise FanbenError(f"{folder} 中没有模型文件，请重新安装")
    for path in files:
        if path.suffix == ".onnx":
            Model(path)
    return f"{sum(path.stat().st_size for path in files) / 1e6:.1f} MB"


def _converter() -> str:
    from engine.reading.converter import find_converter

    converter = find_converter()
    if converter is None:
        raise FanbenError("没有找到 Word、WPS 或 LibreOffice。这三种格式请先另存为 DOCX")
    return f"{converter.name}：{converter.program}"


def _gpu() -> str:
    from engine.inference.session import device_in_use

    device = device_in_use()
    if not device.is_gpu:
        raise FanbenError(f"正在使用 CPU：{device.reason}")
    return device.reason
