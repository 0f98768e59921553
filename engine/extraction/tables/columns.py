"""What each column holds: by its header where there is one, and by its cells."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from engine.extraction.sentences import is_bare_value, is_blank, is_measured, is_named_value
from engine.extraction.tables.grid import ROW_NUMBER, Row, Slot, width_of
from engine.extraction.tables.headers import LABELS, Role, header_role
from engine.extraction.titles import bare, closed_up, names_attribute, names_goods, read_title
from engine.extraction.vocabulary import mentions, phrases

SAMPLE_ROWS = 80
_MOST = 0.7
_UNIT = re.compile(r"[^\d\u4e00-\u9fff]\D{0,9}\d?|[次年度级米秒相倍]|小时|分钟|[千毫][\u4e00-\u9fff]")


@dataclass(slots=True, eq=False)
class Column:
    header: str
    role: Role | None  # None until its cells have been looked at
    span: range
    sample: list[str]

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(text)) for text in self.sample) / len(self.sample) if self.sample else 0


def columns_by_header(header: list[Row], body: list[Row]) -> list[Column]:
    columns = []
    for slot in header[-1]:
        above = next((other.text for other in header[0] if slot.cell.column in other.columns), "")
        text = slot.text or above
        role, outer = header_role(text), header_role(above)
        if outer is Role.RESPONSE or (outer in (Role.OTHER, Role.QUANTITY) and role is not Role.REQUIREMENT):
            role = outer
        columns.append(Column(closed_up(text), role, slot.columns, _sample(slot.columns, body)))
    return _settled(columns)


def columns_by_content(body: list[Row]) -> list[Column]:
    spans = [range(index, index + 1) for index in range(width_of(body))]
    columns = [Column("", None, span, _sample(span, body)) for span in spans]
    used = [column for column in columns if column.sample]
    if len(used) > 1 and used[0].share(ROW_NUMBER.fullmatch) > _MOST:
        used[0].role = Role.NUMBER
    elif len(used) > 2 and used[1].sample[:3] == ["1", "2", "3"]:
        used[1].role = Role.NUMBER  # A data sheet numbers its lines inside the labels of its groups.
    if len(used) > 2:
        _find_units(used)
    if rest := [column for column in used if column.role is None]:
        main = max(rest[1:] or rest, key=lambda column: sum(map(len, column.sample)) * (1.1 - column.share(is_name)))
        for column in rest:
            column.role = Role.NAME if column.span.start < main.span.start else Role.OTHER
        main.role = Role.REQUIREMENT
    return _settled(columns)


def holds_requirements(columns: list[Column]) -> bool:
    """Not a table of marks or of terms. One last column that says how a requirement is marked leaves it what it is."""
    others = _with_role(columns, Role.SCORE, Role.FOREIGN)
    if len(others) != 1:
        return not others
    before = _with_role(columns[: columns.index(others[0])], Role.REQUIREMENT)
    return any(mentions("columns.technical", column.header) for column in before)


def column_of(slot: Slot, columns: list[Column]) -> Column | None:
    """The column that a cell mostly lies in. One that reaches into the requirements from the left is theirs."""
    start, stop = slot.cell.column, slot.cell.column + slot.cell.column_span
    best, most = None, 0
    for column in columns:
        if (shared := min(stop, column.span.stop) - max(start, column.span.start)) > 0:
            if (
                column.role is Role.REQUIREMENT
                and start < column.span.start
                and (best is None or best.role is not column.role)
            ):
                return column
            if shared > most:
                best, most = column, shared
    return best


def _find_units(used: list[Column]) -> None:
    for place, column in enumerate(used[1:], 1):
        if column.share(_is_counter) > _MOST:
            column.role = Role.UNIT
            for other in used[max(1, place - 1) : place + 2]:
                if other.share(str.isdigit) > _MOST:
                    other.role = Role.QUANTITY
        elif column.role is None and column.share(is_unit) > _MOST:
            column.role = Role.UNIT


def _settled(columns: list[Column]) -> list[Column]:
    """Give a role to the columns whose header did not tell."""
    for column in columns:
        if column.role is Role.NUMBER and column.share(names_attribute) > 0.4:
            column.role = Role.ATTRIBUTE  # 位号 in the corner of a data sheet heads the variants beside it.
        elif column.role is None and not column.header and not column.sample:
            column.role = Role.OTHER
        elif column.role is None and not column.header and column.share(ROW_NUMBER.fullmatch) > _MOST:
            column.role = Role.NUMBER
    _find_labels(columns)
    properties = [column for column in columns if column.role is None and names_attribute(column.header)]
    for column in columns:
        column.role = column.role or Role.REQUIREMENT
    _tell_goods_from_attributes(columns)
    if labels := _with_role(columns, *LABELS):
        if len(properties) > 1 and labels[-1].role is Role.ATTRIBUTE:
            labels[-1].role = Role.PART  # The properties run across, so each row is a model or a part.
        elif labels[-1].role is not Role.GOODS and _lists_materials(columns):
            labels[-1].role = Role.ATTRIBUTE
        if not any(column.sample for column in _with_role(columns, Role.REQUIREMENT)):
            _find_requirements(columns, labels[-1])
    return columns


def _lists_materials(columns: list[Column]) -> bool:
    """叶轮 | 316L says one thing of the equipment, and the impeller is no item."""
    values = _with_role(columns, Role.REQUIREMENT)
    return (
        len(values) == 1 and re.search("材[质料]", values[0].header) is not None and values[0].share(is_measured) < 0.3
    )


def _find_labels(columns: list[Column]) -> None:
    undecided = [column for column in _with_role(columns, None, Role.REQUIREMENT) if column.sample]
    labels = _with_role(columns, *LABELS)
    if not labels and len(undecided) > 1 and undecided[0].share(_is_label) > 0.5:
        undecided[0].role = Role.NAME
    for column in undecided:
        # 参数 heads either requirements or, beside a column of values, their names.
        valued = any(other is not column and other.share(is_bare_value) > 0.5 for other in undecided)
        if column.role is Role.REQUIREMENT and valued and column.share(_is_property_name) > _MOST:
            column.role = Role.ATTRIBUTE
    for column in undecided[:-1]:
        if column.role is None and (not column.header or (labels and column.span.start < labels[-1].span.start)):
            column.role = Role.NAME


def _tell_goods_from_attributes(columns: list[Column]) -> None:
    """A column headed only 名称 or 项目 may hold either."""
    goods = _with_role(columns, Role.GOODS)
    counted = _with_role(columns, *LABELS)[-1:] if _with_role(columns, Role.QUANTITY) else []
    for column in _with_role(columns, Role.NAME):
        as_goods, as_attribute = column.share(names_goods), column.share(names_attribute)
        if goods:
            column.role = Role.OTHER if column.span.start < goods[0].span.start else Role.ATTRIBUTE
        elif as_goods <= max(0.45, 2 * as_attribute) and not (column in counted and as_attribute < 0.4):
            column.role = Role.ATTRIBUTE


def _find_requirements(columns: list[Column], label: Column) -> None:
    """With no column of requirements, they are the names themselves, or the only values that the table has."""
    if label.share(lambda text: is_named_value(text) or not read_title(text)) > 0.5:
        label.role = Role.REQUIREMENT
    elif label.role is Role.ATTRIBUTE:
        values = (column for column in _with_role(columns, Role.QUANTITY, Role.RESPONSE) if column.share(is_bare_value))
        if column := next(values, None):
            column.role = Role.REQUIREMENT


def _with_role(columns: list[Column], *roles: Role | None) -> list[Column]:
    return [column for column in columns if column.role in roles]


def _sample(span: range, body: list[Row]) -> list[str]:
    rows = [row for row in body if len(row) > 1] or body
    slots = (slot for row in rows for slot in row if slot.fresh and slot.cell.column in span)
    return [slot.text for slot in slots if not is_blank(slot.text)]


def _is_label(text: str) -> bool:
    return len(bare(text)) <= 20 and read_title(text) is not None and not is_bare_value(text)


def _is_property_name(text: str) -> bool:
    return _is_label(text) and names_attribute(text)


def is_name(text: str) -> bool:
    return not text[0].isascii() and read_title(text) is not None and not is_measured(text)


def _is_counter(text: str) -> bool:
    return text in phrases("goods.counters")


def is_unit(text: str) -> bool:
    return _UNIT.fullmatch(text) is not None or _is_counter(text)
