"""`fanben similar`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from app.commands import Row, open_library, save_output
from engine.errors import FanbenError
from engine.progress import Progress

COLUMNS = {"score": "得分", "relation": "关系", "overlap": "原文重合", "concepts": "共同概念", "name": "文档"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="要查找的文档；它不会被导入")
    parser.add_argument("--model", type=Path, metavar="DIR", help="用自己的数据微调过的模型")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="导出为 .docx、.pdf 或 .xlsx")


def run(arguments: Namespace, progress: Progress) -> Iterator[Row | FanbenError]:
    from engine.matching.model import Matcher
    from engine.matching.nearest import nearest_documents
    from engine.matching.subject import from_file

    matcher = Matcher(arguments.model)
    subject = from_file(arguments.file, progress)
    with open_library(arguments) as library:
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
        yield FanbenError(subject.caveat)
    if arguments.output:
        from engine.matching.report import nearest_report

        save_output(nearest_report(subject.name, neighbours), arguments.output)
