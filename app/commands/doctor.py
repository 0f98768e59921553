"""`fanben doctor`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from app.commands import FailedRow, Row, start_drawing
from engine.progress import Progress

COLUMNS = {"name": "检查项", "ok": "正常", "detail": "说明"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "没有 GPU 或 DOC 转换程序不算失败。"


def run(arguments: Namespace, progress: Progress) -> Iterator[Row]:
    from app.checks import run_checks
    from engine.library.database import default_library_path

    start_drawing()
    for check in run_checks(arguments.library or default_library_path()):
        yield FailedRow(check._asdict()) if check.needed and not check.ok else check._asdict()
