"""`fanben draft`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from app.commands import Row, open_library
from engine.drafting.model import Scoring
from engine.progress import Progress

COLUMNS = {"selected": "选入", "score": "得分", "category": "类别", "name": "参数", "requirement": "要求"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("item", metavar="ITEM")
    parser.add_argument("--threshold", type=float, default=Scoring().threshold)


def run(arguments: Namespace, progress: Progress) -> Iterator[Row]:
    from engine.drafting.template.starting import draft_equipment

    with open_library(arguments) as library:
        equipment = draft_equipment(library, arguments.item, Scoring(threshold=arguments.threshold), None, progress)
    for row in (line.evidence for line in equipment.lines if line.evidence):
        yield {
            "name": row.name,
            "category": row.category,
            "requirement": row.requirement,
            "score": row.score,
            "selected": row.selected,
            "warnings": [warning.message for warning in row.warnings],
            "sources": [{"file": s.file, "item": s.item, "name": s.name, "value": s.value} for s in row.sources],
        }
