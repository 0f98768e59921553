"""The pieces that sentences are made of: amounts, names, and differences."""

import zlib
from collections.abc import Sequence

from engine.reporting.dataset import Combine, Dimension, Measure, Scope
from engine.reporting.figures import format_number

MOST_LISTED = 5


def vary(seed: str, *wordings: str) -> str:
    """The same choice each time for the same subject."""
    return wordings[zlib.crc32(seed.encode()) % len(wordings)]


def amount(
    value: float, measure: Measure, *, computed: bool = False, exact: bool = False, unit: str | None = None
) -> str:
    """A computed figure, such as a mean of whole numbers, shows a little more than the cells do."""
    unit = measure.unit if unit is None else unit
    if unit == "元" and abs(value) >= 1e6 and not exact:
        return format_number(value / 1e4, 2) + "万元"
    return format_number(value, computed_decimals(value, measure, unit) if computed else measure.decimals) + unit


def computed_decimals(value: float, measure: Measure, unit: str) -> int:
    return max(measure.decimals, 2 if abs(value) < 10 or unit in ("%", "个百分点") else 1 if abs(value) < 1000 else 0)


def percent(part: float, whole: float) -> str:
    share = 100 * part / whole
    return format_number(share, 1 if round(share, 1) != 100 else 4) + "%"


def gap(value: float, base: float, measure: Measure) -> str:
    """Points between percentages, a percentage between amounts and prices, otherwise the plain difference."""
    difference = abs(value - base)
    if measure.is_percent:
        return amount(difference, measure, computed=True, unit="个百分点")
    if measure.combine is not Combine.MEAN and base > 0 <= value and not (measure.decimals == 0 and base < 20):
        return percent(difference, base) if difference < 2 * base else format_number(difference / base, 1) + "倍"
    return amount(difference, measure, computed=True)


def higher(sign: float) -> str:
    return "高" if sign > 0 else "低"


def more(sign: float, measure: Measure) -> str:
    """高, 多 or 长, or its opposite, as the measure calls for."""
    if measure.name.endswith(("期", "时间", "时长", "天数")):
        return "长" if sign > 0 else "短"
    if measure.name.endswith(("数", "数量")) and measure.combine is Combine.SUM:
        return "多" if sign > 0 else "少"
    return higher(sign)


def apart(value: float, base: float, measure: Measure) -> str:
    """Such as 高12.5% or 短15天."""
    difference = gap(value, base, measure)
    return (higher(value - base) if difference.endswith(("%", "倍")) else more(value - base, measure)) + difference


def changed(value: float, base: float, measure: Measure) -> str:
    if value == base:
        return "持平"
    rose, fell = "上升", "下降"
    if measure.combine is Combine.SUM:
        rose, fell = ("增加", "减少") if measure.direction < 0 or base < 20 else ("增长", "下降")
    return (rose if value > base else fell) + gap(value, base, measure)


def measured(measure: Measure, dimension: Dimension) -> str:
    """The measure's name, with 平均 when each label's figure is a plain mean of several."""
    is_mean = measure.combine is Combine.MEAN and not measure.weights and not dimension.is_unique
    return "平均" * (is_mean and "平均" not in measure.name) + measure.name


def listed(dimension: Dimension, codes: Sequence[int]) -> str:
    return "、".join(dimension.labels[code] for code in codes[:MOST_LISTED]) + "等" * (len(codes) > MOST_LISTED)


def named(scope: Scope) -> str:
    """Such as 3月一号线, or 一号线（第12行）."""
    text = ""
    for dimension, (code,) in scope.items():
        label = dimension.labels[code]
        is_joined = text[-1:].isascii() and label[0].isascii()
        text += f"（{label}）" if text and dimension.is_row_number else " " * (bool(text) and is_joined) + label
    return text
