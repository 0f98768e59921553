"""The two documents that go out: the template and its blank response table. Neither reads a line's evidence."""

import re
from itertools import groupby

from engine.drafting.model import BLANK
from engine.drafting.template.model import Equipment, Template
from engine.errors import FanbenError
from engine.export.printable import Block, Grid, Heading, Printable, Prose, Span, Text

# An exported template is read back by these words.
GOODS_HEADERS = ["序号", "货物名称", "数量", "单位"]
LINE_HEADERS = ["序号", "参数", "要求", "★/▲", "证明材料"]
PROJECT_LEAD, LEGEND_LEAD, SECTION_TAIL = "项目名称：", "说明：", "技术要求"


def template_printable(template: Template) -> Printable:
    goods: list[list[Text]] = [
        [number, each.name, with_blanks(each.quantity or BLANK), each.unit]
        for number, each in enumerate(template.equipment, 1)
    ]
    blocks: list[Block] = [
        Heading("货物清单"),
        Grid(GOODS_HEADERS, goods, (7, 59, 20, 14), (0, 2, 3)),
        Prose(template.legend and LEGEND_LEAD + template.legend, note=True),
    ]
    for equipment in specified(template):
        blocks.append(Heading(equipment.name + SECTION_TAIL))
        blocks += [Prose(Span(notice, "blank"), note=True) for notice in equipment.notices]
        sections = [(name, list(lines)) for name, lines in groupby(equipment.numbered(), lambda pair: pair[1].category)]
        for category, lines in sections:
            if len(sections) > 1:
                blocks.append(Heading(category or "一般要求", 2))
            rows: list[list[Text]] = [
                [number, with_blanks(line.name), with_blanks(line.requirement or BLANK), line.marker, line.proof]
                for number, line in lines
            ]
            blocks.append(Grid(LINE_HEADERS, rows, (7, 18, 50, 8, 17), (0, 3)))
    return Printable(f"{template.title}技术规格书", blocks, _subtitle(template))


def response_printable(template: Template) -> Printable:
    """Row for row and number for number with the template."""
    headers = ["序号", "参数", "招标要求", "★/▲", "投标响应", "偏离情况", "证明材料及页码"]
    blocks: list[Block] = [
        Prose(
            "请逐条填写所投货物的实际参数，不要照抄招标要求。“偏离情况”填写无偏离、正偏离或负偏离。" + template.legend,
            note=True,
        )
    ]
    for equipment in specified(template):
        rows: list[list[Text]] = [
            [number, with_blanks(line.name), with_blanks(line.requirement or BLANK), line.marker, "", "", line.proof]
            for number, line in equipment.numbered()
        ]
        blocks += [Heading(equipment.name), Grid(headers, rows, (5, 13, 32, 5, 23, 8, 14), (0, 3, 5))]
    blocks.append(Prose("投标人（盖章）：" + "\u3000" * 16 + "授权代表（签字）：" + "\u3000" * 10 + "日期："))
    return Printable(f"{template.title}技术偏离表", blocks, _subtitle(template), landscape=True)


def specified(template: Template) -> list[Equipment]:
    found = [equipment for equipment in template.equipment if equipment.numbered()]
    if not found:
        raise FanbenError("范本里还没有选入任何要求。请勾选几行，或把阈值调低")
    return found


def with_blanks(text: str) -> list[Span]:
    return [Span(part, "blank" if part == BLANK else None) for part in re.split(f"({BLANK})", text) if part]


def _subtitle(template: Template) -> str:
    return template.project and PROJECT_LEAD + template.project
