"""`fanben import`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from app.commands import FailedRow, Row, open_library, positive_integer
from engine.progress import Progress

COLUMNS = {"status": "结果", "date": "日期", "message": "说明", "file": "文件"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="文件、文件夹或 ZIP 压缩包")
    parser.add_argument("--jobs", type=positive_integer, metavar="N", help="同时读取的文件数（默认：CPU 核数，最多 8）")
    parser.add_argument("--no-ocr", action="store_true", help="不识别扫描页")


def run(arguments: Namespace, progress: Progress) -> Iterator[Row]:
    from engine.importing.importer import import_paths

    with open_library(arguments) as library:
        ocr = not arguments.no_ocr
        for result in import_paths(library, arguments.paths, jobs=arguments.jobs, ocr=ocr, progress=progress):
            yield FailedRow(asdict(result)) if result.status == "failed" else asdict(result)
