"""What each column is for, inferred from its name and its cells. The user can overrule all of it."""

import re
from dataclasses import dataclass
from enum import Enum
from statistics import median

from engine.reporting.dataset import Combine
from engine.reporting.fields import Field
from engine.reporting.figures import read_figure
from engine.reporting.vocabulary import TARGET_WORDS, direction_of, ends_with, is_one_of, mentions, names_a_measure

_LONGEST_LABEL = 40
_NOT_A_TARGET = re.compile("完成率|达成率|执行率|标准差|偏差|差异|差额|计划外|非计划|超预算|超计划")


class Role(Enum):
    ENTITY = "对象"
    PERIOD = "时间"
    MEASURE = "指标"
    TARGET = "目标"
    VERDICT = "判定"
    IDENTIFIER = "编号"
    IGNORED = "不使用"


@dataclass(frozen=True)
class Column:
    name: str
    role: Role
    direction: int = 0
    combine: Combine = Combine.MEAN


def infer_column(field: Field, fields: list[Field], title: str) -> Column:
    role = _role(field)
    direction = direction_of(field.name)
    if not direction and (field.name in ("数量", "次数", "件数", "频次") or re.fullmatch("实[际绩]值?", field.name)):
        direction = direction_of(title)
    return Column(field.name, role, direction, _combine(field, fields, title))


def _role(field: Field) -> Role:
    name = field.name
    if is_one_of(name, "columns.row_numbers") or field.holds_units or mentions(name, "columns.key_marks"):
        return Role.IGNORED
    if field.is_period:
        return Role.PERIOD
    if field.is_identifier:
        return Role.IDENTIFIER
    if field.holds_verdicts:
        return Role.VERDICT
    if field.is_numeric:
        return _role_of_numbers(field)
    if (
        mentions(name, "targets.specifications")
        and "规格型号" not in name
        and _mostly(field, r"[≥≤<>＜＞±~～]|不[大小低高]于")
    ):
        return Role.TARGET
    if mentions(name, "targets.actuals") and any(map(read_figure, field.sample)):
        return Role.MEASURE  # Readings among words such as 无划痕.
    if re.match("推荐|建议|选定", name):
        return Role.IGNORED
    if mentions(name, "columns.remarks") or (median(map(len, field.sample)) > _LONGEST_LABEL and name != "参数"):
        return Role.IGNORED
    return Role.IGNORED if _mostly(field, r"^[约≥≤<>＜＞#]|^\d+[*×x]\d") else Role.ENTITY


def _mostly(field: Field, expression: str) -> bool:
    return sum(bool(re.search(expression, cell)) for cell in field.sample) >= 0.4 * len(field.sample)


def _role_of_numbers(field: Field) -> Role:
    name = field.name
    if mentions(name, *TARGET_WORDS) and not _NOT_A_TARGET.search(name):
        return Role.TARGET
    if field.repeated or re.search("(规格|型号)$|^(累计)?(占比|比例|比重|百分比)值?$", name):
        return Role.IGNORED
    if is_one_of(name, "columns.entities") or name in ("班次", "工位", "等级"):
        return Role.ENTITY
    if not field.unit and all(re.fullmatch(r"\d+", cell) for cell in field.sample):
        is_code = any(re.fullmatch(r"0\d+|\d{11,}", cell) for cell in field.sample) or name.endswith("号")
        is_batch = name == "批次" and len({len(cell) for cell in field.sample}) == 1 and len(field.sample[0]) > 3
        if is_code or is_batch:
            return Role.IDENTIFIER
        counts_rows = field.sample[:50] == [str(number + 1) for number in range(len(field.sample[:50]))]
        if counts_rows and len(field.sample) > 2 and not names_a_measure(name):
            return Role.IGNORED
    return Role.MEASURE


def _combine(field: Field, fields: list[Field], title: str) -> Combine:
    """Only what is known to be an amount is added up."""
    name = field.name
    unit = field.unit or next((figure[1] for cell in field.sample if (figure := read_figure(cell))), "")
    is_bid = "总价" in name and any(mentions(other.name, "columns.suppliers") for other in fields)
    if (
        (mentions(name, "combining.never") and not name.endswith("分"))
        or "元/" in unit
        or (is_bid and re.search("报价|比价|询价|评标|投标", title))
    ):
        return Combine.NEVER
    if unit in ("%", "‰") or "/" in unit or title.endswith("参数") or mentions(name, "combining.levels"):
        return Combine.MEAN
    if mentions(name, "combining.stocks"):
        over_time = any(other.is_period and len(set(other.sample)) > 1 for other in fields)
        return Combine.MEAN if over_time else Combine.SUM
    if mentions(name, "combining.amounts") or unit.endswith("元") or is_one_of(unit, "combining.counted_units"):
        return Combine.SUM
    if name.endswith("数") and not ends_with(name, "combining.not_counts"):
        return Combine.SUM
    is_unnamed = is_one_of(name, "targets.actuals") and not mentions(title, "combining.levels")
    return Combine.SUM if is_unnamed and mentions(title, "combining.amounts") else Combine.MEAN
