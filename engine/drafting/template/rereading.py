"""Reading back a template that was exported to Word and perhaps edited there, cell for cell."""

import re
from dataclasses import replace

from engine.drafting.template.model import Equipment, Line, Template, grouped
from engine.drafting.template.printables import GOODS_HEADERS, LEGEND_LEAD, LINE_HEADERS, PROJECT_LEAD, SECTION_TAIL
from engine.reading.document import Document, Paragraph, Table

_NUMBER = re.compile(r"^(?:[一二三四五六七八九十〇]+、|（[一二三四五六七八九十〇]+）)\s*")


def reread(document: Document, name: str) -> Template | None:
    """None unless the document still has the layout that it was exported with."""
    tables = [_texts(block) for block in document.blocks if isinstance(block, Table)]
    if len(tables) < 2 or not _has_shape(tables[0], GOODS_HEADERS):
        return None
    if not all(_has_shape(table, LINE_HEADERS) for table in tables[1:]):
        return None
    goods = [Equipment(row[1], row[1], quantity=row[2].strip("＿"), unit=row[3]) for row in tables[0][1:] if row[1]]
    template = Template(name, (), legend="", edited=True)
    lines: list[Line] | None = None
    sections: list[tuple[str, list[Line]]] = []
    category = ""
    for block in document.blocks:
        if isinstance(block, Table):
            rows = [row for row in _texts(block)[1:] if any(row[1:])]
            if lines is not None:
                lines += [Line(row[1], row[2], category, row[3], row[4], pinned=True, own=True) for row in rows]
            elif _has_shape(_texts(block), LINE_HEADERS):
                return None
        elif (text := _heading(block)).endswith(SECTION_TAIL) and block.outline_level == 0:
            sections.append((text.removesuffix(SECTION_TAIL), lines := []))
            category = ""
        elif block.outline_level is not None:
            category = text
        elif lines is not None and text and not text.startswith("本范本"):  # typed by the user, and not a notice
            lines.append(Line("其他要求", text, category, pinned=True, own=True))
        elif text.startswith(PROJECT_LEAD):
            template = replace(template, project=text.removeprefix(PROJECT_LEAD))
        elif text.startswith(LEGEND_LEAD):
            template = replace(template, legend=text.removeprefix(LEGEND_LEAD))
    for title, found in sections:
        place = next((place for place, each in enumerate(goods) if each.name == title and not each.lines), len(goods))
        listed = goods[place] if place < len(goods) else Equipment(title, title)
        goods[place : place + 1] = [replace(listed, lines=grouped(found))]
    return replace(template, equipment=tuple(goods))


def _heading(paragraph: Paragraph) -> str:
    return paragraph.text.strip() if paragraph.outline_level is None else _NUMBER.sub("", paragraph.text.strip())


def _texts(table: Table) -> list[list[str]]:
    return [[cell.text.strip() for cell in row] for row in table.rows]


def _has_shape(table: list[list[str]], headers: list[str]) -> bool:
    return table[:1] == [headers] and all(len(row) == len(headers) for row in table)
