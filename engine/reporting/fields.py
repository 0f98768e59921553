"""A sheet's columns with only their data rows: no totals, footers, repeated headers or second table."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from engine.errors import FanbenError
from engine.reading.sheet_table import SheetTable, find_table
from engine.reading.sheets import Sheet, column_letters
from engine.reporting.figures import is_unit, read_figure
from engine.reporting.periods import read_period
from engine.reporting.vocabulary import VERDICT_WORDS, ends_with, is_one_of, mentions, pattern, words

MAX_COLUMNS = 400
_SAMPLE = 200
_BRACKETED_UNIT = re.compile(r"(.*?)\s*[(（\[](?:单位[:：])?([^()（）]+)[)）\]]")
_TRAILING_UNIT = re.compile(r"(.+?)(?:/(.+)|([%％]))")
_NOTED_UNIT = re.compile(r"单位\s*[:：]\s*([^\s,，;；、)）]+)")
_FOOTER = re.compile(r"(?:备?注|说明|制表|填表|填报|审核|批准|编制|数据来源|单位|日期)[^:：]{0,4}[:：]|```")
_THOUSANDS_POINTS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_DECIMAL_COMMA = re.compile(r"-?[\d. \u00a0\u202f]+,(?:\d{1,2}|\d{4,})%?")


class NothingToReport(FanbenError):
    pass


@dataclass(eq=False)
class Field:
    """A column of observations. After a wide table is reshaped, its cells come from several of the sheet's columns."""

    parts: tuple[str, ...]
    """The header's cells from the top down, less the unit."""
    unit: str
    cells: list[str]
    places: np.ndarray
    """[observations, 2]: each cell's row and column in the sheet, from 0; -1 where the sheet has no such cell."""
    repeated: bool = False
    """One cell stands for several observations, so its numbers must not be added up."""

    @property
    def name(self) -> str:
        """A two-row header of 产量 over 计划 reads as 计划产量."""
        is_inverted = len(self.parts) == 2 and self.parts[1] in ("计划", "实际", "目标", "预算")
        return "".join(self.parts[::-1] if is_inverted else self.parts)

    @cached_property
    def sample(self) -> list[str]:
        filled = list(filter(None, self.cells))
        return [cell for cell in filled[:: len(filled) // _SAMPLE + 1] if not is_one_of(cell, "cells.blanks")]

    @cached_property
    def is_numeric(self) -> bool:
        usable = [cell for cell in self.sample if not cell.startswith("#")]  # #DIV/0! says nothing of the type.
        return sum(read_figure(cell) is not None for cell in usable) > 0.55 * len(usable)

    @cached_property
    def is_period(self) -> bool:
        named = ends_with(self.name, "columns.periods") or self.name in ("年", "月", "周")
        cells = self.sample[:: len(self.sample) // 20 + 1]
        return sum(read_period(cell, self.name if named else None) is not None for cell in cells) > 0.6 * len(cells)

    @property
    def is_identifier(self) -> bool:
        return is_one_of(self.name, "columns.row_numbers") or ends_with(self.name, "columns.identifiers")

    @property
    def holds_figures(self) -> bool:
        return self.is_numeric and not self.is_period and not self.is_identifier

    @cached_property
    def holds_verdicts(self) -> bool:
        return sum(is_one_of(cell, *VERDICT_WORDS) for cell in self.sample) > 0.7 * len(self.sample)

    @property
    def holds_units(self) -> bool:
        """单位 also heads columns of departments and companies."""
        if not is_one_of(self.name, "columns.units") or self.is_numeric:
            return False
        return self.name == "币种" or 2 * sum(len(cell) == 1 or is_unit(cell) for cell in self.sample) > len(
            self.sample
        )

    def take(self, chosen: "list[int] | np.ndarray") -> "Field":
        observations = np.asarray(chosen)
        return replace(
            self, cells=list(map(self.cells.__getitem__, observations.tolist())), places=self.places[observations]
        )


@dataclass
class Body:
    title: str
    fields: list[Field]
    noted_unit: str
    """From a line such as 单位：万元 above the header."""
    total_row: int | None
    """The sheet's row, from 0, of the grand total."""
    notes: list[str] = field(default_factory=list)


def address(row: int, column: int) -> str:
    return f"{column_letters(column)}{row + 1}"


def read_body(sheet: Sheet) -> Body:
    table = find_table(sheet)
    if not table.rows:
        raise NothingToReport("表中只有表头或标题，没有数据行，无法写报告")
    fields = _fields(table)
    notes: list[str] = []
    kept, totals = _data_rows(table, fields, notes)
    if not kept:
        raise NothingToReport("表中除合计和说明之外没有数据行，无法写报告")
    _spread_merges(sheet, table, fields)
    data = np.array(kept)
    fields = [each.take(data) for each in fields] + _targets_from_row(fields, len(kept))
    _refuse_decimal_commas(fields)
    fields = [each for each in fields if each.sample]
    _fill_down(fields)
    fields = [replace(each) for each in fields]  # Forgets the samples taken before filling.
    noted = (found[1] for text in [table.title, *table.notes] for found in _NOTED_UNIT.finditer(text))
    title, title_unit = split_unit(re.sub(r"\s*[(（]?单位\s*[:：].*", "", table.title))
    # A total with data after it, or after other totals of its own name, is a subtotal.
    last = [index for index in totals if index > kept[-1] or index < kept[0]]
    grand = last[-1] + table.first_row - 1 if last and (len(totals) == 1 or len(last) > 1) else None
    return Body(title, fields, next(filter(is_unit, noted), title_unit), grand, notes)


def split_unit(name: str) -> tuple[str, str]:
    """产量（件） is 产量 in 件; 产量（白班） has no unit."""
    found = _BRACKETED_UNIT.fullmatch(name) or _TRAILING_UNIT.fullmatch(name)
    unit = found[found.lastindex or 0].strip().replace("％", "%") if found else ""
    return (found[1], unit) if found and unit and is_unit(unit) else (name, "")


def _fields(table: SheetTable) -> list[Field]:
    rows = np.arange(len(table.rows)) + table.first_row - 1
    fields: list[Field] = []
    for column, cells in enumerate(zip(*table.rows, strict=True)):
        if not any(cells):
            continue
        if len(fields) == MAX_COLUMNS:
            raise FanbenError(f"表格超过 {MAX_COLUMNS} 列，请只保留要写进报告的列")
        names: list[str] = []
        unit = ""
        for part in table.headers[column]:
            name, own_unit = ("", part) if names and is_unit(part) else split_unit(part)
            unit = own_unit or unit
            names += [name] if name and not is_one_of(name, "cells.blanks") else []
        places = np.column_stack([rows, np.full_like(rows, column)])
        fields.append(Field(tuple(names) or (f"{column_letters(column)}列",), unit, list(cells), places))
    return fields


def _data_rows(table: SheetTable, fields: list[Field], notes: list[str]) -> tuple[list[int], list[int]]:
    """The places in `table.rows` of the data, and of the rows that total it."""
    figures = [int(each.places[0, 1]) for each in fields if each.is_numeric and not each.is_period]
    summaries = {
        cell: mentions(cell, "cells.totals") or "计" in cell
        for place, each in enumerate(fields)
        if (place < 2 or not each.is_numeric) and not mentions(each.name, "columns.remarks")
        for cell in set(each.cells)
        if _names_summary(cell)
    }
    names = {part for parts in table.headers for part in parts}
    blanks = {"", *words("cells.blanks")}
    kept: list[int] = []
    totals = []
    for index, row in enumerate(table.rows):
        first = next(filter(None, row), "")
        filled = len(row) - row.count("")
        if not first or _FOOTER.match(first) or blanks.issuperset(row):
            continue
        if not summaries.keys().isdisjoint(row):
            totals += [index] * any(summaries.get(cell, False) for cell in row)
        elif first in names and sum(cell in names for cell in row) * 2 > filled > 1:
            continue
        elif len(kept) > 1 and index - kept[-1] > 1 and _starts_another_table(table.rows, index, figures):
            notes.append(f"第{index + table.first_row}行起是另一张表，未计入。")
            break
        elif filled > 1 or len(fields) == 1:
            kept.append(index)
    if len(kept) > 2 and _is_unnamed_total([table.rows[index] for index in kept], figures):
        totals.append(kept.pop())
    return kept, totals


def _targets_from_row(fields: list[Field], count: int) -> list[Field]:
    """A 目标 row holds for every row of a column of rates. Under amounts it could be their total, and is not used."""
    place = next(
        (each.cells.index(word) for each in fields[:2] for word in ("目标", "目标值") if word in each.cells), -1
    )
    return [
        replace(each.take([place] * count), parts=(*each.parts, "目标"))
        for each in fields
        if place >= 0 and each.holds_figures and "%" in each.unit + each.cells[place]
    ]


def _names_summary(cell: str) -> bool:
    if len(cell) > 20 or cell[-1:].isdigit():
        return False
    text = re.sub(r"[(（].*|[\s:：]", "", cell)
    return (
        is_one_of(text, "cells.totals", "cells.other_summaries")
        or text.endswith(("合计", "小计", "总计", "平均"))
        or bool(pattern("cells.totals").match(text) and text[:2] in ("合计", "总计"))
    )


def _starts_another_table(rows: list[list[str]], index: int, figures: list[int]) -> bool:
    """A header after a gap: words in every column of figures that it reaches."""
    cells = [rows[index][column] for column in figures if not is_one_of(rows[index][column] or "-", "cells.blanks")]
    after_gap = any(not any(row) for row in rows[max(0, index - 2) : index])
    return after_gap and bool(cells) and all(read_figure(cell) is None and cell[0] != "#" for cell in cells)


def _is_unnamed_total(rows: list[list[str]], figures: list[int]) -> bool:
    last = rows[-1]
    if any(cell and read_figure(cell) is None for cell in last) or all(map(bool, last)):
        return False
    for column in figures:
        if stated := read_figure(last[column]):
            added = sum(figure[0] for row in rows[:-1] if (figure := read_figure(row[column])))
            if added and np.isclose(added, stated[0]):
                return True
    return False


def _spread_merges(sheet: Sheet, table: SheetTable, fields: list[Field]) -> None:
    """A name or a target merged down several rows belongs to each; a merged amount still counts once."""
    by_column = {int(each.places[0, 1]): each for each in fields}
    for merge in sheet.merges:
        top, each = merge.top - table.first_row + 1, by_column.get(merge.left)
        if each is None or not 0 <= top < len(each.cells):
            continue
        is_limit = mentions(each.name, "targets.ceilings", "targets.floors", "targets.specifications")
        if not each.is_numeric or each.is_period or (is_limit and not mentions(each.name, "combining.amounts")):
            for index in range(top + 1, min(top + merge.bottom - merge.top + 1, len(each.cells))):
                each.cells[index], each.places[index] = each.cells[top], each.places[top]


def _fill_down(fields: list[Field]) -> None:
    """A group's name is often typed in its first row only, to the left of its members' names."""
    labels = [each for each in fields if not each.is_numeric or each.is_period]
    for place, each in enumerate(labels):
        blanks = each.cells.count("")
        if (
            not each.cells[0]
            or blanks * 4 < len(each.cells)
            or mentions(each.name, "columns.remarks", "columns.key_marks")
        ):
            continue
        filled = [cell for cell in each.cells if cell]
        has_members = any("" not in later.cells for later in labels[place + 1 :])
        if place < 2 and has_members and (place or len(set(filled)) == len(filled)) and len(filled[0]) > 1:
            for index in range(1, len(each.cells)):
                if not each.cells[index]:
                    each.cells[index], each.places[index] = each.cells[index - 1], each.places[index - 1]


def _refuse_decimal_commas(fields: list[Field]) -> None:
    for each in fields:
        if each.unit in ("件", "个", "台") and each.sample and all(map(_THOUSANDS_POINTS.fullmatch, each.sample)):
            raise FanbenError(f"“{each.name}”列的“{each.sample[0]}”像是用“.”作千位分隔符，请去掉后再试")
        odd = [cell for cell in each.sample if _DECIMAL_COMMA.fullmatch(cell)]
        if len(odd) * 2 > len(each.sample) and not mentions(each.name, "columns.identifiers", "columns.remarks"):
            where = address(*each.places[each.cells.index(odd[0])])
            raise FanbenError(f"{where} 的“{odd[0]}”像是用逗号作小数点，请改用“.”后再试")
