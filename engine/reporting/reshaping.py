"""Brings a table to one shape: a row for each observation, a column for each measure."""

import re
from dataclasses import replace

import numpy as np

from engine.reporting.fields import Field, split_unit
from engine.reporting.figures import read_figures
from engine.reporting.members import Members, accompanies, find_members, indicator_field
from engine.reporting.vocabulary import TARGET_WORDS, mentions, names_a_measure


def reshape(fields: list[Field], title: str, notes: list[str]) -> list[Field]:
    fields = _tolerances_to_limits(_join_year_and_month(fields))
    members = find_members(fields, title)
    return _spread_indicators(_stack(fields, members, notes) if members else fields)


def _tolerances_to_limits(fields: list[Field]) -> list[Field]:
    """A nominal size beside 上公差 and 下公差, or beside one 公差 for both sides, becomes 上限 and 下限."""
    nominal = next((f for f in fields if f.is_numeric and re.match("标准|标称|名义|规格|基本尺寸|图纸", f.name)), None)
    tolerances = [field for field in fields if re.fullmatch("[上下]?(公差|允差)|[上下]偏差", field.parts[-1])]
    if nominal is None or not tolerances or any("%" in cell for field in tolerances for cell in field.sample):
        return fields
    sizes = read_figures(nominal.cells).values
    limits = []
    for name, side, sign in (("下限", "下", -1), ("上限", "上", 1)):
        field = next((field for field in tolerances if field.parts[-1][0] == side), tolerances[0])
        is_two_sided = len(tolerances) == 1 and field.parts[-1][0] not in "上下"
        if is_two_sided or field.parts[-1][0] == side:
            offsets = read_figures([cell.lstrip("±") for cell in field.cells]).values
            # A lower tolerance is often typed without its minus sign; a lower deviation never is.
            is_unsigned = is_two_sided or (field.parts[-1] == "下公差" and not any(c[0] in "+-" for c in field.sample))
            values = sizes + (sign * offsets if is_unsigned else offsets)
            limits.append(
                Field((name,), nominal.unit, [f"{v:.10g}" if np.isfinite(v) else "" for v in values], field.places)
            )
    return [field for field in fields if field is not nominal and field not in tolerances] + limits


def _join_year_and_month(fields: list[Field]) -> list[Field]:
    periods = [field for field in fields if field.is_period and len(field.name) <= 2]
    year = next((field for field in periods if field.name in ("年", "年份", "年度")), None)
    part = next((field for field in periods if field.name[0] in "月季" and "年" not in field.sample[0]), None)
    if year is None or part is None or re.match(r"\d{4}", part.sample[0]):
        return fields
    suffix = "月" if part.name[0] == "月" else "季度"
    cells = [f"{y[:4]}年{p}{suffix * p.isdigit()}" for y, p in zip(year.cells, part.cells, strict=True)]
    return [replace(part, cells=cells) if field is part else field for field in fields if field is not year]


def _stack(fields: list[Field], found: Members, notes: list[str]) -> list[Field]:
    """One observation for each row and member."""
    count = len(fields[0].cells)
    name, columns = found.name, found.columns
    members = list(dict.fromkeys(member for member, _ in columns))
    absent = Field((), "", [""] * count, np.full((count, 2), -1))
    stacked = [
        replace(field.take(list(range(count)) * len(members)), repeated=True)
        for field in fields
        if field not in columns.values()
    ]
    names = [member for member in members for _ in range(count)]
    stacked.append(Field((name,), "", names, np.full((len(names), 2), -1)))
    for what in dict.fromkeys(what for _, what in columns):
        own = [columns.get((member, what), absent) for member in members]
        units = {field.unit for field in own if field is not absent}
        # Where the columns' units differ, each cell takes its own along.
        cells = [cell + f.unit * (len(units) > 1 and cell[-1:].isdigit()) for f in own for cell in f.cells]
        stacked.append(
            Field((what,), units.pop() if len(units) == 1 else "", cells, np.vstack([f.places for f in own]))
        )
    left_out = [
        f.name for f in stacked if f.repeated and f.is_numeric and names_a_measure(f.name) and not accompanies(f)
    ]
    if left_out:
        notes.append(f"“{'”“'.join(left_out)}”没有按{name}分列，未写入报告。")
    return stacked


def _spread_indicators(fields: list[Field]) -> list[Field]:
    """One field for each indicator, if every indicator has a value for several periods or entities."""
    indicator = indicator_field(fields)
    figures = [f for f in fields if f.holds_figures and not f.repeated]
    if indicator is None or len(figures) != 1:
        return fields
    units = next((field for field in fields if field.holds_units), None)
    keys = [
        field
        for field in fields
        if (not field.is_numeric or field.is_period)
        and field is not indicator
        and field is not units
        and not mentions(field.name, "columns.remarks", *TARGET_WORDS)
    ]
    found: dict[tuple[str, ...], dict[str, int]] = {}
    for index, label in enumerate(indicator.cells):
        if found.setdefault(tuple(field.cells[index] for field in keys), {}).setdefault(label, index) != index:
            return fields
    if len(found) < 2:
        return fields
    spread = [field.take([min(own.values()) for own in found.values()]) for field in keys]
    targets = [field for field in fields if field.repeated and field.is_numeric and mentions(field.name, *TARGET_WORDS)]
    for label in filter(None, dict.fromkeys(indicator.cells)):
        indexes = [own.get(label, -1) for own in found.values()]
        name, unit = split_unit(label)
        unit = unit or (units.cells[max(indexes)] if units else "") or figures[0].unit
        for source, parts in [(figures[0], (name,)), *((target, (name, target.name)) for target in targets)]:
            taken = source.take(indexes)
            cells = [cell if index >= 0 else "" for cell, index in zip(taken.cells, indexes, strict=True)]
            places = np.where(np.array(indexes)[:, None] >= 0, taken.places, -1)
            spread.append(Field(parts, unit, cells, places, source.repeated))
    return [field for field in spread if field.sample]
