"""Reads a column of numbers as a measure, with its unit from wherever the table states it."""

import re

import numpy as np

from engine.reading.sheets import Sheet
from engine.reporting.dataset import Combine, Measure
from engine.reporting.fields import Body, Field
from engine.reporting.figures import conversion, decimals_of, read_figure, read_figures
from engine.reporting.roles import Column
from engine.reporting.vocabulary import (
    direction_of,
    mentions,
    words,
)

_IMPLIED_UNITS = {
    "次数": "次",
    "件数": "件",
    "台数": "台",
    "批数": "批",
    "人数": "人",
    "天数": "天",
    "得分": "分",
    "评分": "分",
    "总分": "分",
}


def read_measure(field: Field, column: Column, body: Body, fields: list[Field], sheet: Sheet) -> Measure:
    figures = read_figures(field.cells, field.unit)
    unit, units = "个月" if figures.unit == "月" else figures.unit, figures.units
    is_money = mentions(field.name, "combining.money") and column.combine is not Combine.MEAN
    if not unit:
        listed = next((f for f in fields if f.holds_units and (f.name == "币种") == is_money), None)
        if listed and (is_money or not re.search("率|期|天数|次数|分$", field.name)):
            own = units or [""] * len(field.cells)
            blanks = set(words("cells.blanks"))
            units = [mine or cell * (cell not in blanks) for mine, cell in zip(own, listed.cells, strict=True)]
        elif not units and _takes_noted_unit(field, column, body.noted_unit, is_money):
            unit = body.noted_unit
    if not unit and not units:
        unit = next((implied for ending, implied in _IMPLIED_UNITS.items() if field.name.endswith(ending)), "")
    is_good_rate = field.name.endswith("率") and "周转" not in field.name and direction_of(field.name) > 0
    if not unit and not units and is_good_rate and np.mean((figures.values > 30) & (figures.values < 200)) > 0.5:
        unit = "%"
    if not units and _rows_differ_in_kind(field, fields):
        units = [unit] * len(field.cells)
    elif units and len(set(units)) == 1:
        unit, units = units[0], None
    combine = Combine.NEVER if units else column.combine
    values = figures.values
    measure = Measure(field.name, unit, values, [field.places], combine, column.direction, decimals_of(values), units)
    columns = np.unique(field.places[:, 1])
    if body.total_row is not None and len(columns) == 1 and combine is Combine.SUM:
        stated = read_figure(sheet.rows[body.total_row][columns[0]])
        if stated and (factor := conversion(stated[1], unit)):
            measure.stated_total = (stated[0] * factor, np.array([[body.total_row, columns[0]]]))
    return measure


def _takes_noted_unit(field: Field, column: Column, unit: str, is_money: bool) -> bool:
    """单位：万元 is for the money columns, and 单位：件 for the counts."""
    if "元/" in unit:
        return column.combine is Combine.NEVER
    if unit.endswith("元"):
        is_known = mentions(field.name, "combining.levels", "combining.amounts", "combining.stocks")
        return "单价" not in field.name or unit == "元" if is_money else not is_known
    if unit == "%":
        return column.combine is Combine.MEAN
    return not is_money and not mentions(field.name, "combining.levels") and not re.search("[人次天]数|时", field.name)


def _rows_differ_in_kind(field: Field, fields: list[Field]) -> bool:
    """One column of readings for several properties (长度, 硬度) or indicators: its rows cannot be ranked."""
    kinds = next(
        (f for f in fields if re.search("指标|检[验测查]项|测试项|特性|^参数", f.name) and not f.is_numeric), None
    )
    return kinds is not None and len(set(kinds.sample)) > 1 and not re.search("率|分$|数量?$|权重", field.name)
