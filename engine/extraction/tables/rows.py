"""Blocks into lines. A table's rows hang from the cells that name them, or are put together into clauses."""

import re
from collections.abc import Sequence

from engine.extraction.lines import Kind, Line, line_of
from engine.extraction.numbering import MARKERS, Number, readings
from engine.extraction.sentences import is_named_value
from engine.extraction.tables.columns import (
    LABELS,
    ROW_NUMBER,
    Column,
    Role,
    column_of,
    columns_by_content,
    columns_by_header,
    header_height,
    is_header,
)
from engine.extraction.tables.grid import Row, Slot, rows_of, width_of
from engine.extraction.tables.values import compose, is_blank, is_property, named_by_header
from engine.extraction.titles import closed_up, names_goods, read_title
from engine.reading.document import Block, Paragraph, walk_paragraphs

_KINDS = {Role.GOODS: Kind.GOODS, Role.NAME: Kind.NAME, Role.PART: Kind.PART, Role.ATTRIBUTE: Kind.LABEL}
_STRAY_LINES = 2
_AMOUNT = re.compile(r"(\D{0,3}\d[\d.,]*)\s*(\D{0,4})")


def lines_of(blocks: Sequence[Block]) -> list[Line]:
    lines: list[Line] = []
    reader: _TableReader | None = None
    between: list[Line] = []
    for block in blocks:
        if isinstance(block, Paragraph):
            between.append(line_of(block))
            continue
        rows = rows_of(block)
        lines += between
        # Tables that touch are one table cut by a page, and so are those with only a page's stray line between them.
        if reader is None or (between and not (len(between) <= _STRAY_LINES and reader.goes_on_in(rows))):
            reader = _TableReader()
            lines.append(reader.table)
        reader.read(rows)
        between = []
    return lines + between


class _TableReader:
    def __init__(self) -> None:
        self.table = Line("", [], Kind.TABLE)
        self._columns: list[Column] = []
        self._open: list[tuple[int, Line]] = []  # the labels above the current row, each with its depth
        self._replaced: set[Line] = set()  # labels that became the name in a clause
        self._holds_requirements = True

    def goes_on_in(self, rows: list[Row]) -> bool:
        """Whether the rows have this table's columns and no header, and start with no name or past number 1."""
        if not rows or not self._columns or width_of(rows) != self._columns[-1].span.stop or is_header(rows[0]):
            return False
        first = rows[0][0].text
        number = _row_number(first)[0]
        return not first or (number is not None and number.values[-1] > 1)

    def read(self, rows: list[Row]) -> None:
        width = width_of(rows)
        index, planned = 0, bool(self._columns) and width == self._columns[-1].span.stop
        if width == 1 and self._open:
            self._body_at(len(self._open)).extend(line for row in rows for line in lines_of(row[0].cell.blocks))
            return
        while index < len(rows):
            row = rows[index]
            if self._starts_anew(row, planned):
                height = header_height(rows[index : index + 3])
                self._plan(columns_by_header(rows[index : index + height], rows[index + height : index + 99]))
                index, planned = index + height, True
                continue
            if band := self._band(row):
                self._add_band(row, band)
            else:
                if not planned:
                    self._columns, planned = columns_by_content(rows[index : index + 99]), True
                if self._holds_requirements:
                    self._add_row(row)
            index += 1

    def _starts_anew(self, row: Row, planned: bool) -> bool:
        if not row[0].fresh or not is_header(row):
            return False
        first = closed_up(row[0].text)
        return not planned or first == "序号" or first == self._columns[0].header or not self.table.body

    def _plan(self, columns: list[Column]) -> None:
        if [column.header for column in columns] != [column.header for column in self._columns]:
            self._open = []
        self._columns = columns
        roles = {column.role for column in columns}
        self._holds_requirements = not roles & {Role.SCORE, Role.FOREIGN}
        self.table.technical |= any(
            column.role is Role.REQUIREMENT and re.search("技术|参数|性能|规格|需求值|要求值", column.header)
            for column in columns
        )
        self.table.repeats |= any("偏离" in column.header for column in columns)

    def _band(self, row: Row) -> Slot | None:
        """The one cell of a row that runs across the table, number aside."""
        filled = [slot for slot in row if slot.text]
        if len(filled) == 2 and ROW_NUMBER.fullmatch(filled[0].text) and filled[0].fresh:
            del filled[0]
        if len(filled) != 1 or not (slot := filled[0]).fresh:
            return None
        if len(row) == 1 or slot.cell.column == 0 and not self._columns:
            return slot
        covered = {column.role for column in self._columns if column.span.start in slot.columns}
        return slot if covered & {*LABELS} and len(covered) > 1 else None

    def _add_band(self, row: Row, band: Slot) -> None:
        if not self._holds_requirements:
            return
        lines = lines_of(band.cell.blocks)
        if (first := next(slot for slot in row if slot.text)) is not band:
            _give_number(lines[0], *_row_number(first.text))
        self._open = []
        self.table.body += lines

    def _add_row(self, row: Row) -> None:
        record: list[tuple[Slot, Column]] = []
        for slot in row:
            if (column := column_of(slot, self._columns)) is None:
                continue
            if column.role is Role.ATTRIBUTE and any(other.role is Role.REQUIREMENT for _, other in record):
                self._add_record(record)  # name | value | name | value
                record, self._open = [], []
            record.append((slot, column))
        self._add_record(record)

    def _add_record(self, record: list[tuple[Slot, Column]]) -> None:
        number, marker, named = None, "", None
        values: list[tuple[Slot, Column]] = []
        depth = 0
        for place, (slot, column) in enumerate(record):
            text = slot.text
            is_label = column.role in LABELS or _is_sub_label(record, place)
            depth += is_label
            if not text:
                continue
            if len(text) < 3 and not text.strip(MARKERS):
                marker = text[0]
            elif column.role is Role.NUMBER:
                if slot.fresh:
                    number, own = _row_number(text)
                    marker = marker or own
            elif is_label:
                if slot.fresh and not (number is None and self._finishes_name(slot, depth, record)):
                    kind = _KINDS.get(column.role or Role.ATTRIBUTE, Kind.LABEL)
                    inner = bool(self._open) and slot.cell.column > column.span.start
                    named = self._open_label(slot, depth, Kind.LABEL if inner else kind, number)
                    if named.kind is Kind.LABEL and slot.cell.row_span > 1 and number:
                        named.marker, marker = named.marker or marker, ""
                    number = None
            elif column.role is Role.REQUIREMENT and (slot.fresh or named) and not is_blank(text):
                values.append((slot, column))
        unit = next((slot.text for slot, column in record if column.role is Role.UNIT), "")
        amount = next((slot.text for slot, column in record if column.role is Role.QUANTITY), None)
        owner = self._open[-1][1] if self._open else self.table
        if named and amount and (counted := _AMOUNT.fullmatch(amount)):
            named.quantity, named.unit = counted[1], unit or counted[2]
        if named and named.kind is Kind.LABEL:
            named.marker = named.marker or marker
        if not values:
            return
        if owner.kind is Kind.LABEL:
            labels = [line for _, line in self._open]
            if composed := compose(labels, values, record, self._columns, "" if amount else unit):
                self._place_composed(composed, owner is named, number, marker)
                return
        for slot, column in values:
            lines = lines_of(slot.cell.blocks)
            if owner.is_name and not is_property(column, slot.text):
                continue
            if owner.kind is not Kind.LABEL:
                named_by_header(lines, column, several=len(values) > 1)
            if len(lines) > 1 and lines[0].kind is Kind.TEXT and readings(lines[0].text)[0].number:
                number = None  # The row's number counts rows, and the cell has a list of its own.
            _give_number(lines[0], number, marker if owner.kind is Kind.LABEL or not named else "")
            self._body_at(len(self._open)).extend(lines)
            number = None

    def _finishes_name(self, slot: Slot, depth: int, record: list[tuple[Slot, Column]]) -> bool:
        """Join a name that a page end cut in two: its second half stands beside the rest of the same list."""
        if not self._open or self._open[-1][0] != depth or not (label := self._open[-1][1]).body:
            return False
        if names_goods(label.text) or not names_goods(label.text + slot.text):
            return False
        first = next(
            (readings(other.text)[0].number for other, column in record if column.role is Role.REQUIREMENT), None
        )
        page = next(walk_paragraphs(slot.cell.blocks)).page
        if not (first and first.values[-1] > 1 and page != label.spans[0].paragraph.page):
            return False
        label.text += closed_up(slot.text)
        return True

    def _open_label(self, slot: Slot, depth: int, kind: Kind, number: Number | None) -> Line:
        spans = [line_of(paragraph).spans[0] for paragraph in walk_paragraphs(slot.cell.blocks)]
        leads = readings(slot.text)
        lead = leads[0] if leads[0].weight >= 1 else leads[-1]
        line = Line(closed_up(slot.text[lead.end :]).rstrip("：:"), spans, kind, number or lead.number, lead.marker)
        while self._open and self._open[-1][0] >= depth:
            self._open.pop()
        self._body_at(len(self._open)).append(line)
        self._open.append((depth, line))
        return line

    def _body_at(self, depth: int) -> list[Line]:
        owners = [line for _, line in self._open[:depth] if line not in self._replaced]
        return (owners[-1] if owners else self.table).body

    def _place_composed(self, composed: list[Line], replaces: bool, number: Number | None, marker: str) -> None:
        """The clause takes the place of its label, which stays open for rows that leave the name out."""
        label = self._open[-1][1]
        siblings = self._body_at(len(self._open) - 1)
        if replaces:
            siblings.pop()
        for line in composed:
            line.number, line.marker = number or label.number, line.marker or marker or label.marker
        (label.body or siblings).extend(composed)
        if replaces:
            self._replaced.add(label)


def _is_sub_label(record: list[tuple[Slot, Column]], place: int) -> bool:
    """A short cell that shares the requirement column with the cell after it."""
    slot, column = record[place]
    shares = column.role is Role.REQUIREMENT and place + 1 < len(record) and record[place + 1][1] is column
    return shares and bool(record[place + 1][0].text) and not is_named_value(slot.text) and bool(read_title(slot.text))


def _row_number(text: str) -> tuple[Number | None, str]:
    if not ROW_NUMBER.fullmatch(text):
        return None, ""
    lead = readings(text.replace("-", ".") + ("." if text[-1].isalpha() else ""))[0]
    return lead.number, lead.marker


def _give_number(line: Line, number: Number | None, marker: str) -> None:
    if line.kind is Kind.TEXT:
        line.number, line.marker, line.numbered_by_cell = number, marker, number is not None
