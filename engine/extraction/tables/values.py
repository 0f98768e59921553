"""Clauses from name | unit | value cells, in the order in which the table prints them."""

import re

from engine.extraction.lines import Kind, Line, Span
from engine.extraction.numbering import readings
from engine.extraction.sentences import is_measured, is_named_value, is_pointer
from engine.extraction.tables.columns import Column, Role, header_role
from engine.extraction.tables.grid import Slot
from engine.extraction.titles import bare, names_attribute, names_goods, read_title
from engine.extraction.vocabulary import phrases
from engine.reading.document import Table, walk_paragraphs

Cells = list[tuple[Slot, Column]]
_NOTHING = "/／\\-—–－ _"
_VALUE_START = re.compile(r"[≥≤＞＜><±+\-－]|\d+(?:\.\d+)?\s?[^\d.、．)）\s]|\d[\d.]*$")
_SHORT = 40


def is_blank(text: str) -> bool:
    return len(text) < 12 and (not text.strip(_NOTHING) or text.strip("（）() ") in phrases("sentences.blanks"))


def compose(labels: list[Line], values: Cells, record: Cells, columns: list[Column], unit: str) -> list[Line]:
    """Nothing if the label is a heading over the cell's own clauses."""
    unit = unit.strip(_NOTHING)
    if not all(_is_value(labels[-1], slot, record, bool(unit)) for slot, _ in values):
        return []
    name = " ".join(label.text for label in _naming(labels))
    roles = [column.role for _, column in record]
    unit_first = bool(unit) and roles.index(Role.UNIT) < roles.index(Role.REQUIREMENT)
    lines = []
    for slot, variants in _distinct(values, columns):
        value = slot.cell.text.replace("\n", " ")
        lead = readings(value)[-1]
        value = value[lead.end :] if lead.marker else value
        if unit_first:
            text = f"{name}({unit})：{value}"
        else:
            text = f"{name}：{value}{'' if value.endswith(unit) else unit}"
        start = labels[-1].spans if _is_beside(labels[-1], record) else []
        lines.append(Line(text, start + _spans(slot), Kind.VALUE, marker=lead.marker, variants=variants))
    return lines


def _is_value(label: Line, slot: Slot, record: Cells, has_unit: bool) -> bool:
    blocks = slot.cell.blocks
    if any(isinstance(block, Table) for block in blocks):
        return False
    if has_unit:
        return True
    if readings(slot.text)[0].weight >= 3 or "\n" in slot.text:
        return False
    texts = [paragraph.text for paragraph in walk_paragraphs(blocks)]
    if len(texts) > 1 and (
        not names_attribute(label.text) or any(map(is_named_value, texts)) or texts[0].endswith(("；", ";", "。"))
    ):
        return False
    own = next((other for other, _ in record if _starts(label, other)), None)
    if own is not None and own.cell.row_span == 1:
        title = read_title(label.text)
        return not (title and not title.name and (is_named_value(slot.text) or len(slot.text) > _SHORT))
    return (
        len(slot.text) < _SHORT
        and (names_attribute(label.text) or bool(_VALUE_START.match(slot.text)))
        and (not is_named_value(slot.text))
    )


def _starts(label: Line, slot: Slot) -> bool:
    return bool(slot.cell.blocks) and slot.cell.blocks[0] is label.spans[0].paragraph


def _is_beside(label: Line, record: Cells) -> bool:
    return any(slot.fresh and _starts(label, slot) for slot, _ in record)


def _naming(labels: list[Line]) -> list[Line]:
    """额定雷电冲击耐受电压 | 断口 is one name; 断路器 | 额定电压 is a component and a name."""
    if len(labels) < 2 or (outer := labels[-2]).kind is not Kind.LABEL or names_goods(outer.text):
        return labels[-1:]
    title = read_title(outer.text)
    is_name = names_attribute(outer.text) or bare(outer.text) != outer.text
    return labels[-2:] if is_name and not (title and title.is_topic) else labels[-1:]


def _distinct(values: Cells, columns: list[Column]) -> list[tuple[Slot, tuple[str, ...]]]:
    """Each different value of the row, with the variants that it is for."""
    variants = [column for column in columns if column.role is Role.REQUIREMENT and _is_variant(column.header)]
    varied = [(slot, column) for slot, column in values if column in variants]
    if len(variants) < 2 or not varied:
        asked = [slot for slot, column in values if re.search("需求|要求", column.header)]
        return [((asked or [values[0][0]])[0], ())]
    covered = [(slot, [other.header for other in variants if other is column or other.span.start in slot.columns])
               for slot, column in varied]  # fmt: skip
    if len({slot.text for slot, _ in covered}) == 1 and sum(len(names) for _, names in covered) == len(variants):
        return [(varied[0][0], tuple(column.header for column in variants))]
    return [(slot, (name,)) for slot, names in covered for name in names]


def _is_variant(header: str) -> bool:
    return bool(header) and (header_role(header) is not Role.REQUIREMENT or names_goods(header) or bare(header) != header
                             or bool(re.search(r"[\dA-Za-z一二三]", header)))  # fmt: skip


def named_by_header(lines: list[Line], column: Column, several: bool) -> None:
    """In a row of goods, 100 under 流量(m³/h) is the clause 流量(m³/h)：100."""
    title = read_title(column.header)
    if len(lines) > 1 or (line := lines[0]).kind is not Kind.TEXT or not title:
        return
    is_name = (
        bool(title.name)
        or names_attribute(column.header)
        or bare(column.header) in ("规格型号", "型号规格", "型号及规格")
    )
    has_own_name = is_named_value(line.text) or readings(line.text)[0].weight >= 3
    if is_name and not has_own_name and (len(line.text) < _SHORT or several):
        if header_role(column.header) is None or several or len(bare(column.header)) <= 5:
            line.text, line.kind = f"{column.header}：{line.text}", Kind.VALUE


def _spans(slot: Slot) -> list[Span]:
    return [Span(paragraph, 0, len(paragraph.text)) for paragraph in walk_paragraphs(slot.cell.blocks)]


def is_property(column: Column, text: str) -> bool:
    """Whether a column beside a name of goods says what they are like; lists also say where they go, and for whom."""
    if is_pointer(text):
        return False
    header = column.header
    known = header_role(header) is not None or not header
    return known or names_attribute(header) or bare(header) != header or is_measured(text) or len(text) > _SHORT
