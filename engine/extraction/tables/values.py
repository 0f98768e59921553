"""Clauses from name | unit | value cells, in the order in which the table prints them."""

import re

from engine.extraction.lines import Kind, Line, spans_of
from engine.extraction.numbering import CERTAIN, readings
from engine.extraction.sentences import is_bare_value, is_measured, is_named_value, is_pointer
from engine.extraction.tables.columns import Column
from engine.extraction.tables.grid import Slot
from engine.extraction.tables.headers import Role, header_role
from engine.extraction.tables.records import Field, Record
from engine.extraction.titles import bare, names_attribute, names_goods, read_title
from engine.reading.document import Table

_SHORT = 40


def compose(labels: list[Line], record: Record, values: list[Field], columns: list[Column]) -> list[Line]:
    """Nothing if the last label is a heading over the cell's own clauses."""
    label, unit = labels[-1], "" if record.amount else record.unit
    own = next(
        (cell.slot for cell in record.labels if label.spans[0].paragraph is next(iter(cell.slot.cell.blocks), None)),
        None,
    )
    if not all(_is_value(label, own, cell.slot, bool(unit)) for cell in values):
        return []
    name = " ".join(line.text for line in _naming(labels))
    lines = []
    for slot, variants in _distinct(values, columns):
        value = slot.cell.text.replace("\n", " ")
        lead = readings(value)[-1]
        value = value[lead.end :] if lead.marker else value
        is_in_name = bool(unit) and record.unit_first
        text = f"{name}({unit})：{value}" if is_in_name else f"{name}：{value.removesuffix(unit)}{unit}"
        spans = (label.spans if own and own.fresh else []) + spans_of(slot.cell.blocks)
        lines.append(Line(text, spans, Kind.VALUE, marker=lead.marker, variants=variants))
    return lines


def describes_goods(cell: Field) -> bool:
    """Lists of goods also say where they go and for whom, or only where to read on."""
    header, text = cell.column.header, cell.slot.text
    if is_pointer(text):
        return False
    if not header or header_role(header) or names_attribute(header) or bare(header) != header:
        return True
    return is_measured(text) or len(text) > _SHORT


def name_by_header(line: Line, header: str, several: bool) -> None:
    """In a row of goods, 100 under 流量(m³/h) is the clause 流量(m³/h)：100."""
    title = read_title(header)
    if line.kind is not Kind.TEXT or not title or is_named_value(line.text) or _opens_list(line.text):
        return
    is_name = bool(title.name) or names_attribute(header) or "型号" in header
    is_brief = len(line.text) < _SHORT and (header_role(header) is None or len(bare(header)) <= 5)
    if is_name and (several or is_brief):
        line.text, line.kind = f"{header}：{line.text}", Kind.VALUE


def _is_value(label: Line, own: Slot | None, slot: Slot, has_unit: bool) -> bool:
    """`own` is the label's cell, if it reaches into this row."""
    text, blocks = slot.text, slot.cell.blocks
    if any(isinstance(block, Table) for block in blocks):
        return False
    if has_unit:
        return True
    if _opens_list(text) or (len(blocks) > 1 and not _is_one_value(label, slot)):
        return False
    if own and own.cell.row_span == 1:
        title = read_title(label.text)
        return not (title and not title.name and (is_named_value(text) or len(text) > _SHORT))
    return len(text) < _SHORT and not is_named_value(text) and (names_attribute(label.text) or is_bare_value(text))


def _is_one_value(label: Line, slot: Slot) -> bool:
    """Whether a cell of several paragraphs is a single value that was broken into lines."""
    texts = slot.cell.text.split("\n")
    if len(slot.text) > 2 * _SHORT or texts[0].endswith(("；", ";", "。")):
        return False
    return names_attribute(label.text) and not any(map(is_named_value, texts))


def _opens_list(text: str) -> bool:
    return readings(text)[0].weight >= CERTAIN


def _naming(labels: list[Line]) -> list[Line]:
    """额定雷电冲击耐受电压 | 断口 is one name; 断路器 | 额定电压 is a component and a name."""
    if len(labels) < 2 or (outer := labels[-2]).kind is not Kind.LABEL or names_goods(outer.text):
        return labels[-1:]
    title = read_title(outer.text)
    is_name = names_attribute(outer.text) or bare(outer.text) != outer.text
    return labels[-2:] if is_name and not (title and title.is_topic) else labels[-1:]


def _distinct(values: list[Field], columns: list[Column]) -> list[tuple[Slot, tuple[str, ...]]]:
    """Each different value of the row, with the variants that it is for."""
    variants = [column for column in columns if column.role is Role.REQUIREMENT and _is_variant(column.header)]
    filled = [(cell.slot, column.header) for cell in values for column in variants if _covers(cell, column)]
    if len(variants) < 2 or not filled:
        asked = [cell for cell in values if re.search("需求|要求", cell.column.header)]  # before a 标准值
        return [((asked or values)[0].slot, ())]
    if len(filled) == len(variants) and len({slot.text for slot, _ in filled}) == 1:
        return [(filled[0][0], tuple(header for _, header in filled))]
    return [(slot, (header,)) for slot, header in filled]


def _covers(cell: Field, column: Column) -> bool:
    return cell.column is column or column.span.start in cell.slot.columns


def _is_variant(header: str) -> bool:
    """进线柜, or 参数值（1#泵）; not a plain 要求值."""
    if header_role(header) is Role.REQUIREMENT:
        return names_goods(header) or re.search(r"[\dA-Za-z一二三（(]", header) is not None
    return bool(header)
