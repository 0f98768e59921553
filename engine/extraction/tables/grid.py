"""A table's rows with merged cells standing in every row that they cover."""

import re
from typing import NamedTuple

from engine.extraction.numbering import MARKERS
from engine.extraction.titles import closed_up
from engine.reading.document import Cell, Paragraph, Table

_COUNT = r"\d{1,4}(?:[.\-．]\d{1,3}){0,6}|[一二三四五六七八九十]{1,3}|[①-⑳]|[a-z]"
ROW_NUMBER = re.compile(rf"[{MARKERS}]?\s?[（(]?(?:{_COUNT})[)）.、]?\s?[{MARKERS}]?")


class Slot(NamedTuple):
    cell: Cell
    text: str  # on one line
    fresh: bool  # False in the lower rows of a merged cell

    @property
    def columns(self) -> range:
        return range(self.cell.column, self.cell.column + self.cell.column_span)


Row = list[Slot]


def rows_of(table: Table) -> list[Row]:
    rows = []
    hanging: list[tuple[Slot, int]] = []
    for index, cells in enumerate(table.rows):
        fresh = [Slot(cell, _text(cell), True) for cell in cells]
        hanging = [(slot, end) for slot, end in hanging if end > index]
        row = sorted(fresh + [slot for slot, _ in hanging], key=lambda slot: slot.cell.column) if hanging else fresh
        hanging += [
            (slot._replace(fresh=False), index + slot.cell.row_span) for slot in fresh if slot.cell.row_span > 1
        ]
        if any(slot.text for slot in fresh):
            rows.append(row)
    return rows


def _text(cell: Cell) -> str:
    blocks = cell.blocks
    if len(blocks) == 1 and isinstance(blocks[0], Paragraph):
        return blocks[0].text
    text = cell.text
    return closed_up(text).replace("\n", "") if len(text) < 80 else text


def width_of(rows: list[Row]) -> int:
    return max((row[-1].columns.stop for row in rows), default=0)
