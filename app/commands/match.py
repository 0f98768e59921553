"""`fanben match`"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from app.commands import FailedRow, Row, save_output
from engine.errors import FanbenError
from engine.progress import Progress

if TYPE_CHECKING:
    from engine.matching.subject import Subject

COLUMNS = {"a": "甲", "b": "乙", "score": "得分", "message": "说明"}
_EXCERPT = 24


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="两份文档；用 --bids 时是投标文件或其文件夹"
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--pairs", type=Path, metavar="FILE", help="逐行比对表格中 a、b 两列的文字")
    mode.add_argument("--changes", action="store_true", help="另外列出修改、新增和删除的参数")
    mode.add_argument("--bids", action="store_true", help="两两比对投标文件；得分是自有文字的雷同比例")
    parser.add_argument("--tender", type=Path, metavar="FILE", help="用 --bids 时，引自这份招标文件的文字不算雷同")
    parser.add_argument("--no-ocr", dest="ocr", action="store_false", help="不识别扫描页")
    parser.add_argument("--model", type=Path, metavar="DIR", help="用自己的数据微调过的模型")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="把对照或雷同报告导出为 .docx、.pdf 或 .xlsx")


def run(arguments: Namespace, progress: Progress) -> Iterator[Row | FanbenError]:
    if arguments.tender and not arguments.bids:
        raise FanbenError("--tender 须与 --bids 一起使用")
    if arguments.pairs:
        if arguments.files or arguments.output:
            raise FanbenError("--pairs 不能与文档或 -o 一起使用")
        return _pairs(arguments, progress)
    if arguments.bids:
        return _bids(arguments, progress)
    if len(arguments.files) != 2:
        raise FanbenError(
            "请给出两份文档：fanben match 甲 乙。比对多份投标文件请用 --bids，比对表格中的文字请用 --pairs"
        )
    return _two_documents(arguments, progress)


def _pairs(arguments: Namespace, progress: Progress) -> Iterator[Row]:
    from engine.matching.model import Matcher
    from engine.matching.pairs import score_table

    for number, (first, second), verdict, message in score_table(Matcher(arguments.model), arguments.pairs, progress):
        row = {"row": number, "a": first[:_EXCERPT], "b": second[:_EXCERPT]}
        if verdict:
            yield row | {"score": verdict.score, "same": verdict.same, "message": "同类" if verdict.same else "不同类"}
        else:
            yield FailedRow(row, score=None, same=None, message=message)


def _two_documents(arguments: Namespace, progress: Progress) -> Iterator[Row]:
    from engine.matching.alignment import KIND_NAMES
    from engine.matching.comparison import compare, compare_items, judge_documents
    from engine.matching.concepts import shared_concepts
    from engine.matching.loading import load_subjects
    from engine.matching.model import Matcher

    matcher = Matcher(arguments.model)
    first, second = load_subjects(None, arguments.files, progress, ocr=arguments.ocr)
    verdict, graph = judge_documents(matcher, first, second)
    concepts = shared_concepts(graph)
    yield {
        "a": first.name,
        "b": second.name,
        "score": verdict.score,
        "same": verdict.same,
        "concepts": concepts,
        "message": f"{verdict.name}。共同概念：{'、'.join(concepts) or '无'}",
    }
    for change in compare_items(first, second, progress)[1] if arguments.changes else []:
        row: Row = {"item": change.item, "name": change.name, "change": change.kind}
        for side, stated in (("a", change.before), ("b", change.after)):
            row |= {side: stated and stated.shown, f"{side}_place": stated and stated.line.place}
        yield row | {"message": f"{KIND_NAMES[change.kind]}：{change.item} {change.name}"}
    _warn_of_unread_pages([first, second])
    if arguments.output:
        from engine.matching.report import comparison_report

        save_output(comparison_report(compare(matcher, first, second, progress)), arguments.output)


def _bids(arguments: Namespace, progress: Progress) -> Iterator[Row | FanbenError]:
    from engine.matching.bid_files import compare_bid_files
    from engine.matching.loading import load_subjects
    from engine.matching.report import bids_report

    tender = arguments.tender and load_subjects(None, [arguments.tender], progress, ocr=arguments.ocr)[0]
    result = compare_bid_files(arguments.files, tender, progress, ocr=arguments.ocr)
    quoting = f"已除去引自“{result.tender.name}”的文字" if result.tender else "未指定招标文件，引用它的文字也计算在内"
    for pair in result.pairs:
        yield {
            "a": result.bids[pair.first].name,
            "b": result.bids[pair.second].name,
            "score": round(pair.share, 4),
            "passages": [
                {
                    "a": p.first.text,
                    "a_place": p.first.place,
                    "b": p.second.text,
                    "b_place": p.second.place,
                    "holders": p.holders,
                }
                for p in pair.passages
            ],
            "message": f"{len(pair.passages)} 处雷同，仅供人工判断；{quoting}",
        }
    yield from map(FanbenError, result.skipped)
    _warn_of_unread_pages([*result.bids, result.tender])
    if arguments.output:
        save_output(bids_report(result), arguments.output)


def _warn_of_unread_pages(subjects: "list[Subject | None]") -> None:
    for subject in subjects:
        if subject and subject.caveat:
            print(subject.caveat, file=sys.stderr)
