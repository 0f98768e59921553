"""`fanben draft`"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from app.commands import Row, open_library, save_output
from engine.drafting.model import Scoring
from engine.drafting.scoring import check, score_of
from engine.drafting.template.edits import set_scoring
from engine.drafting.template.findings import remarks, review_equipment, review_template
from engine.drafting.template.model import Equipment, Template
from engine.drafting.template.printables import response_printable, template_printable
from engine.drafting.template.review_copy import findings_printable, review_printable
from engine.drafting.template.starting import draft_equipment
from engine.drafting.template.storage import load_template, save_template
from engine.errors import FanbenError
from engine.library.database import Library
from engine.progress import Progress

COLUMNS = {
    "selected": "选入",
    "score": "得分",
    "category": "类别",
    "name": "参数",
    "requirement": "要求",
    "remarks": "提示",
}
_DOCUMENTS = {"output": template_printable, "review": review_printable, "response": response_printable}


def add_arguments(parser: ArgumentParser) -> None:
    default, add = Scoring(), parser.add_argument
    add("items", nargs="*", metavar="ITEM", help="设备类型，如 洗碗机；可以写几种")
    add("--from", dest="own", type=Path, metavar="FILE", help="从自己的范本开始，列出它缺少的参数和不寻常的取值")
    add("--audit", type=Path, metavar="FILE", help="审查一份规格书，只列出有问题的要求；-o 写出审查意见")
    for option, value, meaning in (
        ("--threshold", default.threshold, "得分不低于此值的参数选入范本，0 到 1"),
        ("--frequency-weight", default.frequency_weight, "项目数的权重"),
        ("--recency-weight", default.recency_weight, "新近程度的权重"),
    ):
        add(option, type=float, default=value, metavar="N", help=f"{meaning}（默认 {value}）")
    add("--project", metavar="NAME", help="印在范本上的项目名称")
    add("--save", metavar="NAME", help="以这个名称存入资料库，供窗口编辑或 check 使用")
    add("-o", "--output", type=Path, metavar="FILE", help="写出范本（.docx、.pdf 或 .xlsx）")
    add("--review", type=Path, metavar="FILE", help="写出含来源和提示的内部审查稿")
    add("--response", type=Path, metavar="FILE", help="写出空白的技术偏离表")
    add("--letterhead", type=Path, metavar="DOCX", help="使用这份公司文档的样式和页眉页脚")


def run(arguments: Namespace, progress: Progress) -> Iterator[Row]:
    _check_targets(arguments)
    return _audit(arguments, progress) if arguments.audit else _draft(arguments, progress)


def _audit(arguments: Namespace, progress: Progress) -> Iterator[Row]:
    from engine.drafting.template.own_file import read_for_review

    if arguments.own or arguments.save or arguments.review or arguments.response:
        raise FanbenError("--audit 只审查文件，不能与 --from、--save、--review 或 --response 同用")
    with open_library(arguments) as library:
        template = read_for_review(library, arguments.audit, _sole_type(arguments), progress)
    if arguments.output:
        save_output(findings_printable(template, review_template(template)), arguments.output, arguments.letterhead)
    yield from (row for equipment in template.equipment for row in _rows(equipment) if row["findings"])


def _draft(arguments: Namespace, progress: Progress) -> Iterator[Row]:
    with open_library(arguments) as library:
        template = _template(library, arguments, progress)
        if arguments.project is not None:
            template = replace(template, project=arguments.project)
        if arguments.save is not None:
            saved = load_template(library, name := arguments.save.strip())
            if saved and saved.edited:
                raise FanbenError(f"已有修改过的范本“{name}”。为了不丢失修改，请换一个名称")
            save_template(library, replace(template, name=name))
    for option, build in _DOCUMENTS.items():
        if path := getattr(arguments, option):
            save_output(build(template), path, arguments.letterhead)
    for equipment in template.equipment:
        for notice in equipment.notices:
            print(f"{equipment.name}：{notice}", file=sys.stderr)
        yield from _rows(equipment)


def _sole_type(arguments: Namespace) -> str:
    if len(arguments.items) > 1:
        raise FanbenError("使用 --from 或 --audit 时最多写一种设备类型")
    return "".join(arguments.items).strip()


def _check_targets(arguments: Namespace) -> None:
    targets = [path.resolve() for option in _DOCUMENTS if (path := getattr(arguments, option))]
    inputs = {path.resolve() for path in (arguments.own, arguments.audit, arguments.letterhead) if path}
    if len(set(targets) - inputs) < len(targets):
        raise FanbenError("要写出的文件不能同名，也不能是要读取的文件")


def _template(library: Library, arguments: Namespace, progress: Progress) -> Template:
    scoring = Scoring(arguments.frequency_weight, arguments.recency_weight, arguments.threshold)
    check(scoring)
    names = [name.strip() for name in arguments.items]
    if arguments.own:
        from engine.drafting.template.own_file import read_own_template

        template = read_own_template(library, arguments.own, _sole_type(arguments), progress)
        return replace(template, equipment=tuple(set_scoring(each, scoring) for each in template.equipment))
    drafted = (draft_equipment(library, Equipment(name, name, scoring=scoring), progress) for name in names or [""])
    return Template("、".join(names), tuple(drafted))


def _rows(equipment: Equipment) -> Iterator[Row]:
    findings = review_equipment(equipment)
    for line in equipment.lines:
        row, found = line.evidence, findings.get(line.id, [])
        said = remarks(line, found)
        yield {
            "item": equipment.name,
            "name": line.name,
            "category": line.category,
            "requirement": line.requirement,
            "marker": line.marker,
            "proof": line.proof,
            "score": score_of(row, equipment.scoring) if row else 0.0,
            "selected": line.included,
            "projects": row.projects if row else 0,
            "advice": row.advice.reason if row else "",
            "past_range": row.advice.past_range if row else "",
            "remarks": "；".join(said),
            "warnings": [*said, *equipment.notices],
            "findings": [{"kind": f.kind, "reason": f.reason, "rule": f.rule, "rewording": f.rewording} for f in found],
            "sources": [
                {
                    "file": source.file,
                    "item": source.item,
                    "name": source.name,
                    "value": source.value,
                    "page": source.page,
                }
                for source in (row.sources if row else [])
            ],
        }
