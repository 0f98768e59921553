"""Chooses the columns that a report compares by, and gives their labels names that read back unambiguously."""

import re
from dataclasses import replace

import numpy as np

from engine.reporting.dataset import Dataset, Dimension
from engine.reporting.fields import Field
from engine.reporting.figures import read_figure
from engine.reporting.periods import read_timeline
from engine.reporting.roles import Role
from engine.reporting.tokens import CUES
from engine.reporting.vocabulary import (
    VERDICT_WORDS,
    entity_rank,
    is_one_of,
    measure_word,
    mentions,
    words,
)

_MOST_ENTITIES = 3
_LONGEST_NAME = 40
_PERSON = re.compile("员|姓名")
_PERIOD_NAMES = {
    "day": ("日期", "日"),
    "week": ("周次", "周"),
    "month": ("月份", "月"),
    "quarter": ("季度", "季度"),
    "year": ("年份", "年"),
    "relative": ("期间", "期"),
}


def row_dimension(fields: list[Field]) -> Dimension:
    rows = np.max([field.places[:, 0] for field in fields], axis=0)
    numbers, codes = np.unique(rows, return_inverse=True)
    labels = [f"第{row + 1}行" for row in numbers.tolist()]
    return Dimension("记录", labels, codes, np.full((len(rows), 2), -1), "条", is_row_number=True)


def add_dimensions(dataset: Dataset, by_role: dict[Role, list[Field]], fields: list[Field]) -> None:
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
    return bool(len(dimension.labels) <= 0.75 * np.count_nonzero(dimension.codes >= 0))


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
            if len(label) > _LONGEST_NAME:
                short = label[:_LONGEST_NAME] + "…"
                label = short if short not in taken else f"{short}（其{len(labels) + 1}）"
                taken.add(label)
            labels.append(name + label if is_unclear else label)
        code_of[cell] = places[key]
    taken.update(labels)
    codes = np.fromiter(map(code_of.__getitem__, field.cells), int)
    return Dimension(name, labels, codes, field.places, measure_word(name))
