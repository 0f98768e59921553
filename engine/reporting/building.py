"""Builds a Dataset from a sheet."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

import numpy as np

from engine.errors import FanbenError
from engine.reading.sheets import Sheet, column_letters
from engine.reporting import derived
from engine.reporting.dataset import ROW_COUNT, Combine, Dataset, Measure
from engine.reporting.dimensions import add_dimensions, row_dimension
from engine.reporting.fields import Field, NothingToReport, address, read_body, split_unit
from engine.reporting.measures import read_measure
from engine.reporting.periods import read_period
from engine.reporting.reshaping import reshape
from engine.reporting.roles import Column, Role, infer_column
from engine.reporting.targets import attach_targets, measure_for
from engine.reporting.tokens import CUES
from engine.reporting.vocabulary import (
    ends_with,
)
from engine.text import fold

MAX_MEASURES = 24


class Table:
    """A sheet's cleaned columns and their inferred roles, from which datasets are built as the user changes those."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.body = read_body(sheet)
        self._context = self.body.title or sheet.name
        self.fields = _named_apart(reshape(self.body.fields, self._context, self.body.notes))
        self._inferred = [infer_column(field, self.fields, self._context) for field in self.fields]

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256(repr((self.sheet.name, self.sheet.merges)).encode())
        for row in self.sheet.rows:
            digest.update(repr(row).encode())
        return digest.hexdigest()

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
        dataset = Dataset(self.sheet, self.body.title, row_dimension(self.fields), notes=list(self.body.notes))
        add_dimensions(dataset, by_role, self.fields)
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
            measure = read_measure(field, columns[field.name], self.body, self.fields, self.sheet)
            return measure if measure.known.any() else None

        dataset.measures = [measure for field in by_role[Role.MEASURE] if (measure := read(field))]
        targets: dict[Measure | None, list[Field]] = {}
        for field in by_role[Role.TARGET]:
            targets.setdefault(measure_for(field, dataset.measures), []).append(field)
        for owner, fields in targets.items():
            if owner:
                attach_targets(dataset, owner, fields)
            else:
                unpaired = [field.name for field in fields if field.is_numeric and dataset.measures]
                dataset.notes += [f"看不出“{name}”是哪个指标的目标，未作比较。" for name in unpaired]
                dataset.measures += [m for field in fields if not field.repeated and (m := read(field))]
        _note_unread(dataset)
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
    lower_names = [field.parts[-1] for field in fields]
    for field in fields:
        is_grouped = ends_with(field.parts[0], "columns.groups")
        name = field.parts[-1] if is_grouped and lower_names.count(field.parts[-1]) == 1 else field.name
        if field.is_numeric and not field.repeated and (name in CUES or name in ("实际", "实测", "实绩")):
            name += "值"
        elif read_period(name):
            name += "数值"
        if name in seen or (field.is_numeric and not re.search(r"[^\W\d]", name)):
            name = f"{name}（{column_letters(max(0, int(field.places[:, 1].max())))}列）"
        seen.add(name)
        named.append(field if name == field.name else replace(field, parts=(name,)))
    return named


def _note_unread(dataset: Dataset) -> None:
    places = [m.sources[0][~m.known] for m in dataset.measures]
    unread = np.unique(np.vstack([np.empty((0, 2), int), *places]), axis=0)
    unread = unread[unread[:, 0] >= 0]
    if len(unread):
        listed = "、".join(address(*place) for place in unread[:6])
        others = f"等{len(unread):,}个单元格" * (len(unread) > 6)
        dataset.notes.append(f"{listed} {others}为空或不是可用的数值，未计入。")


def _add_row_count(dataset: Dataset) -> None:
    """A log of faults or orders is also about how often each thing occurs."""
    main = next(
        (dimension for dimension in [*dataset.entities, dataset.period] if dimension and not dimension.is_unique), None
    )
    if main is None or dataset.item or dataset.flags or not dataset.rows.is_unique or len(dataset.measures) > 1:
        return
    counts = np.bincount(main.codes[main.codes >= 0])
    if not dataset.measures and len(counts) > 0.85 * counts.sum():
        return  # Lines that hardly ever recur are prose, not a log.
    if not dataset.measures or counts.max() > 1.5 * counts.min():
        ones = np.ones(len(main.codes))
        dataset.measures.append(Measure(ROW_COUNT, "条", ones, [main.places], Combine.SUM, is_derived=True))
