"""`fanben report`"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from app.commands import Row, save_output
from engine.errors import FanbenError
from engine.progress import Progress

COLUMNS = {"topic": "主题", "text": "内容"}
_DIRECTIONS = {"higher": (1, "越高越好"), "lower": (-1, "越低越好"), "neutral": (0, "不分好坏")}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("table", type=Path, metavar="TABLE", help="XLSX、XLS 或 CSV 表格")
    parser.add_argument("--sheet", metavar="NAME", help="工作表；默认为第一张有数据的")
    for option, (_, meaning) in _DIRECTIONS.items():
        parser.add_argument(f"--{option}", action="append", default=[], metavar="COLUMN", help=f"这一列{meaning}")
    parser.add_argument("--model", type=Path, metavar="DIR", help="用自己的表格和报告微调过的模型")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="导出为 .docx、.pdf 或 .xlsx")


def run(arguments: Namespace, progress: Progress) -> Iterator[Row]:
    from engine.reading.sheet_table import choose_sheet
    from engine.reading.sheets import read_sheets
    from engine.reporting.report import report_on_first, write_report

    if arguments.output and arguments.output.resolve() == arguments.table.resolve():
        raise FanbenError("导出的文件不能覆盖原表，请换一个文件名")
    sheets = read_sheets(arguments.table, progress)
    report = report_on_first(
        [choose_sheet(sheets, arguments.sheet)] if arguments.sheet else sheets, arguments.model, progress
    )
    choices = [
        replace(report.table.column(name), direction=direction)
        for option, (direction, _) in _DIRECTIONS.items()
        for name in getattr(arguments, option)
    ]
    if choices:
        report = write_report(report.table, {column.name: column for column in choices}, arguments.model, progress)
    for point in report.points:
        yield {"topic": point.topic, "text": point.text, "cells": report.cells(point), "sheet": report.table.sheet.name}
    for note in filter(None, [report.dataset.directions, *report.dataset.notes]):
        print(note, file=sys.stderr)
    if arguments.output:
        save_output(report.printable(), arguments.output)
