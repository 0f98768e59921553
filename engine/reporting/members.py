"""Recognises wide tables, whose column names are the months, suppliers or categories that are compared."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from engine.reporting.fields import Field, split_unit
from engine.reporting.figures import read_figures
from engine.reporting.periods import read_period
from engine.reporting.vocabulary import TARGET_WORDS, ends_with, is_one_of, mentions, names_a_measure, pattern, words

_UNNAMED = "数值"
_MOST_INDICATORS = 40

Split = tuple[str, str]
"""A column's name as (the month or supplier that it is about, what it measures)."""


@dataclass
class Members:
    name: str
    """What they are, such as 供应商."""
    columns: dict[Split, Field]


def find_members(fields: list[Field], title: str) -> Members | None:
    verdicts = [field for field in fields if field.holds_verdicts]
    is_matrix = len(verdicts) > 1 or (verdicts and any(mentions(field.name, "columns.key_marks") for field in fields))
    if is_matrix and not any(re.search("判定|结论|结果|状态|响应|偏离", field.name) for field in verdicts):
        of_offers = any(re.search("满足|响应|偏离|优于|复核", cell) for field in verdicts for cell in field.sample)
        return Members("供应商" if of_offers else "检查项", {(field.name, "判定"): field for field in verdicts})
    figures = [field for field in fields if field.holds_figures]
    for name, unnamed, split in _readings(fields, figures, title):
        splits = [(found, field) for field in figures if (found := split(field))]
        columns = {(member, what or unnamed): field for (member, what), field in splits}
        members = {member for member, _ in columns}
        others = [f for f in figures if f not in columns.values() and names_a_measure(f.name) and not accompanies(f)]
        if len(members) > 1 and len(others) < len(splits) == len(columns):
            return Members(_common_ending(members) if name == "对象" else name, columns)
    return None


def _readings(
    fields: list[Field], figures: list[Field], title: str
) -> Iterator[tuple[str, str, Callable[[Field], Split | None]]]:
    """Ways to read the column names, likeliest first: (what the members are, the measure if they name none, how)."""
    is_quotation = bool(re.search("报价|比价|询价", title))
    measure = _measure_in_title(title)
    addends = _addends(figures)
    amount = "数量" if addends and not mentions(measure, "combining.amounts") else measure
    compared, price = ("供应商", "单价") if is_quotation else ("对象", measure)
    yield "期间", amount, lambda field: _split_period(field) or _split_day(field, title)
    yield "样本", "实测值", _split_sample
    lists_goods = measure == _UNNAMED and any(mentions(f.name, "columns.items") for f in fields if not f.is_numeric)
    is_priced = lists_goods and not any("%" in field.unit + field.sample[0] for field in figures)
    yield "供应商", "单价" if is_priced else price, lambda field: _split_member(field, "cells.suppliers")
    yield "对象", amount, lambda field: _split_member(field, "cells.places")
    yield compared, price, lambda field: _split_crossed(field, figures)
    heading = {field.parts[0] for field in addends}
    category = heading.pop() if len(heading) == 1 else "类别"
    yield (
        "类别" if names_a_measure(category) and "类" not in category else category,
        amount,
        lambda field: (field.parts[-1], "") if field in addends else None,
    )
    yield compared, price, lambda field: _split_unknown(field, fields, is_quotation)


def _common_ending(members: set[str]) -> str:
    ending = next((word for word in words("cells.places") if all(member.endswith(word) for member in members)), "对象")
    return {"线": "产线", "班": "班组", "号机": "机台"}.get(ending, ending)


def _addends(figures: list[Field]) -> list[Field]:
    """The columns that add up to a 合计 column, unless they are measures with names of their own."""
    total = next((field for field in figures if is_one_of(field.parts[-1], "cells.totals")), None)
    parts = [field for field in figures if not accompanies(field) and "率" not in field.name]
    if total is None or len(parts) < 2 or any(re.search("(分|合格数?|良品数?)$", field.name) for field in parts):
        return []
    stated, *each = (np.nan_to_num(read_figures(field.cells[:200]).values) for field in (total, *parts))
    return parts if np.isclose(sum(each), stated, rtol=0.005).mean() >= 0.6 else []


def _split_day(field: Field, title: str) -> Split | None:
    """A column for each day of the month that the title names."""
    day, month = (
        re.fullmatch(r"(\d\d?)[日号]?", field.parts[-1]),
        re.search(r"(?:\d\d?|十?[一二三四五六七八九十])月", title),
    )
    return (f"{month[0]}{day[1]}日", "") if day and month and read_period(f"{month[0]}{day[1]}日") else None


def _split_sample(field: Field) -> Split | None:
    found = re.fullmatch(r"(?:实测值?|测量值?|检测值?|样本|样品|样件|X)(\d+)#?", field.name, re.IGNORECASE)
    return (f"样本{found[1]}", "") if found else None


def accompanies(field: Field) -> bool:
    return mentions(field.name, *TARGET_WORDS, "columns.quantities", "cells.totals", "cells.other_summaries")


def _split_period(field: Field) -> Split | None:
    parts, name = field.parts, field.name[:30]
    if len(parts) > 1 and re.fullmatch(r"\d{4}", parts[0]):
        name = f"{parts[0]}年{''.join(parts[1:])}"
    if len(parts) == 1 and re.fullmatch(r"(19|20)\d\d[.\d]*", name) and read_period(name, ""):
        return name, ""
    for cut in range(len(name), 1, -1):
        if read_period(name[:cut]):
            return (name[:cut], name[cut:]) if not _is_summary(name[cut:]) else None
    for cut in range(1, len(name) - 1):
        if read_period(name[cut:].strip("()（）")) and name[cut - 1] not in "较比0123456789十":
            return name[cut:].strip("()（）"), name[:cut].rstrip("(（")
    return None


def _is_summary(name: str) -> bool:
    return is_one_of(name, "cells.totals") or mentions(name, "direction.neutral")


def _split_member(field: Field, endings: str) -> Split | None:
    """甲公司, 甲公司报价, 供应商A, or either half of a two-row header."""
    if accompanies(field) and len(field.parts) == 1:
        return None
    for place, part in enumerate(field.parts):
        if is_one_of(part, "cells.totals"):
            return None
        if ends_with(part, endings) or (endings == "cells.suppliers" and re.fullmatch("供应商.{1,2}", part)):
            return part, "".join(field.parts[:place] + field.parts[place + 1 :])
    cuts = [found.end() for found in pattern(endings).finditer(field.name) if found.start()]
    if cuts and names_a_measure(field.name[cuts[-1] :]):
        return field.name[: cuts[-1]], field.name[cuts[-1] :]
    return None


def _split_crossed(field: Field, figures: list[Field]) -> Split | None:
    """Two-row headers whose lower names recur under each upper one, or whose upper name is the only measure."""
    if len(field.parts) != 2 or mentions(field.name, *TARGET_WORDS, "targets.actuals", "cells.totals"):
        return None
    upper, lower = field.parts
    if names_a_measure(upper) and not names_a_measure(lower) and mentions(upper, "combining.never"):
        return lower, upper
    recurs = sum(other.parts[1:] == (lower,) for other in figures) > 1
    return (upper, lower) if recurs and names_a_measure(lower) and not names_a_measure(upper) else None


def _split_unknown(field: Field, fields: list[Field], is_quotation: bool) -> Split | None:
    """Columns of no known meaning are the bidders of a quotation, or what a table of indicators compares."""
    if names_a_measure(field.name) or accompanies(field) or mentions(field.name, "targets.actuals", "combining.money"):
        return None
    has_supplier = any(mentions(other.name, "columns.suppliers") for other in fields)
    return (field.name, "") if (is_quotation and not has_supplier) or indicator_field(fields) else None


def _measure_in_title(title: str) -> str:
    keys = ("direction.good", "direction.bad", "direction.output", "combining.amounts", "combining.never")
    found = re.search(
        f"不?(?:{pattern(*keys, 'combining.stocks').pattern})+(?:率|量|数|额|时间)?", title, re.IGNORECASE
    )
    return found[0] if found else _UNNAMED


def indicator_field(fields: list[Field]) -> Field | None:
    """The column whose cells name measures, such as 产量 and 不良率, and not things that could be ranked."""
    for field in fields:
        labels = set(field.sample)
        if field.is_numeric or not 1 < len(labels) <= _MOST_INDICATORS or field.holds_verdicts:
            continue
        if re.search("检[验测查]|测试", field.name):
            continue
        measures = [label for label in labels if _is_measure_name(split_unit(label)[0])]
        is_cost_list = all(re.search("费|成本|支出", label) for label in measures)
        if mentions(field.name, "columns.indicators") or (len(measures) >= 0.6 * len(labels) and not is_cost_list):
            return field
    return None


def _is_measure_name(label: str) -> bool:
    endings = ("direction.output", "combining.levels", "combining.amounts", "combining.stocks")
    return ends_with(label, *endings) or is_one_of(label, "targets.goals", "targets.actuals")
