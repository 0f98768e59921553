"""`fanben similar`"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from app.commands import Row, open_library, save_output
from engine.progress import Progress

COLUMNS = {"score": "得分", "relation": "关系", "overlap": "原文重合", "concepts": "共同概念", "name": "文档"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="要查找的文档；它不会被导入")
    parser.add_argument("--no-ocr", dest="ocr", action="store_false", help="不识别扫描页")
    parser.add_argument("--model", type=Path, metavar="DIR", help="用自己的数据微调过的模型")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="导出为 .docx、.pdf 或 .xlsx")


def run(arguments: Namespace, progress: Progress) -> Iterator[Row]:
    from engine.matching.loading import load_subjects
    from engine.matching.model import Matcher
    from engine.matching.nearest import nearest_documents

    matcher = Matcher(arguments.model)
    with open_library(arguments) as library:
        (subject,) = load_subjects(library, [arguments.file], progress, ocr=arguments.ocr)
        neighbours = nearest_documents(library, matcher, subject, progress)
    for neighbour in neighbours:
        yield {
            "file": neighbour.document.file,
            "name": neighbour.document.name,
            "date": neighbour.document.date,
            "score": neighbour.verdict.score,
            "same": neighbour.verdict.same,
            "relation": neighbour.relation,
            "overlap": round(neighbour.overlap, 4),
            "concepts": neighbour.concepts,
        }
    if subject.caveat:
        print(subject.caveat, file=sys.stderr)
    if arguments.output:
        from engine.matching.report import nearest_report

        save_output(nearest_report(subject.name, neighbours), arguments.output)
