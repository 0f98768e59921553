"""A row's cells, sorted by what they are for."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.extraction.numbering import MARKERS, Number, readings
from engine.extraction.sentences import is_blank, is_named_value
from engine.extraction.tables.columns import Column, column_of
from engine.extraction.tables.grid import ROW_NUMBER, Row, Slot
from engine.extraction.tables.headers import LABELS, Role
from engine.extraction.titles import read_title


class Field(NamedTuple):
    slot: Slot
    column: Column
    number: Number | None = None  # of the number cell just before it


@dataclass(slots=True)
class Record:
    labels: list[Field] = field(default_factory=list)  # outermost first, empty and merged ones too
    values: list[Field] = field(default_factory=list)
    number: Number | None = None  # a number that no label took
    marker: str = ""
    unit: str = ""
    unit_first: bool = False  # the unit stands before the value
    amount: str = ""


def records_of(row: Row, columns: list[Column]) -> list[Record]:
    """Several, for a row that reads name | value | name | value."""
    cells = [Field(slot, column) for slot in row if (column := column_of(slot, columns))]
    records = [record := Record()]
    past_values = False
    for cell, following in zip(cells, [*cells[1:], None], strict=False):
        text, role = cell.slot.text, cell.column.role
        opening = following.column.role if following and role is Role.NUMBER else role
        if opening is Role.ATTRIBUTE and past_values and record.labels:
            records.append(record := Record())
            past_values = False
        if 0 < len(text) < 3 and not text.strip(MARKERS):
            record.marker = text[0]
        elif role in LABELS or _is_sub_label(cell, following):
            is_new = cell.slot.fresh and bool(text)
            record.labels.append(cell._replace(number=record.number) if is_new else cell)
            record.number = None if is_new else record.number
        elif role is Role.REQUIREMENT:
            past_values = True
            if not is_blank(text):
                record.values.append(cell)
        elif role is Role.NUMBER and cell.slot.fresh and text:
            record.number, marker = row_number(text)
            record.marker = record.marker or marker
        elif role is Role.UNIT and not record.unit and not is_blank(text):
            record.unit, record.unit_first = text, not past_values
        elif role is Role.QUANTITY:
            record.amount = record.amount or text
    return records


def row_number(text: str) -> tuple[Number | None, str]:
    """The number and the marker in a number cell."""
    if not ROW_NUMBER.fullmatch(text):
        return None, ""
    lead = readings(text.replace("-", ".") + ("." if text[-1].isalpha() else ""))[0]
    return lead.number, lead.marker


def _is_sub_label(cell: Field, following: Field | None) -> bool:
    """A short cell that shares the requirement column with the cell after it."""
    if cell.column.role is not Role.REQUIREMENT or following is None or following.column is not cell.column:
        return False
    return bool(following.slot.text) and not is_named_value(cell.slot.text) and read_title(cell.slot.text) is not None
