"""Blocks into lines. A table's rows hang from the cells that name them, or are put together into clauses."""

import re
from collections.abc import Sequence

from engine.extraction.lines import Kind, Line, line_of, spans_of
from engine.extraction.numbering import LIKELY, Number, readings
from engine.extraction.sentences import is_named_value
from engine.extraction.tables.columns import (
    SAMPLE_ROWS,
    Column,
    columns_by_content,
    columns_by_header,
    holds_requirements,
)
from engine.extraction.tables.forms import columns_of_form_row, is_form
from engine.extraction.tables.grid import ROW_NUMBER, Row, Slot, rows_of, width_of
from engine.extraction.tables.headers import LABELS, Role, header_height, is_header
from engine.extraction.tables.order import in_reading_order
from engine.extraction.tables.records import Field, Record, records_of, row_number
from engine.extraction.tables.values import compose, describes_goods, name_by_header
from engine.extraction.titles import bare, closed_up, names_goods
from engine.extraction.vocabulary import mentions, phrases
from engine.reading.document import Block, Paragraph

_KINDS: dict[Role | None, Kind] = {Role.GOODS: Kind.GOODS, Role.NAME: Kind.NAME, Role.PART: Kind.PART}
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
        rows = in_reading_order(rows_of(block))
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
        self._open: dict[int, Line] = {}  # the labels over the current row, by their place among its label cells
        self._replaced: set[Line] = set()  # labels that became the name in a clause
        self._holds_requirements = True
        self._is_form = False

    def goes_on_in(self, rows: list[Row]) -> bool:
        """Whether the rows have this table's columns and no header, and start with no name or past number 1."""
        if not rows or not self._fits(rows) or is_header(rows[0]):
            return False
        first = rows[0][0].text
        return not first or _is_past_first(row_number(first)[0])

    def read(self, rows: list[Row]) -> None:
        if width_of(rows) == 1 and self._open:
            self._body().extend(line for row in rows for line in lines_of(row[0].cell.blocks))
            return
        index, planned = 0, self._fits(rows)
        while index < len(rows):
            row = rows[index]
            if self._starts_anew(row, planned):
                end = index + header_height(rows[index : index + 3])
                self._plan(columns_by_header(rows[index:end], rows[end : end + SAMPLE_ROWS]))
                index, planned = end, True
                continue
            band = self._band(row)
            if not band and not planned:
                sample = rows[index : index + SAMPLE_ROWS]
                self._columns, self._is_form, planned = columns_by_content(sample), is_form(sample), True
            if self._holds_requirements:
                self._add_band(row, band) if band else self._add_row(row)
            index += 1

    def _fits(self, rows: list[Row]) -> bool:
        return bool(self._columns) and width_of(rows) == self._columns[-1].span.stop

    def _starts_anew(self, row: Row, planned: bool) -> bool:
        expected = not planned or not self.table.body or closed_up(row[0].text) in ("序号", self._columns[0].header)
        return expected and row[0].fresh and is_header(row)

    def _plan(self, columns: list[Column]) -> None:
        if [column.header for column in columns] != [column.header for column in self._columns]:
            self._open = {}
        self._columns, self._is_form = columns, False
        self._holds_requirements = holds_requirements(columns)
        requirements = (column.header for column in columns if column.role is Role.REQUIREMENT)
        self.table.technical |= any(mentions("columns.technical", header) for header in requirements)
        self.table.repeats |= any("偏离" in column.header for column in columns)

    def _band(self, row: Row) -> Slot | None:
        """The one cell of a row that runs across the table, number aside."""
        filled = [slot for slot in row if slot.text]
        if len(filled) == 2 and ROW_NUMBER.fullmatch(filled[0].text) and filled[0].fresh:
            del filled[0]
        if len(filled) != 1 or not (slot := filled[0]).fresh:
            return None
        if len(row) == 1 or (slot.cell.column == 0 and not self._columns):
            return slot
        covered = {column.role for column in self._columns if column.span.start in slot.columns}
        return slot if covered & LABELS and len(covered) > 1 else None

    def _add_band(self, row: Row, band: Slot) -> None:
        lines = lines_of(band.cell.blocks)
        if (first := next(slot for slot in row if slot.text)) is not band:
            _give_number(lines[0], *row_number(first.text))
        self._open = {}
        self.table.body += lines

    def _add_row(self, row: Row) -> None:
        if bare(next(slot.text for slot in row if slot.text)) in phrases("columns.totals"):
            return
        columns = columns_of_form_row(row) if self._is_form else self._columns
        for place, record in enumerate(records_of(row, columns)):
            if place or self._is_form:
                self._open = {}
            named = self._open_labels(record)
            # A requirement cell that is merged down stands again for each new name beside it.
            values = [cell for cell in record.values if cell.slot.fresh or named]
            labels = list(self._open.values())
            if (
                values
                and labels
                and labels[-1].kind is Kind.LABEL
                and (composed := compose(labels, record, values, columns))
            ):
                self._add_composed(composed, record, replaces=labels[-1] is named)
            else:
                self._add_cells(values, record, named)

    def _open_labels(self, record: Record) -> Line | None:
        """Gives the innermost label that starts in this row."""
        named = None
        # A row with no cell where a property's name stood does not go on with that property.
        self._open = {
            place: line
            for place, line in self._open.items()
            if place < len(record.labels) or line not in self._replaced
        }
        for depth, cell in enumerate(record.labels):
            if not cell.slot.fresh or not cell.slot.text:
                continue
            if named is None and self._goes_on_with(depth, cell, record):
                record.number = record.number or cell.number
                continue
            is_inner = bool(self._open) and cell.slot.cell.column > cell.column.span.start
            named = _label(cell, Kind.LABEL if is_inner else _KINDS.get(cell.column.role, Kind.LABEL))
            if named.kind is Kind.LABEL and cell.number and cell.slot.cell.row_span > 1:
                named.marker, record.marker = named.marker or record.marker, ""  # It is for all the rows beside it.
            self._open = {place: line for place, line in self._open.items() if place < depth}
            self._body().append(named)
            self._open[depth] = named
        if named and (counted := _AMOUNT.fullmatch(record.amount)):
            named.quantity, named.unit = counted[1], record.unit or counted[2]
        if named and named.kind is Kind.LABEL:
            named.marker = named.marker or record.marker
        return named

    def _goes_on_with(self, depth: int, cell: Field, record: Record) -> bool:
        """Whether the cell only says the open label again, or finishes a name that a page end cut in two."""
        label, text = self._open.get(depth), closed_up(cell.slot.text)
        if label is None or not label.body:
            return False
        first = readings(record.values[0].slot.text)[0].number if record.values else None
        if text == label.text:
            return _is_same_thing(cell, record.labels[depth + 1 :], record, first)
        is_cut = (
            cell.number is None and spans_of(cell.slot.cell.blocks)[0].paragraph.page != label.spans[0].paragraph.page
        )
        if is_cut and _is_past_first(first) and not names_goods(label.text) and names_goods(label.text + text):
            label.text += text
            return True
        return False

    def _add_composed(self, composed: list[Line], record: Record, replaces: bool) -> None:
        """The clause takes the place of its label, which stays open for rows that leave the name out."""
        label = next(reversed(self._open.values()))
        if replaces or not label.body:
            self._replaced.add(label)
        if replaces:
            self._body().pop()
        for line in composed:
            line.number, line.marker = record.number or label.number, line.marker or record.marker or label.marker
        self._body().extend(composed)

    def _add_cells(self, values: list[Field], record: Record, named: Line | None) -> None:
        owner = next(reversed(self._open.values()), self.table)
        number = record.number
        marker = "" if named and named.is_name else record.marker  # On goods, a marker says 核心产品.
        for cell in values:
            if owner.is_name and not describes_goods(cell):
                continue
            lines = lines_of(cell.slot.cell.blocks)
            if len(lines) == 1 and owner.kind is not Kind.LABEL:
                name_by_header(lines[0], cell.column.header, several=len(values) > 1)
            elif len(lines) > 1 and readings(lines[0].text)[0].number:
                number = None  # The row's number counts rows, and the cell has a list of its own.
            _give_number(lines[0], number, marker)
            self._body().extend(lines)
            number = None

    def _body(self) -> list[Line]:
        return next((line for line in reversed(self._open.values()) if line not in self._replaced), self.table).body


def _label(cell: Field, kind: Kind) -> Line:
    leads = readings(cell.slot.text)
    lead = leads[0] if leads[0].weight >= LIKELY else leads[-1]
    text = closed_up(cell.slot.text[lead.end :]).rstrip("：:")
    return Line(text, spans_of(cell.slot.cell.blocks), kind, cell.number or lead.number, lead.marker)


def _is_same_thing(name: Field, inner: list[Field], record: Record, first: Number | None) -> bool:
    """A sheet says the name again on each row of one item; a list of goods may also buy two of one name."""
    if _is_past_first(first) or any(cell.slot.text for cell in inner):
        return True
    if record.amount or first or name.slot.cell.row_span > 1 or not record.values:
        return False
    value = record.values[0].slot
    return name.number is None or (
        len(value.cell.blocks) == 1 and is_named_value(value.text) and value.text[:2] not in ("规格", "尺寸")
    )


def _is_past_first(number: Number | None) -> bool:
    return number is not None and number.values[-1] > 1


def _give_number(line: Line, number: Number | None, marker: str) -> None:
    if line.kind is Kind.TEXT:
        line.number, line.marker, line.numbered_by_cell = number, marker, number is not None
