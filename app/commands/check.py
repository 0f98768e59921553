"""`fanben check`"""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from app.commands import Row, open_library, save_output
from engine.errors import FanbenError
from engine.progress import Progress
from engine.responses.model import VERDICT_WORDS, Check, Offer, Specification

COLUMNS = {
    "supplier": "供应商",
    "marker": "标记",
    "name": "参数",
    "required": "要求",
    "result": "结论",
    "reason": "理由",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("spec", metavar="SPEC", help="已保存范本的名称，或规格书文件")
    parser.add_argument(
        "offers", nargs="+", type=Path, metavar="OFFER", help="响应表或产品参数表；也可以是文件夹或 ZIP"
    )
    parser.add_argument("--save", metavar="NAME", help="把这次核对存入资料库，可在窗口中继续复核")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="把核对表导出为 .docx、.pdf 或 .xlsx")


def run(arguments: Namespace, progress: Progress) -> Iterator[Row | FanbenError]:
    from engine.responses.checking import check_files
    from engine.responses.matrix import check_printable

    check = Check(_specification(arguments, progress))
    for offer in check_files(check.specification, arguments.offers, progress):
        if isinstance(offer, FanbenError):
            yield offer
        else:
            check.offers.append(offer)
            yield from _rows(check.specification, offer)
    if arguments.save and check.offers:
        _save(arguments, check)
    if arguments.output and check.offers:
        save_output(check_printable(check), arguments.output)


def _specification(arguments: Namespace, progress: Progress) -> Specification:
    from engine.responses.specification import read_specification, saved_specification

    if os.path.isfile(arguments.spec):  # noqa: PTH113  Path.is_file raises on an over-long name.
        return read_specification(Path(arguments.spec), progress)
    with open_library(arguments) as library:
        return saved_specification(library, arguments.spec)


def _save(arguments: Namespace, check: Check) -> None:
    from engine.library.saved import unused_name
    from engine.responses.saved import KIND, save_check

    with open_library(arguments) as library:
        save_check(library, unused_name(library, KIND, arguments.save), check)


def _rows(specification: Specification, offer: Offer) -> Iterator[Row]:
    for requirement, finding in zip(specification.requirements, offer.findings, strict=True):
        yield {
            "offer": Path(offer.file).name,
            "supplier": offer.supplier,
            "item": requirement.item,
            "component": requirement.component,
            "marker": requirement.marker,
            "name": requirement.name,
            "required": requirement.demand,
            "verdict": finding.verdict,
            "result": VERDICT_WORDS[finding.verdict],
            "reason": finding.reason + (f"（{offer.notice}）" if offer.notice else ""),
            "evidence": finding.quote,
            "page": next((evidence.page for evidence in finding.evidence), None),
        }
