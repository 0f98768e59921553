"""Forms and data sheets, whose rows read name | value | unit | name | value, each with cells of its own widths."""

from engine.extraction.sentences import is_blank, is_measured, is_named_value
from engine.extraction.tables.columns import Column, is_name, is_unit
from engine.extraction.tables.grid import ROW_NUMBER, Row
from engine.extraction.tables.headers import Role
from engine.extraction.titles import names_attribute, names_owner


def is_form(rows: list[Row]) -> bool:
    """Whether most rows hold several names, and many of those are properties."""
    rows = [row for row in rows if sum(bool(slot.text) for slot in row) > 1]
    paired = [names for row in rows if len(names := _names(row)) > 1]
    properties = sum(names_attribute(name) for names in paired for name in names)
    return 2 * len(paired) > len(rows) and properties >= 0.6 * len(paired)


def columns_of_form_row(row: Row) -> list[Column]:
    return [Column("", role, slot.columns, []) for slot, role in zip(row, _roles(row), strict=True)]


def _names(row: Row) -> list[str]:
    """None, unless they account for the whole row."""
    roles = _roles(row)
    if any(role is Role.OTHER and slot.text and slot.cell.row_span == 1 for slot, role in zip(row, roles, strict=True)):
        return []
    return [slot.text for slot, role in zip(row, roles, strict=True) if role is Role.ATTRIBUTE]


def _roles(row: Row) -> list[Role]:
    texts = [slot.text for slot in row]
    roles: list[Role] = []
    while (at := len(roles)) < len(row):
        text, rest = texts[at], texts[at + 1 : at + 4]
        is_side_label = row[at].cell.row_span > 1  # 操作条件, down the side of its rows
        if rest and ROW_NUMBER.fullmatch(text):
            roles.append(Role.NUMBER)
        elif rest and text and is_name(text) and not is_side_label and not names_owner(text):
            roles += _pair(rest)
        else:
            roles.append(Role.OTHER)
    return roles


def _pair(rest: list[str]) -> list[Role]:
    """The roles of a name and of the cells after it that are its value and unit."""
    first, second = (*rest, "")[:2]
    if is_named_value(first) and not is_measured(first):
        return [Role.OTHER]
    if is_unit(first) and not is_blank(second) and not is_name(second) and not is_unit(second):
        return [Role.ATTRIBUTE, Role.UNIT, Role.REQUIREMENT]
    if is_unit(second):
        return [Role.ATTRIBUTE, Role.REQUIREMENT, Role.UNIT]
    return [Role.ATTRIBUTE, Role.REQUIREMENT]
