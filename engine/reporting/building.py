"""Builds a Dataset from a sheet."""

import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from engine.errors import FanbenError
from engine.reading.sheets import Sheet, column_letters
from engine.reporting import derived
from engine.reporting.dataset import ROW_COUNT, Combine, Dataset, Dimension, Measure
from engine.reporting.fields import Body, Field, NothingToReport, address, read_body, split_unit
from engine.reporting.figures import conversion, decimals_of, read_figure, read_figures
from engine.reporting.periods import read_period, read_timeline
from engine.reporting.reshaping import reshape
from engine.reporting.roles import Column, Role, infer_column
from engine.reporting.targets import attach_targets, measure_for
from engine.reporting.tokens import CUES
from engine.reporting.vocabulary import (
    VERDICT_WORDS,
    direction_of,
    entity_rank,
    is_one_of,
    measure_word,
    mentions,
    words,
)
from engine.text import fold

MAX_MEASURES = 24
_MOST_ENTITIES = 3
_PERSON = re.compile("员|姓名")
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
_PERIOD_NAMES = {
    "day": ("日期", "日"),
    "week": ("周次", "周"),
    "month": ("月份", "月"),
    "quarter": ("季度", "季度"),
    "year": ("年份", "年"),
    "relative": ("期间", "期"),
}


class Table:
    """A sheet's cleaned columns and their inferred roles, from which datasets are built as the user changes those."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.body = read_body(sheet)
        self._context = self.body.title or sheet.name
        self.fields = _named_apart(reshape(self.body.fields, self._context, self.body.notes))
        self._inferred = [infer_column(field, self.fields, self._context) for field in self.fields]

    def columns(self, choices: Mapping[str, Column]) -> list[Column]:
        return [choices.get(column.name, column) for column in self._inferred]

    def column(self, name: str) -> Column:
        """By its name, with or without its unit."""
        for column in self._inferred:
            if fold(column.name) in (fold(name), fold(split_unit(name)[0])):
                return column
        raise FanbenError(f"表中没有“{name}”列。现有的列：{'、'.join(column.name for column in self._inferred)}")

    def dataset(self, choices: Mapping[str, Column]) -> Dataset:
        columns = {column.name: column for column in self.columns(choices)}
        by_role = {role: [field for field in self.fields if columns[field.name].role is role] for role in Role}
        dataset = Dataset(self.sheet, self.body.title, _row_dimension(self.fields), notes=list(self.body.notes))
        _add_dimensions(dataset, by_role, self.fields)
        self._add_measures(dataset, by_role, columns)
        marks = next((f for f in self.fields if any("★" in cell for cell in f.sample)), None)
        for field in by_role[Role.VERDICT][-1:]:
            derived.add_verdicts(dataset, field, marks)
        derived.add_quotation(dataset, self.fields)
        _add_row_count(dataset)
        if len(dataset.measures) > MAX_MEASURES:
            dataset.notes.append(f"指标较多，“{dataset.measures[MAX_MEASURES].name}”及其后的未写入报告。")
            del dataset.measures[MAX_MEASURES:]
        if not dataset.measures and not dataset.flags:
            raise NothingToReport(
                "表中没有可写进报告的内容：既没有数值列（序号、编号、日期不算），也没有可计数的分类或判定列"
            )
        return dataset

    def _add_measures(self, dataset: Dataset, by_role: dict[Role, list[Field]], columns: dict[str, Column]) -> None:
        def read(field: Field) -> Measure | None:
            measure = _measure(field, columns[field.name], self.body, self.fields, dataset)
            return measure if measure.known.any() else None

        dataset.measures = [measure for field in by_role[Role.MEASURE] if (measure := read(field))]
        targets: dict[Measure | None, list[Field]] = {}
        for field in by_role[Role.TARGET]:
            targets.setdefault(measure_for(field, dataset.measures), []).append(field)
        for owner, fields in targets.items():
            if owner:
                attach_targets(dataset, owner, fields)
            else:
                dataset.measures += [m for field in fields if not field.repeated and (m := read(field))]
        dataset.measures.sort(key=lambda measure: not re.match("总分|总得分|综合", measure.name))
        derived.add_fault_rate(dataset)
        amounts = [m for owner in dataset.measures for m in (owner, *owner.targets) if m.combine is Combine.SUM]
        for rate in dataset.measures:
            if (
                rate.combine is Combine.MEAN
                and not rate.weights
                and (rate.is_percent or re.search("率|单耗|单位|单件|人均|(?i:ppm)", rate.name))
            ):
                rate.weights = derived.find_weights(rate, amounts)


def _named_apart(fields: list[Field]) -> list[Field]:
    """Each name must be told from the others, and from the grammar's own words, when a report is read back."""
    seen: set[str] = set()
    named = []
    for field in fields:
        name = field.name
        if field.is_numeric and not field.repeated and (name in CUES or name in ("实际", "实测", "实绩")):
            name += "值"
        elif field.is_numeric and read_period(name):
            name += "数值"
        if name in seen or (field.is_numeric and not re.search(r"[^\W\d]", name)):
            name = f"{name}（{column_letters(max(0, int(field.places[:, 1].max())))}列）"
        seen.add(name)
        named.append(field if name == field.name else replace(field, parts=(name,)))
    return named


def _row_dimension(fields: list[Field]) -> Dimension:
    rows = np.max([field.places[:, 0] for field in fields], axis=0)
    numbers, codes = np.unique(rows, return_inverse=True)
    labels = [f"第{row + 1}行" for row in numbers.tolist()]
    return Dimension("记录", labels, codes, np.full((len(rows), 2), -1), "条", is_row_number=True)


def _add_dimensions(dataset: Dataset, by_role: dict[Role, list[Field]], fields: list[Field]) -> None:
    verdicts = [word for key in VERDICT_WORDS for word in words(key)] if by_role[Role.VERDICT] else []
    taken = {*CUES, *verdicts, *(field.name for field in fields)}
    for field in by_role[Role.PERIOD]:
        timeline = read_timeline(field.cells, field.name)
        if len(timeline.labels) > 1:
            name, each = _PERIOD_NAMES[timeline.grain]
            if timeline.partial:
                ends = "、".join(timeline.labels[code] for code in timeline.partial)
                dataset.notes.append(f"{ends}的数据不满一{name[0]}，其总量不与其他{name}比较。")
            dataset.period = Dimension(
                name,
                timeline.labels,
                np.array(timeline.codes),
                field.places,
                "个",
                each,
                timeline.partial,
                timeline.has_gaps,
            )
            taken.update(timeline.labels)
            break
    texts, identifiers = _with_variants(by_role[Role.ENTITY]), by_role[Role.IDENTIFIER]

    def precedence(field: Field) -> tuple[bool, bool, int]:
        """A name before a code that it stands beside; in a short table, what each row is about before its group."""
        is_unique = len(set(field.sample)) == len(field.sample)
        is_named = any(text.name[:2] == field.name[:2] for text in texts)
        is_spare = any(field is code for code in identifiers) and (is_unique or is_named)
        heads_row = is_unique and len(field.cells) <= 30 and mentions(field.name, "columns.entities")
        return is_spare, not heads_row or bool(_PERSON.search(field.name)), entity_rank(field.name)

    for field in sorted(texts + identifiers, key=precedence):
        dimension = _dimension(field, taken)
        if len(dimension.labels) < 2 and len(field.cells) > 1:
            continue
        is_code = any(field is other for other in identifiers)
        if len(dataset.entities) < _MOST_ENTITIES and _is_worth_comparing(dimension, dataset, is_code):
            dataset.entities.append(dimension)
        else:
            dataset.names.append(dimension)
    named = next((d for d in dataset.dimensions if d.is_unique and len(d.labels) == len(d.codes)), None)
    dataset.row_counter = named.counter if named in dataset.entities and named else "项"
    if named and named.is_period:
        dataset.row_counter = {"日": "天", "月": "个月", "季度": "个季度"}.get(named.each, named.each)


def _is_worth_comparing(dimension: Dimension, dataset: Dataset, is_code: bool) -> bool:
    """Not if it only names rows that another column names, or is another name for it."""
    if not dataset.entities:
        is_known = mentions(dimension.name, "columns.entities") and not _PERSON.search(dimension.name)
        return not (dimension.is_unique and dataset.period and (is_code or (dataset.period.is_unique and not is_known)))
    if dimension.is_unique:
        return not is_code and len(dimension.labels) <= 200 and not any(other.is_unique for other in dataset.entities)
    for other in dataset.entities:
        pairs = len(np.unique(other.codes * (len(dimension.labels) + 1) + dimension.codes))
        if pairs == len(other.labels) == len(dimension.labels) or (is_code and pairs == len(dimension.labels)):
            return False
    return len(dimension.labels) <= 0.75 * np.count_nonzero(dimension.codes >= 0)


def _with_variants(fields: list[Field]) -> list[Field]:
    """Two sizes of one item are two items."""
    size = next((field for field in fields if "规格" in field.name or field.name == "型号"), None)
    item = next((field for field in fields if field is not size and mentions(field.name, "columns.items")), None)
    if size is None or item is None:
        return fields
    pairs = set(zip(item.cells, size.cells, strict=True))
    names = [name for name, _ in pairs]
    if len(set(names)) < len(names):
        joined = replace(item, cells=[f"{a} {b}".strip() for a, b in zip(item.cells, size.cells, strict=True)])
        return [joined if field is item else field for field in fields if field is not size]
    return [field for field in fields if field is not size]


def _dimension(field: Field, taken: set[str]) -> Dimension:
    stem = re.sub("(?<=..)(名称|编号|编码|代码)$", "", field.name)
    stem = {"姓名": "人员", "名称": "项目", "品名": "货物"}.get(stem, stem)
    name = field.name if stem in taken else stem
    taken.add(name)
    labels: list[str] = []
    places: dict[str, int] = {}
    code_of = {}
    for cell in dict.fromkeys(field.cells):
        label = " ".join(cell.split()).lstrip("★▲")
        key = label.replace(" ", "").casefold()
        if not label or (len(label) < 5 and label != "无" and is_one_of(label, "cells.blanks")):
            code_of[cell] = -1
            continue
        if key not in places:
            # A bare 3 or A would be taken for a number or a unit.
            is_unclear = len(label) < 2 or label in taken or (label[0] in "0123456789-+." and read_figure(label))
            places[key] = len(labels)
            labels.append(name + label if is_unclear else label)
        code_of[cell] = places[key]
    taken.update(labels)
    codes = np.array([code_of[cell] for cell in field.cells])
    return Dimension(name, labels, codes, field.places, measure_word(name))


def _measure(field: Field, column: Column, body: Body, fields: list[Field], dataset: Dataset) -> Measure:
    figures = read_figures(field.cells, field.unit)
    unit, units = "个月" if figures.unit == "月" else figures.unit, figures.units
    is_money = mentions(field.name, "combining.money") and column.combine is not Combine.MEAN
    if not unit:
        listed = next((f for f in fields if f.holds_units and (f.name == "币种") == is_money), None)
        if listed and (is_money or not re.search("率|期|天数|次数|分$", field.name)):
            own = units or [""] * len(field.cells)
            units = [
                mine or cell * (not is_one_of(cell, "cells.blanks"))
                for mine, cell in zip(own, listed.cells, strict=True)
            ]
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
    _note_unread(field, measure, dataset.notes)
    columns = np.unique(field.places[:, 1])
    if body.total_row is not None and len(columns) == 1 and combine is Combine.SUM:
        stated = read_figure(dataset.sheet.rows[body.total_row][columns[0]])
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


def _note_unread(field: Field, measure: Measure, notes: list[str]) -> None:
    unread = np.flatnonzero(~measure.known & (field.places[:, 0] >= 0))
    if len(unread) and measure.known.any():
        listed = "、".join(address(*field.places[index]) for index in unread[:5]) + "等" * (len(unread) > 5)
        notes.append(f"{field.name}在 {listed} 为空或不是可用的数值，未计入。")


def _add_row_count(dataset: Dataset) -> None:
    """A log of faults or orders is also about how often each thing occurs."""
    main = next(
        (dimension for dimension in [*dataset.entities, dataset.period] if dimension and not dimension.is_unique), None
    )
    if main is None or dataset.item or dataset.flags or not dataset.rows.is_unique or len(dataset.measures) > 1:
        return
    counts = np.bincount(main.codes[main.codes >= 0])
    if not dataset.measures or counts.max() > 1.5 * counts.min():
        ones = np.ones(len(main.codes))
        dataset.measures.append(Measure(ROW_COUNT, "条", ones, [main.places], Combine.SUM, is_derived=True))
